//! Godot's text format: sections under `[headings]`, each with lines of `name = value`.

use crate::error::{Error, Result};

#[derive(Default)]
pub(super) struct Section<'a> {
    /// Such as `sub_resource` or `node`.
    tag: &'a str,
    pub class: &'a str,
    pub id: &'a str,
    /// Of an external resource.
    pub path: &'a str,
    node_name: &'a str,
    pub properties: Vec<Property<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    pub name: &'a str,
    pub value: &'a str,
    line: usize,
}

pub(super) fn sections(text: &str) -> Result<Vec<Section<'_>>> {
    if text.starts_with("RSRC") || text.starts_with("RSCC") {
        return Err(Error::call("this is a binary Godot resource")
            .with_help("in Godot, save it again as text: a .tres or .tscn file"));
    }
    let (mut rest, mut line) = (text.trim_start_matches('\u{feff}'), 1);
    let mut all: Vec<Section> = Vec::new();
    let not_godots = || Error::call("this is no Godot resource or scene: those start with `[gd_`");
    while !rest.is_empty() {
        let Some((statement, length)) = statement(rest) else {
            let message =
                format!("line {line}: a bracket or quote is never closed; is the file cut short?");
            return Err(if all.is_empty() { not_godots() } else { Error::call(message) });
        };
        let heading = statement.strip_prefix('[').and_then(|inner| inner.strip_suffix(']'));
        match (heading, statement.split_once('='), all.last_mut()) {
            _ if statement.is_empty() => {}
            (_, _, None) if !statement.starts_with("[gd_") => return Err(not_godots()),
            (Some(heading), ..) => {
                let mut section = Section::of(heading);
                if section.tag == "resource" {
                    section.class = all.first().map_or("", |file| file.class);
                }
                all.push(section);
            }
            (_, Some((name, value)), Some(section)) => {
                section.properties.push(Property { name: name.trim(), value: value.trim(), line });
            }
            _ => return Err(Error::call(format!("line {line}: expected `name = value`"))),
        }
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    if all.is_empty() { Err(not_godots()) } else { Ok(all) }
}

/// The first statement without its comment, and the bytes up to the next one. Strings and brackets may
/// run over lines. `None` if one is left open.
fn statement(text: &str) -> Option<(&str, usize)> {
    let (mut depth, mut is_quoted, mut bytes) = (0usize, false, text.bytes().enumerate());
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'\\' if is_quoted => _ = bytes.next(),
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b';' | b'\n' | b'\r' if depth == 0 => {
                let end =
                    text[index..].find(['\n', '\r']).map_or(text.len(), |more| index + more + 1);
                return Some((text[..index].trim(), end));
            }
            _ => {}
        }
    }
    (depth == 0 && !is_quoted).then_some((text.trim(), text.len()))
}

impl<'a> Section<'a> {
    fn of(heading: &'a str) -> Self {
        let attribute = |key: &str| {
            let value = heading.split_once(key).map_or("", |(_, value)| value);
            let quoted = value.strip_prefix('"').and_then(|inner| inner.split('"').next());
            quoted.or(value.split(' ').next()).unwrap_or_default()
        };
        Self {
            tag: heading.split(' ').next().unwrap_or_default(),
            class: attribute(" type="),
            id: attribute(" id="),
            path: attribute(" path="),
            node_name: attribute(" name="),
            properties: Vec::new(),
        }
    }

    /// Whether its settings are in this file.
    pub(super) fn is_resource(&self) -> bool {
        matches!(self.tag, "resource" | "sub_resource")
    }

    pub(super) fn is_external_noise(&self) -> bool {
        self.tag == "ext_resource" && self.class == "FastNoiseLite"
    }

    /// What its author called it, or nothing.
    pub(super) fn name(&self) -> &'a str {
        self.get("resource_name").map_or(self.node_name, |name| name.value)
    }

    fn get(&self, name: &str) -> Option<Property<'a>> {
        self.properties.iter().rfind(|each| each.name == name).copied()
    }
}

/// A section's properties that have not been asked for yet.
pub(super) struct Settings<'a>(Vec<Property<'a>>);

impl<'a> Settings<'a> {
    pub(super) fn of(section: &Section<'a>) -> Self {
        let is_own = |each: &Property| {
            !each.name.starts_with("resource_") && !each.name.starts_with("metadata/")
        };
        Self(section.properties.iter().copied().filter(is_own).collect())
    }

    pub(super) fn take(&mut self, name: &str) -> Option<Property<'a>> {
        self.0.extract_if(.., |each| each.name == name).last()
    }

    pub(super) fn left(&self) -> Option<Property<'a>> {
        self.0.first().copied()
    }

    pub(super) fn number(&mut self, name: &str, default: f32) -> Result<f32> {
        let read = |it: Property| finite(it.value).ok_or_else(|| it.refuse("a finite number"));
        self.take(name).map_or(Ok(default), read)
    }

    pub(super) fn whole(&mut self, name: &str, default: i64, [low, high]: [i64; 2]) -> Result<i64> {
        let Some(property) = self.take(name) else { return Ok(default) };
        let value = property.value.parse().ok().filter(|value| (low..=high).contains(value));
        value.ok_or_else(|| property.refuse(&format!("a whole number from {low} to {high}")))
    }

    pub(super) fn flag(&mut self, name: &str, default: bool) -> Result<bool> {
        let read = |it: Property| it.value.parse().map_err(|_| it.refuse("true or false"));
        self.take(name).map_or(Ok(default), read)
    }

    /// The word of an enum, whose words are in Godot's order.
    pub(super) fn word(&mut self, name: &str, default: i64, words: &'a str) -> Result<&'a str> {
        let words: Vec<_> = words.split(' ').collect();
        Ok(words[self.whole(name, default, [0, words.len() as i64 - 1])? as usize])
    }

    /// Those of a vector or an array, such as `Vector3(1, 2, 3)`, in groups of `N`.
    pub(super) fn numbers<const N: usize>(&mut self, name: &str) -> Result<Option<Vec<[f32; N]>>> {
        let Some(property) = self.take(name) else { return Ok(None) };
        let items = property.arguments().map(|inner| inner.split_terminator(',').map(finite));
        let all: Option<Vec<_>> = items.and_then(Iterator::collect);
        match all.as_deref().map(<[f32]>::as_chunks) {
            Some((groups, [])) => Ok(Some(groups.to_vec())),
            _ => Err(property.refuse(&format!("a list of finite numbers, {N} for each item"))),
        }
    }
}

/// Godot reads 64 bits, and rounds them.
fn finite(text: &str) -> Option<f32> {
    text.trim().parse::<f64>().ok().map(|number| number as f32).filter(|number| number.is_finite())
}

impl<'a> Property<'a> {
    fn arguments(&self) -> Option<&'a str> {
        Some(self.value.split_once('(')?.1.strip_suffix(')')?.trim())
    }

    /// The id in `SubResource("…")`.
    pub(super) fn sub_resource(&self) -> Option<&'a str> {
        let id = self.arguments().filter(|_| self.value.starts_with("SubResource"))?;
        Some(id.trim_matches('"')).filter(|id| !id.is_empty())
    }

    pub(super) fn describe(&self) -> String {
        format!("line {}: `{:.60}`", self.line, self.name.escape_debug().to_string())
    }

    fn refuse(&self, allowed: &str) -> Error {
        let value = self.value.escape_debug().to_string();
        Error::call(format!("{} must be {allowed}, not `{value:.60}`", self.describe()))
    }
}

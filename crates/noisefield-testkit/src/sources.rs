//! Every source of the catalog, in every dimension and with every choice of words and flags.
//! [FastNoiseLite's](super::fastnoiselite) are apart.

use std::fmt;
use std::sync::LazyLock;

use noisefield::{Accepts, Field, Function, Group, Keyword, functions};

pub const INPUTS: [&str; 4] = ["x", "y", "z", "t"];

/// A call of a source. `Display` gives it at the plain inputs.
#[derive(Clone)]
pub struct Source {
    pub function: &'static Function,
    pub dimensions: usize,
    /// Each after a comma.
    options: String,
}

impl Source {
    /// The call at the first of `arguments`.
    pub fn at(&self, arguments: &[impl AsRef<str>]) -> String {
        let arguments: Vec<_> = arguments[..self.dimensions].iter().map(AsRef::as_ref).collect();
        format!("{}({}{})", self.function.name, arguments.join(", "), self.options)
    }

    pub fn with(&self, option: &str, value: impl fmt::Display) -> Self {
        Self { options: format!("{}, {option}={value}", self.options), ..self.clone() }
    }

    /// With the first of `periods`, unless it has no lattice.
    pub fn with_periods(&self, periods: [u32; 4]) -> Option<Self> {
        let list = periods.map(|period| period.to_string())[..self.dimensions].join(", ");
        let list = if self.dimensions == 1 { list } else { format!("vec({list})") };
        let has_lattice = self.function.options.iter().any(|option| option.name == "period");
        has_lattice.then(|| self.with("period", list))
    }

    /// With `value` for every option that takes an expression, unless it has none.
    pub fn with_controls(&self, value: &str) -> Option<Self> {
        let controls = self.function.options.iter().filter(|o| o.accepts == Accepts::Expression);
        let source = controls.fold(self.clone(), |source, option| source.with(option.name, value));
        (source.options != self.options && source.exists()).then_some(source)
    }

    /// Whether this is its name, or a word that it was given.
    pub fn is(&self, word: &str) -> bool {
        self.function.name == word || self.options.contains(&format!("\"{word}\""))
    }

    /// Whether every option is left at its default.
    pub fn is_plain(&self) -> bool {
        self.options.is_empty()
    }

    pub fn has_jumps(&self) -> bool {
        ["white", "nearest", "id", "center"].iter().any(|word| self.is(word))
    }

    /// The call as one number: a vector gives its first component.
    pub fn number_at(&self, arguments: &[impl AsRef<str>]) -> String {
        self.at(arguments) + if self.is("center") && self.dimensions > 1 { ".x" } else { "" }
    }

    pub fn number(&self) -> String {
        self.number_at(&INPUTS)
    }

    /// Some options go only with some dimensions, or with each other. No other refusal passes.
    fn exists(&self) -> bool {
        let Err(error) = Field::parse(&self.to_string()) else { return true };
        let reasons = ["D noise, not", "needs the metric"];
        assert!(reasons.iter().any(|reason| error.to_string().contains(reason)), "{self}: {error}");
        false
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.at(&INPUTS))
    }
}

/// What a word or a flag can be besides its default, as a recipe writes it.
pub fn other_choices(option: &Keyword) -> Vec<String> {
    let mut choices = match option.accepts {
        Accepts::Word(words) => words.iter().map(|word| format!("\"{word}\"")).collect(),
        Accepts::Flag => vec!["true".to_owned(), "false".to_owned()],
        _ => Vec::new(),
    };
    choices.retain(|choice| choice != option.default);
    choices
}

pub fn sources() -> &'static [Source] {
    static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(|| {
        let in_catalog = functions().iter().filter(|function| function.group == Group::Source);
        let own = in_catalog.filter(|function| !super::fastnoiselite::includes(function));
        own.flat_map(variants).filter(Source::exists).collect()
    });
    &SOURCES
}

fn variants(function: &'static Function) -> Vec<Source> {
    let plain = |dimensions| Source { function, dimensions, options: String::new() };
    let mut all: Vec<_> = function.arity.clone().map(plain).collect();
    for option in function.options {
        let so_far = all.clone();
        for choice in other_choices(option) {
            all.extend(so_far.iter().map(|source| source.with(option.name, &choice)));
        }
    }
    all
}

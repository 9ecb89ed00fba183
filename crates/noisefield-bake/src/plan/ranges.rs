//! What black and white stand for. Each stage has a range of its own, from the first of these:
//! `--range`, the recipe's declaration, an earlier bake's fit, and the library's default. The last
//! two give way to a round range that fits, where a file would clip.

use std::collections::BTreeMap;
use std::ops::Range;

use super::fields::Fields;
use crate::error::{Result, refuse};
use crate::picture::Tone;
use crate::settings::{Levels, Settings, View};
use crate::tally::{Counts, SLACK, Tally};

/// The share of a picture's values that may clip before its range is fitted.
const TOLERATED: f64 = 0.01;

/// The ranges of a bake. There are none where floats are stored as they are.
#[derive(Clone, Default)]
pub(super) struct Ranges(Vec<StageRange>);

#[derive(Clone)]
pub(super) struct StageRange {
    /// The stage, or the view of it, as messages and records name it.
    pub name: String,
    /// Its places among a pixel's counted channels.
    pub channels: Range<usize>,
    pub range: (f32, f32),
    pub is_color: bool,
    rule: Rule,
    /// Whether the values are the stage's own, so that a declaration would apply.
    is_declarable: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    /// Given, declared, or that of colours, normals and light.
    Fixed,
    /// `--range auto`
    Measured,
    Default,
    Fitted,
}

impl Ranges {
    /// The shown stages have at most four channels together, or are a mesh's one.
    pub fn new(settings: &Settings, fields: &Fields) -> Self {
        let (look, mut all) = (&settings.look, Vec::<StageRange>::new());
        let view = look.ranged_view();
        let given = look.range.filter(|_| !look.range_exceeds_light());
        let field = fields.paint.as_ref().unwrap_or(&fields.chosen);
        for name in &fields.shown {
            let stage = field.stages().iter().find(|stage| stage.name == *name);
            let stage = stage.expect("the field was made of these stages");
            let first = all.last().map_or(0, |before| before.channels.end);
            let (rule, range) = match (view, given) {
                (View::Normal, _) => (Rule::Fixed, (-1.0, 1.0)),
                (_, Some(Levels::Fixed(low, high))) => (Rule::Fixed, (low, high)),
                (View::Relief, _) => (Rule::Fixed, (0.0, 1.0)),
                (View::Slope, _) => (Rule::Default, (0.0, 1.0)),
                _ if stage.range().is_some() || stage.is_color => {
                    (Rule::Fixed, field.channel_ranges()[first])
                }
                _ => (Rule::Default, field.channel_ranges()[first]),
            };
            let name =
                if view == View::Slope { format!("the slope of {name}") } else { name.clone() };
            let (rule, range) = match (rule, look.fitted.get(&name)) {
                _ if look.range == Some(Levels::Auto) && view != View::Normal => {
                    (Rule::Measured, range)
                }
                (Rule::Default, Some(&fitted)) => (Rule::Fitted, fitted),
                _ => (rule, range),
            };
            let channels = first..first + if view == View::Normal { 3 } else { stage.channels };
            let (is_color, is_declarable) = (stage.is_color, view == View::Height);
            all.push(StageRange { name, channels, range, is_color, rule, is_declarable });
        }
        Self(all)
    }

    pub fn stages(&self) -> &[StageRange] {
        &self.0
    }

    /// The range of each counted channel.
    pub fn by_channel(&self) -> Vec<(f32, f32)> {
        self.0.iter().flat_map(|stage| stage.channels.clone().map(|_| stage.range)).collect()
    }

    /// `tone` with these ranges.
    pub fn applied_to(&self, tone: Tone) -> Tone {
        let all = self.by_channel();
        let ranges =
            all.first().map(|first| std::array::from_fn(|at| *all.get(at).unwrap_or(first)));
        Tone { ranges, ..tone }
    }

    pub fn counts(&self, tally: &Tally, channels: Range<usize>) -> Counts {
        tally.counts(channels, self.0.last().map_or(1, |last| last.channels.end))
    }

    /// What a record keeps, for later bakes to match.
    pub fn fitted(&self) -> BTreeMap<String, (f32, f32)> {
        let fitted = self.0.iter().filter(|stage| stage.rule == Rule::Fitted);
        fitted.map(|stage| (stage.name.clone(), stage.range)).collect()
    }

    pub fn need_measuring(&self) -> bool {
        self.0.iter().any(|stage| stage.rule == Rule::Measured)
    }

    /// Takes each stage's extremes. A flat one has no range of its own, and keeps the default if that
    /// holds it.
    pub fn measured(&self, whole: &Tally) -> Self {
        let measured = self.0.iter().map(|stage| {
            let counts = self.counts(whole, stage.channels.clone());
            let range = match counts.extremes() {
                Some((least, most)) if least < most && (most - least).is_finite() => {
                    Some((least, most))
                }
                Some((least, most)) if counts.outside > 0 => {
                    round_range(least, most, stage.range.0 < 0.0)
                }
                _ => None,
            };
            StageRange { range: range.unwrap_or(stage.range), ..stage.clone() }
        });
        Self(measured.collect())
    }

    /// The numbers of the stages that one file clips too much, and whose range may give way.
    pub fn misfits(&self, file: &Tally, is_terrain: bool) -> impl Iterator<Item = usize> {
        let tolerated = if is_terrain { 0.0 } else { TOLERATED };
        (0..self.0.len()).filter(move |&number| {
            let StageRange { rule, channels, .. } = &self.0[number];
            let Counts { outside, values, .. } = self.counts(file, channels.clone());
            matches!(rule, Rule::Default | Rule::Fitted)
                && outside as f64 > tolerated * values as f64
        })
    }

    /// Fits the ranges of `misfits` to the whole bake, and gives what to say of each. A chunk is
    /// refused instead, since its neighbours would each find another range.
    pub fn fit(
        &mut self,
        misfits: impl IntoIterator<Item = usize>,
        whole: &Tally,
        is_chunk: bool,
    ) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for number in misfits {
            let counts = self.counts(whole, self.0[number].channels.clone());
            let (stage, Some((least, most))) = (&mut self.0[number], counts.extremes()) else {
                continue;
            };
            let StageRange { name, range: (black, white), is_declarable, .. } = &*stage;
            let subject = if *is_declarable { format!("`{name}`") } else { name.clone() };
            let problem = format!("{subject} runs from {least} to {most}, past {black}..{white}");
            let Some((low, high)) = round_range(least, most, *black < 0.0) else {
                return refuse(format!("{problem}, and no range holds that; give --range LO,HI"));
            };
            let fix = match is_declarable {
                true => format!("add the line `{name} in {low}..{high}` to the recipe"),
                false => format!("give --range {low},{high}"),
            };
            notes.push(if is_chunk {
                format!(
                    "{problem}. A bake with --start or --origin may have to match others, so its range \
                     is not fitted: {fix}, with ends that hold them all"
                )
            } else {
                format!("{problem}, so black and white stand for {low}..{high}; to keep that for other bakes, {fix}")
            });
            (stage.range, stage.rule) = ((low, high), Rule::Fitted);
        }
        if is_chunk { refuse(notes.join("\n")) } else { Ok(notes) }
    }
}

/// 0..m or −m..m, for the least m among 1, 2 and 5 times a power of ten that holds the values.
fn round_range(least: f32, most: f32, is_signed: bool) -> Option<(f32, f32)> {
    let is_signed = is_signed || least < -SLACK * most;
    // Through text, which gives the nearest number on every platform.
    let ends =
        (-30..38).flat_map(|power| [1, 2, 5].map(|digit| format!("{digit}e{power}").parse()));
    let ranges = ends.flatten().map(|end: f32| (if is_signed { -end } else { 0.0 }, end));
    ranges.into_iter().find(|&(low, high)| {
        let slack = (high - low) * SLACK;
        low - slack <= least && most <= high + slack
    })
}

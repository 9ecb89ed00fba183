//! The plans of the weight maps beside a terrain's heights.

use std::path::Path;

use super::ranges::Ranges;
use super::{Plan, files};
use crate::error::Result;
use crate::format::Format;
use crate::picture::{Tone, WeightMap};
use crate::record::recorded;

impl Plan {
    /// The plans of this terrain's weight maps, named after `path`. One that is asked for alone
    /// takes that name itself.
    pub(super) fn weight_maps(&self, path: &Path) -> Result<Vec<Self>> {
        let (layers, only) = (&self.settings.weights.layers, self.settings.weights.only);
        let Some(engine) = self.terrain.filter(|_| !layers.is_empty()) else {
            return Ok(Vec::new());
        };
        let (channels, png) = (engine.layers_a_map(), path.with_extension("png"));
        let fields = self.fields.of_weights(&self.settings)?;
        let recorded = recorded(&self.settings, &fields.chosen, &fields.used)?;
        let plan = |number: usize| {
            let path = match (only, channels) {
                (Some(_), _) if path.extension().is_some() => path.to_owned(),
                (Some(_), _) => png.clone(),
                (None, 1) => files::suffixed(&png, &layers[number]),
                (None, _) => files::suffixed(&png, &format!("splat{number}")),
            };
            let mut recorded = recorded.clone();
            recorded.iter_mut().for_each(|settings| settings.weights.only = Some(number));
            let weights = Some(WeightMap { first: number * channels, channels });
            Self {
                settings: self.settings.clone(),
                recorded,
                format: Format::Png,
                bits: 8,
                fields: fields.clone(),
                files: files::list(&self.settings, Format::Png, &path),
                terrain: None,
                tone: Tone { weights, ..Tone::default() },
                ranges: Ranges::default(),
                warnings: Vec::new(),
            }
        };
        let numbers = 0..layers.len().div_ceil(channels);
        Ok(numbers.filter(|&number| only.is_none_or(|only| only == number)).map(plan).collect())
    }

    /// Says which layers a weight map holds, in the form of the import notes.
    pub(super) fn layers_note(&self) -> Option<String> {
        let WeightMap { first, channels } = self.tone.weights?;
        let own = self.fields.shown[first..].iter().take(channels);
        let own = own
            .zip(["R ", "G ", "B ", "A "])
            .map(|(layer, channel)| format!("{}{layer}", if channels == 1 { "" } else { channel }));
        let file = self.files[0].0.file_name()?.display();
        Some(format!("  {:<24}{file}: {}\n", "Weights", Vec::from_iter(own).join(", ")))
    }
}

//! Cutting a field's recipe down to what a record needs.

use hashbrown::{HashMap, HashSet};

use super::compile::{Edit, compile, unknown};
use super::{Field, values};
use crate::error::Result;
use crate::presets;
use crate::recipe::{excerpt, param_names};

impl Field {
    /// For records: a recipe in which these stages have the same names, bits and ranges. It has no
    /// comment, and no stage, `def` or param that they do not need. No stages stand for the recipe's
    /// output, which stays the output whenever it is kept. A preset is kept whole.
    #[doc(hidden)]
    pub fn excerpt(&self, stages: &[String]) -> Result<String> {
        let all = self.compiled.parse(&values(&self.params))?.stages;
        let spans: HashMap<_, _> = all.iter().map(|stage| (&stage.name, stage.span)).collect();
        let find = |name: &String| {
            let known = all.iter().map(|stage| stage.name.as_str());
            spans.get(name).copied().ok_or_else(|| unknown("stage", name, known))
        };
        let wanted = match stages {
            [] => Vec::from_iter(all.last().map(|output| output.span)),
            _ => stages.iter().map(find).collect::<Result<_>>()?,
        };
        let lines = || self.recipe().trim().lines();
        if presets().iter().any(|preset| preset.recipe.trim().lines().eq(lines())) {
            return Ok(self.recipe().to_owned());
        }
        excerpt(self.recipe(), &all, &wanted)
    }

    /// The same field, compiled from the excerpt that its channels and `also` need.
    pub(super) fn excerpted(&self, also: Option<&str>) -> Result<Self> {
        let edits = self.compiled.edits.clone();
        let mut stages = match edits.first() {
            Some(Edit::Outputs(names)) => names.clone(),
            // With the earlier ones, so that the fractal keeps its number.
            Some(&Edit::Octaves(number)) => {
                self.fractals()?.into_iter().take(number + 1).map(|each| each.stage).collect()
            }
            _ => Vec::from_iter(self.stages().last().map(|output| output.name.clone())),
        };
        stages.extend(also.map(String::from));
        let text = self.excerpt(&stages)?;
        if text == self.recipe() {
            return Ok(self.clone());
        }
        let declared: HashSet<_> = param_names(&text)?.into_iter().collect();
        let kept = self.params.iter().filter(|param| declared.contains(param.declared_name()));
        let kept: Vec<_> = kept.map(|param| param.value).collect();
        let compiled = compile(text.as_str().into(), self.compiled.images.clone(), &kept, edits)?;
        Ok(Self::of(compiled, self.seed, self.backend))
    }
}

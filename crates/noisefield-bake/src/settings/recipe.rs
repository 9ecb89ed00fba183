use std::collections::BTreeMap;

use noisefield::Field;
use serde::{Deserialize, Serialize};

/// A recipe's text, with what the caller chose for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recipe {
    /// The recipe itself.
    #[serde(rename = "recipe")]
    pub text: String,
    /// The field's seed.
    pub seed: u32,
    /// The params that differ from the recipe's own values.
    pub params: BTreeMap<String, f64>,
    /// The stages that become channels; none means the recipe's output.
    pub stages: Vec<String>,
}

impl Recipe {
    /// The field with its seed, params and stages.
    pub(crate) fn field(&self) -> Result<Field, noisefield::Error> {
        self.with_stages(&self.stages)
    }

    pub(crate) fn with_stages(&self, stages: &[String]) -> Result<Field, noisefield::Error> {
        let mut field = Field::parse(&self.text)?.with_seed(self.seed);
        for (name, &value) in &self.params {
            field = field.with_param(name, value)?;
        }
        if stages.is_empty() { Ok(field) } else { field.outputs(stages) }
    }
}

use std::collections::BTreeMap;

use noisefield::Field;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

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
    /// Whether a record left some of the recipe's stages or params out of the text.
    pub excerpt: bool,
}

impl Recipe {
    /// The field with its seed, params and stages.
    pub(crate) fn field(&self) -> Result<Field> {
        self.with_stages(&self.stages)
    }

    pub(crate) fn with_stages(&self, stages: &[String]) -> Result<Field> {
        let whole = Field::parse(&self.text)?.with_seed(self.seed);
        let lacks = |is_missing: bool, error: noisefield::Error| match is_missing && self.excerpt {
            true => self.refusal_of_missing(error.to_string()),
            false => error.into(),
        };
        let mut field = whole.clone();
        for (name, &value) in &self.params {
            let is_missing = || whole.params().iter().all(|param| param.name != *name);
            field = field.with_param(name, value).map_err(|error| lacks(is_missing(), error))?;
        }
        if stages.is_empty() {
            return Ok(field);
        }
        let is_missing = |name: &String| whole.stages().iter().all(|stage| stage.name != *name);
        field.outputs(stages).map_err(|error| lacks(stages.iter().any(is_missing), error))
    }

    /// The error for a stage or param that the text lacks, and that a record may have left out.
    pub(crate) fn refusal_of_missing(&self, mut message: String) -> Error {
        if self.excerpt {
            message += ". The file keeps only what its bake used: start from the recipe itself, \
                        or bake with --record full to keep all of it";
        }
        Error::Invalid(message)
    }
}

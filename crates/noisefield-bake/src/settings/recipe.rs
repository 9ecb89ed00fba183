use std::collections::BTreeMap;
use std::io;

use noisefield::Field;
use serde::{Deserialize, Serialize};

use super::Input;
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
    pub params: BTreeMap<String, ParamValue>,
    /// The file of each image, by the image's name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub images: BTreeMap<String, Input>,
    /// The stages that become channels; none means the recipe's output.
    pub stages: Vec<String>,
    /// Whether a record left some of the recipe's stages or params out of the text.
    pub excerpt: bool,
}

/// What a param is set to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ParamValue {
    /// A number, or one component.
    Number(f64),
    /// All components.
    Vector(Vec<f64>),
    /// Such as `#3f7a3a`.
    Color(String),
}

impl Recipe {
    /// Sets a param, in place of all that was said of it or of its components.
    pub fn set(&mut self, name: String, value: ParamValue) {
        self.params.retain(|other, _| other.split('.').next() != Some(&name));
        self.params.insert(name, value);
    }

    /// Compiles `text`, with these images.
    pub(crate) fn parse(&self, text: &str) -> Result<Field> {
        let missing = || io::Error::other("its file has not been read");
        let pixels =
            |name: &str, _: &str| self.images.get(name).and_then(Input::pixels).ok_or_else(missing);
        Ok(Field::parse_with(text, pixels)?)
    }

    /// The field with its seed, params and stages.
    pub fn field(&self) -> Result<Field> {
        self.with_stages(&self.stages)
    }

    pub(crate) fn with_stages(&self, stages: &[String]) -> Result<Field> {
        let whole = self.parse(&self.text)?.with_seed(self.seed);
        let lacks = |is_missing: bool, error: noisefield::Error| match is_missing && self.excerpt {
            true => self.refusal_of_missing(error.to_string()),
            false => error.into(),
        };
        let mut field = whole.clone();
        for (name, value) in &self.params {
            let changed = match value {
                ParamValue::Number(number) => field.with_param(name, *number),
                ParamValue::Vector(_) if whole.params().iter().any(|it| it.name == *name) => {
                    let message = format!("`{name}` is one number; write decimals with a point");
                    return Err(Error::Invalid(message));
                }
                ParamValue::Vector(numbers) => field.with_vector(name, numbers),
                ParamValue::Color(color) => field.with_color(name, color),
            };
            let declared = name.split('.').next();
            let is_missing =
                || whole.params().iter().all(|it| Some(it.declared_name()) != declared);
            field = changed.map_err(|error| lacks(is_missing(), error))?;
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

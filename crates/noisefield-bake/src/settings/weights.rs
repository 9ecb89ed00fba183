use serde::{Deserialize, Serialize};

/// The weight maps that lie beside a terrain's heights.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Weights {
    /// The stages that weigh the terrain's layers.
    pub layers: Vec<String>,
    /// Narrows the bake to the map of this number, without the heights.
    pub only: Option<usize>,
}

impl Weights {
    pub(crate) fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }
}

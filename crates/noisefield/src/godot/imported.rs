//! The result of an import.

/// What [`import_godot`](crate::import_godot) makes of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// It has a stage for each noise and for each colour ramp. The last noise is the output.
    pub recipe: String,
    /// What could not come along.
    pub warnings: Vec<String>,
}

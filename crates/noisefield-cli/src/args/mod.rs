//! Groups of options that commands share. Each is laid over `Settings`, which hold either the
//! defaults or what an old file remembered, so an option that is not given changes nothing.
//! Imports no command.

mod evaluation;
mod grid;
mod images;
mod look;
mod mesh;
pub(crate) mod numbers;
mod recipe;
mod series;

pub(crate) use evaluation::EvaluationArgs;
pub(crate) use grid::GridArgs;
pub(crate) use look::LookArgs;
pub(crate) use mesh::MeshArgs;
pub(crate) use recipe::{Loaded, RecipeArgs, text_of};
pub(crate) use series::SeriesArgs;

use clap::Arg;

/// Replaces a setting with the option, if that was given.
pub(crate) fn set<T, V: Into<T>>(setting: &mut T, option: Option<V>) {
    if let Some(value) = option {
        *setting = value.into();
    }
}

/// Makes an option that stands alone, or takes `=false` to undo what an old file remembered.
pub(crate) trait Switch {
    fn switch(self, alone: &'static str) -> Self;
}

impl Switch for Arg {
    fn switch(self, alone: &'static str) -> Self {
        self.num_args(0..=1)
            .require_equals(true)
            .default_missing_value(alone)
            .value_name("BOOL")
            .hide_possible_values(true)
    }
}

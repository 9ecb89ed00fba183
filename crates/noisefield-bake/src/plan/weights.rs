//! Whether a bake can have the weight maps that it asks for.

use crate::engine::Engine;
use crate::error::{Result, refuse};
use crate::settings::Settings;

pub(super) fn check(settings: &Settings, terrain: Option<Engine>) -> Result<()> {
    let layers = &settings.weights.layers;
    if layers.is_empty() {
        return Ok(());
    }
    if terrain.is_none() {
        return refuse(
            "--layers writes weight maps beside a terrain's heights: give --for with an engine, \
             a stage that is one number, and no --view, --colormap, --map or mesh",
        );
    }
    let field = settings.recipe.with_stages(layers)?;
    match field.stages().iter().find(|stage| stage.channels > 1 && layers.contains(&stage.name)) {
        Some(stage) => refuse(format!(
            "--layers: a weight is one number, and `{}` has {} channels",
            stage.name, stage.channels
        )),
        None => Ok(()),
    }
}

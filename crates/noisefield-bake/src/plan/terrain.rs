//! The plan's checks and notes for an engine's height maps.

use super::Plan;
use super::ranges::Ranges;
use super::warnings::NAN_FIX;
use crate::engine::{Engine, Terrain};
use crate::error::{Result, refuse};
use crate::tally::Tally;

impl Plan {
    pub(super) fn check_terrain(&self, engine: Engine) -> Result<()> {
        let (settings, [dx, dy, _]) = (&self.settings, self.settings.area.steps());
        if [settings.look.height, settings.meters].into_iter().flatten().any(|scale| scale <= 0.0) {
            return refuse("a terrain's --height and --meters must be above 0");
        }
        if dx == 0.0 || dy == 0.0 {
            return refuse("a terrain needs a --step or --extent other than 0");
        }
        if settings.engine_is_recalled { Ok(()) } else { self.check_import(engine) }
    }

    pub(super) fn uneven_terrain(&self) -> Option<String> {
        let [dx, dy, _] = self.settings.area.steps().map(f64::abs);
        (self.terrain == Some(Engine::Godot) && dx != dy).then(|| {
            "the steps along x and y differ, so the terrain has no uniform scale, which Godot's \
             collision shapes want; give one --step for both"
                .into()
        })
    }

    /// Where the output became the heights, although another stage has that name.
    pub(super) fn other_heights(&self) -> Option<String> {
        let (shown, stages) = (self.fields.shown.first()?, self.fields.chosen.stages());
        let is_passed_over = shown != "height" && stages.iter().any(|stage| stage.name == "height");
        let is_output = self.settings.recipe.stages.is_empty() && shown != "output";
        (self.terrain.is_some() && is_output && is_passed_over).then(|| {
            format!("the heights are the last stage, `{shown}`; give --stage height for that one")
        })
    }

    fn check_import(&self, engine: Engine) -> Result<()> {
        let [width, height, _] = self.settings.area.sides();
        engine.check_heights(self.format, self.bits, [width, height])
    }

    /// Refuses heights that are no numbers, which an engine would show as pits or not at all.
    pub(super) fn check_heights(&self, tally: &Tally) -> Result<()> {
        if self.settings.engine.is_some() && tally.flattened > 0 {
            let count = tally.flattened;
            return refuse(format!("{count} of the mesh's heights are NaN or infinite; {NAN_FIX}"));
        }
        let spoiled = tally.nans + tally.counts(0..1, 1).infinite;
        if self.terrain.is_none() || spoiled == 0 {
            return Ok(());
        }
        refuse(format!(
            "{spoiled} of the terrain's {} heights are NaN or infinite; {NAN_FIX}",
            tally.values
        ))
    }

    pub(super) fn import_notes(&self, ranges: &Ranges) -> Option<String> {
        let engine = self.terrain.filter(|&engine| self.check_import(engine).is_ok())?;
        let (settings, (low, high)) = (&self.settings, ranges.stages().first()?.range);
        let ([width, depth, _], [dx, dy, _]) =
            (settings.area.sides(), settings.area.steps().map(f64::abs));
        let (meters, height) =
            (settings.meters.unwrap_or(1.0 / dx), settings.look.height.unwrap_or(1.0));
        let [low, high] = [low, high].map(|value| f64::from(value) * height * meters);
        let spacing = [dx * meters, dy * meters];
        let notes = engine.import_notes(&Terrain { size: [width, depth], spacing, low, high });
        let [across, down] =
            [(width, 0), (depth, 1)].map(|(side, a)| ((side - 1) as f64 * spacing[a]) as f32);
        let other = if meters == 1.0 || settings.meters.is_some() {
            ""
        } else {
            "; --meters sets the metres in a unit"
        };
        Some(format!("{notes}  {:<24}{across} m by {down} m{other}\n", "It then covers"))
    }
}

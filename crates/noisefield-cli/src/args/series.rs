use clap::Args;
use noisefield_bake::{Engine, Map, Settings};

use super::{Switch, numbers, set};

/// The options that turn one picture into a set, or into an engine's terrain.
#[derive(Args)]
pub(crate) struct SeriesArgs {
    /// The number of frames: an animated PNG, or numbered files for other formats and for a name
    /// such as fire_####.png [default: 30 a second]
    #[arg(long, value_name = "N", help_heading = "Animation", allow_hyphen_values = true)]
    frames: Option<usize>,

    /// The span of t that the frames cover, played as seconds
    #[arg(long, value_name = "T", help_heading = "Animation", value_parser = numbers::finite, allow_hyphen_values = true)]
    duration: Option<f64>,

    /// Makes the field repeat after the duration
    #[arg(long = "loop", help_heading = "Animation", switch = "true")]
    looped: Option<bool>,

    /// Follows an engine's format, size, row order and green, and prints what to enter on import
    #[arg(long = "for", help_heading = "Terrain", ignore_case = true)]
    engine: Option<Engine>,

    /// The metres in a unit of the field, for those import values [default: a metre a sample]
    #[arg(long, value_name = "M", help_heading = "Terrain", alias = "metres", value_parser = numbers::finite)]
    meters: Option<f64>,

    /// With --for: writes these stages as the engine's weight maps, beside the heights
    #[arg(long, value_name = "STAGE[,STAGE…]", help_heading = "Terrain", value_delimiter = ',')]
    layers: Vec<String>,

    /// Writes a set of tiles that share their edges; --size and --extent are those of one tile
    #[arg(long, value_name = "NxM[xK]", help_heading = "Terrain", value_parser = numbers::counts)]
    tiles: Option<([usize; 2], Option<usize>)>,

    /// Samples a sphere around --origin in place of a grid
    #[arg(long, help_heading = "Planets and skies", ignore_case = true)]
    map: Option<Map>,

    /// The sphere's radius, for --map and --mesh sphere [default: 1]
    #[arg(long, value_name = "R", help_heading = "Planets and skies", value_parser = numbers::finite, allow_hyphen_values = true)]
    radius: Option<f64>,
}

impl SeriesArgs {
    pub fn apply(&self, settings: &mut Settings) {
        let series = &mut settings.series;
        // An old file was one part of its set. Asking for a set again asks for all of it.
        series.only.frame.take_if(|_| self.frames.is_some() || self.duration.is_some());
        series.only.face.take_if(|_| self.map.is_some());
        set(&mut series.frames, self.frames);
        set(&mut series.duration, self.duration);
        set(&mut series.looped, self.looped);
        if let Some((tiles, layers)) = self.tiles {
            (series.tiles, series.layers) = (Some(tiles), layers);
            (series.only.tile, series.only.layer) = (None, None);
        }
        set(&mut settings.engine, self.engine);
        settings.engine_is_recalled &= self.engine.is_none();
        if !self.layers.is_empty() {
            settings.weights.layers = self.layers.iter().map(|stage| stage.trim().into()).collect();
        }
        settings.weights.only.take_if(|_| self.engine.is_some() || !self.layers.is_empty());
        set(&mut settings.meters, self.meters);
        set(&mut settings.area.map, self.map);
        set(&mut settings.area.radius, self.radius);
    }
}

//! The plan's checks and steps for pictures, volumes and arrays.

use super::{Plan, Run};
use crate::engine::Engine;
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::picture::{Cut, Globe, Picture, Place, exr, ktx, npy, png, raw};
use crate::settings::{Map, Part, View};
use crate::staging::Output;

impl Plan {
    pub(super) fn check_picture(&self) -> Result<()> {
        let (area, look) = (&self.settings.area, &self.settings.look);
        let [width, height, _] = area.sides();
        if area.map.is_some()
            && (area.is_volume() || area.tile || self.settings.series.tiles.is_some())
        {
            return refuse(
                "--map covers a whole sphere, so it takes no depth in --size, no --tile and no --tiles",
            );
        }
        if area.map == Some(Map::Cube) && width != height {
            return refuse(format!("--map cube: a face is square, so give --size {width}"));
        }
        if area.map == Some(Map::Cube) && self.format == Format::Ktx2 && look.flip_y {
            return refuse("--flip-y: KTX2 cube maps always have their top row first");
        }
        if look.view == Some(View::Normal) && look.colormap.is_some() {
            return refuse("--colormap paints one number, and a normal has three");
        }
        self.format.check_picture(area.sides(), self.tone.channels(self.fields.main.channels()))?;
        self.terrain.map_or(Ok(()), |engine| self.check_terrain(engine))
    }

    /// Adds a file's values to the tally, without writing it.
    pub(super) fn count_picture(&self, part: Part, run: &mut Run) -> Result<()> {
        let frames = self.pictures(part, run)?;
        frames.iter().try_for_each(|frame| {
            frame.stream(&mut run.pipeline, &mut run.tally, Cut::Anywhere, |_| Ok(()), Ok)
        })
    }

    pub(super) fn write_picture(&self, out: &mut Output, part: Part, run: &mut Run) -> Result<()> {
        let frames = self.pictures(part, run)?;
        let picture = &frames[0];
        let grid = match &picture.place {
            Place::Flat(grid) => Some(grid),
            Place::Globe(_) => None,
        };
        let record = self.record_of(part, grid, &run.ranges).map(|record| record.to_string());
        let record = record.as_deref();
        let (look, volume) = (&self.settings.look, self.settings.area.is_volume());
        let Run { pipeline, tally, .. } = run;
        match self.format {
            Format::Png => {
                let animation = self.settings.series.timing().filter(|_| part.frame.is_none());
                let delay = animation.map(|(frames, duration)| duration / frames as f64);
                let options = png::Options {
                    bits: self.bits,
                    compression: look.compression.unwrap_or_default(),
                    delay,
                };
                png::write(out, &frames, &options, record, pipeline, tally)
            }
            Format::Ktx2 => {
                let normals = look.view == Some(View::Normal);
                let options = ktx::Options {
                    bits: self.bits,
                    mips: look.mips.unwrap_or(true),
                    volume,
                    normals,
                };
                ktx::write(out, picture, &options, record, pipeline, tally)
            }
            Format::Exr => exr::write(out, picture, record, pipeline, tally),
            Format::Raw => raw::write(out, picture, pipeline, tally),
            Format::Npy => {
                npy::write(out, picture, volume || picture.size()[2] > 1, pipeline, tally)
            }
            Format::Glb => unreachable!("meshes have a writer of their own"),
        }
    }

    /// The frames of one file.
    fn pictures<'a>(&self, part: Part, run: &Run<'a>) -> Result<Vec<Picture<'a>>> {
        let area = &self.settings.area;
        let is_unitys = self.terrain == Some(Engine::Unity);
        let bottom_first = self.settings.look.flip_y != is_unitys || self.format == Format::Npy;
        let picture = |frame: usize| {
            let time = self.time_of(frame);
            let place = match area.map {
                None => Place::Flat(area.tile_grid(part.place(), time)?),
                Some(map) => {
                    let [width, height, _] = area.sides();
                    let faces = if map == Map::Cube && part.face.is_none() { 6 } else { 1 };
                    let (size, first_face) = ([width, height, faces], part.face.unwrap_or(0));
                    Place::Globe(Globe {
                        map,
                        size,
                        first_face,
                        center: area.origin,
                        radius: area.radius(),
                        time,
                    })
                }
            };
            Ok(Picture { sampler: run.main, place, tone: run.tone, bottom_first })
        };
        self.frames_of(part).map(picture).collect()
    }
}

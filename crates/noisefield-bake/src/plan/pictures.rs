//! The plan's checks and steps for pictures, volumes and arrays.

use std::ops::Range;

use super::Plan;
use super::ranges::Ranges;
use crate::device::Sampler;
use crate::engine::Engine;
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::picture::{Globe, Mean, Picture, Place, Sink, Source, Vector, exr, ktx, npy, png, raw};
use crate::settings::{Map, Part, View};
use crate::staging::Output;

/// 256 samples tell all the levels of an 8-bit edge apart.
const MAX_SAMPLES: usize = 16;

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
        if !(1..=MAX_SAMPLES).contains(&look.samples()) {
            return refuse(format!(
                "--samples takes 1 to {MAX_SAMPLES}, along each side of a pixel"
            ));
        }
        self.format.check_picture(area.sides(), self.tone.channels(self.fields.main.channels()))?;
        self.terrain.map_or(Ok(()), |engine| self.check_terrain(engine))
    }

    /// Writes a file, whose bands `feed` supplies.
    pub(super) fn write_picture(
        &self,
        out: &mut Output,
        part: Part,
        picture: &Picture,
        ranges: &Ranges,
        feed: impl FnOnce(Sink) -> Result<()>,
    ) -> Result<()> {
        let (area, look) = (&self.settings.area, &self.settings.look);
        let grid = area.tile_grid(part.place(), area.time)?;
        let record = self.record_of(part, Some(&grid).filter(|_| area.map.is_none()), ranges);
        let record = record.map(|record| record.to_string());
        let (record, volume) = (record.as_deref(), area.is_volume());
        match self.format {
            Format::Png => {
                let options = png::Options {
                    bits: self.bits,
                    compression: look.compression.unwrap_or_default(),
                    timing: self.settings.series.timing().filter(|_| part.frame.is_none()),
                };
                png::write(out, picture, &options, record, feed)
            }
            Format::Ktx2 => {
                let options = ktx::Options {
                    bits: self.bits,
                    mips: look.mips.unwrap_or(true),
                    volume,
                    globe: area.map.is_some(),
                    normals: look.view == Some(View::Normal),
                };
                ktx::write(out, picture, &options, record, feed)
            }
            Format::Exr => exr::write(out, picture, record, feed),
            Format::Raw => raw::write(out, picture, feed),
            Format::Npy => npy::write(out, picture, volume || picture.size[2] > 1, feed),
            Format::Glb => unreachable!("meshes have a writer of their own"),
        }
    }

    /// What its files make of these channels of the samples.
    pub(super) fn picture(&self, sampled: Range<usize>, ranges: &Ranges) -> Picture {
        let is_unitys = self.terrain == Some(Engine::Unity);
        Picture {
            size: self.size_of(self.files[0].1),
            sampled,
            tone: ranges.applied_to(self.tone),
            mean: Mean { clips: self.bits < 32, vectors: self.vectors() },
            bottom_first: self.settings.look.flip_y != is_unitys || self.format == Format::Npy,
        }
    }

    /// The colours and the normals among a pixel's channels, where it has several samples.
    fn vectors(&self) -> Vec<(Range<usize>, Vector)> {
        let (look, field) = (&self.settings.look, &self.fields.chosen);
        match (look.samples(), look.view) {
            (1, _) => return Vec::new(),
            (_, Some(View::Normal)) => return vec![(0..3, Vector::Direction)],
            _ if self.tone.colormap.is_some() => return vec![(0..3, Vector::Color)],
            _ => {}
        }
        let mut end = 0;
        let vector = |name: &String| {
            let stage = field.stages().iter().find(|stage| stage.name == *name)?;
            let channels = end..end + stage.channels;
            end = channels.end;
            match stage.channels {
                3 | 4 if stage.is_color => Some((channels, Vector::Color)),
                // Three masks of which one is 1 are unit vectors too, but never negative.
                3 if field.channel_ranges()[channels.start].0 < 0.0 => {
                    Some((channels, Vector::Direction))
                }
                _ => None,
            }
        };
        self.fields.shown.iter().filter_map(vector).collect()
    }

    /// A file's width, height and layers.
    pub(super) fn size_of(&self, part: Part) -> [usize; 3] {
        let [width, height, depth] = self.settings.area.sides();
        let is_whole_cube = self.settings.area.map == Some(Map::Cube) && part.face.is_none();
        [width, height, if is_whole_cube { 6 } else { depth }]
    }

    /// The samples of one file.
    pub(super) fn source<'a>(&self, part: Part, sampler: &'a dyn Sampler) -> Result<Source<'a>> {
        let (area, samples) = (&self.settings.area, self.settings.look.samples());
        let [width, height, faces] = self.size_of(part);
        let place = |frame: usize| {
            let time = self.time_of(frame);
            let Some(map) = area.map else {
                return area.fine_grid(part.place(), time, samples).map(Place::Flat);
            };
            Ok(Place::Globe(Globe {
                map,
                size: [width * samples, height * samples, faces],
                first_face: part.face.unwrap_or(0),
                center: area.origin,
                radius: area.radius(),
                time,
            }))
        };
        Ok(Source {
            sampler,
            frames: self.frames_of(part).map(place).collect::<Result<_>>()?,
            samples,
        })
    }
}

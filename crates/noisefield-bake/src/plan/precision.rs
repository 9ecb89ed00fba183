//! Finds neighbouring samples and frames that `f32` cannot tell apart, which show as stair-steps
//! and as frames that stand still.

use noisefield::Grid;

use super::Plan;
use crate::picture::Globe;
use crate::settings::{Map, MeshKind, Settings};

const INPUTS: [char; 4] = ['x', 'y', 'z', 't'];

/// The share of neighbours that may coincide.
const TOLERATED: f64 = 0.01;

/// A longer axis, or a larger face of a globe, is judged at this many places along each side.
const MOST_ON_AXIS: usize = 1 << 16;
const MOST_ON_GLOBE: usize = 48;

impl Plan {
    /// What to say if too many neighbours coincide in an input that the bake uses.
    pub(super) fn coinciding_inputs(&self) -> Option<String> {
        let fields = [Some(&self.fields.main), self.fields.paint.as_ref()];
        let is_used = |input: usize| fields.iter().flatten().any(|field| field.uses()[input]);
        if self.fields.main.is_double() {
            return None;
        }
        let [x, y, z] = self.globe().map_or_else(|| self.shares_on_grid(), shares_on_globe);
        let frames = self.settings.series.timing().map_or(1, |(frames, _)| frames);
        let shares = [x, y, z, share_along(frames, |frame| self.time_of(frame))];
        let input = (0..4).find(|&input| shares[input] > TOLERATED && is_used(input))?;
        Some(format!(
            "{:.0}% of neighbouring {} have the same {} in 32-bit numbers, which lie too far apart \
             this far from 0; add the line `precision double` to the recipe",
            100.0 * shares[input],
            if input == 3 { "frames" } else { "samples" },
            INPUTS[input],
        ))
    }

    /// What to say if the recipe moves `t` so far from 0 that a noise cannot tell frames apart. The
    /// library judges a grid's axes, so x and t change places.
    pub(super) fn coinciding_frames(&self) -> Option<String> {
        let Settings { area, series, .. } = &self.settings;
        let (frames, _) = series.timing()?;
        let [x, y, z] = area.origin;
        let grid = Grid::new([frames, 1, 1], series.time_of(1)).origin([0.0, y, z]).time(x);
        let swap = format!("at(output, x=t, t={:?} + x)", area.time);
        let mut fields = [&self.fields.main].into_iter().chain(&self.fields.paint);
        let warning =
            fields.find_map(|field| field.derive(&swap).ok()?.precision_warning(&grid))?;
        Some(format!("from frame to frame, {}", warning.message()))
    }

    fn shares_on_grid(&self) -> [f64; 3] {
        let area = &self.settings.area;
        let (sides, steps, tiles) =
            (area.sides(), area.steps(), self.settings.series.tile_counts());
        [0, 1, 2].map(|axis| {
            let tiles = tiles[axis];
            let samples = if steps[axis] == 0.0 { 1 } else { (sides[axis] - 1) * tiles + 1 };
            let start = area.start[axis] as f64;
            share_along(samples, |index| area.origin[axis] + (start + index as f64) * steps[axis])
        })
    }

    /// The sphere that is sampled, if one is. A mesh's vertices are spaced about as a cube map's.
    fn globe(&self) -> Option<Globe> {
        let area = &self.settings.area;
        let [width, height, _] = area.sides();
        let (map, size) = match (area.map, self.settings.mesh.kind) {
            (Some(Map::Equirect), _) => (Map::Equirect, [width, height, 1]),
            (Some(Map::Cube), _) => (Map::Cube, [width, height, 6]),
            (None, Some(MeshKind::Sphere)) => {
                (Map::Cube, [width.div_ceil(4).max(2), width.div_ceil(4).max(2), 6])
            }
            (None, _) => return None,
        };
        Some(Globe {
            map,
            size,
            first_face: 0,
            center: area.origin,
            radius: area.radius(),
            time: 0.0,
        })
    }
}

/// All numbers below `count`, or `most` of them, scattered so that they follow no period.
fn scattered(count: usize, most: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    (0..count.min(most)).map(move |index| match count <= most {
        true => index,
        false => (((index as f64 + 0.5) * GOLDEN).fract() * count as f64) as usize,
    })
}

fn share_along(samples: usize, position: impl Fn(usize) -> f64) -> f64 {
    let pairs = scattered(samples - 1, MOST_ON_AXIS);
    let same = pairs.clone().filter(|&index| position(index) as f32 == position(index + 1) as f32);
    same.count() as f64 / pairs.len().max(1) as f64
}

/// A pair of neighbours counts for the input in which they differ most: on any sphere, the others
/// stand still somewhere.
fn shares_on_globe(globe: Globe) -> [f64; 3] {
    let [width, height, faces] = globe.size;
    let directions = Globe { center: [0.0; 3], ..globe };
    let (mut same, mut pairs) = ([0.0; 3], 0.0);
    for face in 0..faces {
        for row in scattered(height, MOST_ON_GLOBE) {
            for column in scattered(width, MOST_ON_GLOBE) {
                let has_neighbour = [column + 1 < width, row + 1 < height];
                for (size, _) in
                    [[2, 1], [1, 2]].into_iter().zip(has_neighbour).filter(|pair| pair.1)
                {
                    let points = directions.points([column, row, face], size);
                    let apart = |axis: &usize| (points[0][*axis] - points[1][*axis]).abs();
                    let axis = (0..3).max_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap_or(0);
                    let [a, b] = [0, 1].map(|end| (globe.center[axis] + points[end][axis]) as f32);
                    same[axis] += f64::from(u8::from(a == b));
                    pairs += 1.0;
                }
            }
        }
    }
    same.map(|same| same / f64::max(pairs, 1.0))
}

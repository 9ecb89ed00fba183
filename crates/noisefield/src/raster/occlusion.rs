//! The share of the sky that is seen: the mean of 1 − sin(horizon's angle) over all directions, which
//! is the sky-view factor of Zakšek, Oštir and Kokalj (2011).

use super::lattice::{Lattice, Progress, Stop, greater, report};

/// The tangents of 0°, 15°, 30° and 45°, which the lattice's symmetries make 24 directions.
const TANGENTS: [f64; 4] = [0.0, 0.267_949_192_431_122_7, 0.577_350_269_189_625_8, 1.0];
const DIRECTIONS: usize = 24;

/// Looks as far as `radius`, in the field's units, and at least at the neighbours. Edges are clamped,
/// and NaN hides nothing.
pub(crate) fn occlusion(
    lattice: Lattice,
    heights: &[f32],
    radius: f64,
    progress: Progress,
) -> Result<Vec<f32>, Stop> {
    let [width, height] = lattice.size;
    let radius = (radius / lattice.cell).min((width + height) as f64);
    let mut open = vec![0.0; heights.len()];
    let mut steepest = vec![0.0f32; width];
    let (mut near, mut far) = (vec![0.0; width], vec![0.0; width]);
    for (y, row) in open.chunks_mut(width).enumerate() {
        report(progress, y, height)?;
        let own = &heights[y * width..][..width];
        for direction in 0..DIRECTIONS {
            let (quarter, turn) = (direction / 6, direction % 6);
            let tangent = TANGENTS[turn.min(6 - turn)];
            let secant = (1.0 + tangent * tangent).sqrt();
            let last = (radius / secant).max(1.0) as isize;
            steepest.fill(0.0);
            let mut ahead = 0;
            while ahead < last {
                // Steps grow with the distance, as what is far must be large to matter.
                ahead = last.min(ahead + 1 + ahead / 4);
                let aside = ahead as f64 * tangent;
                for (line, aside) in [(&mut near, aside as isize), (&mut far, aside as isize + 1)] {
                    let offset = if turn <= 3 { (ahead, aside) } else { (aside, ahead) };
                    let (dx, dy) = (0..quarter).fold(offset, |(dx, dy), _| (-dy, dx));
                    let from = lattice.fold(1, y as isize + dy);
                    shift(lattice, &heights[from * width..][..width], dx, line);
                }
                let share = (aside - aside as isize as f64) as f32;
                let per_run = (1.0 / (ahead as f64 * secant * lattice.cell)) as f32;
                for (((most, own), near), far) in steepest.iter_mut().zip(own).zip(&near).zip(&far)
                {
                    let slope = (near - own + share * (far - near)) * per_run;
                    *most = greater(slope, *most);
                }
            }
            for (sum, slope) in row.iter_mut().zip(&steepest) {
                // The sine, in a form that holds for an infinite slope.
                *sum += 1.0 - 1.0 / (1.0 + 1.0 / (slope * slope)).sqrt();
            }
        }
        row.iter_mut().for_each(|sum| *sum /= DIRECTIONS as f32);
    }
    Ok(open)
}

/// Sets each `line[x]` to `row[x + by]`, folded.
fn shift(lattice: Lattice, row: &[f32], by: isize, line: &mut [f32]) {
    let width = row.len();
    let kept = width.saturating_sub(by.unsigned_abs());
    if lattice.wraps[0] {
        let (before, after) = row.split_at(lattice.fold(0, by));
        line[..after.len()].copy_from_slice(after);
        line[after.len()..].copy_from_slice(before);
    } else if by > 0 {
        line[..kept].copy_from_slice(&row[width - kept..]);
        line[kept..].fill(row[width - 1]);
    } else {
        line[width - kept..].copy_from_slice(&row[..kept]);
        line[..width - kept].fill(row[0]);
    }
}

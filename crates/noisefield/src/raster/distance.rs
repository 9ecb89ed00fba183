//! The signed distance to a border.
//!
//! The border is the set of places where the values cross zero, between neighbours. The distance to
//! those within each column is a scan. The distance to all of them is then the lower envelope of a
//! parabola for each column (Felzenszwalb and Huttenlocher, 2012). Rows are treated likewise.

use super::lattice::{Lattice, Progress, Stop, report, transpose};

/// The distance to the border of where `values` are positive, negative inside. With no border, it is
/// the lattice's diagonal.
pub(crate) fn distance_to(
    lattice: Lattice,
    values: &[f32],
    progress: Progress,
) -> Result<Vec<f32>, Stop> {
    let [width, height] = lattice.size;
    // The zeros of a mask say nothing of where its border is, so that goes halfway.
    let is_mask = !values.iter().any(|&value| value < 0.0);
    let turned = transpose(values, width);
    let by_columns = to_crossings(lattice.turned(), turned, is_mask, &mut |s| progress(s / 2.0))?;
    let by_rows = to_crossings(lattice, values.into(), is_mask, &mut |s| progress(0.5 + s / 2.0))?;
    let mut distances = transpose(&by_rows, height);
    for ((distance, other), &value) in distances.iter_mut().zip(by_columns).zip(values) {
        let least = (f64::from(distance.min(other)) * lattice.cell) as f32;
        *distance = if value > 0.0 { -least } else { least };
    }
    Ok(distances)
}

/// The distance in cells to the nearest crossing within any row, transposed.
fn to_crossings(
    lattice: Lattice,
    mut values: Vec<f32>,
    is_mask: bool,
    progress: Progress,
) -> Result<Vec<f32>, Stop> {
    let [width, height] = lattice.size;
    let (across, down) = ((width - 1) as f64, (height - 1) as f64);
    let far = (across * across + down * down).sqrt();
    let mut sites = Vec::new();
    for (y, row) in values.chunks_mut(width).enumerate() {
        report(progress, y, 2 * height)?;
        sites.clear();
        for x in span(lattice, 0) {
            let (a, b) = (row[lattice.fold(0, x)], row[lattice.fold(0, x + 1)]);
            if (a > 0.0) != (b > 0.0) {
                let share = f64::from(a) / (f64::from(a) - f64::from(b));
                let is_known = !is_mask && a.is_finite() && b.is_finite();
                add(&mut sites, x as f64 + if is_known { share } else { 0.5 }, 0.0);
            }
        }
        read(&sites, far, row);
    }
    values = transpose(&values, width);
    for (x, column) in values.chunks_mut(height).enumerate() {
        report(progress, width + x, 2 * width)?;
        sites.clear();
        for y in span(lattice, 1) {
            add(&mut sites, y as f64, column[lattice.fold(1, y)].into());
        }
        read(&sites, far, column);
    }
    Ok(values)
}

/// The indices along an axis that may be the nearest to a sample.
fn span(lattice: Lattice, axis: usize) -> std::ops::Range<isize> {
    let size = lattice.size[axis] as isize;
    let margin = if lattice.wraps[axis] { size / 2 + 1 } else { 0 };
    -margin..size + margin
}

/// A point `aside` of a line at `along`, which is the nearest one from `start` on.
struct Site {
    along: f64,
    aside: f64,
    start: f64,
}

/// Adds a site beyond the others, and drops those that are then nowhere the nearest.
fn add(sites: &mut Vec<Site>, along: f64, aside: f64) {
    let mut start = f64::NEG_INFINITY;
    while let Some(last) = sites.last() {
        if along == last.along {
            return;
        }
        let rise = aside * aside - last.aside * last.aside;
        start = (rise / (along - last.along) + along + last.along) / 2.0;
        if start > last.start {
            break;
        }
        sites.pop();
    }
    sites.push(Site { along, aside, start });
}

fn read(mut sites: &[Site], far: f64, line: &mut [f32]) {
    for (index, distance) in line.iter_mut().enumerate() {
        let at = index as f64;
        while sites.get(1).is_some_and(|next| next.start < at) {
            sites = &sites[1..];
        }
        *distance = sites.first().map_or(far, |site| {
            ((at - site.along) * (at - site.along) + site.aside * site.aside).sqrt().min(far)
        }) as f32;
    }
}

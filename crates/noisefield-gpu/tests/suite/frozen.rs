//! The GPU gives the digests of the frozen corpus.

use noisefield_testkit::cases::points_of;
use noisefield_testkit::corpus::{self, Row, digest, rows};

use crate::GPU;
use crate::compare::{assert_none, first_difference, points};

/// What marks a row that a GPU does not support, and how many rows have the mark.
const UNSUPPORTED: [(&str, usize); 2] = [("precision double", 14), ("# NaN", 1)];

/// A software driver's time goes into compiling, once for grids and once for points. So all rows
/// are given the grid's samples as points, and one in so many fills the grid as well.
const GRID_STRIDE: usize = 10;

fn difference(index: usize, row: &Row) -> Option<String> {
    let (field, grid) = (row.field(), corpus::grid());
    let loaded = GPU.load(&field).unwrap();
    let sample = |points: &[[f32; 4]]| {
        let mut values = vec![0.0; points.len() * field.channels()];
        loaded.sample_many(points, &mut values).unwrap();
        values
    };
    let narrowed = |points: Vec<[f64; 4]>| {
        points.iter().map(|point| point.map(|input| input as f32)).collect::<Vec<_>>()
    };
    let mut values = [points_of(&grid), corpus::points()].map(|points| sample(&narrowed(points)));
    let as_points = values.each_ref().map(|values| digest(values));
    if index.is_multiple_of(GRID_STRIDE) {
        values[0].fill(0.0);
        loaded.fill(&grid, &mut values[0]).unwrap();
    }
    if as_points != row.digests || digest(&values[0]) != row.digests[0] {
        return Some(format!(
            "{row}: the GPU gives {as_points:?}, and fills {}",
            digest(&values[0])
        ));
    }

    // Now that it is compiled, more points cost nothing.
    let points = points();
    let mut expected = vec![0.0; points.len() * field.channels()];
    field.sample_many(&points, &mut expected).unwrap();
    first_difference(&expected, &sample(&points), |at| {
        format!("{:?} of {row}", points[at / field.channels()])
    })
}

/// The rows, in two halves that can run side by side.
fn check(half: usize) {
    let mut rows = rows();
    for (mark, count) in UNSUPPORTED {
        assert_eq!(rows.extract_if(.., |row| row.recipe.contains(mark)).count(), count, "{mark}");
    }
    let rows = rows.iter().skip(half).step_by(2);
    assert_none(rows.enumerate().map(|(index, row)| difference(index, row)));
}

#[test]
fn even_rows_have_their_digests() {
    check(0);
}

#[test]
fn odd_rows_have_their_digests() {
    check(1);
}

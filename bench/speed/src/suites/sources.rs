//! Every source in every dimension: straight, tiled and warped, alone and with its derivatives.

use std::ops::RangeInclusive;

use noisefield::Grid;
use work::{WARP_AMOUNT, call};

use super::shapes::size;
use crate::case::Case;
use crate::ours::{self, Library};

const SAMPLES_A_CELL: f64 = 32.0;

/// A name, which starts with the function's, then the call's options and its dimensions.
const SOURCES: &[(&str, &str, RangeInclusive<usize>)] = &[
    ("white", "", 1..=4),
    ("value", "", 1..=4),
    ("value xxhash", r#", hash="xxhash""#, 1..=3),
    ("value sine", r#", hash="sine""#, 2..=2),
    ("perlin", "", 1..=4),
    ("perlin sine", r#", hash="sine""#, 2..=2),
    ("cubic", "", 1..=4),
    ("simplex", "", 1..=4),
    ("simplex smooth", ", smooth=true", 1..=4),
    ("simplex spin", ", spin=0.7", 2..=3),
    ("cellular", "", 1..=4),
    ("cellular f2", r#", result="f2""#, 2..=3),
    ("cellular f2-f1", r#", result="f2-f1""#, 2..=4),
    ("cellular edge", r#", result="edge""#, 2..=4),
    ("cellular smooth", r#", result="smooth""#, 2..=3),
    ("cellular id", r#", result="id""#, 2..=3),
    ("cellular manhattan", r#", metric="manhattan""#, 2..=3),
    ("gabor", ", angle=0.5", 2..=3),
    ("gabor varying angle", ", angle=3 * perlin(x / 2, y / 2, seed=1)", 2..=3),
];

#[derive(Clone, Copy)]
enum Layout {
    Straight,
    Tiled,
    Warped,
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Value,
    Gradient,
    Second,
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (name, options, dimensions) in SOURCES {
        for dimensions in dimensions.clone() {
            for layout in [Layout::Straight, Layout::Tiled, Layout::Warped] {
                for order in [Order::Value, Order::Gradient, Order::Second] {
                    cases.push(case(name, options, dimensions, layout, order));
                }
            }
        }
    }
    cases
}

fn case(name: &str, options: &str, dimensions: usize, layout: Layout, order: Order) -> Case {
    let function = name.split_once(' ').map_or(name, |(function, _)| function);
    let source = call((function, options), dimensions);
    // 4D noise is sampled on a slice, at one z and t.
    let axes = &["x", "y", "z"][..if dimensions == 4 { 2 } else { dimensions }];

    let (layout, height) = match layout {
        Layout::Straight => ("straight", source),
        Layout::Tiled => ("tiled", format!("tile({source}, {}=8)", axes.join("=8, "))),
        Layout::Warped => ("warped", format!("warp({source}, amount={WARP_AMOUNT})")),
    };
    let (suffix, output) = match order {
        Order::Value => ("", "height".to_owned()),
        Order::Gradient => {
            (" gradient", format!("vec(height, gradient(height, {}))", axes.join(", ")))
        }
        Order::Second => (" second derivative", "diff(height, x, x)".to_owned()),
    };
    let recipe = format!("height = {height}\n{output}");

    let slow = dimensions == 4 || matches!(function, "cellular" | "gabor");
    let grid = grid(dimensions, usize::from(slow) + usize::from(order == Order::Second));
    let job = ours::fill(move |library: Library| library.field(&recipe), grid);
    Case::new(format!("{name} {dimensions}D {layout}{suffix}"), size(&grid), job)
}

/// 2¹⁶ samples, and a quarter as many for each step of `slowness`, up to 2.
fn grid(dimensions: usize, slowness: usize) -> Grid {
    let step = 1.0 / SAMPLES_A_CELL;
    let side = 256 >> slowness;
    // Off the lattice, so that even a small grid crosses cells' borders.
    match dimensions {
        1 => Grid::new([side * side], step).start([20]),
        2 => Grid::new([side; 2], step).start([20, 20]),
        3 => {
            Grid::new([[64, 32, 32], [32, 32, 16], [32, 16, 8]][slowness], step).start([20, 20, 28])
        }
        _ => Grid::new([side; 2], step).start([20, 20]).origin([0.0, 0.0, 0.7]).time(0.3),
    }
}

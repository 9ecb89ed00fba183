//! The one place that picks a way through a kernel. Every way gives the same bits.

use super::copies::SMALL_BUILD;
use super::profile::{Profile, Structure};
use crate::lanes::{MAX_WIDTH, Processor, Tier};
use crate::noise::cellular::{Cellular, Feature};
use crate::noise::simplex::{Simplex, Window, skewed};
use crate::noise::{Metric, Order};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Strategy {
    /// On a straight grid, all but the last blend happens once a cell.
    Lattice,
    /// On a warped grid, a cell's corners are kept until some lane leaves it.
    CellCache,
    /// Blocks of so many rows each cull the sites around them. With one row, a vector is a square.
    Sites(usize),
    /// On a straight grid, each lattice point is added into the samples that it covers.
    Scatter,
    /// On a straight grid, blocks rank only the sites that can win there, an axis at a time.
    Ranking,
    /// Each sample alone, in compiled vector code.
    Points,
    /// Each sample alone, in interpreted vector code.
    Bytecode,
    /// One sample at a time.
    Scalar,
}

/// How a tile's samples lie.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// Each coordinate follows an axis of its own, with this many samples.
    Straight([usize; 3]),
    /// Rows of any points: their length, and how many there are. A list of points is one row.
    Warped([usize; 2]),
}

/// About how many units each coordinate moves from one sample to the next, and from one row to the
/// next. Only speed depends on those.
pub(super) struct Density {
    pub across: [f32; 4],
    pub down: [f32; 4],
    /// Whether the first control, which is cellular noise's jitter, is one number and not NaN.
    pub has_one_jitter: bool,
    pub has_period: bool,
}

/// The samples along each side of a square of [`Strategy::Sites`].
pub(super) const SIDE: usize = 4;
/// Fewer rows do not repay the hashes at the top of a warped column or block.
const FEWEST_ROWS: usize = 4;
/// Fewer samples do not repay clearing a cache of simplices.
const FEWEST_FOR_CACHE: usize = 128;
/// A taller block would spread its cull little further.
pub(super) const MOST_ROWS: usize = 16;

#[inline]
pub(super) fn choose(
    kernel: &Profile,
    processor: Processor,
    layout: Layout,
    density: impl Fn() -> Density,
) -> Strategy {
    let is_value = kernel.order == Order::Value;
    let lanes = kernel.tier().map_or(1, |tier| processor.width(tier, is_value));
    let (samples, shared) = match layout {
        Layout::Straight(counts) => (
            counts.iter().product(),
            (lanes > 1 && gains_from_straight(kernel))
                .then(|| straight(kernel, counts, lanes, density)),
        ),
        Layout::Warped([width, rows]) => {
            let lanes = processor.width(Tier::Uncommon, true);
            let has_copy = lanes > 1
                && width * rows >= MAX_WIDTH
                && (!matches!(kernel.order, Order::Second(..)) || kernel.is_slope_by_angle());
            (width * rows, has_copy.then(|| warped(kernel, [width, rows], lanes, density)))
        }
    };
    match shared.flatten() {
        Some(strategy) => strategy,
        None if samples == 1 => Strategy::Scalar,
        None if lanes > 1 => Strategy::Points,
        None if kernel.bytecode.is_some() && processor.width(Tier::Common, false) > 1 => {
            Strategy::Bytecode
        }
        None => Strategy::Scalar,
    }
}

/// Whether a plan should keep the kernel's coordinates straight, where they are.
#[inline]
pub(crate) fn gains_from_straight(kernel: &Profile) -> bool {
    let has_copy = kernel.order == Order::Value
        || kernel.order == Order::Gradient && kernel.usage.has_grid_gradient();
    has_copy
        && !matches!(
            (kernel.structure, kernel.dimensions),
            (
                Structure::None
                    | Structure::Gabor
                    | Structure::Simplex(Simplex { smooth: true, .. })
                    | Structure::Cellular(Cellular(Feature::Edge, _)),
                _
            ) | (Structure::Simplex(_) | Structure::Cellular(_), 4)
        )
}

fn straight(
    kernel: &Profile,
    counts: [usize; 3],
    lanes: usize,
    density: impl Fn() -> Density,
) -> Option<Strategy> {
    let units = || {
        let across = density().across;
        std::array::from_fn(|a| {
            if counts[a] > 1 { across[a].abs() * (counts[a] - 1) as f32 } else { 0.0 }
        })
    };
    match kernel.structure {
        Structure::Lattice => Some(Strategy::Lattice),
        Structure::Simplex(_) => {
            let steps = units().map(|units| units * skewed::steps(3) as f32);
            scatter_pays(counts, steps, lanes).then_some(Strategy::Scatter)
        }
        // A smaller tile does not repay its tables, and a cell needs about two rows to share them.
        Structure::Cellular(_) => (counts.iter().product::<usize>() >= 128
            && 7.0 * (units()[1] + 1.0) <= 4.0 * counts[1] as f32)
            .then_some(Strategy::Ranking),
        Structure::Gabor | Structure::None => None,
    }
}

fn warped(
    kernel: &Profile,
    [width, rows]: [usize; 2],
    lanes: usize,
    density: impl Fn() -> Density,
) -> Option<Strategy> {
    let is_value = kernel.order == Order::Value;
    let has_columns = kernel.usage.is_popular() && width >= MAX_WIDTH && rows >= FEWEST_ROWS;
    let samples = width * rows;
    let has_cache = has_columns && (is_value || !SMALL_BUILD);
    if kernel.structure == Structure::None || kernel.structure == Structure::Lattice && !has_cache {
        return None;
    }
    let Density { across, down, has_one_jitter, has_period } = density();
    if kernel.structure == Structure::Lattice {
        // With longer steps than this, some lane leaves its cell on nearly every row.
        let step = down.iter().map(|step| step.abs()).sum::<f32>();
        return (step < 1.0 / 20.0).then_some(Strategy::CellCache);
    }
    let [across, down] =
        [across, down].map(|steps| steps.iter().map(|step| step * step).sum::<f32>());
    // Blocks of whole rows of lanes, if a few of those are no longer than `diagonal`.
    let in_rows = |diagonal: f32| {
        let room = diagonal * diagonal - across * ((lanes - 1) * (lanes - 1)) as f32;
        let height = ((room / down).sqrt() as usize).min(MOST_ROWS - 1) + 1;
        (width >= lanes && height.min(rows) >= FEWEST_ROWS).then_some(Strategy::Sites(height))
    };
    let in_squares = |diagonal: f32| {
        let [columns, rows] = if rows < SIDE { [MAX_WIDTH - 1, 0] } else { [SIDE - 1; 2] };
        let square = across * (columns * columns) as f32 + down * (rows * rows) as f32;
        (square < diagonal * diagonal).then_some(Strategy::Sites(1))
    };
    match kernel.structure {
        _ if SMALL_BUILD && !is_value => None,
        Structure::Simplex(Simplex { smooth, .. }) => {
            // With a little to spare for where a warp is stronger.
            let diagonal =
                1.95 * Window::margin(kernel.dimensions) / skewed::steps(kernel.dimensions) as f32;
            // Without a period, a few corners are more quickly hashed than looked up.
            let has_squares = (smooth || has_period) && samples >= FEWEST_FOR_CACHE && !SMALL_BUILD;
            in_rows(diagonal).filter(|_| !smooth).or(in_squares(0.28).filter(|_| has_squares))
        }
        _ if SMALL_BUILD && kernel.dimensions > 2 => None,
        Structure::Gabor => in_rows(0.16).or(in_squares(1.6)),
        Structure::Cellular(Cellular(feature, Metric::Euclidean)) if has_one_jitter => {
            // In two dimensions, trying all nine neighbours is as quick as culling them for one vector.
            let [rows, squares] = match (feature, kernel.dimensions) {
                (_, 4) if !is_value => return None,
                (Feature::Edge, _) => [0.4, 0.6],
                (Feature::F2 | Feature::F2MinusF1, 2) if !is_value => [0.55, 0.3],
                (_, 2) => [0.55, 0.0],
                _ => [0.4, 0.4],
            };
            in_rows(rows).or(in_squares(squares))
        }
        Structure::Cellular(_) | Structure::Lattice | Structure::None => None,
    }
}

/// Compares rough cycle counts of scattering and of points, for a tile that is `steps` long.
pub(super) fn scatter_pays(counts: [usize; 3], steps: [f32; 3], lanes: usize) -> bool {
    let diameter = 2.0 * Window::of(3, false).radius_squared.sqrt();
    let covered = steps.map(|length| length + diameter);
    let points = covered.iter().product::<f32>() / (3 * skewed::steps(3).pow(2)) as f32;
    let [columns, rows, planes] = std::array::from_fn(|a| counts[a] as f32 * diameter / covered[a]);
    let vectors = (0.8 * columns / lanes as f32 + 1.0).min(counts[0].div_ceil(lanes) as f32);
    let scattering = points * (120.0 + planes * (25.0 + vectors * (15.0 + 3.0 * rows)));
    scattering < counts.iter().product::<usize>() as f32 / lanes as f32 * 120.0
}

//! The functions of numbers.

use super::shapes::path;

/// Half the width of a central difference.
pub const STEP: f64 = 1.0 / 65536.0;

pub fn ease(share: f64) -> f64 {
    let t = share.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub fn maths(name: &str, arguments: &[f64]) -> f64 {
    match (name, arguments) {
        ("<", &[a, b]) => f64::from(a < b),
        ("<=" | "step", &[a, b]) => f64::from(a <= b),
        (">", &[a, b]) => f64::from(a > b),
        (">=", &[a, b]) => f64::from(a >= b),
        ("==", &[a, b]) => f64::from(a == b),
        ("!=", &[a, b]) => f64::from(a != b),
        ("%", &[a, b]) => a - b * (a / b).floor(),
        ("sum", all) => all.iter().sum(),
        ("sign", &[a]) => f64::from(a > 0.0) - f64::from(a < 0.0),
        ("floor", &[a]) => a.floor(),
        ("ceil", &[a]) => a.ceil(),
        ("round", &[a]) => a.round_ties_even(),
        ("abs", &[a]) => a.abs(),
        ("fract", &[a]) => a - a.floor(),
        ("sqrt", &[a]) => a.sqrt(),
        ("exp", &[a]) => a.exp(),
        ("log", &[a]) => a.ln(),
        ("sin", &[a]) => a.sin(),
        ("cos", &[a]) => a.cos(),
        ("tan", &[a]) => a.tan(),
        ("asin", &[a]) => a.asin(),
        ("acos", &[a]) => a.acos(),
        ("tanh", &[a]) => a.tanh(),
        ("atan2", &[a, b]) => a.atan2(b),
        ("pow", &[a, b]) => a.powf(b),
        ("min" | "max", all) if all.iter().any(|a| a.is_nan()) => f64::NAN,
        ("min", all) => all.iter().copied().fold(f64::INFINITY, f64::min),
        ("max", all) => all.iter().copied().fold(f64::NEG_INFINITY, f64::max),
        ("clamp", &[a, low, high]) => maths("min", &[maths("max", &[a, low]), high]),
        ("saturate", &[a]) => a.clamp(0.0, 1.0),
        ("radians", &[a]) => a.to_radians(),
        ("degrees", &[a]) => a.to_degrees(),
        ("blend", terms) => {
            let terms = || terms.as_chunks::<2>().0.iter().filter(|[weight, _]| *weight > 0.0);
            let total: f64 = terms().map(|[weight, _]| weight).sum();
            terms().map(|[weight, value]| weight * value / total).sum()
        }
        ("path", [points @ .., is_smooth, part]) => {
            let (p, corners) = points.as_chunks().0.split_first().unwrap();
            path(*p, corners, *is_smooth == 1.0)[*part as usize]
        }
        ("mix", &[a, b, share]) => a + (b - a) * share,
        ("select", &[condition, yes, no]) => [no, yes][usize::from(condition != 0.0)],
        ("smoothstep", &[from, to, a]) => ease((a - from) / (to - from)),
        ("remap", &[a, from, to, low, high]) => low + (high - low) * (a - from) / (to - from),
        ("smin", &[a, b, k]) if k <= 0.0 => a.min(b),
        ("smin", &[a, b, k]) => a.min(b) - (k - (a - b).abs()).max(0.0).powi(2) / (4.0 * k),
        ("smax", &[a, b, k]) => -maths("smin", &[-a, -b, k]),
        ("terrace", &[a, steps, width]) => {
            let (level, width) = ((a * steps).floor(), width.clamp(1e-30, 1.0));
            (level + ease((a * steps - level - 0.5) / width + 0.5)) / steps
        }
        ("ramp" | "curve", [a, stops @ ..]) => through(stops.as_chunks().0, *a, name == "curve"),
        _ => panic!("the model lacks {name}"),
    }
}

/// Straight lines between `stops`, or Hermite's cubics with harmonic means of secants as slopes.
fn through(stops: &[[f64; 2]], a: f64, is_curved: bool) -> f64 {
    let next = stops.partition_point(|stop| stop[0] <= a);
    if next == 0 || next == stops.len() {
        return stops[next.saturating_sub(1)][1];
    }
    let ([from, low], [to, high]) = (stops[next - 1], stops[next]);
    let t = (a - from) / (to - from);
    if !is_curved {
        return low + (high - low) * t;
    }
    let secant = |end: usize| {
        let end = end.clamp(1, stops.len() - 1);
        let [run, rise] = [0, 1].map(|part| stops[end][part] - stops[end - 1][part]);
        if run == 0.0 { 0.0 } else { rise / run }
    };
    let slope = |stop: usize| match (secant(stop), secant(stop + 1)) {
        (before, after) if before * after > 0.0 => 2.0 / (1.0 / before + 1.0 / after),
        _ => 0.0,
    };
    let bends = slope(next - 1) * t * (1.0 - t).powi(2) - slope(next) * t * t * (1.0 - t);
    low + (high - low) * ease(t) + (to - from) * bends
}

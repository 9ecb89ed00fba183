//! The gradients that lattice points choose from.
//!
//! Each set has unit length and the same spread in every direction, which is what keeps the
//! spectrum round. None points along an axis, where it would draw the grid.

use crate::lanes::{Float, Int, Lanes, Real, Table, each, function};

/// Worst cases are scaled to this, which leaves room for rounding inside ±1.
pub(super) const HEADROOM: f64 = 0.9999;

/// A table for each component.
pub(crate) struct Gradients(&'static [Table]);

impl Gradients {
    /// The gradient that `hash` chooses. Four dimensions pick from a two-component set twice.
    #[inline(always)]
    pub(crate) fn pick<L: Lanes, F: Real<L>, const N: usize>(&self, hash: Int<L>) -> [F; N] {
        let tables = self.0;
        let gradient: [Float<L>; N] = function!(L, L, &self.function_name(N), [hash] => {
            each!(|axis| match N {
                4 if axis >= 2 => (hash << 4).lookup(&tables[axis - 2]),
                _ => hash.lookup(&tables[axis]),
            })
        });
        each!(|axis| F::constant(gradient[axis]))
    }

    /// What a shader calls [`Self::pick`].
    fn function_name(&self, dimensions: usize) -> String {
        match self.0[0].name.trim_end_matches("_x") {
            set if set.starts_with("perlin") => format!("gradient{dimensions}"),
            set => format!("gradient{dimensions}_{set}"),
        }
    }

    /// The length of the longest gradient, to five digits.
    pub(super) fn length(&self, dimensions: usize) -> f64 {
        let square: f64 = self.0.iter().map(|table| f64::from(table.entries[7]).powi(2)).sum();
        (square * (dimensions / self.0.len()) as f64).sqrt()
    }
}

/// Evenly spread slopes, up to 1.
const SLOPES: [f64; 8] =
    [1.0 / 15.0, 0.2, 5.0 / 15.0, 7.0 / 15.0, 0.6, 11.0 / 15.0, 13.0 / 15.0, 1.0];

/// The cosines and sines of (n + ½) · 22.5°.
#[rustfmt::skip]
const AROUND: [[f64; 8]; 2] = [
    [0.980_785_28, 0.831_469_61, 0.555_570_23, 0.195_090_32, -0.195_090_32, -0.555_570_23, -0.831_469_61, -0.980_785_28],
    [0.195_090_32, 0.555_570_23, 0.831_469_61, 0.980_785_28, 0.980_785_28, 0.831_469_61, 0.555_570_23, 0.195_090_32],
];

/// Eight directions at least 36° apart, by component. A numerical search chose them to keep clear
/// of the cube's diagonals: that lowers Perlin noise's worst case, and so raises its contrast.
#[rustfmt::skip]
const OUTWARD: [[f64; 8]; 3] = [
    [-0.939_125, 0.529_334, 0.400_271, -0.063_78, 0.560_157, 0.356_468, 0.948_316, 0.009_123],
    [-0.293_357, 0.165_195, -0.150_285, 0.946_053, -0.821_806, 0.916_579, -0.111_613, -0.328_295],
    [-0.178_848, 0.832_175, -0.903_99, -0.317_673, -0.104_208, 0.181_145, -0.297_05, 0.944_531],
];

/// Each of [`OUTWARD`] after a quarter turn, chosen so that the spread stays even part way too.
#[rustfmt::skip]
const SIDEWAYS: [[f64; 8]; 3] = [
    [-0.168_218, -0.560_73, 0.878_4, 0.972_313, -0.465_712, -0.404_937, 0.258_407, 0.399_226],
    [0.846_483, -0.667_978, -0.218_19, -0.012_799, -0.208_379, -0.023_161, 0.814_941, -0.864_829],
    [-0.505_143, 0.489_272, 0.425_214, -0.233_331, -0.860_053, 0.914_051, 0.518_745, -0.304_449],
];

const fn circle([x, y]: [&'static str; 2], scale: f64) -> [Table; 2] {
    [Table::new(x, AROUND[0], scale), Table::new(y, AROUND[1], scale)]
}

const fn sphere([x, y, z]: [&'static str; 3], set: [[f64; 8]; 3], scale: f64) -> [Table; 3] {
    [Table::new(x, set[0], scale), Table::new(y, set[1], scale), Table::new(z, set[2], scale)]
}

/// Two points of a circle make a unit vector in four dimensions, once scaled by this.
const PAIRED: f64 = std::f64::consts::FRAC_1_SQRT_2;

pub(super) const LINE: Gradients = Gradients(&[Table::new("line", SLOPES, 1.0)]);
pub(super) const CIRCLE: Gradients = Gradients(&circle(["circle_x", "circle_y"], 1.0));
pub(super) const CIRCLE_TURNED: Gradients =
    Gradients(&[Table::new("turned2_x", AROUND[1], -1.0), Table::new("turned2_y", AROUND[0], 1.0)]);
pub(super) const SPHERE: Gradients =
    Gradients(&sphere(["sphere_x", "sphere_y", "sphere_z"], OUTWARD, 1.0));
pub(super) const SPHERE_TURNED: Gradients =
    Gradients(&sphere(["turned3_x", "turned3_y", "turned3_z"], SIDEWAYS, 1.0));
pub(super) const CIRCLE_PAIR: Gradients = Gradients(&circle(["pair_x", "pair_y"], PAIRED));

// Perlin noise's gradients are divided by the most that it can reach with any fade. In three
// dimensions the quintic fade reaches enough less to deserve its own.
pub(super) const PERLIN_1: Gradients =
    Gradients(&[Table::new("perlin1_x", SLOPES, HEADROOM / 0.5)]);
pub(super) const PERLIN_2: Gradients =
    Gradients(&circle(["perlin2_x", "perlin2_y"], HEADROOM / 0.696_96));
pub(super) const PERLIN_3: Gradients =
    Gradients(&sphere(["perlin3_x", "perlin3_y", "perlin3_z"], OUTWARD, HEADROOM / 0.704_3));
pub(super) const PERLIN_3_ROUGH: Gradients =
    Gradients(&sphere(["rough3_x", "rough3_y", "rough3_z"], OUTWARD, HEADROOM / 0.763_35));
pub(super) const PERLIN_4: Gradients =
    Gradients(&circle(["perlin4_x", "perlin4_y"], PAIRED * HEADROOM / 0.985_64));

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::lanes::Scalar;
    use crate::noise::perlin::Perlin;
    use crate::noise::{Fade, mix};

    /// The greatest value of `f` on the unit cube, by random starts that then climb.
    pub(crate) fn maximum(dimensions: usize, f: impl Fn(&[f64]) -> f64) -> f64 {
        let mut counter = 0;
        let mut nearby = |center: &[f64], radius: f64| {
            let mut shift = |c: &f64| {
                counter += 1;
                (c + radius * (f64::from(mix(counter)) / 2f64.powi(31) - 1.0)).clamp(0.0, 1.0)
            };
            let point: Vec<f64> = center.iter().map(&mut shift).collect();
            (f(&point), point)
        };
        let mut starts: Vec<_> = (0..1000).map(|_| nearby(&vec![0.5; dimensions], 0.5)).collect();
        starts.sort_by(|a, b| b.0.total_cmp(&a.0));
        let climb = |mut best: (f64, Vec<f64>)| {
            for round in 0..500 {
                let next = nearby(&best.1, 0.15 * 0.983f64.powi(round));
                best = if next.0 > best.0 { next } else { best };
            }
            best.0
        };
        starts.into_iter().take(8).map(climb).fold(0.0, f64::max)
    }

    pub(crate) fn assert_tight(peak: f64, least: f64) {
        assert!(least <= peak && peak <= HEADROOM + 1e-5, "the worst case is {peak}");
    }

    fn all<const N: usize>(set: &Gradients) -> Vec<[f64; N]> {
        let picks = if N == 4 { 256 } else { 16 };
        let pick =
            |i: u32| set.pick::<Scalar, Float<Scalar>, N>((i << (32 - u32::ilog2(picks))).into());
        (0..picks).map(|i| pick(i).map(|component| f64::from(component.0))).collect()
    }

    fn dot(a: &[f64], b: &[f64]) -> f64 {
        a.iter().zip(b).map(|(a, b)| a * b).sum()
    }

    fn assert_unit_and_even<const N: usize>(set: &Gradients) {
        let gradients = all::<N>(set);
        assert!(gradients.iter().all(|g| (dot(g, g) - 1.0).abs() < 1e-5));
        for (a, b) in (0..N).flat_map(|a| (0..N).map(move |b| (a, b))) {
            let moment =
                gradients.iter().map(|g| g[a] * g[b]).sum::<f64>() / gradients.len() as f64;
            assert!((moment - f64::from(a == b) / N as f64).abs() < 1e-3, "{a}, {b}: {moment}");
        }
    }

    #[test]
    fn gradients_have_unit_length_and_an_even_spread() {
        assert_unit_and_even::<2>(&CIRCLE);
        assert_unit_and_even::<3>(&SPHERE);
        assert_unit_and_even::<3>(&SPHERE_TURNED);
        assert_unit_and_even::<4>(&CIRCLE_PAIR);
    }

    #[test]
    fn turned_gradients_are_at_right_angles() {
        assert!(
            all::<2>(&CIRCLE)
                .iter()
                .zip(all::<2>(&CIRCLE_TURNED))
                .all(|(a, b)| dot(a, &b).abs() < 1e-5)
        );
        assert!(
            all::<3>(&SPHERE)
                .iter()
                .zip(all::<3>(&SPHERE_TURNED))
                .all(|(a, b)| dot(a, &b).abs() < 1e-5)
        );
    }

    fn perlin_peak<const N: usize>(fade: Fade) -> f64 {
        let gradients = all::<N>(Perlin(fade).gradients(N));
        let length = Perlin(fade).gradients(N).length(N);
        assert!(gradients.iter().all(|g| dot(g, g).sqrt() < length * (1.0 + 1e-5)));
        maximum(N, |at| {
            let far: [f64; N] = std::array::from_fn(|a| {
                fade.weight::<Scalar, _>(Float::from(at[a] as f32)).0.into()
            });
            let corner = |bits: usize| {
                let offset: [f64; N] = std::array::from_fn(|a| at[a] - (bits >> a & 1) as f64);
                let weight: f64 = (0..N)
                    .map(|a| if bits >> a & 1 == 1 { far[a] } else { 1.0 - far[a] })
                    .product();
                weight * gradients.iter().map(|g| dot(g, &offset)).fold(0.0, f64::max)
            };
            (0..1 << N).map(corner).sum()
        })
    }

    #[test]
    fn perlin_scales_are_the_worst_case() {
        for fade in [Fade::Nearest, Fade::Linear, Fade::Smoothstep, Fade::Quintic] {
            for peak in [perlin_peak::<1>, perlin_peak::<2>, perlin_peak::<3>, perlin_peak::<4>] {
                assert_tight(peak(fade), 0.92);
            }
        }
    }
}

//! The hash and the gradient tables, restated, and the lattice that a source is given.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

pub const GOLDEN: u32 = 0x9E37_79B9;
const MULTIPLIERS: [u32; 4] = [0x7FEB_352D, 0x846C_A68B, 0x21F0_AAAD, 0x735A_2D97];

pub fn mix(bits: u32) -> u32 {
    let bits = (bits ^ bits >> 16).wrapping_mul(MULTIPLIERS[0]);
    let bits = (bits ^ bits >> 15).wrapping_mul(MULTIPLIERS[1]);
    bits ^ bits >> 16
}

/// Another hash of the same point, for each axis after the first.
pub fn rehash(hash: u32, axis: usize) -> u32 {
    if axis == 0 { hash } else { hash.wrapping_mul(MULTIPLIERS[axis]) }
}

/// The middle of the one of 2^`bits` equal parts of −1..1 that the top bits choose.
pub fn unit(hash: u32, bits: u32) -> f64 {
    (f64::from(hash as i32 >> (32 - bits)) + 0.5) / f64::from(1 << (bits - 1))
}

/// A point, or a cell's indices. Axes past the dimension hold 0.
pub type Vector<T = f64> = [T; 4];

pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

/// The gradient of length 1 that a hash chooses; in one dimension, a slope up to 1.
pub fn gradient(hash: u32, dimensions: usize, turned: bool) -> Vector {
    const OUTWARD: [[f64; 3]; 8] = [
        [-0.939_125, -0.293_357, -0.178_848],
        [0.529_334, 0.165_195, 0.832_175],
        [0.400_271, -0.150_285, -0.903_99],
        [-0.063_78, 0.946_053, -0.317_673],
        [0.560_157, -0.821_806, -0.104_208],
        [0.356_468, 0.916_579, 0.181_145],
        [0.948_316, -0.111_613, -0.297_05],
        [0.009_123, -0.328_295, 0.944_531],
    ];
    const SIDEWAYS: [[f64; 3]; 8] = [
        [-0.168_218, 0.846_483, -0.505_143],
        [-0.560_73, -0.667_978, 0.489_272],
        [0.878_4, -0.218_19, 0.425_214],
        [0.972_313, -0.012_799, -0.233_331],
        [-0.465_712, -0.208_379, -0.860_053],
        [-0.404_937, -0.023_161, 0.914_051],
        [0.258_407, 0.814_941, 0.518_745],
        [0.399_226, -0.864_829, -0.304_449],
    ];
    let (sign, index) = (if hash >> 31 == 0 { 1.0 } else { -1.0 }, hash >> 28 & 7);
    let circle = |hash: u32| {
        let angle = (f64::from(hash >> 28) + 0.5) * PI / 8.0 + f64::from(turned) * PI / 2.0;
        [angle.cos(), angle.sin()]
    };
    match dimensions {
        1 => [sign * f64::from(2 * index + 1) / 15.0, 0.0, 0.0, 0.0],
        2 => [circle(hash)[0], circle(hash)[1], 0.0, 0.0],
        3 => {
            let [x, y, z] = if turned { SIDEWAYS } else { OUTWARD }[index as usize];
            [x, y, z, 0.0].map(|component| sign * component)
        }
        _ => {
            let ([x, y], [z, w]) = (circle(hash), circle(hash << 4));
            [x, y, z, w].map(|component| component * FRAC_1_SQRT_2)
        }
    }
}

/// Where a source is sampled.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub dimensions: usize,
    pub seed: u32,
    pub point: Vector,
    /// 0 for none.
    pub periods: Vector<i64>,
}

pub fn wrap(index: i64, period: i64) -> i64 {
    if period == 0 { index } else { index.rem_euclid(period) }
}

impl Lattice {
    /// The seed's two keys.
    pub fn keys(&self) -> (u32, u32) {
        let shift = mix(self.seed.wrapping_add(GOLDEN));
        (shift, shift.wrapping_mul(GOLDEN))
    }

    pub fn factor(&self, axis: usize, index: i64) -> u32 {
        let (shift, mask) = self.keys();
        let bits = (index as u32).wrapping_mul(MULTIPLIERS[axis]).wrapping_add(shift);
        let bits = (bits ^ bits >> 16 ^ mask).wrapping_mul(MULTIPLIERS[1]);
        (bits ^ bits >> 15) | 1
    }

    pub fn hash(&self, index: Vector<i64>) -> u32 {
        (0..self.dimensions).fold(1, |hash, axis| hash.wrapping_mul(self.factor(axis, index[axis])))
    }

    pub fn wrapped(&self, cell: Vector<i64>) -> Vector<i64> {
        self.by_axis(|axis| wrap(cell[axis], self.periods[axis]))
    }

    pub fn by_axis<T: Copy + Default>(&self, item: impl Fn(usize) -> T) -> Vector<T> {
        let mut items = [T::default(); 4];
        (0..self.dimensions).for_each(|axis| items[axis] = item(axis));
        items
    }

    /// The indices from `low` to `high` past the floor of `center`, along every axis.
    pub fn around(&self, center: Vector, low: i64, high: i64) -> Vec<Vector<i64>> {
        let mut all = vec![center.map(|coordinate| coordinate.floor() as i64)];
        for axis in 0..self.dimensions {
            for mut index in std::mem::take(&mut all) {
                index[axis] += low;
                for _ in low..=high {
                    all.push(index);
                    index[axis] += 1;
                }
            }
        }
        all
    }

    /// From a cell's corner to the sample.
    pub fn offset(&self, cell: Vector<i64>) -> Vector {
        self.by_axis(|axis| self.point[axis] - cell[axis] as f64)
    }
}

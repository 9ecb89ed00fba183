//! The noises of scattered points, by brute force.

use std::f64::consts::{PI, TAU};

use super::hash::{Lattice, Vector, dot, gradient, mix, rehash, unit};

pub struct Cellular<'a> {
    pub result: &'a str,
    pub metric: &'a str,
    pub jitter: f64,
    pub smoothness: f64,
    /// Of the centre.
    pub component: usize,
}

struct Site {
    hash: u32,
    /// From the sample.
    offset: Vector,
    distance: f64,
}

impl Cellular<'_> {
    pub fn at(&self, lattice: Lattice) -> f64 {
        let site = |cell| {
            let (hash, from_corner) = (lattice.hash(lattice.wrapped(cell)), lattice.offset(cell));
            let jitter_offset = |axis| f64::from(rehash(hash, axis) as i32 >> 16) / 65536.0;
            let offset = lattice.by_axis(|a| 0.5 + self.jitter * jitter_offset(a) - from_corner[a]);
            Site { hash, offset, distance: self.length(offset) }
        };
        let reach = if lattice.dimensions == 1 { 6 } else { 3 };
        let mut sites: Vec<_> =
            lattice.around(lattice.point, -reach, reach).into_iter().map(site).collect();
        // Ties, which a period of 1 makes common, go to the lesser hash and then the lesser cell.
        let rank = |&Site { hash, offset: [x, y, z, w], distance }: &Site| {
            (distance, hash as i32, [w, z, y, x])
        };
        sites.select_nth_unstable_by(1, |a, b| rank(a).partial_cmp(&rank(b)).unwrap());
        let (first, second) = (&sites[0], &sites[1]);

        match self.result {
            "f1" => first.distance,
            "f2" => second.distance,
            "f2-f1" => second.distance - first.distance,
            "id" => unit(mix(first.hash), 16),
            "center" => lattice.point[self.component] + first.offset[self.component],
            "edge" => {
                let to_bisector = |other: &Site| {
                    let across = lattice.by_axis(|axis| other.offset[axis] - first.offset[axis]);
                    (other.distance.powi(2) - first.distance.powi(2)) / (2.0 * self.length(across))
                };
                sites[1..].iter().map(to_bisector).fold(f64::INFINITY, f64::min)
            }
            "smooth" => {
                let width = self.smoothness / 8.0 + 1e-6;
                let weight = |site: &Site| {
                    (((first.distance - site.distance) / width).exp() - (-10f64).exp()).max(0.0)
                };
                sites.iter().map(|site| weight(site) * site.distance).sum::<f64>()
                    / sites.iter().map(weight).sum::<f64>()
            }
            other => panic!("the model lacks the result {other}"),
        }
    }

    fn length(&self, offset: Vector) -> f64 {
        match self.metric {
            "euclidean" => dot(offset, offset).sqrt(),
            "manhattan" => offset.iter().map(|along| along.abs()).sum(),
            "chebyshev" => offset.iter().fold(0.0, |most, along| along.abs().max(most)),
            other => panic!("the model lacks the metric {other}"),
        }
    }
}

pub fn gabor(lattice: Lattice, frequency: f64, angle: f64, anisotropy: f64) -> f64 {
    const PACKETS: u32 = 4;
    let mut sum = 0.0;
    for cell in lattice.around(lattice.point, -2, 2) {
        let (hash, from_corner) = (lattice.hash(lattice.wrapped(cell)), lattice.offset(cell));
        for place in (0..PACKETS).map(|packet| mix(hash.wrapping_add(2 * packet))) {
            let offset =
                lattice.by_axis(|a| from_corner[a] - 0.5 - 0.5 * unit(rehash(place, a), 12));
            let (room, wave) = (1.0 - dot(offset, offset), mix(place));
            if room > 0.0 {
                let mut free = gradient(wave, 2, false);
                if lattice.dimensions == 3 {
                    let z = unit(wave << 4, 12);
                    free = free.map(|along| along * (1.0 - z * z).sqrt());
                    free[2] = z;
                }
                let bound = [angle.cos(), angle.sin(), 0.0];
                let toward =
                    lattice.by_axis(|a| anisotropy * bound[a] + (1.0 - anisotropy) * free[a]);
                let along = dot(toward, offset) / (dot(toward, toward) + 1e-6).sqrt();
                sum += room.powi(2) * (TAU * frequency * along + PI * unit(wave << 16, 12)).cos();
            }
        }
    }
    // The integral of the squared window, by shells.
    let shell = |r: f64| if lattice.dimensions == 2 { TAU * r } else { 2.0 * TAU * r * r };
    let radii = (0..400).map(|step| (f64::from(step) + 0.5) / 400.0);
    let energy = radii.map(|r| shell(r) * (1.0 - r * r).powi(4)).sum::<f64>() / 400.0;
    let scaled = 0.5 * sum / (f64::from(PACKETS) * energy / 2.0).sqrt();
    scaled / scaled.hypot(1.0)
}

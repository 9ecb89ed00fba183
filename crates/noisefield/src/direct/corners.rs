//! One sample with its corners side by side in a vector of eight lanes.
//!
//! These run the kernels' own stages, and join the lanes in the kernels' order, so no bit changes.

use crate::lanes::{Carried, Float, Job, Part, Tier, Vector, each, inlined};
use crate::noise::perlin::{Perlin, Plane};
use crate::noise::separable::Tap;
use crate::noise::simplex::skewed::{self, Corners, point_hash, position_of};
use crate::noise::simplex::{Skewed, Window};
use crate::noise::{AxisMapping, Coordinate, Fit, Kernel, Seed, Separable};

/// A kernel with its default options, a seed and a point.
pub(super) struct Single<K, const N: usize>(pub K, pub u32, pub [f32; N]);

#[inline(always)]
fn locate<K: Kernel<N>, V: Vector, const N: usize>(
    axis: usize,
    x: Float<V>,
) -> Coordinate<V, Float<V>> {
    let mapping = AxisMapping::new(Fit::new(K::mode(axis), K::SCALE, 0));
    mapping.variable(K::mode(axis), axis, mapping.locate(K::mode(axis), x))
}

/// In each lane, the lane of `values` that `from` names.
#[inline(always)]
fn shuffle<V: Vector>(values: Float<V>, from: impl Fn(usize) -> usize) -> Float<V> {
    let lanes = Float::<V>::by_lane(inlined!(|lane| f32::from_bits(from(lane) as u32)));
    Float(V::permute(values.0, lanes.to_bits().0))
}

/// ```text
/// hash and fade:  a lane for each axis, for the near side of the cell and then for the far one
/// blend along x:  a lane for each of the four edges, with y counting fastest
/// ```
impl Job for Single<Perlin, 3> {
    type Output = f32;

    const TIER: Tier = Tier::Rare;

    #[inline(always)]
    fn run<V: Vector>(self) -> f32 {
        const FAR: usize = 4;
        let Self(kernel, seed, point) = self;
        let (seed, axis) =
            (Seed::<V>::new(seed.into()), inlined!(|lane: usize| (lane % FAR).min(2)));
        let at = locate::<Perlin, V, 3>(0, Float::by_lane(inlined!(|lane| point[axis(lane)])));
        let sides = Float::<V>::by_lane(inlined!(|lane| (lane / FAR) as f32)).to_int();
        let keys = seed.axis_by_lane(axis, at.cell + sides).reinterpret();
        let taps = Separable::<3, 2>::taps(kernel, seed, at);
        let [x, y, z]: [[_; 2]; 3] = each!(|a| each!(|side| Tap {
            key: shuffle(keys, inlined!(|_| a + FAR * side)).to_bits(),
            offset: shuffle(taps[side].offset, inlined!(|_| a)),
            weight: shuffle(taps[side].weight, inlined!(|_| a)),
        }));

        let [line, side] = each!(|bit| shuffle(
            keys,
            inlined!(|lane| 1 + bit + FAR * (lane >> bit & 1))
        )
        .to_bits());
        let across = inlined!(|mut planes: Plane<Float<V>, 3>, distance: usize| {
            planes.parts(&mut inlined!(|part: Part<V>| if let Part::Float(lanes) = part {
                *lanes = shuffle(*lanes, inlined!(|lane| lane ^ distance));
            }));
            planes
        });
        let edges = Separable::<3, 2>::edge(kernel, &x, 0, line * side);
        let lines = Perlin::blend(2, &z, inlined!(|side| across(edges, 2 * side)));
        <Perlin as Separable<3, 2>>::finish(&Perlin::span([lines, across(lines, 1)]), &y).first()
    }
}

/// A lane for each corner of the simplex.
impl<const N: usize> Job for Single<Skewed<false>, N> {
    type Output = f32;

    const TIER: Tier = Tier::Rare;

    #[inline(always)]
    fn run<V: Vector>(self) -> f32 {
        let (Self(kernel, seed, point), window) = (self, Window::of(N, false));
        let axes: [_; N] = each!(|a| locate::<Skewed<false>, V, N>(a, point[a].into()));
        let simplex = Corners::around(&axes);
        let index = simplex
            .neighbour(each!(|rank| Float::by_lane(inlined!(|corner| f32::from(rank < corner)))));
        let gradient =
            kernel.gradients::<N>().pick(point_hash(Seed::new(seed.into()), &axes, index));
        let terms = skewed::term(window, simplex.position, position_of(index), gradient).to_array();
        terms[..=N].iter().fold(0.0, |total, term| total + term) * window.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::direct::sample;
    use crate::lanes::{Backend, Processor};

    fn check<K: Kernel<N>, const N: usize>()
    where
        Single<K, N>: Job<Output = f32>,
    {
        for quarters in 0..9u32.pow(N as u32) {
            let point = each!(|a| (quarters / 9u32.pow(a as u32) % 9) as f32 / 4.0 - 1.0);
            let job = Single(K::default(), quarters, point);
            let in_lanes = Processor::new(Backend::Avx2).run_in_vectors(job);
            let has_lanes = Backend::available().any(|backend| backend == Backend::Avx2);
            let expected = has_lanes.then(|| sample::<K, N>(quarters, point).to_bits());
            assert_eq!(in_lanes.map(f32::to_bits), expected, "{point:?}");
        }
    }

    #[test]
    fn corners_go_in_lanes_where_there_are_eight_and_keep_their_bits() {
        check::<Perlin, 3>();
        check::<Skewed<false>, 3>();
        check::<Skewed<false>, 4>();
    }
}

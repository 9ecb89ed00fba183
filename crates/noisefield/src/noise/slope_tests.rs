//! A kernel that knows nothing of derivatives gives them when it is run on dual numbers.

use std::array::from_fn;

use super::perlin::Perlin;
use super::{AxisMapping, CoordinateMode, Fade, Fit, Kernel, Operands, Seed, mix};
use crate::lanes::{Dual, Float, Jet, Scalar};

fn perlin<J: Jet<Scalar>, const N: usize>(point: [f32; N]) -> J {
    let mappings: [AxisMapping<Scalar>; N] =
        [AxisMapping::new(Fit::new(CoordinateMode::Cells, 1.0, 0)); N];
    let positions =
        from_fn(|axis| mappings[axis].locate(CoordinateMode::Cells, point[axis].into()));
    let operands =
        Operands { seed: Seed::new(7.into()), mappings, positions, controls: [0.0.into(); 3] };
    Perlin(Fade::Quintic).at(&operands.sample::<Perlin, J>())
}

fn assert_slopes_match_differences<const N: usize>() {
    const STEP: f32 = 1.0 / 1024.0;
    let plain = |point| perlin::<Float<Scalar>, N>(point).0;
    for sample in 0..500 {
        let point: [f32; N] =
            from_fn(|axis| f32::from(mix(4 * sample + axis as u32) as i16) / 4096.0);
        let dual = perlin::<Dual<Scalar, Float<Scalar>, N>, N>(point);
        assert_eq!(dual.value.0.to_bits(), plain(point).to_bits());
        for axis in 0..N {
            let moved = |step| plain(from_fn(|a| point[a] + if a == axis { step } else { 0.0 }));
            let (slope, difference) =
                (dual.slope(axis).0, (moved(STEP) - moved(-STEP)) / (2.0 * STEP));
            assert!((slope - difference).abs() < 2e-3, "{slope}, not {difference}, at {point:?}");
        }
    }
}

#[test]
fn perlin_on_dual_numbers_has_its_own_value_and_slopes() {
    assert_slopes_match_differences::<1>();
    assert_slopes_match_differences::<2>();
    assert_slopes_match_differences::<3>();
    assert_slopes_match_differences::<4>();
}

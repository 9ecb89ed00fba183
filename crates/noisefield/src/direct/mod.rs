//! One sample of one noise, with no set-up. Imports `noise` and `lanes`.

mod corners;

use crate::lanes::{Backend, Float, Job, Processor, Scalar, each};
use crate::noise::cellular::Nearest;
use crate::noise::perlin::Perlin;
use crate::noise::simplex::{Rows, Skewed};
use crate::noise::value::ValueNoise;
use crate::noise::{AxisMapping, Fit, Kernel, Operands, Seed};
use corners::Single;

#[inline(always)]
fn sample<K: Kernel<N>, const N: usize>(seed: u32, point: [f32; N]) -> f32 {
    let mappings = each!(|axis| AxisMapping::<Scalar>::new(Fit::new(K::mode(axis), K::SCALE, 0)));
    let positions = each!(|axis| mappings[axis].locate(K::mode(axis), point[axis].into()));
    // The only control here is cellular noise's jitter.
    let operands = Operands {
        seed: Seed::new(seed.into()),
        mappings,
        positions,
        controls: each!(|_| 1.0.into()),
    };
    K::default().at(&operands.sample::<K, Float<Scalar>>()).0
}

/// [`sample`], with the [`corners`] in lanes where there are eight.
#[inline(always)]
fn spread<K: Kernel<N>, const N: usize>(seed: u32, point: [f32; N]) -> f32
where
    Single<K, N>: Job<Output = f32>,
{
    let in_lanes = Processor::new(Backend::Avx2).run_in_vectors(Single(K::default(), seed, point));
    in_lanes.unwrap_or_else(|| sample::<K, N>(seed, point))
}

/// Writes each function with its documentation.
macro_rules! direct {
    ($($name:ident: $recipe:literal at $point:literal, $dimensions:literal = $how:ident($kernel:ty);)*) => {$(
        #[doc = concat!("The bits of the recipe `", $recipe, "` at `seed`, with no set-up.")]
        ///
        /// For many samples, a [`Field`](crate::Field) is ten to a hundred times faster.
        ///
        /// ```
        #[doc = concat!("let field = noisefield::Field::parse(\"", $recipe, "\")?.with_seed(42);")]
        #[doc = concat!("assert_eq!(noisefield::", stringify!($name), "(42, ", $point, "), field.sample(", $point, "));")]
        /// # Ok::<(), noisefield::Error>(())
        /// ```
        #[inline]
        pub fn $name(seed: u32, point: [f32; $dimensions]) -> f32 {
            $how::<$kernel, $dimensions>(seed, point)
        }
    )*};
}

direct! {
    value2: "value(x, y)" at "[0.3, 1.7]", 2 = sample(ValueNoise);
    value3: "value(x, y, z)" at "[0.3, 1.7, -2.2]", 3 = sample(ValueNoise);
    value4: "value(x, y, z, t)" at "[0.3, 1.7, -2.2, 5.1]", 4 = sample(ValueNoise);
    perlin2: "perlin(x, y)" at "[0.3, 1.7]", 2 = sample(Perlin);
    perlin3: "perlin(x, y, z)" at "[0.3, 1.7, -2.2]", 3 = spread(Perlin);
    perlin4: "perlin(x, y, z, t)" at "[0.3, 1.7, -2.2, 5.1]", 4 = sample(Perlin);
    simplex2: "simplex(x, y)" at "[0.3, 1.7]", 2 = sample(Rows<2>);
    simplex3: "simplex(x, y, z)" at "[0.3, 1.7, -2.2]", 3 = spread(Skewed<false>);
    simplex4: "simplex(x, y, z, t)" at "[0.3, 1.7, -2.2, 5.1]", 4 = spread(Skewed<false>);
    cellular2: "cellular(x, y)" at "[0.3, 1.7]", 2 = sample(Nearest);
    cellular3: "cellular(x, y, z)" at "[0.3, 1.7, -2.2]", 3 = sample(Nearest);
}

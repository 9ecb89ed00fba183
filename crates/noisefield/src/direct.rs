//! One sample of one noise, with no set-up.

use crate::lanes::{Float, Scalar, each};
use crate::noise::cellular::Nearest;
use crate::noise::perlin::Perlin;
use crate::noise::simplex::{Rows, Skewed};
use crate::noise::value::ValueNoise;
use crate::noise::{AxisMapping, Fit, Kernel, Operands, Seed};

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

/// Writes each function with its documentation.
macro_rules! direct {
    ($($name:ident: $recipe:literal at $point:literal, $dimensions:literal = $kernel:ty;)*) => {$(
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
            sample::<$kernel, $dimensions>(seed, point)
        }
    )*};
}

direct! {
    value2: "value(x, y)" at "[0.3, 1.7]", 2 = ValueNoise;
    value3: "value(x, y, z)" at "[0.3, 1.7, -2.2]", 3 = ValueNoise;
    value4: "value(x, y, z, t)" at "[0.3, 1.7, -2.2, 5.1]", 4 = ValueNoise;
    perlin2: "perlin(x, y)" at "[0.3, 1.7]", 2 = Perlin;
    perlin3: "perlin(x, y, z)" at "[0.3, 1.7, -2.2]", 3 = Perlin;
    perlin4: "perlin(x, y, z, t)" at "[0.3, 1.7, -2.2, 5.1]", 4 = Perlin;
    simplex2: "simplex(x, y)" at "[0.3, 1.7]", 2 = Rows<2>;
    simplex3: "simplex(x, y, z)" at "[0.3, 1.7, -2.2]", 3 = Skewed<false>;
    simplex4: "simplex(x, y, z, t)" at "[0.3, 1.7, -2.2, 5.1]", 4 = Skewed<false>;
    cellular2: "cellular(x, y)" at "[0.3, 1.7]", 2 = Nearest;
    cellular3: "cellular(x, y, z)" at "[0.3, 1.7, -2.2]", 3 = Nearest;
}

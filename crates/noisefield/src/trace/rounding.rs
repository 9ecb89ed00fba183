//! Correctly rounded division and square root, from a GPU's own, which may be a few ulps off.
//!
//! Both work on whole mantissas. An estimate's remainder is small, so 32 bits that wrap hold it
//! exactly though its terms have 48. That needs no `fma`, which some languages and drivers lack.

use crate::lanes::{Float, Int, Lanes, Mask, Real};

const LEADING_ONE: i32 = 1 << 23;
const BIAS: i32 = 127;

/// The biased exponent, and the mantissa as a whole number of 24 bits.
fn split<L: Lanes>(value: Float<L>) -> (Int<L>, Int<L>) {
    let bits = value.to_bits();
    (bits >> 23 & 0xFF, bits & (LEADING_ONE - 1) | LEADING_ONE)
}

/// The inverse of [`split`]. A mantissa that was rounded up to 25 bits carries into the exponent.
fn join<L: Lanes>(exponent: Int<L>, mantissa: Int<L>) -> Int<L> {
    ((exponent - 1) << 23) + mantissa
}

fn is_normal<L: Lanes>(exponent: Int<L>) -> Mask<L> {
    Int::splat(0).less(exponent) & exponent.less(0xFF)
}

fn one_if<L: Lanes>(mask: Mask<L>) -> Int<L> {
    Int::select(mask, 1.into(), 0.into())
}

/// `a / b`. Where that or an operand is no normal number, it is `rough`'s.
pub(super) fn divide<L: Lanes>(
    a: Float<L>,
    b: Float<L>,
    rough: impl Fn(Float<L>, Float<L>) -> Float<L>,
) -> Float<L> {
    let ((a_exponent, top), (b_exponent, bottom)) = (split(a), split(b));
    let is_less = top.less(bottom);
    let top = Int::select(is_less, top << 1, top);
    let rest = |quotient: Int<L>| (top << 23) - quotient * bottom;

    let guess = rough(top.to_float() * LEADING_ONE as f32, bottom.to_float()).to_int();
    let near = guess + rough(rest(guess).to_float(), bottom.to_float()).round().to_int();
    let twice = rest(near) << 1;
    let nearest = near + one_if(bottom.less(twice)) - one_if((twice + bottom).less(0));

    let exponent = a_exponent - b_exponent + BIAS - one_if(is_less);
    let bits = join(exponent, nearest) ^ (a.to_bits() ^ b.to_bits()) & i32::MIN;
    let is_usual = is_normal(a_exponent) & is_normal(b_exponent) & is_normal(exponent);
    Float::select(is_usual, bits.reinterpret(), rough(a, b))
}

/// √`a`. Where `a` is no positive normal number, it is `rough`'s.
pub(super) fn root<L: Lanes>(
    a: Float<L>,
    rough: impl Fn(Float<L>) -> Float<L>,
    divide: impl Fn(Float<L>, Float<L>) -> Float<L>,
) -> Float<L> {
    let (exponent, mantissa) = split(a);
    let square = Int::select((exponent & 1).equal(0), mantissa << 1, mantissa);
    let rest = |root: Int<L>| (square << 23) - root * root;

    let guess = rough(square.to_float() * LEADING_ONE as f32).to_int();
    let near = guess + divide(rest(guess).to_float(), (guess << 1).to_float()).round().to_int();
    // The midpoints are (near ± ½)² = near² ± near + ¼.
    let nearest = near + one_if(near.less(rest(near))) - one_if((rest(near) + near).less(1));

    let bits = join((exponent + BIAS) >> 1, nearest);
    Float::select(is_normal(exponent) & Float::from(0.0).less(a), bits.reinterpret(), rough(a))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::Scalar;
    use crate::noise::mix;

    #[test]
    fn estimates_that_are_ulps_off_are_corrected() {
        for index in 0..400_000 {
            // Every fourth mantissa is at an end of its range.
            let [a, b] = [2 * index, 2 * index + 1].map(mix).map(|bits| match bits >> 8 & 7 {
                0 => f32::from_bits(bits & !0x7F_FFFC),
                1 => f32::from_bits(bits | 0x7F_FFFC),
                _ => f32::from_bits(bits),
            });
            let spoil = |exact: f32| -> Float<Scalar> {
                let off = f32::from_bits(exact.to_bits().wrapping_add(index % 9).wrapping_sub(4));
                Float(if exact.is_normal() { off } else { exact })
            };
            let rough = |a: Float<Scalar>, b: Float<Scalar>| spoil(a.0 / b.0);
            if a.is_normal() && b.is_normal() && (a / b).is_normal() {
                assert_eq!(divide(a.into(), b.into(), rough).0, a / b, "{a:e} / {b:e}");
            }
            if a.is_normal() {
                let ours = root(a.abs().into(), |a| spoil(a.0.sqrt()), rough);
                assert_eq!(ours.0, a.abs().sqrt(), "{a:e}");
            }
        }
    }
}

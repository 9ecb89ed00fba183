//! Elementary functions built from exactly specified operations, since libraries and GPUs disagree
//! about theirs. Each reduces its argument, then sums a Taylor series that is good to about 1 ulp.

use std::f32::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4, LOG2_E, PI, SQRT_2};

use super::{Float, Int, Lanes, Mask, Real, boundary, each, inlined};

/// π/2 in pieces. The first three have eight bits, so multiples of them up to 2¹⁶ are exact.
const QUARTER_TURN: [f32; 4] = in_pieces(std::f64::consts::FRAC_PI_2, 8);
/// ln 2 in pieces. The first has twelve bits, so its product with any exponent is exact.
const LN_2: [f32; 2] = in_pieces(std::f64::consts::LN_2, 12);

/// Whole exponents below 2 to this power are multiplied out.
pub(crate) const POWER_BITS: u32 = 6;

/// `value` as a sum of floats, all but the last with `bits` bits.
const fn in_pieces<const N: usize>(mut value: f64, bits: u32) -> [f32; N] {
    let mut pieces = [0.0; N];
    let mut index = 0;
    while index < N - 1 {
        pieces[index] = f32::from_bits((value as f32).to_bits() & u32::MAX << (24 - bits));
        value -= pieces[index] as f64;
        index += 1;
    }
    pieces[N - 1] = value as f32;
    pieces
}

/// 1/d₀ + x/d₁ + x²/d₂ + …, by Horner's rule.
#[inline(always)]
fn series<L: Lanes, F: Real<L>, const N: usize>(x: F, divisors: [f32; N]) -> F {
    let mut total = x * (1.0 / divisors[N - 1]) + 1.0 / divisors[N - 2];
    const { assert!(N <= 8) };
    each!(2, |half| each!(3, |step| if let Some(index) = N.checked_sub(3 + 3 * half + step) {
        total = total * x + 1.0 / divisors[index];
    }));
    total
}

/// sin(angle + quarters · π/2), for an angle within ±π/4.
#[inline(always)]
pub(crate) fn turned_sin<L: Lanes, F: Real<L>>(angle: F, quarters: Int<L>) -> F {
    const SIN: [f32; 4] = [-6.0, 120.0, -5040.0, 362_880.0];
    const COS: [f32; 5] = [-2.0, 24.0, -720.0, 40320.0, -3_628_800.0];
    boundary!(F, {
        let (square, is_sin) = (angle.square(), (quarters & 1).equal(0));
        let value = if F::has_slopes() {
            // Slopes make a series dear, so the two share one, whose coefficients are chosen by lane.
            let coefficient = inlined!(|i: usize| {
                let sin = SIN.get(i).map_or(0.0, |divisor| 1.0 / divisor);
                F::constant(Float::select(is_sin, sin.into(), (1.0 / COS[i]).into()))
            });
            let mut total = coefficient(4);
            each!(4, |step| total = total * square + coefficient(3 - step));
            F::select(is_sin, angle, F::splat(1.0))
                + F::select(is_sin, angle * square, square) * total
        } else {
            F::select(
                is_sin,
                angle + angle * square * series(square, SIN),
                square * series(square, COS) + 1.0,
            )
        };
        F::select((quarters & 2).equal(0), value, -value)
    })
}

/// x + quarters · π/2 as an angle within ±π/4, and the quarter turns to add to that. Past 10⁵ the error
/// grows to the spacing of `x` itself.
#[inline(always)]
pub(crate) fn reduce_angle<L: Lanes>(x: Float<L>, quarters: i32) -> (Float<L>, Int<L>) {
    boundary!(L, {
        let turns = (x * FRAC_2_PI).round();
        let [a, b, c, d] = QUARTER_TURN;
        let exact = x - turns * a - turns * b;
        // What the third step rounds away goes into the fourth.
        let rounded = exact - turns * c;
        let angle = rounded + (exact - rounded - turns * c - turns * d);
        // The clamp only acts on huge arguments, and keeps their results within ±1.
        (angle.at_least(-0.9).at_most(0.9), turns.to_int() + quarters)
    })
}

#[inline(always)]
fn shifted_sin<L: Lanes, F: Real<L>>(x: F, quarters: i32) -> F {
    let (angle, turns) = reduce_angle(x.plain(), quarters);
    turned_sin(x.with_plain(angle), turns)
}

#[inline(always)]
pub(crate) fn sin<L: Lanes, F: Real<L>>(x: F) -> F {
    shifted_sin(x, 0)
}

#[inline(always)]
pub(crate) fn cos<L: Lanes, F: Real<L>>(x: F) -> F {
    shifted_sin(x, 1)
}

/// (k, eʳ − 1), where x = k · ln 2 + r.
#[inline(always)]
fn exp_parts<L: Lanes, F: Real<L>>(x: F) -> (Int<L>, F) {
    let doublings = (x.plain() * LOG2_E).round();
    let rest = x.with_plain(x.plain() - doublings * LN_2[0] - doublings * LN_2[1]);
    let excess = rest + rest.square() * series(rest, [2.0, 6.0, 24.0, 120.0, 720.0, 5040.0]);
    (doublings.to_int(), excess)
}

#[inline(always)]
fn two_to<L: Lanes>(exponent: Int<L>) -> Float<L> {
    ((exponent + 127) << 23).reinterpret()
}

/// Results too small for a normal `f32` are 0, as GPUs would make them.
#[inline(always)]
pub(crate) fn exp<L: Lanes, F: Real<L>>(x: F) -> F {
    const LEAST: f32 = -87.33;
    let (doublings, excess) = exp_parts(x.with_plain(x.plain().at_least(LEAST).at_most(89.0)));
    // In two halves, because 2¹²⁸ is no `f32`.
    let half = doublings.shift_right_signed(1);
    let value = (excess + 1.0) * F::constant(two_to(half)) * F::constant(two_to(doublings - half));
    F::select(x.plain().less(LEAST), F::splat(0.0), value)
}

#[inline(always)]
pub(crate) fn tanh<L: Lanes>(x: Float<L>) -> Float<L> {
    let (doublings, excess) = exp_parts((x.abs() * 2.0).at_most(20.0));
    let scale = two_to(doublings);
    let grown = scale * excess + (scale - 1.0);
    with_sign_of(grown / (grown + 2.0), x)
}

#[inline(always)]
pub(crate) fn log<L: Lanes>(x: Float<L>) -> Float<L> {
    let subnormal = x.less(f32::MIN_POSITIVE);
    let bits = Float::select(subnormal, x * 2f32.powi(23), x).to_bits();
    // x = 2ᵏ · m, with m between √½ and √2.
    let exponent = (bits - (SQRT_2 / 2.0).to_bits() as i32).shift_right_signed(23);
    let excess = (bits - (exponent << 23)).reinterpret() - 1.0;
    let doublings = exponent.to_float() - subnormal.to_float() * 23.0;
    // ln m = 2 artanh(ratio), arranged so that the exact `excess` comes first.
    let ratio = excess / (excess + 2.0);
    let tail = ratio.square() * series(ratio.square(), [1.5, 2.5, 3.5, 4.5]);
    let value = doublings * LN_2[0] + (excess - ratio * (excess - tail) + doublings * LN_2[1]);

    let special = Float::select(x.less(0.0), f32::NAN.into(), x);
    let special = Float::select(x.equal(0.0), f32::NEG_INFINITY.into(), special);
    Float::select(Float::from(0.0).less(x) & x.less_equal(f32::MAX), value, special)
}

/// `base` to a power whose binary digits are `digit(0)`, `digit(1)`…, by repeated squaring.
#[inline(always)]
fn multiply_out<L: Lanes>(
    mut base: Float<L>,
    digits: u32,
    multiply: impl Fn(u32, Float<L>, Float<L>) -> Float<L>,
) -> Float<L> {
    let mut product = Float::from(1.0);
    for digit in 0..digits {
        product = multiply(digit, product, base);
        base = base.square();
    }
    product
}

/// The exponent as a number that [`pow`] multiplies out, if it is one.
pub(crate) fn whole_exponent(exponent: f32) -> Option<i32> {
    let whole = exponent as i32;
    (whole as f32 == exponent && whole.unsigned_abs() >> POWER_BITS == 0).then_some(whole)
}

/// [`pow`] for a [`whole_exponent`], with the same bits.
#[inline(always)]
pub(crate) fn whole_power<L: Lanes>(base: Float<L>, exponent: i32) -> Float<L> {
    let size = exponent.unsigned_abs();
    let product = multiply_out(
        base,
        u32::BITS - size.leading_zeros(),
        inlined!(|digit, product, factor| if size >> digit & 1 == 1 {
            product * factor
        } else {
            product
        }),
    );
    if exponent < 0 { Float::from(1.0) / product } else { product }
}

#[inline(always)]
pub(crate) fn pow<L: Lanes>(base: Float<L>, exponent: Float<L>) -> Float<L> {
    let whole = exponent.floor().equal(exponent);
    let size = exponent.abs().to_int();
    let product = multiply_out(
        base,
        POWER_BITS,
        inlined!(|digit, product, factor| {
            Float::select((size & (1i32 << digit)).equal(0), product, product * factor)
        }),
    );
    let product = Float::select(exponent.less(0.0), Float::from(1.0) / product, product);

    let general = exp(exponent * log(Float::select(whole, base.abs(), base)));
    let general = Float::select((size & 1).equal(0) | !whole, general, with_sign_of(general, base));
    Float::select(whole & exponent.abs().less((1 << POWER_BITS) as f32), product, general)
}

/// The angle of (x, y), from −π to π. The sign of a zero does not count.
#[inline(always)]
pub(crate) fn atan2<L: Lanes>(y: Float<L>, x: Float<L>) -> Float<L> {
    const TAN_EIGHTH_PI: f32 = SQRT_2 - 1.0;
    let steep = x.abs().less(y.abs());
    let (near, far) = (Float::select(steep, x, y).abs(), Float::select(steep, y, x).abs());
    let slope = Float::select(near.equal(far), (!far.equal(0.0)).to_float(), near / far);

    let past_eighth = Float::from(TAN_EIGHTH_PI).less(slope);
    let small = Float::select(past_eighth, (slope - 1.0) / (slope + 1.0), slope);
    let square = small.square();
    let tail = series(square, [-3.0, 5.0, -7.0, 9.0, -11.0, 13.0, -15.0, 17.0]);
    let angle = small + small * square * tail + past_eighth.to_float() * FRAC_PI_4;

    let angle = Float::select(steep, Float::from(FRAC_PI_2) - angle, angle);
    let angle = Float::select(x.less(0.0), Float::from(PI) - angle, angle);
    Float::select(y.less(0.0), -angle, angle)
}

/// The floored remainder, exact but for one last rounding when the signs differ. A quotient past
/// about 10³⁰ gives 0.
#[inline(always)]
pub(crate) fn modulo<L: Lanes>(a: Float<L>, b: Float<L>) -> Float<L> {
    /// The top twelve bits, so that a product of two such is exact.
    #[inline(always)]
    fn leading<L: Lanes>(value: Float<L>) -> Float<L> {
        (value.to_bits() & !0xFFF).reinterpret()
    }

    // Long division, twelve bits a round. Each subtraction is exact, and may overshoot below 0.
    let divisor = b.abs().at_most(f32::MAX);
    let (high, low) = (leading(divisor), divisor - leading(divisor));
    let rest = L::repeat(
        10,
        a.abs(),
        inlined!(|_, rest| {
            divisor.less_equal(rest.abs()).or_break()?;
            let times = with_sign_of(leading((rest.abs() / divisor).floor()), rest);
            Some(Float::select(
                divisor.less_equal(rest.abs()),
                rest - times * high - times * low,
                rest,
            ))
        }),
    );
    let rest = Float::select(rest.abs().less(divisor), rest, 0.0.into());

    let rest = Float::select(differ_in_sign(a, b), -rest, rest);
    let rest = Float::select(rest.less(0.0), rest + b.abs(), rest.abs());
    let defined = a.abs().less_equal(f32::MAX) & Float::from(0.0).less(divisor);
    Float::select(defined, with_sign_of(rest, b), f32::NAN.into())
}

#[inline(always)]
fn differ_in_sign<L: Lanes>(a: Float<L>, b: Float<L>) -> Mask<L> {
    (a.to_bits() ^ b.to_bits()).less(0)
}

/// `magnitude`, which is not negative, with the sign of `signed`.
#[inline(always)]
fn with_sign_of<L: Lanes>(magnitude: Float<L>, signed: Float<L>) -> Float<L> {
    (magnitude.to_bits() | (signed.to_bits() & i32::MIN)).reinterpret()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::Scalar;
    use crate::noise::mix;

    type F = Float<Scalar>;

    /// Seeded numbers spread evenly over a range.
    fn spread(salt: u32, low: f32, high: f32) -> impl Iterator<Item = f32> {
        (0..50_000u32)
            .map(move |i| low + (high - low) * (mix(i + (salt << 20)) as f32 / 2f32.powi(32)))
    }

    fn assert_close(name: &str, x: f32, ours: F, exact: f64, ulps: f64, floor: f64) {
        let ulp = f64::from((exact as f32).abs().next_up() - (exact as f32).abs());
        let error = (f64::from(ours.0) - exact).abs();
        assert!(error <= ulps * ulp + floor, "{name}({x}) = {} instead of {exact}", ours.0);
    }

    #[test]
    fn functions_are_within_a_few_ulps() {
        for x in spread(1, -1e5, 1e5).chain(spread(2, -7.0, 7.0)) {
            assert_close("sin", x, sin(F::from(x)), f64::from(x).sin(), 1.6, 1e-9);
            assert_close("cos", x, cos(F::from(x)), f64::from(x).cos(), 1.6, 1e-9);
        }
        for x in spread(3, -87.0, 88.0).chain(spread(4, -1.0, 1.0)) {
            assert_close("exp", x, exp(F::from(x)), f64::from(x).exp(), 1.5, 0.0);
            assert_close("tanh", x, tanh(F::from(x)), f64::from(x).tanh(), 3.0, 0.0);
            let grown = (x * 1.15).min(88.0).exp();
            assert_close("log", grown, log(F::from(grown)), f64::from(grown).ln(), 1.5, 0.0);
        }
        for (y, x) in spread(5, -3.0, 3.0).zip(spread(6, -3.0, 3.0)) {
            let (wide_y, wide_x) = (f64::from(y), f64::from(x));
            assert_close("atan2", y, atan2(F::from(y), x.into()), wide_y.atan2(wide_x), 3.0, 0.0);
            assert_close(
                "pow",
                y,
                pow(F::from(y.abs()), x.into()),
                wide_y.abs().powf(wide_x),
                40.0,
                0.0,
            );
        }
    }

    #[test]
    fn special_values_are_the_usual_ones() {
        let [zero, one, infinity, nan] = [0.0, 1.0, f32::INFINITY, f32::NAN].map(F::from);
        assert_eq!([exp(-infinity).0, exp(zero).0, exp(infinity).0], [0.0, 1.0, f32::INFINITY]);
        assert_eq!(
            [log(zero).0, log(one).0, log(infinity).0],
            [-f32::INFINITY, 0.0, f32::INFINITY]
        );
        assert_eq!([tanh(-infinity).0, atan2(zero, zero).0, atan2(zero, -one).0], [-1.0, 0.0, PI]);
        assert_eq!(
            [pow(zero, zero).0, pow(zero, 0.5.into()).0, pow(-one, 101.0.into()).0],
            [1.0, 0.0, -1.0]
        );
        let undefined = [
            exp(nan),
            log(-one),
            log(nan),
            sin(infinity),
            tanh(nan),
            atan2(nan, one),
            atan2(one, nan),
            pow(-one, 0.5.into()),
            modulo(one, zero),
            modulo(infinity, one),
            modulo(one, nan),
        ];
        assert!(undefined.iter().all(|value| value.0.is_nan()));
        assert!(spread(7, 1e6, 3e38).all(|x| sin(F::from(x)).0.abs() <= 1.0));
    }

    #[test]
    fn whole_powers_match_the_general_form() {
        for (base, exponent) in spread(8, -2.0, 2.0).zip((-63..64).cycle()) {
            let general = pow(F::from(base), (exponent as f32).into());
            assert_eq!(whole_power(F::from(base), exponent).0.to_bits(), general.0.to_bits());
        }
    }

    #[test]
    fn the_remainder_is_exact() {
        for reach in [3.0, 1e3, 1e7, 1e25] {
            for (a, b) in spread(9, -reach, reach).zip(spread(10, -2.0, 2.0)) {
                let rest = a % b;
                let exact = if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest };
                assert_eq!(modulo(F::from(a), b.into()).0, exact, "{a} % {b}");
            }
        }
    }
}

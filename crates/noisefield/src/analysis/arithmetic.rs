//! Interval arithmetic on the primitives.
//!
//! Rounding never reverses an order, so where an operation is correctly rounded, its results at the
//! ends of an interval hold its results inside. The elementary functions are not, and get margins.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use crate::interval::Interval;
use crate::primitive::{Binary, Unary};

pub(super) fn unary(op: Unary, a: Interval, is_f64: bool) -> Interval {
    let apply = |end| op.apply_f64(end);
    let not_negative = || a.rising(|end| end.max(0.0));
    let result = match op {
        Unary::Neg => Interval::new(-a.high, -a.low),
        Unary::Abs => magnitude(a),
        Unary::Floor | Unary::Round => a.rising(apply).or_unsigned(a.unsigned),
        Unary::Sqrt => not_negative().rising(apply).or_unsigned(a.unsigned).or_nan(a.low < 0.0),
        Unary::Log => inexact(not_negative().rising(apply), is_f64).or_nan(a.low < 0.0),
        Unary::Exp => inexact_but_at_one(a.rising(apply), is_f64).or_unsigned(true),
        Unary::Tanh => inexact_but_at_one(a.rising(apply), is_f64).or_unsigned(a.unsigned),
        Unary::Sin => wave(a, apply, FRAC_PI_2),
        Unary::Cos => wave(a, apply, 0.0),
    };
    result.or_nan(a.nan)
}

pub(super) fn binary(op: Binary, a: Interval, b: Interval, is_f64: bool) -> Interval {
    let apply = |a, b| op.apply_f64(a, b);
    let (nan, unsigned) = (a.nan | b.nan, a.unsigned & b.unsigned);
    let result = match op {
        Binary::Less | Binary::LessEqual => {
            let low = if nan { 0.0 } else { apply(a.high, b.low) };
            return Interval::new(low, apply(a.low, b.high)).or_unsigned(true);
        }
        Binary::Equal => {
            let always = a.only().is_some() && a.only() == b.only();
            let ever = a.low <= b.high && b.low <= a.high;
            return Interval::new(always.into(), ever.into()).or_unsigned(true);
        }
        Binary::Add | Binary::Min => {
            Interval::new(apply(a.low, b.low), apply(a.high, b.high)).or_unsigned(unsigned)
        }
        // Of 0 and −0, the second wins.
        Binary::Max => Interval::new(a.low.max(b.low), a.high.max(b.high)).or_unsigned(b.unsigned),
        // A limit that is NaN changes nothing.
        Binary::AtLeast | Binary::AtMost if b.nan => {
            return binary(op, a, Interval { nan: false, ..b }, is_f64).join(a);
        }
        Binary::AtLeast | Binary::AtMost => {
            let limited = Interval::new(apply(a.low, b.low), apply(a.high, b.high));
            return limited.or_unsigned(unsigned).or_nan(a.nan);
        }
        Binary::Sub => Interval::new(a.low - b.high, a.high - b.low),
        Binary::Div if b.contains(0.0) && a.low >= 0.0 && b.unsigned => {
            Interval::new(0.0, f64::INFINITY).or_nan(true)
        }
        Binary::Div if b.contains(0.0) => Interval::ALL.or_nan(true),
        Binary::Mul | Binary::MulOrZero | Binary::Div => corners(op, a, b).or_unsigned(unsigned),
        Binary::Mod => remainder(a, b).or_nan(b.contains(0.0)),
        Binary::Pow if nan => power(a, b, is_f64).join(Interval::point(1.0)),
        Binary::Pow => power(a, b, is_f64),
        Binary::Atan2 => angle(a, b, is_f64),
    };
    result.or_nan(!(a.is_finite() && b.is_finite()))
}

pub(super) fn select(condition: Interval, yes: Interval, no: Interval) -> Interval {
    if !condition.contains(0.0) {
        yes
    } else if condition.only().is_some() {
        no
    } else {
        yes.join(no)
    }
}

pub(super) fn square(a: Interval) -> Interval {
    magnitude(a).rising(|end| end * end).or_unsigned(true)
}

fn magnitude(a: Interval) -> Interval {
    Interval::new(a.low.max(-a.high).max(0.0), a.size()).or_unsigned(true)
}

/// The least and greatest of `op` at the corners, where 0 times infinity counts as 0.
fn corners(op: Binary, a: Interval, b: Interval) -> Interval {
    let [p, q, r, s] = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)]
        .map(|(a, b)| op.apply_f64(a, b))
        .map(|value| if value.is_nan() { 0.0 } else { value });
    Interval::new(p.min(q).min(r.min(s)), p.max(q).max(r.max(s)))
}

/// Makes room for an elementary function's error, which never changes a sign. The worst is `pow`'s:
/// a few ulps in a logarithm of up to 89.
fn inexact(exact: Interval, is_f64: bool) -> Interval {
    /// Results near the ends of `f32` may become 0 or infinite.
    const HUGE: f64 = 1e36;
    let error: f64 = if is_f64 { 1e-15 } else { 5e-5 };
    let above = |end: f64| match end * (1.0 + error.copysign(end)) {
        end if end > HUGE => f64::INFINITY,
        end if end == 0.0 || end.abs() > 1.0 / HUGE => end.max(-HUGE),
        end if end > 0.0 => 1.0 / HUGE,
        _ => 0.0,
    };
    Interval::new(-above(-exact.low), above(exact.high))
}

/// For functions whose error never carries a result across ±1.
fn inexact_but_at_one(exact: Interval, is_f64: bool) -> Interval {
    let below = |end: f64| [1.0, -1.0].into_iter().find(|&one| one <= end);
    let limits = [below(exact.low), below(-exact.high)].map(|one| one.unwrap_or(f64::NEG_INFINITY));
    inexact(exact, is_f64).meet(Interval::new(limits[0], -limits[1]))
}

/// A sine or cosine, which has a crest at `crest`.
fn wave(a: Interval, f: impl Fn(f64) -> f64, crest: f64) -> Interval {
    /// Up to here the error is under `ERROR`.
    const ACCURATE: f64 = 1e5;
    const ERROR: f64 = 5e-7;
    let whole = Interval::within(1.0);
    if a.size() > ACCURATE {
        return whole.or_nan(!a.is_finite());
    }
    let passes = |place: f64| ((a.low - place) / TAU).ceil() <= (a.high - place) / TAU;
    let ends = Interval::between(f(a.low), f(a.high)).padded(ERROR);
    let low = if passes(crest + PI) { -1.0 } else { ends.low };
    whole.meet(Interval::new(low, if passes(crest) { 1.0 } else { ends.high }))
}

fn remainder(a: Interval, b: Interval) -> Interval {
    /// Past this quotient, `f32` gives up.
    const EXACT: f64 = 1e20;
    let whole = Interval::new(b.low.min(0.0), b.high.max(0.0));
    match b.only() {
        Some(b) if a.high - a.low < b.abs() / 2.0 && a.size() < EXACT * b.abs() => {
            let [low, high] = [a.low, a.high].map(|end| Binary::Mod.apply_f64(end, b));
            // The ends change places if a multiple lies between them.
            if low <= high { whole.meet(Interval::new(low, high)) } else { whole }
        }
        _ => whole,
    }
}

fn power(base: Interval, exponent: Interval, is_f64: bool) -> Interval {
    let of = |base| inexact_but_at_one(corners(Binary::Pow, base, exponent), is_f64);
    if base.unsigned || (base.low >= 0.0 && exponent.low >= 0.0) {
        return of(magnitude(base)).or_unsigned(base.unsigned);
    }
    match exponent.only().filter(|exponent| exponent.is_finite()) {
        Some(even) if even % 2.0 == 0.0 => of(magnitude(base)).or_unsigned(true),
        Some(odd) if odd % 2.0 == 1.0 || (odd % 2.0 == -1.0 && !base.contains(0.0)) => of(base),
        // A negative base gives NaN, but for −∞ in 64 bits.
        Some(other) if other.fract() != 0.0 => {
            let high = if base.low.is_finite() { base.high.max(0.0) } else { f64::INFINITY };
            of(Interval::new(0.0, high)).or_nan(true)
        }
        _ => Interval::ALL.or_nan(true),
    }
}

fn angle(y: Interval, x: Interval, is_f64: bool) -> Interval {
    // Only 64 bits tell −0 from 0.
    let upper_half = y.unsigned || (y.low >= 0.0 && !is_f64);
    let whole = Interval::new(if upper_half { 0.0 } else { -PI }, PI);
    let clear_of_cut = x.low > 0.0 || !y.contains(0.0);
    if clear_of_cut && y.is_finite() && x.is_finite() {
        whole.meet(inexact(corners(Binary::Atan2, y, x), is_f64))
    } else {
        whole
    }
}

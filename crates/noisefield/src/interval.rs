//! What is known of a number.

/// Holds every value that is not NaN, ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
    /// Whether the value may be NaN too, which a comparison turns into 0.
    pub(crate) nan: bool,
    /// Whether the value is known to be neither negative nor −0, which a division tells from 0.
    pub(crate) unsigned: bool,
}

impl From<f64> for Interval {
    fn from(value: f64) -> Self {
        Self::point(value)
    }
}

impl Interval {
    pub(crate) const ALL: Self =
        Self { low: f64::NEG_INFINITY, high: f64::INFINITY, nan: false, unsigned: false };

    /// An end that is NaN is no bound.
    pub(crate) fn new(low: f64, high: f64) -> Self {
        let (low, high) = (low.max(f64::NEG_INFINITY), high.min(f64::INFINITY));
        Self { low, high, nan: false, unsigned: low > 0.0 }
    }

    /// With its ends in either order.
    pub(crate) fn between(a: f64, b: f64) -> Self {
        if a.is_nan() || b.is_nan() {
            Self::ALL.or_nan(true)
        } else {
            Self::new(a.min(b), a.max(b))
        }
    }

    pub(crate) fn point(value: f64) -> Self {
        Self::between(value, value).or_unsigned(value >= 0.0 && value.is_sign_positive())
    }

    /// From −`size` to `size`.
    pub(crate) fn within(size: f64) -> Self {
        Self::new(-size, size)
    }

    /// From +0 to `high`.
    pub(crate) fn up_to(high: f64) -> Self {
        Self::new(0.0, high).or_unsigned(true)
    }

    pub(crate) fn or_nan(self, nan: bool) -> Self {
        Self { nan: self.nan | nan, ..self }
    }

    pub(crate) fn or_unsigned(self, unsigned: bool) -> Self {
        Self { unsigned: self.unsigned | unsigned, ..self }
    }

    /// The value, if it can have only one.
    pub(crate) fn only(&self) -> Option<f64> {
        (self.low == self.high && !self.nan).then_some(self.low)
    }

    /// The greatest absolute value.
    pub(crate) fn size(&self) -> f64 {
        self.high.max(-self.low)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.size() < f64::INFINITY && !self.nan
    }

    pub(crate) fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// What holds the values of both.
    pub(crate) fn join(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            nan: self.nan | other.nan,
            unsigned: self.unsigned & other.unsigned,
        }
    }

    /// This, cut down by another bound on the same value.
    pub(crate) fn meet(self, other: Self) -> Self {
        // Two bounds can miss each other only if the value is always NaN, and then any will do.
        let cut = Self::between(self.low.max(other.low), self.high.min(other.high));
        cut.or_nan(self.nan).or_unsigned(self.unsigned | other.unsigned)
    }

    /// With `margin` more at each end.
    pub(crate) fn padded(self, margin: f64) -> Self {
        Self::new(self.low - margin, self.high + margin)
    }

    /// The results of a function that never falls.
    pub(crate) fn rising(self, f: impl Fn(f64) -> f64) -> Self {
        Self::new(f(self.low), f(self.high))
    }

    /// As `f32` arithmetic would have it.
    pub(crate) fn to_f32(self) -> Self {
        Self { low: (self.low as f32).into(), high: (self.high as f32).into(), ..self }
    }
}

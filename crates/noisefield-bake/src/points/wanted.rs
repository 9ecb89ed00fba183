//! What the caller asks of a file of points.

pub(super) const AXES: [&str; 4] = ["x", "y", "z", "t"];

/// x, y, z and t.
pub type Point = [f64; 4];

/// Which coordinates a file must give.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// Whether the recipe depends on x, y, z and t.
    pub uses: [bool; 4],
    /// The `t` of points that have none, if the caller gave one.
    pub time: Option<f64>,
}

impl Wanted {
    /// The coordinates that stand in for those which a point lacks.
    pub fn unset(self) -> Point {
        [0.0, 0.0, 0.0, self.time.unwrap_or(0.0)]
    }
}

//! What a recipe declares, as its caller sees it.

use std::ops::{Range, RangeInclusive};

/// The name of an output that has none.
pub(crate) const OUTPUT: &str = "output";

/// A named line of a recipe.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// Its name. A last line that has none is `output`.
    pub name: String,
    /// 1 for a number, 2 to 4 for a vector.
    pub channels: usize,
    /// Whether it is an sRGB colour.
    pub is_color: bool,
    /// Whether it is a result of `normal`, so that its picture is a normal map.
    #[doc(hidden)]
    pub is_normal: bool,
    /// The bytes of the recipe that name it.
    pub span: Range<usize>,
    /// The bits of the declared range's ends, which keep this `Eq`.
    pub(crate) range: Option<[u64; 2]>,
}

impl Stage {
    /// What black and white mean for it, if the recipe says, as in `height in -200..800`. A stage
    /// that only names another has that one's range, unless it declares its own.
    pub fn range(&self) -> Option<RangeInclusive<f64>> {
        self.range.map(|[low, high]| f64::from_bits(low)..=f64::from_bits(high))
    }
}

/// A number that a recipe lets its caller set. A vector or a colour has one for each component.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Param {
    /// Its name: `scale`, or for a component `town.x` or `tint.r`.
    pub name: String,
    /// Its value in this field.
    pub value: f64,
    /// Its value in the recipe.
    pub default: f64,
    /// The values that it may take, if the recipe says.
    pub range: Option<RangeInclusive<f64>>,
    /// Whether changing it compiles the recipe again, as when it sets `octaves`.
    pub shapes_code: bool,
    /// The bytes of the recipe that name it.
    pub span: Range<usize>,
}

impl Param {
    /// The name in its `param` line, which the components of a vector share.
    pub fn declared_name(&self) -> &str {
        self.name.split_once('.').map_or(&self.name, |(whole, _)| whole)
    }
}

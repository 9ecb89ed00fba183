//! All that a noise's file is likely to need.

pub(super) use super::coordinate::{Coordinate, CoordinateMode};
pub(super) use super::descriptor::*;
pub(super) use super::fade::{FADE, Fade, lerp};
pub(super) use super::hash::{Seed, rehash, scramble, signed_unit};
pub(super) use super::kernel::{Kernel, Sample, within_one};
pub(super) use super::lipschitz::{KERNEL_ERROR, Lipschitz};
pub(super) use super::metric::Metric;
pub(super) use super::separable::{self, Separable, Tap, cell_sides};
pub(super) use crate::error::Result;
pub(super) use crate::interval::Interval;
pub(super) use crate::keyword::{any, flag, word};
pub(super) use crate::lanes::{Float, Int, Lanes, Real, boundary, each, inlined, math, sum};

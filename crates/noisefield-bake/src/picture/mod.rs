//! Pictures, volumes and arrays: one source of bands, and a streaming writer for each format.
//! Bands are sampled and encoded on the pipeline's threads, and written in order on the caller's.
//! Imports `device`, `pipeline`, `tally` and the settings' enums; knows nothing of plans or meshes.
//!
//! A writer starts its file, lends a [`Sink`] to its caller, and ends the file once that returns.
//! So writers nest, and one pass of a [`Source`] feeds them all.

mod colormap;
mod deflate;
pub(crate) mod exr;
mod globe;
pub(crate) mod ktx;
mod mean;
mod mips;
pub(crate) mod npy;
pub(crate) mod png;
pub(crate) mod raw;
mod sink;
mod source;
mod tone;
mod weights;

pub(crate) use globe::{FACE_NAMES, Globe};
pub(crate) use mean::{Mean, Vector};
pub(crate) use sink::{Picture, Sink};
pub(crate) use source::{Place, Source};
pub(crate) use tone::{Tone, srgb_to_linear};
pub(crate) use weights::WeightMap;

//! The library's integration tests, in one binary because linking many is slow.

mod agreement;
mod allocation;
mod bounds;
mod conformance;
mod correlation;
mod default_ranges;
mod excerpts;
mod extremes;
mod frozen;
mod hash_quality;
mod huge_worlds;
mod inspect;
mod language;
mod language_builder;
mod language_errors;
mod language_imports;
mod language_limits;
mod language_passes;
mod model;
mod pitfalls;
mod random_cases;
mod scenes;
mod stops;
mod support;
mod ties;
mod tiling;

//! Recipes to test with: lists drawn from the catalog, the frozen corpus, and seeded random ones.
//!
//! Imports nothing else of this suite, so that other crates' tests can include it by `#[path]`.

#![allow(dead_code, reason = "each crate that includes this uses a part")]

pub mod calls;
pub mod cases;
pub mod corpus;
pub mod coverage;
pub mod listed;
pub mod random;
pub mod sources;

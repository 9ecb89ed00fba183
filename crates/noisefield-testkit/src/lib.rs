//! What the tests of several crates share: recipes drawn from the catalog, seeded random ones, the
//! frozen corpus, and the checks that fuzzing runs.

pub mod calls;
pub mod cases;
pub mod corpus;
pub mod coverage;
pub mod fastnoiselite;
#[cfg(feature = "fuzz")]
pub mod fuzz;
pub mod listed;
pub mod random;
pub mod sources;

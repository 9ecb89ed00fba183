//! What only shows from inside: which way a call went.

mod skipping;
mod strategies;

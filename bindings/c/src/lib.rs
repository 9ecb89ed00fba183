//! The C library. `bindings/c/header` makes `include/noisefield.h` from this source, so the doc
//! comments of exported items are written for C.
//!
//! Every function checks its pointers through [`pointers`], and runs inside [`status::report`].

// One contract holds for every function, and stands at the top of the header.
#![allow(unsafe_code, clippy::missing_safety_doc)]
// The types have their C names.
#![allow(non_camel_case_types)]

// Apart, so that they keep this order, which is the header's.
mod field;

mod evaluate;

mod rasters;

mod scatter;

mod describe;
mod pointers;
mod status;

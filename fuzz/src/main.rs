//! libFuzzer's entry point. `FUZZ_TARGET` names the reader.
#![no_main]

use std::sync::LazyLock;

use noisefield_testkit::fuzz;

static CHECK: LazyLock<fuzz::Check> = LazyLock::new(|| {
    let wanted = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let found = fuzz::ALL.into_iter().find(|&(name, _)| name == wanted);
    found.expect("FUZZ_TARGET should be recipe, record or points").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    CHECK(bytes);
});

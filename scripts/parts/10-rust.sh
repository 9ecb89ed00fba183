# Formatting, lints, and every crate's tests and doc examples.
# quick
need_rust
# The GPU tests need a device, and lavapipe is one on any Linux.
[[ $(uname) != Linux ]] || need_packages libvulkan1 mesa-vulkan-drivers
cargo fmt --all --check
cargo clippy --locked --workspace --all-targets -- -D warnings
cargo fmt --manifest-path bench/Cargo.toml --all --check
cargo fmt --manifest-path fuzz/Cargo.toml --check
# In release, because every later part needs that build too.
cargo test --locked --release --workspace --no-fail-fast

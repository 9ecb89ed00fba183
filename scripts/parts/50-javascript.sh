# The npm package: its lints and types, and its bits against the native command's, in Node and Chromium.
need_release_build
need_command "${CHROMIUM:-chromium}" chromium
need_node
bindings/js/build
# No other target compiles the library's wasm lanes.
need_rust_target wasm32-unknown-unknown
RUSTFLAGS="-C target-feature=+simd128" \
    cargo clippy --locked -p noisefield-js --profile wasm --target wasm32-unknown-unknown -- -D warnings
cd bindings/js
npm run lint
npm test

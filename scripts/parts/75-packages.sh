# The release's packages: builds them all, and installs those that need no second compilation.
need_rust
rustfmt --check --edition 2024 scripts/packaging/job/main.rs
scripts/package --quick

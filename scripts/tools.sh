# Helpers for the scripts in scripts/parts/. Each installs something if it is missing, and fails
# if it cannot.

TOOLS=$PWD/.tools

# need_packages PACKAGE...: Debian packages.
need_packages() {
    local package missing=() sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This part needs what Debian calls: ${missing[*]}" >&2
        return 1
    fi
    [[ $EUID -eq 0 ]] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# need_command COMMAND PACKAGE...: a command from anywhere, or else from those Debian packages.
need_command() {
    command -v "$1" >/dev/null || need_packages "${@:2}"
}

# need_conda NAME PACKAGE...: packages of conda-forge, in $TOOLS/NAME.
need_conda() {
    # The mark comes last, so that an interrupted install is finished next time.
    [[ ! -f $TOOLS/$1/.installed ]] || return 0
    (need_python; python scripts/conda.py "$TOOLS/$1" "${@:2}")
    touch "$TOOLS/$1/.installed"
}

# need_rust: cargo with rustfmt and clippy, and a linker.
need_rust() {
    if ! command -v cargo >/dev/null; then
        echo "Install Rust first: https://rustup.rs" >&2
        return 1
    fi
    need_command cc build-essential
    cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
    cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
}

# need_release_build [OPTION]...: the command, which $NOISEFIELD then names, and the C library, in $RELEASE.
# With noisefield-features, this shares its dependencies with the workspace's tests and the wheel.
need_release_build() {
    need_rust
    cargo build --locked --release -p noisefield-cli -p noisefield-c -p noisefield-features "$@"
    RELEASE=${CARGO_TARGET_DIR:-$PWD/target}/release
    export NOISEFIELD=${NOISEFIELD:-$RELEASE/noisefield}
}

# need_rust_target TARGET: puts a cargo that builds for aarch64-unknown-linux-gnu or
# wasm32-unknown-unknown on the PATH. Where rustup cannot add it, conda-forge's Rust serves.
need_rust_target() {
    need_rust
    if [[ -d $(rustc --print target-libdir --target "$1") ]]; then return; fi
    local prefix=$TOOLS/cross-rust version=1.94.0
    if [[ ! -d $prefix ]] && rustup target add "$1"; then return; fi
    need_conda cross-rust "rust=$version" \
        "rust-std-aarch64-unknown-linux-gnu=$version" "rust-std-wasm32-unknown-unknown=$version"
    # Two compilers that share a folder would keep rebuilding each other's build scripts.
    export PATH=$prefix/bin:$PATH CARGO_TARGET_DIR=$PWD/target/cross
}

# need_python [REQUIREMENTS]...: puts a Python on the PATH that has scripts/requirements.txt, and
# what those files list.
need_python() {
    local file prefix=$TOOLS/python
    if [[ ! -x $prefix/bin/pip ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || need_packages python3 python3-venv
        python3 -m venv "$prefix"
    fi
    export VIRTUAL_ENV=$prefix PATH=$prefix/bin:$PATH
    for file in scripts/requirements.txt "$@"; do pip install -q -r "$file"; done
}

# need_wheel: builds the Python package into $RELEASE/wheels, and installs it in need_python's Python.
need_wheel() {
    need_release_build
    need_python bindings/python/requirements.txt
    rm -rf "$RELEASE/wheels"
    # pyproject.toml takes in each LICENSE-* file.
    python scripts/packaging/licenses.py noisefield-python >LICENSE-THIRD-PARTY
    maturin build --locked --release --out "$RELEASE/wheels"
    rm LICENSE-THIRD-PARTY
    pip install -q --force-reinstall --no-deps "$RELEASE"/wheels/noisefield-*-abi3-*.whl
}

# need_node: puts Node 20.19 or later on the PATH, with npm. Debian 12's is older.
need_node() {
    local is_new='const [major, minor] = process.versions.node.split("."); process.exit(+(major * 100 + +minor < 2019))'
    if command -v npm >/dev/null && node -e "$is_new"; then return; fi
    need_conda node nodejs=22
    export PATH=$TOOLS/node/bin:$PATH
}

# need_node_modules FOLDER: the packages of that folder's lock file.
need_node_modules() {
    need_node
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] || (cd "$1" && npm ci --no-audit --no-fund)
}

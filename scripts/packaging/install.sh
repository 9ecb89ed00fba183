# The second half of scripts/package: installs what is in $DIST, and runs the job with each.

need_command cmake cmake
need_command make make
# All installs share the checkout's compiled dependencies.
export CARGO_TARGET_DIR=${RELEASE%/*}
cp -R scripts/packaging/job Cargo.lock "$SCRATCH"
cd "$SCRATCH"

# The job prints the samples of this grid as bytes. job/ has it in each language.
command_job() {
    "$1" render --preset terrain --seed 42 --size 64x48 --step 0.125 --start -16,8 -o job.npy
    tail -c $((64 * 48 * 3 * 4)) job.npy
    rm job.npy
}

# same_bits COMMAND...: that job prints what the checkout's command does.
same_bits() {
    "$@" >actual
    cmp expected actual
    echo "The same bits: $*"
}

# pip_install WHAT: into a Python that has only what the package asks for.
pip_install() {
    venv/bin/pip uninstall -q -q -y noisefield
    venv/bin/pip install -q --no-cache-dir "$1"
    same_bits venv/bin/python job/main.py
    same_bits command_job venv/bin/noisefield
}

command_job "$RELEASE/noisefield" >expected

step "Each package has its licences"
for package in "$DIST"/*; do
    if [[ $package == *.whl ]]; then files=$(python -m zipfile -l "$package"); else files=$(tar -tf "$package"); fi
    for license in "${LICENSES[@]}"; do
        grep -q "/$license" <<<"$files" || { echo "$package lacks $license" >&2 && exit 1; }
    done
done
# Those with compiled code also have the licences of what is compiled in.
python -m zipfile -e "$DIST"/noisefield-"$VERSION"-*.whl unzipped
grep -q '^pyo3 ' unzipped/*.dist-info/licenses/LICENSE-THIRD-PARTY
grep -q '^serde_json ' <(tar -xOf "$DIST/noisefield-$VERSION.tgz" package/LICENSE-THIRD-PARTY)
grep -q '^hashbrown ' <(tar -xOf "$DIST/$C_PACKAGE.tar.gz" "$C_PACKAGE/LICENSE-THIRD-PARTY")

step "The wheel"
python -m venv venv
pip_install "$DIST"/noisefield-"$VERSION"-*.whl

step "The npm package"
npm install --silent --no-audit --no-fund --prefix job "$DIST/noisefield-$VERSION.tgz"
same_bits node job/main.mjs

step "The C library"
tar -xf "$DIST/$C_PACKAGE.tar.gz"
cmake --log-level=WARNING -S job -B cmake -DCMAKE_PREFIX_PATH="$PWD/$C_PACKAGE" -DVERSION="$VERSION"
cmake --build cmake -- --quiet
same_bits cmake/static
same_bits cmake/shared

step "The crates"
# They stand in for a registry's. With new times on their files, cargo reuses no older build of them.
mv job/Cargo.toml.in job/Cargo.toml
for crate in "${CRATES[@]}"; do
    tar -xmf "$DIST/$crate-$VERSION.crate" -C job
    echo "$crate = { path = \"$crate-$VERSION\" }" >>job/Cargo.toml
done
mv Cargo.lock job
if [[ $* == --quick ]]; then
    cargo check -q --manifest-path job/Cargo.toml

    step "The sdist"
    tar -xf "$DIST/noisefield-$VERSION.tar.gz"
    cargo metadata --format-version 1 --manifest-path "noisefield-$VERSION/bindings/python/Cargo.toml" >/dev/null
    return
fi
cargo build --release --manifest-path job/Cargo.toml --features command -p job -p noisefield-cli
same_bits "$RELEASE/job"
same_bits command_job "$RELEASE/noisefield"

step "cargo add and cargo install, from git"
cargo new -q --vcs none game
(cd game && cargo add -q --git "file://$ROOT" noisefield && cargo check -q)
# Cargo never looks for changes in its own clones, so it would take an older build for theirs.
cargo clean -q --release --manifest-path "$ROOT/Cargo.toml" "${CRATES[@]/#/--package=}"
cargo install --locked --git "file://$ROOT" noisefield-cli --root installed
same_bits command_job installed/bin/noisefield

step "pip install, from git"
pip_install "git+file://$ROOT"

step "The sdist"
# Its files have old times, so cargo finds each, and reuses the build just before.
pip_install "$DIST/noisefield-$VERSION.tar.gz"

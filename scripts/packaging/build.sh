# The first half of scripts/package: fills $DIST.

step "Building the packages"
need_wheel
need_node
CRATES=(noisefield-images noisefield noisefield-bake noisefield-gpu noisefield-cli)
LICENSES=(LICENSE-APACHE LICENSE-MIT)
VERSION=$("$RELEASE/noisefield" --version | cut -d ' ' -f 2)
C_PACKAGE=noisefield-c-$VERSION-$(rustc --print host-tuple)
rm -rf "$DIST"
mkdir "$DIST"

# The installs verify the crates, with dependencies that are compiled already.
cargo package -q --locked --no-verify --allow-dirty --target-dir "$SCRATCH/cargo" "${CRATES[@]/#/--package=}"
cp "$SCRATCH"/cargo/package/*.crate "$DIST"

cp "$RELEASE"/wheels/*.whl "$DIST"
maturin sdist --out "$DIST"

# npm follows no link, so the licences join a copy.
bindings/js/build
mkdir "$SCRATCH/npm"
cp -R bindings/js/{package.json,README.md,dist,example} "${LICENSES[@]}" "$SCRATCH/npm"
python scripts/packaging/licenses.py noisefield-js wasm32-unknown-unknown >"$SCRATCH/npm/LICENSE-THIRD-PARTY"
npm pack --silent "$SCRATCH/npm" --pack-destination "$DIST"

c=$SCRATCH/c/$C_PACKAGE
mkdir -p "$c/lib"
cp -R bindings/c/{README.md,noisefield-config.cmake,include,example} "${LICENSES[@]}" "$c"
python scripts/packaging/licenses.py noisefield-c >"$c/LICENSE-THIRD-PARTY"
for kind in a so dylib; do
    [[ ! -f $RELEASE/libnoisefield_c.$kind ]] || cp "$RELEASE/libnoisefield_c.$kind" "$c/lib"
done
sed "s/@VERSION@/$VERSION/" bindings/c/noisefield-config-version.cmake.in >"$c/noisefield-config-version.cmake"
tar -czf "$DIST/$C_PACKAGE.tar.gz" -C "$SCRATCH/c" "$C_PACKAGE"

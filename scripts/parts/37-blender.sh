# Opens meshes and pictures in Blender, as its page of the manual says.
if [[ $(uname -sm) == "Linux aarch64" ]]; then
    echo "Skipped: Blender publishes no module for Linux on ARM."
    return
fi
tests=crates/noisefield-cli/tests/blender
need_release_build
[[ $(uname) != Linux ]] || need_packages libgl1 libsm6 libxfixes3 libxi6 libxkbcommon0 libxrender1 libxxf86vm1
# `bpy` fits one version of Python, and wants an older NumPy than the other parts.
need_conda blender python=3.11 pip
"$TOOLS/blender/bin/python" -m pip install -q --no-compile -r "$tests/requirements.txt"
"$TOOLS/blender/bin/python" -m pytest -q "$tests"

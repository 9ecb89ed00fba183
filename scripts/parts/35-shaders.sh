# Runs exports in all four languages on software drivers, and three.js with its loaders in Chromium.
hosts=crates/noisefield-cli/tests/shaders
need_release_build
need_packages libegl-dev libegl-mesa0 libgl-dev libgl1-mesa-dri libvulkan1
need_command chromium chromium
need_python "$hosts/requirements.txt"
need_node_modules "$hosts"
(cd "$hosts" && npx --no-install eslint .)
# Slang needs an extension that Debian 12's lavapipe lacks. This one also fuses `fma`.
need_conda lavapipe mesa-lavapipe
# Two processes, since the two builds of Mesa want different C++ libraries.
VK_ICD_FILENAMES=$(echo "$TOOLS"/lavapipe/share/vulkan/icd.d/lvp_icd*.json) WGPU_BACKEND_TYPE=Vulkan \
    pytest -q "$hosts" -k 'hlsl or wgsl'
pytest -q "$hosts" -k 'not (hlsl or wgsl)'

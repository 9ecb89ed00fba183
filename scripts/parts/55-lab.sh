# The lab: its lints and types, and each scene and control in Chromium against the native command.
# Editing, drawing and sharing also run in Firefox, whose WebGL needs a display and Mesa.
need_release_build
need_command "${CHROMIUM:-chromium}" chromium
need_command "${FIREFOX:-firefox-esr}" firefox-esr
need_packages xvfb libegl1 libgl1 libgl1-mesa-dri
bindings/js/build
need_node_modules lab
cd lab
npm run lint
npm run build
npm test

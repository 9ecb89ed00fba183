"""A page in Chromium that can import three.js, this folder's scripts, and a folder of files."""

import functools
import shutil
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
WEBGPU = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"]
PAGE = """<link rel="icon" href="data:,">
<script type="importmap">{"imports": {
    "three": "./three/build/three.module.js", "three/addons/": "./three/examples/jsm/",
    "three/webgpu": "./three/build/three.webgpu.js", "three/tsl": "./three/build/three.tsl.js"
}}</script>"""


@contextmanager
def three(folder, script):
    """Gives a way to call the script's functions. An error in the console fails that call."""
    shutil.copy(HERE / script, folder)
    (folder / "three").symlink_to(HERE / "node_modules/three")
    (folder / "index.html").write_text(PAGE)
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=WEBGPU)
        page, errors = browser.new_page(), []
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(f"http://127.0.0.1:{server.server_port}/")

        def call(function, *arguments):
            code = f"async (given) => (await import('./{script}')).{function}(...given)"
            errors.clear()
            result = page.evaluate(code, list(arguments))
            assert not errors
            return result

        try:
            yield call
        finally:
            server.shutdown()

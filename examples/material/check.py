"""Checks that the maps of `make` have no seam and match its shader, then draws material.png."""

from pathlib import Path

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL import Image

Picture = NDArray[np.floating]

FULL_SCREEN = """#version 430
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }
"""


def load(name: str) -> Picture:
    return np.atleast_3d(np.asarray(Image.open(f"bricks_{name}.png"), np.float32) / 255)


def has_seam(picture: Picture) -> bool:
    """Whether opposite edges differ more than any two rows or columns that are neighbours."""
    for axis in (0, 1):
        steps = abs(picture - np.roll(picture, 1, axis)).mean((1 - axis, 2))
        if steps[0] > steps[1:].max():
            return True
    return False


def draw(side: int, corner: tuple[float, float], width: float) -> list[Picture]:
    """The outputs of lit.frag, top row first."""
    # Its types have no `backend`.
    gl = moderngl.create_standalone_context(require=430, backend="egl")  # type: ignore[arg-type]
    sources = [Path("wall.glsl"), Path(__file__).with_name("lit.frag")]
    fragment = "\n".join(["#version 430", *(source.read_text() for source in sources)])
    program = gl.program(vertex_shader=FULL_SCREEN, fragment_shader=fragment)
    program["corner"], program["pixel"] = corner, width / side
    targets = [gl.texture((side, side), channels, dtype="f4") for channels in (3, 3, 3, 1, 3)]
    gl.framebuffer(targets).use()
    gl.vertex_array(program, []).render(vertices=3)
    return [np.frombuffer(each.read(), "f4").reshape(side, side, -1)[::-1] for each in targets]


def shrunk(picture: Picture) -> Picture:
    """The mean of each 4 by 4 samples, as `--samples 4` takes it."""
    side = len(picture) // 4
    mean: Picture = picture.reshape(side, 4, side, 4, -1).mean((1, 3))
    return mean


def to_light(srgb: Picture) -> Picture:
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb.clip(0) + 0.055) / 1.055) ** 2.4)


# The shader draws the samples of the maps' lower left corner, in another tile.
PIXEL, SIDE = 1 / 1024, 128
first = -3 / 8 * PIXEL
_, color, normal, height, orm = draw(4 * SIDE, (3 + first, -2 + first), SIDE * PIXEL)
normal = shrunk(normal)
maps: dict[str, Picture] = {
    "color": shrunk(to_light(color)),
    "normal": (normal / np.linalg.norm(normal, axis=2, keepdims=True) + 1) / 2,
    "height": (shrunk(height) + 0.002) / 0.016,
    "orm": shrunk(orm),
}
assert has_seam(load("color")[:700, :700]), "a part of a tile should show a seam"
for name, drawn in maps.items():
    baked = load(name)
    assert not has_seam(baked), f"{name} has a seam"
    corner = baked[-SIDE:, :SIDE]
    # A last bit can put a sample on the other side of a crease.
    agreeing = (abs(drawn - (to_light(corner) if name == "color" else corner)) <= 1 / 255).mean()
    assert agreeing > 0.9999, f"the shader matches only {agreeing:.3%} of {name}"
    print(f"bricks_{name}.png has no seam, and the shader matches {agreeing:.3%} of its corner.")

lit = draw(1024, corner=(0, 0), width=2)[0]
Image.fromarray(np.rint(255 * lit.clip(0, 1)).astype(np.uint8)).save("material.png")
print("Wrote material.png, which shows two by two tiles.")

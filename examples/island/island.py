"""Tunes an island to a share of land and a summit, and exports it for Unreal Engine."""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from noisefield import Field, Grid

LAND_SHARE, SUMMIT_METERS = 0.33, 160
METERS_A_UNIT, SIDE = 250, 1009
RECIPE = Path(__file__).with_name("island.noise")
# A terrain's last sample lies on its far edge.
GRID = Grid((SIDE, SIDE), step=8 / (SIDE - 1))


def solve(field: Field, param: str, is_past: Callable[[NDArray[np.float32]], np.bool_]) -> Field:
    """Bisects the param's range, for where the heights pass a goal. No step compiles anything."""
    limits = field.params[param].range
    assert limits, f"`{param}` needs a range"
    low, high = limits
    for _ in range(16):
        middle = (low + high) / 2
        field = field.with_params(**{param: middle})
        low, high = (low, middle) if is_past(field.fill(GRID, threads=None)) else (middle, high)
    return field


def render(field: Field, options: str) -> str:
    """Runs the command on the tuned field, and gives what that prints."""
    command = [sys.executable, "-m", "noisefield", "render", str(RECIPE), f"--seed={field.seed}"]
    command += [f"--set={name}={param.value}" for name, param in field.params.items()]
    return subprocess.check_output([*command, f"--size={SIDE}", *options.split()], text=True)


island = Field(RECIPE.read_text(), seed=3).outputs("height")
island = solve(island, "sea_level", lambda heights: (heights > 0).mean() < LAND_SHARE)
island = solve(island, "peaks", lambda heights: heights.max() * METERS_A_UNIT > SUMMIT_METERS)
print(", ".join(f"{name} = {param.value:.4f}" for name, param in island.params.items()))

settings = render(island, f"--for unreal --stage height --meters {METERS_A_UNIT} -o island_height")
render(island, "--for unreal --stage color -o island_color")
render(island, "--stage preview -o island.png")
print(settings, end="")

# Read the height map back as Unreal does: in centimetres, with 128 levels to a unit of scale.
scale, location = map(float, re.findall(r"Z (\S+)", settings))
levels = np.asarray(Image.open("island_height.png"), np.float64)
meters = ((levels - 32768) / 128 * scale + location) / 100
share, summit = (meters > 0).mean(), meters.max()
print(f"In Unreal, {share:.1%} is land, and the summit is at {summit:.1f} m.")
assert abs(share - LAND_SHARE) < 0.002 and abs(summit - SUMMIT_METERS) < 0.1
assert max(meters[[0, -1]].max(), meters[:, [0, -1]].max()) < 0, "the sea surrounds it"

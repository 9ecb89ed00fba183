"""Reads the files of `make` back as Unreal does, checks them, and draws map.png from them."""

import re
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

SPACING = 14
LAYERS = {
    "water": (67, 160, 180),
    "sand": (222, 207, 160),
    "grass": (139, 167, 90),
    "rock": (144, 135, 122),
    "snow": (225, 231, 240),
}


def around(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each sample's eight neighbours, along a new last axis."""
    windows = sliding_window_view(np.pad(values, 1, "edge"), (3, 3))
    return np.delete(windows.reshape(*values.shape, 9), 4, -1)


# In centimetres, with 128 levels to a unit of scale.
settings = Path("continent.txt").read_text()
cell = float(re.findall(r"X (\S+),", settings)[0]) / 100
scale, location = map(float, re.findall(r"Z (\S+)", settings))
levels = np.asarray(Image.open("continent.png"), np.float64)
meters = ((levels - 32768) / 128 * scale + location) / 100
side, is_land = len(meters), meters > 0

mask = Image.open(Path(__file__).with_name("mask.png")).resize((side, side))
matching = (is_land == (np.asarray(mask)[..., 1] > 127)).mean()
print(f"{matching:.1%} of the map is land or sea as painted, up to {meters.max():.0f} m high.")
assert matching > 0.95

weights = np.dstack([np.asarray(Image.open(f"continent_{name}.png")) for name in LAYERS])
assert (weights.sum(-1) == 255).all(), "the weights should sum to one"
assert weights.max((0, 1)).min() == 255, "each layer should cover some ground"
water, grass = weights[..., 0], weights[..., 2]
is_pit = meters < around(meters).min(-1)
assert (water[is_pit] == 255).all(), "each hollow should hold water"
print("The weights sum to one, and each hollow holds water.")

x, y, _, height = np.loadtxt("trees.csv", delimiter=",", skiprows=1, unpack=True)
# Unreal's Y runs down the picture.
under = np.rint(side - 1 - y / cell).astype(int), np.rint(x / cell).astype(int)
gap = abs(height - meters[under]).mean()
print(f"{len(x):,} trees stand {gap:.2f} m from the height of the nearest sample, on average.")
assert len(x) > 10_000 and height.min() > 0 and gap < 1
assert (grass[under] > 127).mean() > 0.99, "trees should stand on grass"
places, apart = np.sort(x + 1j * y), 1
while (steps := places[apart:] - places[:-apart]).real.min() < SPACING:
    assert abs(steps).min() >= SPACING, "trees should keep their distance"
    apart += 1

paint = weights / 255 @ np.array(list(LAYERS.values()))
trees = np.zeros_like(meters)
trees[under] = 1
shade = np.minimum(2 * around(trees).mean(-1) + trees / 2, 0.85)[..., None]
paint += shade * (np.array((35, 85, 52)) - paint)
south, east = np.gradient(meters, cell)
sun = np.maximum((east + south + 1) / np.sqrt(3 * (east**2 + south**2 + 1)), 0)
light = sun[..., None] * (0.86, 0.76, 0.54) + (0.43, 0.5, 0.64)
light[water > 127] = 1
deep = (1 - np.exp(np.minimum(meters, 0) / 22))[..., None]
picture = paint * light * (1 - deep) + deep * (12, 44, 84)
Image.fromarray(picture.clip(0, 255).astype(np.uint8)).save("map.png")
print("Wrote map.png.")

"""The picture that a notebook shows."""

import itertools
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import on_grid
from ._grid import Grid
from ._records import Stage

_SIDE = 384
# As wide as the default of `noisefield render`.
_EXTENT = 8


def png(compiled: _core.Compiled, stages: Iterable[Stage]) -> bytes:
    """One channel is grey. The first three of more are red, green and blue."""
    samples = on_grid(compiled, Grid((_SIDE, _SIDE), _EXTENT / _SIDE), None, 1)
    levels = np.atleast_3d(samples)[::-1].astype(np.float64)
    ranges, first = compiled.channel_ranges, 0
    for stage in stages:
        own = levels[..., first : first + stage.channels]
        low, high = ranges[first]
        if stage.range is None and not stage.is_color:
            low, high = _fitted(own, low, high)
        own[...] = (own - low) * (255 / (high - low))
        first += stage.channels
    pixels = np.zeros((_SIDE, _SIDE, 3), np.uint8)
    shown = np.rint(np.nan_to_num(levels[..., :3]).clip(0, 255))
    pixels[..., : 2 if compiled.channels == 2 else 3] = shown
    return _core.png(_SIDE, pixels.tobytes())


def _fitted(values: NDArray[np.float64], low: float, high: float) -> tuple[float, float]:
    """As `noisefield render` does: where over 1% would clip, a round range that holds all."""
    finite, slack = values[np.isfinite(values)], (high - low) / 510
    if np.count_nonzero((finite < low - slack) | (finite > high + slack)) <= values.size / 100:
        return low, high
    most = np.abs(finite).max()
    ends = (digit * 10.0**power for power in itertools.count() for digit in (1, 2, 5))
    end = next(end for end in ends if end >= most)
    return (0 if low == 0 and finite.min() >= -end / 510 else -end), end

"""A recipe's images: from arrays, and to and from a field's description."""

import base64
import hashlib
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Samples


class Image:
    """Pixels that never change, so that all fields of one recipe share them and their digest."""

    def __init__(self, pixels: _core.Pixels) -> None:
        self.pixels = pixels

    @classmethod
    def of(cls, name: str, given: ArrayLike, is_color: bool | None = None) -> Self:
        """Unsigned whole numbers read as 0..1, and three or four channels of them as a colour."""
        array = np.asarray(given)
        if array.ndim not in (2, 3) or array.dtype.kind not in "biuf":
            raise TypeError(
                f"the image `{name}` must be numbers as [y][x] or [y][x][channel], "
                f"not {array.dtype} of shape {array.shape}"
            )
        height, width, channels = (*array.shape, 1)[:3]
        _core.Pixels.check_size(width, height)
        is_whole = array.dtype.kind == "u"
        levels = array / np.iinfo(array.dtype).max if is_whole else array
        values = np.require(levels, np.float32, ["C", "A"]).reshape(-1)
        color = is_whole if is_color is None else is_color
        return cls(_core.Pixels(values, (height, width, channels), color))

    def array(self) -> Samples:
        height, width, channels = self.pixels.shape
        planes = np.frombuffer(self.pixels.planes(), "<f4").reshape(channels, height, width)
        return np.moveaxis(planes, 0, -1).astype(np.float32)

    @cached_property
    def summary(self) -> dict[str, Any]:
        """What tells it from any other."""
        digest = hashlib.sha256(self.pixels.planes()).hexdigest()
        return {"shape": list(self.pixels.shape), "color": self.pixels.is_color, "sha256": digest}

    def to_dict(self) -> dict[str, Any]:
        return self.summary | {"planes": base64.b64encode(self.pixels.planes()).decode()}

    @classmethod
    def from_dict(cls, name: str, description: Mapping[str, Any]) -> Self:
        if "planes" not in description:
            raise ValueError(f"this description has only a digest of `{name}`; give it in `images`")
        height, width, channels = description["shape"]
        planes = np.frombuffer(base64.b64decode(description["planes"]), "<f4")
        array = np.moveaxis(planes.reshape(channels, height, width), 0, -1)
        return cls.of(name, array, description["color"])

"""Evenly spaced samples along one to three axes."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self, SupportsFloat, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._stored import reading

_T = TypeVar("_T")

# Past this, `float64` skips whole numbers, and chunks would not meet.
_LAST_EXACT_INDEX = 2**53


@dataclass(frozen=True, init=False)
class Grid:
    """A line, rectangle or box of evenly spaced samples.

    Sample `i` of an axis lies at `origin + (start + i) * step`. Since `start` is whole, any chunk
    has the bits of the whole grid. Arguments go in the order x, y, z; arrays are `[z][y][x]`.

    Args:
        size: The samples along each axis: `(width,)`, `(width, height)` or with a depth.
        step: Their spacing: one number, or one for each axis.
        origin: Where sample 0 lies, with 0 for what is left out. A z lifts a flat grid.
        start: The index of the first sample, with 0 for what is left out.
        time: The value of `t`.
    """

    size: tuple[int, ...]
    step: tuple[float, ...]
    origin: tuple[float, ...]
    start: tuple[int, ...]
    time: float

    def __init__(
        self,
        size: Iterable[SupportsIndex],
        step: float | Iterable[float],
        *,
        origin: Iterable[float] = (),
        start: Iterable[SupportsIndex] = (),
        time: float = 0.0,
    ) -> None:
        sides = _by_axis("size", size, operator.index, 1, 3)
        axes = len(sides)
        steps = step if isinstance(step, Iterable) else [step] * axes
        starts = (*_by_axis("start", start, operator.index, 0, axes), 0, 0, 0)[:axes]
        if min(sides) < 0:
            raise ValueError(f"a grid's `size` cannot be negative, as {sides} is")
        if any(abs(a) + b > _LAST_EXACT_INDEX for a, b in zip(starts, sides, strict=True)):
            raise ValueError("a grid's indices must stay within 2**53; move its origin instead")
        vars(self).update(
            size=sides,
            step=_by_axis("step", steps, _finite, axes, axes),
            origin=(*_by_axis("origin", origin, _finite, 0, 3), 0.0, 0.0, 0.0)[:3],
            start=starts,
            time=_by_axis("time", [time], _finite, 1, 1)[0],
        )

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of its array, which is `size` reversed."""
        return self.size[::-1]

    def positions(self, axis: int, part: slice = slice(None)) -> NDArray[np.float64]:
        """Where its samples, or a part of them, lie along an axis: 0 to 2 for x to z."""
        if axis not in range(3):
            raise ValueError(f"`axis` is 0, 1 or 2, not {axis}")
        if axis >= len(self.size):
            return np.array([self.origin[axis]])[part]
        indices = range(self.start[axis], self.start[axis] + self.size[axis])[part]
        whole = np.arange(indices.start, indices.stop, indices.step, dtype=np.int64)
        return self.origin[axis] + whole.astype(np.float64) * self.step[axis]

    def to_dict(self) -> dict[str, Any]:
        """A description that JSON can hold, and that every later release reads."""
        by_axis = {name: list(getattr(self, name)) for name in ("size", "step", "origin", "start")}
        return {"format": 1, **by_axis, "time": self.time}

    @classmethod
    def from_dict(cls, description: Mapping[str, Any]) -> Self:
        """The grid that `to_dict` described."""
        with reading(description, "grid"):
            return cls(**{key: value for key, value in description.items() if key != "format"})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_dict, (self.to_dict(),)


def _finite(number: SupportsFloat) -> float:
    if not math.isfinite(number):
        raise ValueError(f"{number} is not finite")
    return float(number)


def _by_axis(
    name: str, values: Iterable[Any], convert: Callable[[Any], _T], least: int, most: int
) -> tuple[_T, ...]:
    if not isinstance(values, Iterable):
        raise TypeError(f"a grid's `{name}` goes by axis, as in {(values, values)}")
    try:
        converted = tuple(map(convert, values))
    except (TypeError, ValueError) as error:
        raise type(error)(f"a grid's `{name}` is wrong: {error}") from None
    if not least <= len(converted) <= most:
        count = most if least == most else f"{least} to {most}"
        raise ValueError(f"this grid's `{name}` takes {count} numbers, not {len(converted)}")
    return converted

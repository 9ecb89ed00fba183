"""Array-likes that hold nothing, and compute whatever slice is asked of them."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._arrays import Shape, channel_shape
from .._field import Field, checked_grid
from .._grid import Grid

Key: TypeAlias = tuple[slice | int, ...]

# 16 MiB of `float32`: a task's overhead vanishes, and a small worker holds several.
_CHUNK_VALUES = 1 << 22


class Source(Protocol):
    @property
    def shape(self) -> Shape: ...
    @property
    def dtype(self) -> np.dtype[Any]: ...
    @property
    def dimensions(self) -> tuple[str, ...]: ...
    def __getitem__(self, key: Key) -> NDArray[Any]: ...


@dataclass(frozen=True)
class Positions:
    """The coordinates along one axis of a grid."""

    grid: Grid
    axis: int

    dtype = np.dtype(np.float64)
    ndim = 1

    @property
    def chunks(self) -> Shape:
        return (max(1, min(self.shape[0], _CHUNK_VALUES // 2)),)

    @property
    def shape(self) -> Shape:
        return (self.grid.size[self.axis],)

    @property
    def dimensions(self) -> tuple[str, ...]:
        return ("xyz"[self.axis],)

    def __getitem__(self, key: Key) -> NDArray[Any]:
        (part,), kept = _slices(key, self.shape)
        return self.grid.positions(self.axis, part)[kept]


@dataclass(frozen=True)
class Values:
    """A field's samples on a grid."""

    field: Field
    grid: Grid

    dtype = np.dtype(np.float32)

    def __post_init__(self) -> None:
        if not isinstance(self.field, Field):
            raise TypeError(f"expected a Field, not {self.field!r:.60}")
        checked_grid(self.grid)

    @property
    def shape(self) -> Shape:
        return self.grid.shape + channel_shape(self.field._compiled)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def dimensions(self) -> tuple[str, ...]:
        return (*reversed("xyz"[: len(self.grid.size)]), "channel")[: self.ndim]

    @property
    def coordinates(self) -> dict[str, Positions]:
        return {"xyz"[axis]: Positions(self.grid, axis) for axis in range(len(self.grid.size))}

    def chunk_shape(self, size: Iterable[SupportsIndex] | None) -> Shape:
        """The shape of a chunk whose `size` is in the order x, y, z. It has every channel."""
        sides = self._default_chunk() if size is None else self._checked_chunk(size)
        within = [max(1, min(pair)) for pair in zip(sides, self.grid.size, strict=True)]
        return (*reversed(within), *channel_shape(self.field._compiled))

    def _checked_chunk(self, size: Iterable[SupportsIndex]) -> list[int]:
        try:
            sides = list(map(operator.index, size))
        except TypeError:
            sides = []
        if len(sides) != len(self.grid.size) or min(sides) < 1:
            raise ValueError(
                f"`chunk_size` needs a side of 1 or more for each axis of {self.grid.size}, "
                f"unlike {size!r}"
            )
        return sides

    def _default_chunk(self) -> list[int]:
        """Doubles the shortest side that can still grow, until the chunk is large enough."""
        sides = [1] * len(self.grid.size)
        for _ in range((_CHUNK_VALUES // self.field.channels).bit_length() - 1):
            growing = [axis for axis, side in enumerate(sides) if side < self.grid.size[axis]]
            if growing:
                sides[min(growing, key=sides.__getitem__)] *= 2
        return sides

    def __getitem__(self, key: Key) -> NDArray[Any]:
        parts, kept = _slices(key, self.shape)
        axes = len(self.grid.size)
        along = [*reversed(parts[:axes]), slice(None), slice(None)]
        x, y, z = (self.grid.positions(axis, along[axis]) for axis in range(3))
        values = np.empty((len(z), len(y), len(x))[-axes:] + self.shape[axes:], np.float32)
        if values.size:
            self.field._compiled.fill_axes([x, y, z], self.grid.time, values.reshape(-1), 1)
        return values[(slice(None),) * axes + tuple(parts[axes:])][kept]


def _slices(key: Key, shape: Shape) -> tuple[list[slice], Key]:
    """A slice for each axis, and the key that then drops the axes that were picked by number."""
    key = key if isinstance(key, tuple) else (key,)
    key += (slice(None),) * (len(shape) - len(key))
    parts = [part if isinstance(part, slice) else slice(part, part + 1 or None) for part in key]
    return parts, tuple(slice(None) if isinstance(part, slice) else 0 for part in key)

"""From whatever NumPy can read to the flat buffers that the native code takes."""

import math
import operator
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Compiled
from ._grid import Grid

Samples: TypeAlias = NDArray[np.float32]
Shape: TypeAlias = tuple[int, ...]

# Inputs that need converting go this many at a time, so that no copy of a whole one is made.
_CONVERTED_AT_ONCE = 1 << 18

# A smaller frame of an animation does not repay a call of its own.
_SMALLEST_FRAME = 1024

_ZERO = np.zeros(())


def on_grid(compiled: Compiled, grid: Grid, out: Samples | None, threads: int | None) -> Samples:
    count = _thread_count(threads)
    return _result(compiled, grid.shape, out, [], lambda flat: compiled.fill(grid, flat, count))


def at_rows(
    compiled: Compiled, points: ArrayLike, time: float, out: Samples | None, threads: int | None
) -> Samples:
    count, rows = _thread_count(threads), _real("points", points)
    if rows.ndim == 0 or not 1 <= rows.shape[-1] <= 4:
        raise ValueError(f"`points` must have the shape (..., 1 to 4), not {rows.shape}")
    rows = np.require(rows, _float_type(compiled, [rows]), ["C_CONTIGUOUS", "ALIGNED"])

    def write(flat: Samples) -> None:
        compiled.sample_rows(rows, time, flat, count)

    return _result(compiled, rows.shape[:-1], out, [rows], write)


def at_inputs(
    compiled: Compiled, inputs: Sequence[ArrayLike | None], out: Samples | None, threads: int | None
) -> Samples:
    """`inputs` are x, y, z and t, with `None` for those left out."""
    count = _thread_count(threads)
    arrays = [
        _ZERO if value is None else _real(name, value)
        for name, value in zip("xyzt", inputs, strict=True)
    ]
    shape = np.broadcast(*arrays).shape
    order = _grid_order(arrays, shape)
    # The points are as short as can be, and a scalar `t` is not repeated for each.
    given = max((axis + 1 for axis in range(3) if inputs[axis] is not None), default=1)
    columns, time = (arrays[:given], arrays[3].item()) if arrays[3].size == 1 else (arrays, 0.0)

    def write(flat: Samples) -> None:
        if order is None:
            _write_points(compiled, columns, time, flat, count)
        else:
            _write_frames(compiled, arrays, flat, count)

    return _result(compiled, shape, out, arrays, write, order)


def channel_shape(compiled: Compiled) -> Shape:
    """The last axis of a result, which a field of one channel lacks."""
    return (compiled.channels,) if compiled.channels > 1 else ()


def _grid_order(arrays: Sequence[NDArray[Any]], shape: Shape) -> list[int] | None:
    """If each input follows an axis of its own, the result's axes in the order t, z, y, x."""
    *space, time = arrays
    if sum(array.size > 1 for array in space) < 2:
        return None
    if time.size > 1 and math.prod(array.size for array in space) < _SMALLEST_FRAME:
        return None
    axes = range(len(shape))
    followed = [
        axes[axis]
        for array in reversed(arrays)
        for axis in range(-array.ndim, 0)
        if array.shape[axis] != 1
    ]
    if not len(set(followed)) == len(followed) == sum(array.size != 1 for array in arrays):
        return None
    return followed + [axis for axis in axes if axis not in followed]


def _write_frames(
    compiled: Compiled, arrays: Sequence[NDArray[Any]], flat: Samples, threads: int
) -> None:
    *axes, times = (array.astype(np.float64).reshape(-1) for array in arrays)
    for time, frame in zip(times, flat.reshape(len(times), -1), strict=True):
        compiled.fill_axes(axes, time, frame, threads)


def _write_points(
    compiled: Compiled, columns: Sequence[NDArray[Any]], time: float, flat: Samples, threads: int
) -> None:
    dtype, shape = _float_type(compiled, columns), columns[0].shape
    if all(each.dtype == dtype and each.shape == shape and _is_plain(each) for each in columns):
        compiled.sample_columns([each.reshape(-1) for each in columns], time, flat, threads)
        return
    # Not with the flag "contig": before NumPy 2.3, it gives garbage for a number that is cast.
    blocks = np.nditer(
        columns,
        flags=["external_loop", "buffered"],
        op_flags=[["readonly", "aligned"]] * len(columns),
        op_dtypes=[dtype] * len(columns),
        order="C",
        casting="same_kind",
        buffersize=_CONVERTED_AT_ONCE,
    )
    for _ in blocks:
        block = [np.ascontiguousarray(blocks[index]) for index in range(len(columns))]
        length = len(block[0]) * compiled.channels
        compiled.sample_columns(block, time, flat[:length], threads)
        flat = flat[length:]


def _is_plain(array: NDArray[Any]) -> bool:
    return array.flags.c_contiguous and array.flags.aligned


def _result(
    compiled: Compiled,
    shape: Shape,
    out: Samples | None,
    inputs: Sequence[NDArray[Any]],
    write: Callable[[Samples], None],
    order: Sequence[int] | None = None,
) -> Samples:
    """The array that `write` fills, with its axes in that `order`, through a flat view."""
    axes = list(range(len(shape)) if order is None else order)
    if compiled.channels > 1:
        axes.append(len(shape))
    shape += channel_shape(compiled)
    if out is not None:
        _check_out(out, shape)
        view = np.asarray(out).transpose(axes)
        if _is_plain(view) and not any(np.may_share_memory(view, each) for each in inputs):
            if view.size:
                write(view.reshape(-1))
            return out
    values = np.empty([shape[axis] for axis in axes], np.float32)
    if values.size:
        write(values.reshape(-1))
    if order is not None:
        values = values.transpose([axes.index(axis) for axis in range(len(axes))])
    if out is None:
        return values
    out[...] = values
    return out


def _check_out(out: object, shape: Shape) -> None:
    if not isinstance(out, np.ndarray):
        raise TypeError(f"`out` must be a NumPy array, not {type(out).__name__}")
    if out.dtype != np.float32:
        raise TypeError(f"`out` must hold float32 in native byte order, not {out.dtype}")
    if out.shape != shape:
        raise ValueError(f"`out` must have the shape {shape}, not {out.shape}")
    if not out.flags.writeable:
        raise ValueError("`out` is read-only")


def _real(name: str, value: ArrayLike) -> NDArray[Any]:
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"`{name}` must hold real numbers of up to 64 bits, not {array.dtype}")
    return array


def _float_type(compiled: Compiled, arrays: Sequence[NDArray[Any]]) -> type[np.floating[Any]]:
    """The narrower type, where it changes no bit of the result."""
    # Without `precision double`, the library would round a scalar too.
    kept = [array for array in arrays if array.ndim > 0 or compiled.is_double]
    fits = all(each.itemsize <= (4 if each.dtype.kind == "f" else 2) for each in kept)
    return np.float32 if fits else np.float64


def _thread_count(threads: int | None) -> int:
    if threads is None:
        return sys.maxsize
    if operator.index(threads) < 1:
        raise ValueError(f"`threads` must be 1 or more, or None for all cores, not {threads}")
    return threads

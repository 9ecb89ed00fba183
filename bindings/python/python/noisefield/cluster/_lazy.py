"""A field as a Dask array, or as an xarray."""

import json
from collections.abc import Iterable
from typing import SupportsIndex

import dask.array as da
import numpy as np
import xarray as xr
from dask.base import tokenize

from .._arrays import Shape
from .._field import Field, Record
from .._grid import Grid
from ._record import describe
from ._sources import Source, Values

# An index is held in memory, at 8 bytes a position. A longer axis gets lazy coordinates.
_LONGEST_INDEX = 1 << 24


def to_dask(
    field: Field, grid: Grid, *, chunk_size: Iterable[SupportsIndex] | None = None
) -> da.Array:
    """The lazy form of `field.fill(grid)`.

    `chunk_size` is in the order x, y, z, as the grid's size is. By default a chunk is about 16 MiB.
    """
    values = Values(field, grid)
    return _lazy(values, values.chunk_shape(chunk_size))


def to_xarray(
    field: Field,
    grid: Grid,
    *,
    chunk_size: Iterable[SupportsIndex] | None = None,
    record: Record = "needed",
) -> xr.DataArray:
    """`to_dask` with named axes and their coordinates, and the recipe and grid as an attribute.

    `record` is how much of the recipe that holds, as for `bake`.
    """
    values = Values(field, grid)
    array = xr.DataArray(
        to_dask(field, grid, chunk_size=chunk_size),
        dims=values.dimensions,
        name="field",
        # As text, since netCDF has no nested attributes.
        attrs={"noisefield": json.dumps(describe(field, grid, record))},
    )
    for name, positions in values.coordinates.items():
        if positions.shape[0] <= _LONGEST_INDEX:
            coordinate = xr.Coordinates({name: grid.positions(positions.axis)})
        else:
            lazy = _lazy(positions, positions.chunks)
            coordinate = xr.Coordinates({name: (name, lazy)}, indexes={})
        array = array.assign_coords(coordinate)
    return array


def _lazy(source: Source, chunk: Shape) -> da.Array:
    """Unlike `map_blocks`, `from_array` builds nothing for a chunk until it is asked for."""
    array: da.Array = da.from_array(
        source,
        chunks=chunk,
        name=f"noisefield-{tokenize(repr(source), chunk)}",
        fancy=False,
        meta=np.empty((0,) * len(chunk), source.dtype),
        # Or each task would carry the images.
        inline_array=not (isinstance(source, Values) and source.field._images),
    )
    return array

"""A Zarr store as the record of a bake: what it is for, and which chunks it has.

A chunk is written whole or not at all, so the store's own keys say what is done.
"""

import itertools
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias
from urllib.request import url2pathname

import numpy as np
import zarr
from zarr.abc.store import Store
from zarr.core.sync import sync
from zarr.storage import FsspecStore, LocalStore

from .._arrays import Shape
from .._field import Field, Record
from .._grid import Grid
from .._stored import check_format
from ._record import describe, differences
from ._retry import retried
from ._sources import Source

Target: TypeAlias = str | os.PathLike[str] | Store

_ATTRIBUTE = "noisefield"
_FILE_URL = re.compile("(file|local):(//localhost(?=/)|//|(?=/))")


def as_store(target: Target) -> Store:
    if isinstance(target, Store):
        return target
    if isinstance(target, str) and (scheme := _FILE_URL.match(target)):
        # fsspec's own local files get no folders made, and are not written whole or not at all.
        target = url2pathname(target[scheme.end() :])
    elif isinstance(target, str) and "://" in target:
        return FsspecStore.from_url(target)
    # Workers have working directories of their own.
    return LocalStore(Path(target).absolute())


def claim(store: Store, field: Field, grid: Grid, record: Record) -> zarr.Group:
    """The store's group, made now if the store is empty. A store of anything else is refused."""
    description = describe(field, grid, record)
    if sync(_is_empty(store)):
        return zarr.create_group(store, zarr_format=3, attributes={_ATTRIBUTE: description})
    stored: Any = None
    if sync(store.exists("zarr.json")):
        with _refusing_damage(store):
            stored = zarr.open(store, mode="r", zarr_format=3).attrs.get(_ATTRIBUTE)
    if not isinstance(stored, dict):
        raise FileExistsError(f"{store} is not empty, and holds no bake; it is left as it is")
    check_format(stored, "store")
    with _refusing_damage(store):
        differing = differences(stored, field, grid)
    if differing:
        raise FileExistsError(
            f"{store} holds another bake, and is left as it is; it differs in: "
            + ", ".join(differing)
        )
    with _refusing_damage(store):
        return zarr.open_group(store, mode="r+", zarr_format=3)


def require_array(
    group: zarr.Group, name: str, source: Source, chunk: Shape, compressors: Any
) -> zarr.Array[Any]:
    """An array that exists keeps its own chunks and compressors."""
    if sync(_has_begun(group.store, name)):
        with _refusing_damage(group.store):
            array = zarr.open_array(group.store, path=name, mode="r+", zarr_format=3)
            if (array.shape, array.dtype) != (source.shape, source.dtype) or 0 in array.chunks:
                raise ValueError(f"`{name}` has another shape or type")
            # `Missing` reads the keys, and takes each for one chunk.
            if array.metadata.encode_chunk_key((1, 2)) != "c/1/2" or array.shards:
                raise ValueError(f"`{name}` has other keys for its chunks")
            return array
    return group.create_array(
        name,
        shape=source.shape,
        dtype=source.dtype,
        chunks=chunk,
        compressors=compressors,
        fill_value=np.nan,
        dimension_names=source.dimensions,
    )


class Missing:
    """The chunks that an array lacks, at one byte for each of all its chunks."""

    def __init__(self, array: zarr.Array[Any]) -> None:
        self.total = array.nchunks
        self._chunk = array.chunks
        self._lacks = np.ones(array.cdata_shape, bool)
        retried(lambda: sync(self._cross_off(array.store, f"{array.path}/c/")))

    async def _cross_off(self, store: Store, prefix: str) -> None:
        async for key in store.list_prefix(prefix):
            index = key.removeprefix(prefix).split("/")
            # A writer that was killed leaves a temporary file, and copying may leave others.
            if len(index) == self._lacks.ndim and all(map(_is_index, index, self._lacks.shape)):
                self._lacks[tuple(map(int, index))] = False

    def __len__(self) -> int:
        return int(np.count_nonzero(self._lacks))

    def __iter__(self) -> Iterator[tuple[slice, ...]]:
        for number in itertools.compress(itertools.count(), self._lacks.flat):
            index = map(int, np.unravel_index(number, self._lacks.shape))
            sides = zip(index, self._chunk, strict=True)
            yield tuple(slice(place * side, (place + 1) * side) for place, side in sides)


def write_chunk(store: Store, name: str, source: Source, key: tuple[slice, ...]) -> None:
    values = source[key]

    def write() -> None:
        # Opening it here stops a worker that cannot see the store from starting one of its own.
        array = zarr.open_array(store, path=name, mode="r+", zarr_format=3)
        # Zarr would leave out a chunk that is all NaN, which would then count as missing.
        array.with_config({"write_empty_chunks": True})[key] = values

    retried(write)


@contextmanager
def _refusing_damage(store: Store) -> Iterator[None]:
    """Zarr raises all of these for metadata that it cannot read, and names no store."""
    try:
        yield
    except (
        ArithmeticError,
        AttributeError,
        FileNotFoundError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        message = f"{store} has damaged metadata, and is left as it is: {error!r:.200}"
        raise FileExistsError(message) from error


def _is_index(text: str, count: int) -> bool:
    """Only as Zarr writes it: it would never read `01`."""
    return text.isdecimal() and text == str(int(text)) and int(text) < count


async def _has_begun(store: Store, name: str) -> bool:
    return any([entry in ("zarr.json", "c") async for entry in store.list_dir(name)])


async def _is_empty(store: Store) -> bool:
    async for name in store.list_dir(""):
        # A bake that was killed during its first write has claimed nothing.
        is_torn = name.startswith("zarr.") and name.endswith(".partial")
        # An object store lists the marker of a folder inside that folder, without a name.
        if name.strip("/") and not is_torn:
            return False
    return True

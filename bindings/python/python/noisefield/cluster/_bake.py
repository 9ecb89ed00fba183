"""Writing a field to Zarr, chunk by chunk."""

import math
import warnings
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, SupportsIndex

import zarr
from tqdm.auto import tqdm

from .._arrays import Shape
from .._errors import RecipeWarning
from .._field import Field, Record
from .._grid import Grid
from ._retry import retried
from ._sources import Source, Values
from ._store import Missing, Target, as_store, claim, require_array, write_chunk
from ._tasks import run, share

if TYPE_CHECKING:
    from distributed import Client

# Each takes a byte of the client's memory, and a file.
_MOST_CHUNKS = 2**30


def bake(
    field: Field,
    grid: Grid,
    store: Target,
    *,
    chunk_size: Iterable[SupportsIndex] | None = None,
    compressors: Any = None,
    record: Record = "needed",
    client: "Client | None" = None,
    progress: bool = True,
) -> zarr.Array[Any]:
    """Writes `field.fill(grid)` to a Zarr store, and returns that array.

    After a stop, the same call does only the missing chunks.

    Args:
        field: What to sample.
        grid: Where to sample it.
        store: A folder, a URL that fsspec knows, or a Zarr store. Every worker must reach it.
        chunk_size: In the order x, y, z. By default a chunk is about 16 MiB.
        compressors: As `zarr.create_array` takes them. By default there is none.
            A store that is resumed keeps its own chunk size and compressors.
        record: How much of the recipe a new store holds. `"needed"` has no comments, and no unused
            stages or params; `"none"` has only a digest.
        client: A `dask.distributed` client. Without one, this computer's threads do the work.
        progress: Whether to show a bar.

    Raises:
        FileExistsError: The store holds another field or grid, or anything else. It is not touched.
    """
    values = Values(field, grid)
    chunk = values.chunk_shape(chunk_size)
    counts = [math.ceil(side / part) for side, part in zip(values.shape, chunk, strict=True)]
    if math.prod(counts) > _MOST_CHUNKS:
        raise ValueError("a bake has at most 2**30 chunks; give a larger `chunk_size`")
    if stairs := field._compiled.precision_warning(grid):
        warnings.warn(stairs, RecipeWarning, stacklevel=2)

    group = retried(partial(claim, as_store(store), field, grid, record))

    def require(name: str, source: Source, chunk: Shape, compressors: Any) -> zarr.Array[Any]:
        return retried(partial(require_array, group, name, source, chunk, compressors))

    result = require("field", values, chunk, compressors)
    arrays: list[tuple[zarr.Array[Any], Source]] = [
        (require(name, positions, positions.chunks, "auto"), positions)
        for name, positions in values.coordinates.items()
    ]
    arrays.append((result, values))

    missing = [Missing(array) for array, _ in arrays]
    shared = [(array, share(source, client)) for array, source in arrays]
    tasks = (
        (write_chunk, group.store, array.path, source, key)
        for (array, source), keys in zip(shared, missing, strict=True)
        for key in keys
    )
    total = sum(each.total for each in missing)
    done = total - sum(map(len, missing))
    with tqdm(total=total, initial=done, unit="chunk", disable=not progress) as bar:
        run(tasks, client, bar.update)

    if lost := sum(len(Missing(array)) for array, _ in arrays):
        raise OSError(f"{lost} chunks did not reach {group.store}; do all workers share it?")
    return result

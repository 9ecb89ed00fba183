"""Bakes to Zarr, on threads and on a cluster."""

import errno
import json
import os
import signal
import subprocess
import sys
import tracemalloc

import fsspec
import numpy as np
import pytest
import stores
import xarray as xr
import zarr
from distributed import Client, LocalCluster
from stores import CHUNK_SIZE, FATAL_KEY, FIELD, GRID, Bucket, FlakyStore, FullStore, KillingStore
from support import assert_same_bits

from noisefield import Field, Grid, RecipeWarning
from noisefield.cluster import bake, to_dask, to_xarray


@pytest.fixture
def path(tmp_path):
    return tmp_path / "world.zarr"


@pytest.fixture(scope="module")
def client():
    options = {"threads_per_worker": 1, "memory_limit": "512MiB", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


def small_bake(store, field=FIELD, grid=GRID, **options):
    return bake(field, grid, store, **{"chunk_size": CHUNK_SIZE, "progress": False} | options)


def files(folder):
    """Writing a file again changes what this says of it."""
    stats = {each: each.stat() for each in folder.rglob("*") if each.is_file()}
    return {each: (stat.st_ino, stat.st_mtime_ns, stat.st_size) for each, stat in stats.items()}


def assert_whole(path):
    assert_same_bits(zarr.open(path, mode="r")["field"][:], FIELD.fill(GRID))


def test_a_bake_opens_in_xarray_and_holds_its_recipe(path, capsys):
    assert_same_bits(small_bake(path, progress=True)[:], FIELD.fill(GRID))
    assert "100%" in capsys.readouterr().err
    opened = xr.open_zarr(path, consolidated=False)
    xr.testing.assert_equal(opened["field"], to_xarray(FIELD, GRID))
    stored = opened.attrs["noisefield"]
    assert (Field.from_dict(stored["field"]), Grid.from_dict(stored["grid"])) == (FIELD, GRID)


@pytest.mark.parametrize("size", [(40,), (9, 8, 7), (0, 5)], ids=str)
@pytest.mark.parametrize("target", ["folder", "memory://{}"])
def test_other_grids_and_stores(size, target, path, monkeypatch):
    monkeypatch.chdir(path.parent)
    field, grid = FIELD.outputs("height"), Grid(size, 0.3)
    options = {"chunk_size": [4] * len(size), "compressors": zarr.codecs.ZstdCodec()}
    array = small_bake(target.format(path), field, grid, **options)
    assert_same_bits(array[:], field.fill(grid))
    assert array.compressors == (zarr.codecs.ZstdCodec(),)


@pytest.mark.parametrize("url", ["file://{}", "file://localhost{}", "file:{}", "local://{}", None])
def test_a_file_url_is_its_folder(url, tmp_path):
    path = tmp_path / "new folder" / "world.zarr"
    small_bake(url.format(path) if url else path.as_uri())
    assert_whole(path)


def test_the_marker_of_a_folder_is_no_content(monkeypatch):
    fsspec.register_implementation("bucket", Bucket)
    monkeypatch.setattr(Bucket, "objects", {"b/world/": b"", "b/other/": b"", "b/other/a": b"a"})
    assert_same_bits(small_bake("bucket://b/world")[:], FIELD.fill(GRID))
    del Bucket.objects[f"b/world/{FATAL_KEY}"]
    Bucket.objects |= {"b/world/field/": b"", "b/world/field/c/": b""}
    assert_same_bits(small_bake("bucket://b/world/")[:], FIELD.fill(GRID))
    with pytest.raises(FileExistsError, match="holds no bake"):
        small_bake("bucket://b/other")


def test_failed_writes_are_tried_again_but_not_for_ever(path, monkeypatch):
    monkeypatch.setattr("noisefield.cluster._retry._WAITS", [0] * 4)
    small_bake(FlakyStore(path))
    assert_whole(path)
    (path / FATAL_KEY).unlink()
    store = FlakyStore(path)
    store.outage = 99
    with pytest.raises(ConnectionResetError):
        small_bake(store)
    assert store.tries == {FATAL_KEY: 5}


@pytest.mark.parametrize(
    ("options", "kept"),
    [({}, "perlin"), ({"record": "full"}, "perlin spare unused private"), ({"record": "none"}, "")],
)
def test_a_store_holds_as_much_of_the_recipe_as_is_asked(path, options, kept):
    recipe = "param spare = 1; param k = 2; unused = spare * y; h = perlin(k * x, y) # private\n-h"
    field = Field(recipe, seed=5, params={"k": 3}).outputs("h").tiled(x=4)
    small_bake(path, field, **options)
    text = (path / "zarr.json").read_text()
    found = [word for word in ("perlin", "spare", "unused", "private") if word in text]
    assert found == kept.split()
    if kept:
        stored = Field.from_dict(zarr.open(path).attrs["noisefield"]["field"])
        assert_same_bits(stored.fill(GRID), field.fill(GRID))
    for record in ("needed", "full", "none"):
        (path / "field/c/0/0").unlink()
        assert_same_bits(small_bake(path, field, record=record)[:], field.fill(GRID))
    with pytest.raises(FileExistsError, match="differs in: field"):
        small_bake(path, field.with_params(k=4))
    assert (path / "zarr.json").read_text() == text


def test_resuming_writes_only_the_missing_chunks(path):
    with pytest.raises(OSError, match="the disk is full"):
        small_bake(FullStore(path))
    assert np.isnan(zarr.open(path)["field"][32:48, 16:32]).all()
    (path / "x/c/0").unlink()
    before = files(path)
    # The store keeps its own chunks.
    small_bake(path, chunk_size=None)
    assert_whole(path)
    assert {path / FATAL_KEY, path / "x/c/0"} <= files(path).keys() - before.keys()
    assert before.items() <= files(path).items()


def test_a_finished_bake_is_not_written_again_even_where_it_is_nan(path):
    field = Field("sqrt(-1 - abs(x))")
    small_bake(path, field)
    before = files(path)
    small_bake(path, field)
    assert files(path) == before
    assert path / "field/c/0/0" in before


def test_a_bake_that_stopped_while_it_made_the_store_resumes(path):
    path.mkdir()
    (path / "zarr.0123.partial").write_text("{")
    small_bake(path)
    assert_whole(path)


def test_a_store_of_format_1_resumes(path):
    """Never change this: it stands for what users have stored."""
    field = {"format": 1, "recipe": "x", "seed": 0, "params": {}, "edits": []}
    grid = {"format": 1, "size": [4], "step": [1], "origin": [0, 0, 0], "start": [0], "time": 0}
    group = zarr.create_group(
        path, attributes={"noisefield": {"format": 1, "field": field, "grid": grid}}
    )
    group.create_array("field", shape=(4,), chunks=(2,), dtype="f4", dimension_names=["x"])[:2] = 9
    assert bake(Field("x"), Grid((4,), 1), path, progress=False)[:].tolist() == [9, 9, 2, 3]


@pytest.mark.parametrize(
    ("field", "grid", "words"),
    [
        (Field(FIELD.recipe + " + 1", seed=3), GRID, "field recipe"),
        (FIELD.with_seed(4), GRID, "field seed"),
        (FIELD.with_params(gain=2), GRID, "field params"),
        (FIELD.derive("-output"), GRID, "field edits"),
        (FIELD, Grid((70, 51), 0.1, start=(-4, 5), time=0.6), "grid size"),
        (FIELD, Grid((70, 50), 0.2, origin=(1,)), "grid step, grid origin, grid start, grid time"),
    ],
)
def test_another_bake_is_refused_untouched(path, field, grid, words):
    small_bake(path)
    (path / FATAL_KEY).unlink()
    before = files(path)
    with pytest.raises(FileExistsError, match=f"differs in: {words}$"):
        small_bake(path, field, grid)
    assert files(path) == before


@pytest.mark.parametrize(
    "stray", ["0/01/0", "0/\N{ARABIC-INDIC DIGIT ONE}/0", "0/9/0", "0/1/0 copy"]
)
def test_a_stray_file_is_not_taken_for_a_chunk(path, stray):
    small_bake(path)
    (path / "field/c" / stray).parent.mkdir(exist_ok=True)
    (path / "field/c/0/1/0").rename(path / "field/c" / stray)
    small_bake(path)
    assert_whole(path)


def damaged(value):
    """Copies of a JSON value, each with one part replaced by something else."""
    yield from (other for other in (None, 0, "a", []) if other != value)
    if isinstance(value, dict):
        yield from (value | {key: part} for key in value for part in damaged(value[key]))
    elif isinstance(value, list) and value:
        yield from ([part, *value[1:]] for part in damaged(value[0]))


@pytest.mark.parametrize("name", ["zarr.json", "field/zarr.json"])
def test_damaged_metadata_is_refused_untouched_or_does_no_harm(path, name):
    field, grid = Field("perlin(x, y)"), Grid((6, 4), 0.3)
    small_bake(path, field, grid, chunk_size=(3, 4))
    whole = (path / name).read_text()
    texts = ["", whole[:40], "[" * 100_000, *map(json.dumps, damaged(json.loads(whole)))]
    texts += [whole.replace('"/"', '"."'), whole.replace("float32", "float64"), None]
    refusals = 0
    for text in texts:
        (path / "field/c/0/1").unlink(missing_ok=True)
        (path / name).unlink() if text is None else (path / name).write_text(text)
        before = files(path)
        try:
            array = small_bake(path, field, grid)
        except (FileExistsError, ValueError) as error:
            assert str(path) in str(error) or "does not describe a store" in str(error), text
            assert files(path) == before
            refusals += 1
        else:
            assert_same_bits(array[:], field.fill(grid))
    assert refusals > len(texts) / 2


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda path: (path / "notes.txt").write_text("mine"), FileExistsError, "holds no bake"),
        (lambda path: zarr.ones(3, store=path), FileExistsError, "holds no bake"),
        (lambda path: zarr.group(path, zarr_format=2), FileExistsError, "holds no bake"),
        (
            lambda path: zarr.group(path, attributes={"noisefield": {"format": 2}}),
            ValueError,
            "upgrade",
        ),
    ],
)
def test_anything_else_is_refused_untouched(path, make, error, words):
    path.mkdir()
    make(path)
    before = files(path)
    with pytest.raises(error, match=words):
        small_bake(path)
    assert files(path) == before


def test_a_file_is_refused_untouched(path):
    path.write_text("mine")
    with pytest.raises(FileExistsError):
        small_bake(path)
    assert path.read_text() == "mine"


def test_wrong_calls_make_no_store(path):
    with pytest.raises(ValueError, match="larger `chunk_size`"):
        small_bake(path, grid=Grid((10**7, 10**7), 0.1))
    with pytest.raises(TypeError, match="expected a Field"):
        small_bake(path, "perlin(x, y)")
    with pytest.raises(RecipeWarning, match="precision double"):
        small_bake(path, grid=Grid((64, 64), 0.01, origin=(1e7,)))
    with pytest.raises(ValueError, match="`needed`, `full` or `none`"):
        small_bake(path, record="some")
    assert not path.exists()


class StoreWithoutRoom(zarr.storage.LocalStore):
    async def set(self, key, value):
        if "/c/" in key:
            raise OSError(errno.ENOSPC, "the disk is full")
        await super().set(key, value)


def test_a_job_of_a_trillion_samples_starts_in_little_memory(path):
    tracemalloc.start()
    with pytest.raises(OSError, match="the disk is full"):
        small_bake(
            StoreWithoutRoom(path), Field("x"), Grid((10**4,) * 3, 0.01), chunk_size=[32] * 3
        )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    # A byte for each of its 31 million chunks, and the tasks in flight.
    assert peak < 64 << 20


def test_a_lazy_array_computes_on_a_cluster(client):
    lazy = to_dask(FIELD, GRID, chunk_size=CHUNK_SIZE)
    assert_same_bits(client.compute(lazy).result(), FIELD.fill(GRID))


def test_a_failure_on_a_worker_reaches_the_caller(client, path):
    with pytest.raises(OSError, match="the disk is full"):
        small_bake(FullStore(path), client=client)


def test_each_worker_keeps_its_rasters_and_the_store_no_pixels(client, path):
    recipe = 'area x=0..8, y=0..8, size=33; image mask = "a.png"; erode(mask(x / 8, y / 8))'
    field = Field(recipe, images={"mask": np.random.default_rng(1).random((4, 4))})

    def reports():
        shares = []
        Field.from_dict(field.to_dict()).prepare(shares.append)
        return len(shares)

    small_bake(path, field, client=client)
    store = zarr.open_group(path)
    assert_same_bits(store["field"][:], field.fill(GRID))
    assert "planes" not in store.attrs["noisefield"]["field"]["images"]["mask"]
    # A worker that had a chunk has nothing left to compute, even for a new field.
    assert min(client.run(reports).values()) == 0


def test_a_store_that_workers_do_not_share_is_an_error(client):
    with pytest.raises(OSError, match="do all workers share it"):
        small_bake(zarr.storage.MemoryStore(), client=client)


def test_a_killed_client_loses_nothing_once_resumed(client, path):
    killed = subprocess.run([sys.executable, stores.__file__, path, client.scheduler.address])
    assert killed.returncode == -signal.SIGKILL
    assert not (path / FATAL_KEY).exists()
    small_bake(path, client=client)
    assert_whole(path)


def test_a_killed_worker_loses_nothing(client, path):
    client.wait_for_workers(2)
    workers = set(client.run(os.getpid).values())
    small_bake(KillingStore(path), client=client)
    assert_whole(path)
    assert workers - set(client.run(os.getpid).values())

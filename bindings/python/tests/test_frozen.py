"""The package gives the digests of the frozen corpus, and resumes the frozen store."""

import json
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from support import assert_same_bits

from noisefield import Field, Grid
from noisefield.cluster import bake

FROZEN = Path(__file__).parents[3] / "frozen"
ROWS = (FROZEN / "recipes.tsv").read_text("utf-8").splitlines()[1:]
POINTS = np.loadtxt(FROZEN / "points.csv", delimiter=",", skiprows=1)
SIZE, STEP, ORIGIN, START, (TIME,) = np.split(
    np.loadtxt(FROZEN / "grid.csv", delimiter=",", skiprows=1), [3, 6, 9, 12]
)
GRID = Grid(SIZE.astype(int), STEP, origin=ORIGIN, start=START.astype(int), time=TIME)


def digest(values):
    return f"{zlib.crc32(np.asarray(values, '<f4').tobytes()):08x}"


def items(cell):
    return [] if cell == "-" else cell.split(",")


@pytest.mark.filterwarnings("ignore::noisefield.RecipeWarning")
@pytest.mark.parametrize("row", ROWS, ids=range(2, len(ROWS) + 2))
def test_a_row_has_its_digests(row):
    on_grid, at_points, seed, params, stages, recipe = row.split("\t")
    params = {name: float(value) for name, value in (each.split("=") for each in items(params))}
    if recipe.startswith("preset "):
        field = Field.preset(recipe.removeprefix("preset "), seed=int(seed), params=params)
    else:
        field = Field(recipe.replace("\\n", "\n"), seed=int(seed), params=params)
    if items(stages):
        field = field.outputs(*items(stages))
    assert digest(field.fill(GRID)) == on_grid
    assert digest(field.sample(POINTS)) == at_points
    assert digest([field(*point) for point in POINTS.tolist()]) == at_points


@pytest.fixture
def store(tmp_path):
    return shutil.copytree(FROZEN / "world.zarr", tmp_path / "world.zarr")


def opened(store):
    baked = xr.open_zarr(store, consolidated=False).load()
    description = baked.attrs["noisefield"]
    return baked, Field.from_dict(description["field"]), Grid.from_dict(description["grid"])


def test_the_store_opens_and_resumes(store):
    before, field, grid = opened(store)
    assert (field.seed, field.channels, grid.size) == (7, 2, (24, 16))
    expected, is_done = field.fill(grid), ~np.isnan(before.field.values)
    assert is_done.mean() == 5 / 6
    assert_same_bits(before.field.values[is_done], expected[is_done])
    np.testing.assert_array_equal(before.x, grid.positions(0))

    bake(field, grid, store, progress=False)
    assert_same_bits(opened(store)[0].field.values, expected)


def test_a_store_of_a_later_format_is_refused(store):
    _, field, grid = opened(store)
    group = json.loads((store / "zarr.json").read_text())
    assert group["attributes"]["noisefield"]["format"] == 1
    group["attributes"]["noisefield"]["format"] = 1000
    (store / "zarr.json").write_text(json.dumps(group))
    files = sorted(store.rglob("*"))
    with pytest.raises(ValueError, match=r"store has format 1000.*upgrade"):
        bake(field, grid, store, progress=False)
    assert sorted(store.rglob("*")) == files


def test_a_description_with_an_image_opens():
    field = Field.from_dict(json.loads((FROZEN / "field2.json").read_text()))
    assert field(0.25, 0.5) == (3 + 1, 3 + 4)

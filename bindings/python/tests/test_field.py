"""Making, changing, describing and storing fields and grids."""

import copy
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from support import MIXED, assert_same_bits

from noisefield import Field, Grid, Param, RecipeError, RecipeWarning, Stage

WORLD = """param gain = 2 in 0..4; param layers = 3
slope = gain * x; hills = fbm(perlin(x, y), octaves=layers)
paint = rgb(slope, hills, 0)"""
GRID = Grid((9, 7), 0.3)


def edited():
    field = Field(WORLD, seed=-1).outputs("hills").with_params(layers=np.float32(4))
    return field.tiled(x=np.int64(8)).derive("normal(output)")


def described(**changes):
    return Field.from_dict(Field(WORLD).to_dict() | changes)


def test_a_field_describes_itself():
    field = Field(WORLD, seed=-1, params={"gain": 3})
    assert (field.recipe, field.seed, field.channels, field.is_color) == (WORLD, 2**32 - 1, 3, True)
    assert field.params == {
        "gain": Param(value=3, default=2, range=(0, 4), shapes_code=False),
        "layers": Param(value=3, default=3, range=None, shapes_code=True),
    }
    assert list(field.stages) == ["slope", "hills", "paint"]
    assert field.stages["paint"] == Stage(channels=3, is_color=True)


def test_changes_give_new_fields():
    field = Field(WORLD)
    slope, hills, _ = field(0.25, 0.7)
    assert field.with_params(gain=4)(0.25, 0.7) == (2 * slope, hills, 0)
    assert field.with_seed(5)(0.25, 0.7) == Field(WORLD, seed=5)(0.25, 0.7) != (slope, hills, 0)
    assert field.outputs("hills", "slope")(0.25, 0.7) == (hills, slope)
    assert field.derive("diff(output.x, x)")(0.25) == 2
    assert field == Field(WORLD)
    with pytest.raises(AttributeError):
        field.seed = 1


def test_a_param_may_be_called_self():
    assert Field("param self = 1; self").with_params(self=2)() == 2


def test_bounds():
    field = Field("x + 10 * y + 100 * z + 1000 * t")
    assert field.bounds((1, 5), [2, 6], (3, 7), np.array([4, 8])) == pytest.approx((4321, 8765))
    assert field.bounds(t=(0, 1)) == pytest.approx((0, 1000), abs=1e-3)
    grid = Grid((5, 5, 5), 1, origin=(1, 2), start=(0, 0, 3), time=4)
    assert field.bounds(grid) == pytest.approx((4321, 4765))


def test_an_inspection_prints_its_stages_and_warnings():
    lines = str(Field("height = perlin(x, y); 2 * height").inspect(Grid((64, 64), 1))).splitlines()
    assert [line.split()[0] for line in lines] == ["stage", "height", "output", "warning:"]


def test_a_recipe_error_shows_the_place_and_the_mend():
    with pytest.raises(RecipeError) as caught:
        Field("a = 1\r\né = 2 * perln(x, y)\r\né")
    # Errors travel back from a cluster's workers.
    for error in [caught.value, pickle.loads(pickle.dumps(caught.value))]:
        assert (error.message, error.line, error.column) == ("unknown function `perln`", 2, 9)
        assert error.help == "did you mean `perlin`?"
        assert str(error).splitlines() == [
            "unknown function `perln` (line 2, column 9)",
            "    é = 2 * perln(x, y)",
            "            ^^^^^",
            "help: did you mean `perlin`?",
        ]


def test_an_error_in_a_long_line_stays_short():
    with pytest.raises(RecipeError, match="nothing") as caught:
        Field("x + " * 5000 + "nothing" + " + x" * 5000)
    assert len(str(caught.value)) < 400


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Field(""), RecipeError, "."),
        (lambda: Field("(" * 5000), RecipeError, "200"),
        (lambda: Field("x" + " " * 2**20), RecipeError, "MiB"),
        (lambda: Field(b"x"), TypeError, "str"),
        (lambda: Field(Path("hills.noise")), TypeError, "read_text"),
        (lambda: Field("x", seed=2**64), ValueError, "64 bits"),
        (lambda: Field("x", seed=1.5), TypeError, "integer"),
        (lambda: Field.preset("terain"), ValueError, "did you mean `terrain`"),
        (lambda: Field(WORLD, params={"gian": 1}), ValueError, "no param `gian`"),
        (lambda: Field(WORLD).with_params(gain=5), ValueError, r"0\.\.4"),
        (lambda: Field(WORLD).with_params(layers=99), RecipeError, "32"),
        (lambda: Field(WORLD).outputs("hils"), ValueError, "did you mean `hills`"),
        (lambda: Field(WORLD).outputs(["hills", "slope"]), TypeError, "one argument for each"),
        (lambda: Field(WORLD).tiled(8), RecipeError, "line 2"),
        (lambda: Field(WORLD).derive("outpt"), RecipeError, "outpt"),
        (lambda: Field(WORLD).shader("metal"), ValueError, "the targets are glsl, "),
        (lambda: Field(WORLD).bounds(0, 1), TypeError, "`x` must be a pair"),
        (lambda: Field(WORLD).bounds(GRID, t=(0, 1)), TypeError, "not both"),
        (lambda: Field(WORLD).inspect(Grid((0, 4), 1)), ValueError, "at least one sample"),
        (lambda: Field.from_dict({"format": 3}), ValueError, "format 3.*upgrade"),
        (lambda: Grid.from_dict({}), ValueError, "does not describe a grid"),
        (lambda: Grid.from_dict([]), ValueError, "does not describe a grid"),
        (lambda: Grid.from_dict({"format": 0}), ValueError, "does not describe a grid"),
        (lambda: Grid.from_dict(GRID.to_dict() | {"size": 3}), ValueError, "grid is damaged"),
        (lambda: Field.from_dict({"format": 1}), ValueError, "field is damaged.*recipe"),
        (lambda: described(params=[]), ValueError, "field is damaged"),
        (lambda: described(edits=[["blur", "x"]]), ValueError, "field is damaged.*blur"),
        (lambda: described(recipe="perln(x)"), RecipeError, "perln"),
        (lambda: Grid(256, 0.1), TypeError, r"as in \(256, 256\)"),
        (lambda: Grid((2.5, 2), 0.1), TypeError, "`size` is wrong"),
        (lambda: Grid((2, -2), 0.1), ValueError, "negative"),
        (lambda: Grid((2, 2, 2, 2), 0.1), ValueError, "1 to 3 numbers, not 4"),
        (lambda: Grid((2, 2), (1, 1, 1)), ValueError, "`step` takes 2 numbers, not 3"),
        (lambda: Grid((2, 2), float("nan")), ValueError, "`step` is wrong: nan is not finite"),
        (lambda: Grid((2, 2), 1, start=(2**53,)), ValueError, "move its origin"),
    ],
)
def test_wrong_calls(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_warning_comes_once_and_points_at_its_caller():
    with pytest.warns(RecipeWarning, match="tile") as caught:
        cramped = Field("param a = 1; a * tile(perlin(x, y), x=0.3)")
        Field("perlin(x, y)").tiled(0.3)
    assert [warning.filename for warning in caught] == [__file__] * 2
    # Any further warning is an error, by pytest.ini.
    pickle.loads(pickle.dumps(cramped.with_seed(1).with_params(a=2).derive("-output")))


@pytest.mark.parametrize(
    "trip",
    [
        lambda thing: pickle.loads(pickle.dumps(thing)),
        lambda thing: type(thing).from_dict(json.loads(json.dumps(thing.to_dict()))),
        lambda thing: eval(repr(thing)),
        copy.deepcopy,
    ],
    ids=["pickle", "json", "repr", "copy"],
)
def test_fields_and_grids_come_back_whole(trip):
    field, grid = (
        edited(),
        Grid(np.array([9, 7]), (0.1, 1 / 3), origin=(1, 2, 3), start=(4,), time=5),
    )
    assert {trip(field), trip(grid)} == {field, grid}
    assert_same_bits(trip(field).fill(trip(grid)), field.fill(grid))


def test_fields_that_differ_are_unequal():
    field = Field(WORLD)
    others = [field.with_seed(1), field.with_params(gain=1), field.outputs("hills"), Field("x")]
    assert len({field, *others, field.derive("-output")}) == 6
    assert field not in others


def test_format_1_still_opens():
    """Never change these: they stand for what users have stored."""
    field = {
        "format": 1,
        "recipe": WORLD,
        "seed": 4294967295,
        "params": {"gain": 2.0, "layers": 4.0},
        "edits": [["outputs", ["hills"]], ["tiled", [8, 0, 0, 0]], ["derive", "normal(output)"]],
    }
    grid = {"format": 1, "size": [9, 7], "step": [0.3, 0.3], "origin": [0, 0, 0], "start": [0, 0]}
    for name, description, expected in [
        ("Field", field, edited()),
        ("Grid", grid | {"time": 0}, GRID),
    ]:
        # What `__reduce__` gives, in pickle's text protocol: name.from_dict(description).
        method = f"cbuiltins\ngetattr\n(cnoisefield\n{name}\nVfrom_dict\ntR".encode()
        stored = method + b"(" + pickle.dumps(description, 0).removesuffix(b".") + b"tR."
        assert pickle.loads(stored) == expected
        assert b"noisefield._" not in pickle.dumps(expected)


@pytest.mark.parametrize("size", [(5,), (5, 1), (5, 4), (5, 4, 3), (0, 4), (5, 0, 3)])
def test_a_grid_has_the_values_of_its_positions(size):
    field, grid = Field(MIXED), Grid(size, -0.3, origin=(1, 2, 3), start=(7,), time=0.6)
    z, y, x = np.meshgrid(*(grid.positions(axis) for axis in (2, 1, 0)), indexing="ij")
    assert_same_bits(field.fill(grid), field(x, y, z, 0.6).reshape(size[::-1]))

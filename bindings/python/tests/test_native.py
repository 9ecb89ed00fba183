"""The package agrees with the native command."""

import io
import json
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import assert_same_bits, native, one_by_one

from noisefield import Field, Grid, presets

GRID = Grid((37, 9, 2), (0.23, 0.9, 0.7), origin=(0.1, 0.2, 0.3), start=(-3, 1, 2), time=0.6)
GRID_OPTIONS = ["--size=37x9x2", "--step=0.23,0.9,0.7", "--origin=0.1,0.2,0.3", "--start=-3,1,2"]
GRID_OPTIONS += ["--time=0.6"]


def rendered(folder, *options):
    native("render", *options, "-o", folder / "native.npy")
    return np.load(folder / "native.npy")


def test_the_presets_are_those_of_the_command():
    assert list(presets()) == [line.split()[0] for line in native("presets").splitlines()]
    assert Field.preset("wood").recipe.startswith(f"# {presets()['wood']}\n")


@pytest.mark.parametrize("name", presets())
def test_a_preset_has_the_native_bits_by_every_path(name, tmp_path):
    expected = rendered(tmp_path, "--preset", name, "--seed", -7, *GRID_OPTIONS)
    field = Field.preset(name, seed=-7)
    z, y, x = np.ix_(*(GRID.positions(axis) for axis in (2, 1, 0)))
    dense = [each.copy() for each in np.broadcast_arrays(x, y, z)]
    assert_same_bits(field.fill(GRID), expected)
    assert_same_bits(field(x, y, z, 0.6), expected)
    assert_same_bits(field(*dense, 0.6), expected)
    assert_same_bits(field(*np.float32(dense), 0.6), expected)
    assert_same_bits(field.sample(np.stack(dense, axis=-1), time=0.6), expected)
    assert_same_bits(one_by_one(field, x, y, z, 0.6), expected)


def test_params_stages_and_tiles(tmp_path):
    recipe = "param scale = 1; a = fbm(perlin(scale * x, y)); b = vec(value(x, y), a); 0"
    options = ["--set", "scale=2", "--stage", "b,a", "--size", "32x16", "--tile"]
    field = Field(recipe, params={"scale": 2}).outputs("b", "a").tiled(x=8, y=4)
    assert_same_bits(field.fill(Grid((32, 16), 0.25)), rendered(tmp_path, "-e", recipe, *options))


def test_inspect():
    expected = json.loads(native("inspect", "--preset", "islands", "--json", *GRID_OPTIONS))
    report = Field.preset("islands").inspect(GRID)
    assert report.warnings == expected["warnings"]
    assert json.loads(json.dumps([asdict(stage) for stage in report.stages])) == expected["stages"]


@pytest.mark.parametrize(
    ("option", "target"),
    [("--lang", each) for each in ("glsl", "glsl-es", "wgsl", "hlsl")]
    + [("--template", each) for each in ("shadertoy", "three", "godot", "unity")],
)
def test_shaders(option, target):
    field, options = Field.preset("fbm", seed=3), ["--preset", "fbm", "--seed", 3, option, target]
    assert field.shader(target) == native("shader", *options)
    exact = native("shader", *options, "--name", "hills", "--exact")
    assert field.shader(target, name="hills", exact=True) == exact


@pytest.mark.parametrize(
    "recipe",
    [
        *["perlin(x, y)", "sqrt(perlin(x, y))", "vec(x / 9, perlin(x, y))", "rgb(x / 4, y / 8, 0)"],
        *["h = 300 * perlin(x, y); h in -100..400", "200 * perlin(x, y)", "3 * abs(perlin(x, y))"],
    ],
)
def test_a_notebook_shows_what_render_draws(recipe, tmp_path):
    shown = Image.open(io.BytesIO(Field(recipe)._repr_png_()))
    native("render", "-e", recipe, "--size", shown.width, "-o", tmp_path / "native.png")
    np.testing.assert_array_equal(shown, Image.open(tmp_path / "native.png").convert("RGB"))


def test_each_stage_in_a_notebook_has_its_own_range():
    field = Field("mask = x > 4; h = 100 * y; h in -200..800; wide = -x")
    assert [stage.range for stage in field.stages.values()] == [None, (-200, 800), None]
    shown = Image.open(io.BytesIO(field.outputs("mask", "h", "wide")._repr_png_()))
    # At (0, 0) and (6, 6). The last stage needs -10..10.
    assert [shown.getpixel(at) for at in [(0, 383), (288, 95)]] == [(0, 51, 128), (255, 204, 51)]


@pytest.mark.parametrize("record", ["needed", "full", "none"])
def test_a_shader_holds_as_much_of_the_recipe_as_is_asked(record):
    recipe = "param spare = 1; unused = spare * y; perlin(x) # private"
    field = Field(recipe)
    source = field.shader("glsl", record=record)
    assert source == native("shader", "-e", recipe, "--lang", "glsl", "--record", record)
    assert ("private" in source, source == field.shader("glsl")) == (
        record == "full",
        record == "needed",
    )


@pytest.mark.parametrize(
    "command",
    [[Path(sys.executable).with_name("noisefield")], [sys.executable, "-m", "noisefield"]],
)
def test_installing_gives_the_command(command):
    arguments = ["sample", "--preset", "terrain", "--at", "0.3,1.7"]
    assert subprocess.check_output([*command, *arguments], text=True) == native(*arguments)
    refused = subprocess.run([*command, "sample", "-e", "x +", "--at", "0"], capture_output=True)
    assert (refused.returncode, refused.stdout) == (2, b"")
    assert b"error" in refused.stderr


def test_scattered_points_are_those_of_the_command(tmp_path):
    recipe = "height = perlin(x, y); forest = height + 0.5"
    field = Field(recipe, seed=3)
    points = field.scatter(0.05, (-1, 5), (2, 3), density="forest", stages=["height"])
    options = ["--spacing=0.05", "--origin=-1,2", "--extent=6,1", "--density=forest", "--seed=3"]
    native("scatter", "-e", recipe, *options, "--stage=height", "-o", tmp_path / "trees.npy")
    assert len(points) > 500 and points.flags.writeable
    np.testing.assert_array_equal(points, np.load(tmp_path / "trees.npy"), strict=True)
    assert field.scatter(1, (0, 0), (0, 0)).shape == (0, 3)
    with pytest.raises(ValueError, match="spacing"):
        field.scatter(0, (0, 1), (0, 1))

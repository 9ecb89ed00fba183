"""Images, areas, vector params and long seeds."""

import json
import pickle

import numpy as np
import pytest
from support import assert_same_bits, native

from noisefield import Field, Grid, RecipeError

MASKED = 'image mask = "mask.npy"\nmask(x, y, filter="cubic") + perlin(x, y)'
PIXELS = np.random.default_rng(1).random((3, 5), np.float32)
ERODED = "area x=0..8, y=2..6, size=33\nerode(fbm(perlin(x, y)))"
POINTS = [(0.3, 0.7), (0.5, 0.5), (-1, 4.25)]


def of_the_command(*arguments):
    places = [f"--at={x},{y}" for x, y in POINTS]
    return np.array(native("sample", *arguments, *places).replace(",", " ").split(), np.float32)


def sampled(field):
    return field.sample(POINTS).ravel()


def test_an_array_is_the_image_that_the_command_reads(tmp_path):
    np.save(tmp_path / "mask.npy", PIXELS)
    (tmp_path / "land.noise").write_text(MASKED)
    expected = of_the_command(tmp_path / "land.noise")
    assert_same_bits(sampled(Field(MASKED, images={"mask": PIXELS})), expected)
    assert_same_bits(sampled(Field(MASKED, images={"mask": np.asfortranarray(PIXELS)})), expected)
    assert_same_bits(sampled(Field.open(tmp_path / "land.noise")), expected)


def test_whole_pixels_read_from_0_to_1_with_the_first_row_lowest():
    pixels = np.array([[[255, 0, 51]], [[0, 255, 0]]], np.uint8)
    field = Field('image paint = "a.png"; paint(x, y)', images={"paint": pixels})
    assert field.is_color
    assert (field(0.5, 0.25), field(0.5, 0.75)) == ((1, 0, np.float32(0.2)), (0, 1, 0))


def test_a_stored_field_has_its_images():
    field = Field(MASKED, images={"mask": PIXELS})
    described = json.loads(json.dumps(field.to_dict()))
    for copy in (Field.from_dict(described), pickle.loads(pickle.dumps(field))):
        assert copy == field != Field(MASKED, images={"mask": PIXELS + 1})
        assert_same_bits(sampled(copy), sampled(field))
    assert (described["format"], Field("x").to_dict()["format"]) == (2, 1)


def test_a_shader_comes_with_its_textures():
    field = Field(MASKED, images={"mask": PIXELS})
    [(name, texels)] = field.textures("wgsl").items()
    assert name in field.shader("wgsl")
    assert_same_bits(texels, PIXELS)


@pytest.mark.parametrize(
    ("images", "error", "words"),
    [
        ({}, RecipeError, "`mask`"),
        ({"mask": np.zeros(4)}, TypeError, "shape"),
        ({"mask": np.zeros((2, 2, 5))}, ValueError, "channels"),
        ({"mask": np.broadcast_to(np.uint8(0), (10**5, 10**5))}, ValueError, "limit|at most"),
    ],
)
def test_a_wrong_image_is_named(images, error, words):
    with pytest.raises(error, match=words):
        Field(MASKED, images=images)


def test_rasters_report_progress_and_can_be_stopped():
    field = Field(ERODED, seed=3)
    assert field.area == Grid((33, 17), step=0.25, origin=(0, 2))
    with pytest.raises(ZeroDivisionError):
        field.prepare(lambda _: 1 / 0)
    shares = []
    field.prepare(shares.append)
    assert len(shares) > 2
    assert shares == sorted(shares)
    assert_same_bits(sampled(field), of_the_command("-e", ERODED, "--seed", 3))


def test_vectors_and_colours_are_params():
    recipe = 'param town = vec(1, 2) in 0..8; param tint = "#000"; vec(town, tint.gb)'
    field = Field(recipe, params={"town": (3, 4)}).with_params(tint="#00ff33")
    assert field(0) == (3, 4, 1, np.float32(0.2))
    assert Field.from_dict(field.to_dict()) == field
    with pytest.raises(ValueError, match="town"):
        field.with_params(town=(1, 2, 3))


@pytest.mark.parametrize("seed", [-1, 2**32 - 1, 2**32, -4172144997902289642, 2**64 - 2**40])
def test_a_long_seed_is_the_commands(seed):
    expected = of_the_command("-e", "perlin(x, y)", f"--seed={seed}")
    assert_same_bits(sampled(Field("perlin(x, y)", seed=seed)), expected)

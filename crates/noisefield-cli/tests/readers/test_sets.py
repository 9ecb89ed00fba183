"""Animations, tiles, terrains for engines, and spheres."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from readers import HILLS, assert_levels, exr, ktx, png, raw, render, run, sample, values

EVOLVING = "-e 'perlin(x, y, t)' --size 40x30"
POSITION = "-e 'vec(x, y, z)'"


@pytest.mark.parametrize("compression", ["fast", "small"])
def test_an_animated_png_holds_each_frame(compression):
    options = f"--frames 5 --duration 2 --time 1 --compression {compression}"
    with Image.open(render(f"{EVOLVING} {options}", "a.png")) as image:
        assert (image.n_frames, image.info["loop"]) == (5, 0)
        for index, frame in enumerate(ImageSequence.Iterator(image)):
            assert frame.info["duration"] == 400
            assert_levels(
                np.array(frame), values(f"{EVOLVING} --time {1 + 2 * index / 5}")[::-1], 255
            )


@pytest.mark.parametrize(
    ("name", "last"),
    [("f_###.png", "f_002.png"), ("f%02dx.png", "f02x.png"), ("f.v2.r16", "f.v2_0002.r16")],
)
def test_frames_can_be_numbered_files(name, last):
    render(f"{EVOLVING} --frames 3 --duration 1.5 --bits 16", name)
    assert len(list(Path().iterdir())) == 3
    levels = png(last) if last.endswith("png") else raw(last, 40)
    assert_levels(levels, values(f"{EVOLVING} --time 1")[::-1], 65535)


def test_a_loop_comes_round_to_its_first_frame():
    assert not run(f"render {EVOLVING} --frames 4 --duration 3 --loop -o a.npy").stderr.count(
        "warning"
    )
    render(f"{EVOLVING} --frames 4 --duration 3 --loop --time 0.75", "b.npy")
    assert np.array_equal(np.load("b_0003.npy"), np.load("a_0000.npy"))
    assert not np.array_equal(np.load("a_0003.npy"), np.load("a_0000.npy"))


def test_a_drifting_loop_warns_where_it_repeats_within_the_picture():
    drift = "render -e 'perlin(x + 0.5 * t, y)' --size 64 --frames 2 --loop -o a.png"
    warning = run(f"{drift} --duration 4").stderr
    assert "repeats every 2 units along x" in warning and "--duration 16" in warning
    assert "warning" not in run(f"{drift} --duration 16").stderr
    suggested = re.search(r"try (--duration [\d.]+)", run(f"{drift} --duration 0.3").stderr)[1]
    assert "repeats" not in run(f"{drift} {suggested}").stderr


@pytest.mark.parametrize("options", ["", "--range auto"])
def test_tiles_are_parts_of_one_terrain(options):
    render(f"{HILLS} --size 33 --extent 1.7 --tiles 3x2 {options}", "t.r16")
    whole = raw(render(f"{HILLS} --size 97x65 --step {1.7 / 32} {options}", "whole.r16"), 97)[::-1]
    for column, row in np.ndindex(3, 2):
        tile = raw(f"t_{column}_{row}.r16", 33)[::-1]
        assert np.array_equal(tile, whole[32 * row :, 32 * column :][:33, :33])


def test_a_set_of_tiles_repeats_as_a_whole():
    render(f"{HILLS} --size 33 --tiles 2x1 --tile", "t.npy")
    left, right = np.load("t_0_0.npy"), np.load("t_1_0.npy")
    assert np.array_equal(left[:, 0], right[:, -1]) and np.array_equal(left[0], left[-1])
    assert not np.array_equal(left, right)


def bake_terrain(engine, side):
    """The numbers that the command says to enter, and the true heights in metres, top row first."""
    notes = run(f"render {HILLS} --for {engine} --size {side} --meters 50 --height 2 -o t").stdout
    rows = [re.split(r"\s{2,}", line.strip()) for line in notes.splitlines()[1:]]
    numbers = {name: [float(n) for n in re.findall(r"-?[\d.]+", text)] for name, text in rows}
    return numbers, 100 * values(f"{HILLS} --size {side} --step {8 / (side - 1)}")[::-1]


def test_unity_rebuilds_the_heights():
    notes, metres = bake_terrain("unity", 65)
    width, height, length = notes["Terrain Size"]
    assert (width, length, notes["Resolution"]) == (400, 400, [65])
    assert np.allclose(
        notes["Position"][0] + height * (raw("t.raw", 65)[::-1] / 65535), metres, atol=0.002
    )


def test_unreal_rebuilds_the_heights():
    notes, metres = bake_terrain("unreal", 505)
    x_scale, _, z_scale = notes["Scale"]
    assert 504 * x_scale == pytest.approx(40000)
    assert (
        notes["Section Size"][0]
        * notes["Sections Per Component"][0]
        * notes["Number of Components"][0]
        == 504
    )
    assert np.allclose(
        notes["Location"][0] + z_scale * (png("t.png") - 32768.0) / 128, 100 * metres, atol=0.2
    )


def test_godot_rebuilds_the_heights():
    notes, metres = bake_terrain("godot", 65)
    (low,), (high,) = notes["height_min"], notes["height_max"]
    assert notes["Scale"] == [400 / 64] * 3
    assert np.allclose(400 / 64 * (low + (high - low) * exr("t.exr").pixels), metres, atol=1e-4)


def test_engines_tile_names_follow_their_axes():
    render(f"{HILLS} --for unity --size 33 --tiles 1x2", "t")
    assert np.array_equal(raw("t_0_0.raw", 33)[-1], raw("t_0_1.raw", 33)[0])
    render(f"{HILLS} --for unreal --size 127 --tiles 1x2", "t")
    assert np.array_equal(png("t_x0_y0.png")[-1], png("t_x0_y1.png")[0])


@pytest.mark.parametrize(("engine", "is_up"), [("unity", True), ("godot", True), ("unreal", False)])
def test_engines_choose_the_green(engine, is_up):
    render(f"-e '-y' --size 8 --view normal --for {engine}", "n")
    assert (png("n.png")[..., 1] > 128).all() == is_up


def test_equirect_samples_the_sphere_at_pixel_centres():
    found = exr(render(f"{POSITION} --map equirect --size 16x8 --radius 2 --origin 1,2,3", "a.exr"))
    row, column = np.indices((8, 16)) + 0.5
    latitude, longitude = np.pi * (0.5 - row / 8), 2 * np.pi * (column / 16 - 0.5)
    ring = np.cos(latitude)
    outward = np.stack([ring * np.sin(longitude), np.sin(latitude), ring * np.cos(longitude)], -1)
    assert np.allclose(found.pixels, [1, 2, 3] + 2 * outward, atol=1e-6)


def test_a_planets_normals_lean_away_from_east_and_north_slopes():
    planet = "-e 'perlin(x, y, z)'"
    globe = "--map equirect --size 16x8 --radius 2 --origin 0.25,-0.5,0"
    points = values(f"{POSITION} {globe}")
    outward = (points - [0.25, -0.5, 0]) / 2
    east = np.cross([0, 1, 0], outward)
    east /= np.linalg.norm(east, axis=-1, keepdims=True)
    normal = values(f"{planet} {globe} --view normal")
    for channel, way in enumerate([east, np.cross(outward, east)]):
        slope = (sample(planet, points + 1e-3 * way) - sample(planet, points - 1e-3 * way)) / 2e-3
        assert np.allclose(-normal[..., channel] / normal[..., 2], slope, atol=2e-3)


def test_a_gpu_finds_each_direction_in_the_cube_map():
    texture = ktx(render(f"{POSITION} --map cube --size 8 --bits 32", "a.ktx2"))
    render(f"{POSITION} --map cube --size 8", "a.exr")
    assert (texture.faceCount, texture.pixelDepth) == (6, 0)
    t, s = (np.indices((8, 8)) + 0.5) / 4 - 1
    for index, name in enumerate(["px", "nx", "py", "ny", "pz", "nz"]):
        face = texture.levels[0][index, ..., :3]
        x, y, z = np.moveaxis(face, -1, 0)
        # The table of cube map faces in the Vulkan specification: sc, tc and the major axis.
        sc, tc, major = [
            (-z, -y, x),
            (z, -y, -x),
            (x, z, y),
            (x, -z, -y),
            (x, -y, z),
            (-x, -y, -z),
        ][index]
        assert (major > 0).all() and np.allclose(sc / major, s) and np.allclose(tc / major, t)
        assert np.allclose(np.linalg.norm(face, axis=-1), 1)
        assert np.allclose(texture.levels[-1][index, 0, 0, :3], face.mean((0, 1)), atol=1e-6)
        assert np.array_equal(exr(f"a_{name}.exr").pixels, face)

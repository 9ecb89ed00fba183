"""Each format holds the sampled values, to half a level, the right way up."""

import json

import numpy as np
import pytest
from readers import (
    HILLS,
    assert_levels,
    exr,
    ktx,
    png,
    png_info,
    raw,
    render,
    run,
    to_linear,
    values,
)

# Tall enough for several bands, the last of them short.
GRID = f"{HILLS} --size 301x467"
STAGES = "-e 'a = perlin(x, y); b = value(x, y); c = simplex(x, y); d = a * b' --size 37x45"
COLOR = "-e 'rgb(0.5 + 0.5 * perlin(x, y), fract(x), fract(y))' --size 64x32"
LINEAR, SRGB = 1, 2


@pytest.mark.parametrize("flip", ["", "--flip-y"])
@pytest.mark.parametrize(
    ("name", "options", "read", "top"),
    [
        ("a.png", "", png, 255),
        ("a.png", "--bits 16", png, 65535),
        ("a.png", "--bits 16 --compression small", png, 65535),
        ("a.r16", "", lambda name: raw(name, 301), 65535),
        ("a.RAW", "", lambda name: raw(name, 301), 65535),
        ("a.ktx2", "", lambda name: ktx(name).levels[0][0, ..., 0], 255),
        ("a.ktx2", "--bits 16", lambda name: ktx(name).levels[0][0, ..., 0], 65535),
    ],
)
def test_levels(name, options, read, top, flip):
    expected = values(GRID)[:: 1 if flip else -1]
    assert_levels(read(render(f"{GRID} {options} {flip}", name)), expected, top)


def test_floats_are_the_samples_themselves():
    expected = values(GRID)
    assert np.array_equal(exr(render(GRID, "a.exr")).pixels, expected[::-1])
    assert np.array_equal(exr(render(f"{GRID} --flip-y", "a.exr")).pixels, expected)
    assert np.array_equal(
        ktx(render(f"{GRID} --bits 32", "a.ktx2")).levels[0][0, ..., 0], expected[::-1]
    )
    assert np.allclose(exr(render(f"{GRID} --range 0,0.25", "a.exr")).pixels, 4 * expected[::-1])


@pytest.mark.parametrize("stages", ["a,b", "c,b,a", "a,b,c,d"])
def test_stages_become_channels(stages):
    grid = f"{STAGES} --stage {stages}"
    expected = values(grid)[::-1]
    count = expected.shape[-1]
    pixels, floats = png(render(grid, "a.png")), exr(render(grid, "a.exr")).pixels
    (texels,) = ktx(render(f"{grid} --bits 16", "a.ktx2")).levels[0]
    assert_levels(pixels[..., :count], expected, 255)
    assert_levels(texels[..., :count], expected, 65535)
    assert np.array_equal(floats[..., :count], expected)
    assert pixels.shape[-1] == floats.shape[-1] == max(count, 3)
    assert not pixels[..., count:].any() and not floats[..., count:].any()
    assert (texels[..., count:] == 65535).all()


def test_the_range_depends_on_the_recipe_and_not_on_the_grid():
    positive = "-e 'abs(perlin(x, y))' --size 32 --extent 0.3"
    assert_levels(png(render(positive, "a.png")), values(positive)[::-1], 255, 0, 1)
    expected = values(GRID)[::-1]
    assert_levels(png(render(f"{GRID} --range -0.25,0.5", "a.png")), expected, 255, -0.25, 0.5)
    assert_levels(
        png(render(f"{GRID} --range auto", "a.png")), expected, 255, expected.min(), expected.max()
    )
    assert json.loads(png_info("a.png")["noisefield"])["levels"] == pytest.approx(
        [expected.min(), expected.max()]
    )


@pytest.mark.parametrize(
    ("arguments", "is_color"),
    [
        (COLOR, True),
        (f"{GRID} --colormap viridis", True),
        (GRID, False),
        (f"{GRID} --view normal", False),
    ],
)
def test_only_colours_are_tagged_srgb(arguments, is_color):
    info = png_info(render(arguments, "a.png"))
    assert ("srgb" in info) == is_color and "gamma" not in info
    assert (exr(render(arguments, "a.exr")).header["colorInteropID"] != "data") == is_color
    for bits in (8, 16):
        assert ktx(render(f"{arguments} --bits {bits}", "a.ktx2")).transfer == (
            SRGB if is_color else LINEAR
        )


def test_colours_and_colour_maps():
    assert_levels(png(render(COLOR, "a.png")), values(COLOR)[::-1], 255, 0, 1)
    floats = exr(render(COLOR, "a.exr"))
    assert floats.header["colorInteropID"] == "lin_rec709_scene"
    assert np.allclose(floats.pixels, to_linear(values(COLOR)[::-1]), atol=1e-6)
    ends = png(render("-e 'x - 1' --size 3x1 --step 1 --colormap viridis", "a.png"))[0, [0, 2]]
    assert ends.tolist() == [[68, 1, 84], [253, 231, 37]]


def test_views_of_a_surface_with_known_slopes():
    grid = "-e 'x * x / 8 - y * x / 4' --size 40x30 --extent 2 --origin -1,-1"
    y, x = np.indices((30, 40)) / 20 - 1
    dx, dy = x / 4 - y / 4, -x / 4

    def normal(height):
        tilted = np.stack([-height * dx, -height * dy, np.ones_like(x)], -1)
        return tilted / np.linalg.norm(tilted, axis=-1, keepdims=True)

    def check(options, expected, low):
        assert_levels(
            png(render(f"{grid} {options}", "a.png")), expected[::-1], 255, low, 1, slack=1e-3
        )

    check("--view slope", np.hypot(dx, dy), 0)
    check("--view relief", normal(0.35) @ [-1, 1, 1] / np.sqrt(3), 0)
    check("--view normal", normal(1), -1)
    check("--view normal --height 3 --green down", normal(3) * [1, -1, 1], -1)


@pytest.mark.parametrize("view", ["height", "normal"])
def test_a_tile_has_no_seam(view):
    grid = f"{HILLS} --size 64x32 --extent 5 --tile --view {view}"
    assert np.array_equal(values(grid), values(f"{grid} --start 64,-32"))
    tile = values(grid)
    for axis in (0, 1):
        jumps = np.abs(tile - np.roll(tile, 1, axis)).swapaxes(0, axis)
        assert jumps[0].max() <= 1.2 * jumps[1:].max()


def halved(level):
    """The mean over each texel's area, by repeating the texels onto a common grid."""
    for axis in range(3):
        side = level.shape[axis]
        fine = np.repeat(np.moveaxis(level, axis, 0), max(1, side // 2), 0)
        level = np.moveaxis(fine.reshape(-1, side, *fine.shape[1:]).mean(1), 0, axis)
    return level


@pytest.mark.parametrize("size", ["64x16", "37x23", "1x9", "16x16x16", "9x6x21", "5x4x1"])
def test_mip_levels_are_means_down_to_one_texel(size):
    grid = f"-e 'vec(perlin(x, y, z), value(x, y, z))' --size {size} --step 0.3"
    texture = ktx(render(f"{grid} --bits 16", "a.ktx2"))
    is_volume = size.count("x") == 2
    assert texture.keyValue["KTXorientation"] == ("rdo" if is_volume else "rd")
    assert (texture.pixelDepth > 0) == is_volume
    expected = (values(grid) if is_volume else values(grid)[None])[:, ::-1]
    for level in texture.levels:
        assert_levels(level, expected, 65535, slack=0.02)
        expected = halved(expected)
    assert texture.levels[-1].shape == (1, 1, 1, 2)
    assert len(ktx(render(f"{grid} --mips=false", "a.ktx2")).levels) == 1


def test_mip_levels_average_light_and_keep_normals_unit():
    first, second = ktx(render(f"{COLOR} --bits 32", "a.ktx2")).levels[:2]
    assert np.allclose(to_linear(second), halved(to_linear(first)), atol=1e-5)
    for level in ktx(render(f"{HILLS} --size 32 --view normal --bits 32", "a.ktx2")).levels:
        assert np.allclose(np.linalg.norm(level[..., :3], axis=-1), 1)


def test_clipped_values_and_nans_are_counted():
    grid = "-e '2 * sqrt(perlin(x, y))' --size 301x467"
    expected = values(grid)
    warnings = run(f"render {grid} --range 0,1 -o a.png").stderr
    assert f"{np.isnan(expected).sum()} of {expected.size} values" in warnings and "NaN" in warnings
    assert f"{(expected > 1 + 1 / 131072).sum()} of {expected.size} values" in warnings
    suggested = warnings.split("try ")[1].split(" or ")[0]
    assert "clipped" not in run(f"render {grid} {suggested} -o a.png").stderr
    assert not png("a.png")[::-1][np.isnan(expected)].any()

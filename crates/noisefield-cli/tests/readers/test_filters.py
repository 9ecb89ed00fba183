"""Image filters, blurs, distances and quantiles agree with SciPy and NumPy."""

import shlex

import numpy as np
import pytest
from rasters import on_lattice
from readers import sample, values
from scipy import ndimage
from scipy.interpolate import CubicHermiteSpline
from scipy.spatial import KDTree

PIXELS = np.random.default_rng(1).random((7, 11), np.float32)
SIZE = np.array(PIXELS.shape[::-1])
# Up to a whole picture past each edge.
PLACES = np.random.default_rng(2).uniform(-1, 2, (500, 2)).astype(np.float32)
MARGIN = 16

EDGES = pytest.mark.parametrize("edge", ["clamp", "repeat", "mirror", "zero"])
SHARED = pytest.mark.parametrize("shared", [False, True])


def read(expression, filter, edge, shared):
    np.save("a.npy", PIXELS)
    options = f"filter='{filter}', edge='{edge}', shared_edges={str(shared).lower()}"
    recipe = f"image a = 'a.npy'; h = a(x, y, {options}); {expression}"
    return sample(f"-e {shlex.quote(recipe)}", PLACES)


def extended(edge, shared):
    """The pixels with a margin, and the column and row of each place among them."""
    mirror = "reflect" if shared else "symmetric"
    mode = {"clamp": "edge", "repeat": "wrap", "mirror": mirror, "zero": "constant"}[edge]
    # A repeat with shared edges starts again at the last row and column.
    pixels = PIXELS[:-1, :-1] if shared and edge == "repeat" else PIXELS
    places = PLACES * (SIZE - 1) if shared else PLACES * SIZE - 0.5
    return np.pad(pixels.astype(float), MARGIN, mode), (places + MARGIN).T


def catmull_rom(knots, at, order):
    """Its slopes are the central differences."""
    return CubicHermiteSpline(np.arange(len(knots)), knots, np.gradient(knots, axis=0))(at, order)


@EDGES
@SHARED
@pytest.mark.parametrize(("filter", "order"), [("nearest", 0), ("linear", 1)])
def test_nearest_and_linear_reads(filter, order, edge, shared):
    pixels, (columns, rows) = extended(edge, shared)
    expected = ndimage.map_coordinates(pixels, [rows, columns], order=order)
    np.testing.assert_allclose(read("h", filter, edge, shared), expected, rtol=0, atol=5e-6)


@EDGES
@SHARED
def test_a_cubic_read_and_its_derivatives(edge, shared):
    pixels, (columns, rows) = extended(edge, shared)
    found = read("vec(h, gradient(h), diff(h, x, y))", "cubic", edge, shared)
    for channel, (across, up) in enumerate([(0, 0), (1, 0), (0, 1), (1, 1)]):
        expected = catmull_rom(catmull_rom(pixels, rows, up).T, columns, across).diagonal()
        per_pixel = found[:, channel] / np.prod((SIZE - shared) ** [across, up])
        np.testing.assert_allclose(per_pixel, expected, rtol=0, atol=1e-5)


@pytest.mark.parametrize("cells", [0.4, 1.5, 3.9, 4.1, 13, 150])
@pytest.mark.parametrize("is_tiled", [False, True])
def test_blur(cells, is_tiled):
    noise = np.random.default_rng(3).random((65, 97), np.float32)
    call = f"blur(h, {2.5 * cells})"
    if is_tiled:
        found = on_lattice(f"tile({call}, x=240, y=160)", cell=2.5, h=noise)[:-1, :-1]
        expected = ndimage.gaussian_filter(noise[:-1, :-1], cells, mode="wrap", truncate=6)
    else:
        found = on_lattice(call, cell=2.5, h=noise)
        expected = ndimage.gaussian_filter(noise, cells, mode="nearest", truncate=6)
    np.testing.assert_allclose(found, expected, rtol=0, atol=2e-5)


@pytest.fixture
def blobs():
    smooth = ndimage.gaussian_filter(np.random.default_rng(4).normal(size=(129, 193)), 7)
    return (smooth - 0.02).astype(np.float32)


def test_the_distance_to_a_mask_is_the_distance_transform_less_part_of_a_cell(blobs):
    inside = blobs > 0
    found = on_lattice("distance_to(mask)", cell=2.5, mask=inside) / 2.5
    assert np.array_equal(found < 0, inside)
    # SciPy measures to the nearest sample beyond the border, which is half a cell from it.
    beyond = ndimage.distance_transform_edt(inside) + ndimage.distance_transform_edt(~inside)
    shortfall = beyond - abs(found)
    assert shortfall.min() > 0 and shortfall.max() < 0.5 + 1e-4


def test_the_distance_to_a_signed_field_is_to_where_it_crosses_zero(blobs):
    samples, crossings = np.moveaxis(np.indices(blobs.shape), 0, -1), []
    for step, near, far in [((1, 0), blobs[:-1], blobs[1:]), ((0, 1), blobs[:, :-1], blobs[:, 1:])]:
        crosses = (near > 0) != (far > 0)
        shares = near[crosses] / (near - far)[crosses]
        crossings.append(np.argwhere(crosses) + np.outer(shares, step))
    expected = -np.sign(blobs) * KDTree(np.concatenate(crossings)).query(samples)[0]
    found = on_lattice("distance_to(h)", cell=2.5, h=blobs) / 2.5
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-4)


def test_quantiles_and_ranks_on_an_area(blobs):
    shares = [0.02, 0.35, 0.9]
    calls = ", ".join(f"quantile(h, {share})" for share in shares)
    found = on_lattice(f"vec({calls}, uniform(h))", h=blobs)
    below = [(blobs < level).mean() for level in found[0, 0, :3]]
    np.testing.assert_allclose(below, shares, rtol=0, atol=0.001)
    ranks = blobs.argsort(axis=None).argsort().reshape(blobs.shape) / (blobs.size - 1)
    np.testing.assert_allclose(found[..., 3], ranks, rtol=0, atol=1 / 256)


@pytest.mark.parametrize("feature", [0.01, 1, 10_000])
def test_a_quantile_of_endless_noise_is_within_a_point(feature):
    recipe = f"h = fbm(perlin(x / {feature}, y / {feature})); h < quantile(h, 0.35)"
    below = values(f"-e '{recipe}' --size 400 --step {1.37 * feature}")
    assert abs(below.mean() - 0.35) < 0.01

"""Lakes, flow and eroded land, as the hydrology of fastscapelib sees them."""

from functools import cache

import fastscapelib as fs
import numpy as np
import pytest
from rasters import on_lattice
from readers import values

CELL = 2.5
SEAS = pytest.mark.parametrize("sea", [-1000, -0.1], ids=["dry", "with a sea"])


@cache
def grid(shape):
    """Cached, since a flow graph does not keep its grid alive."""
    return fs.RasterGrid(list(shape), [CELL, CELL], fs.NodeStatus.FIXED_VALUE)


def route(heights, sea):
    """The steepest ways down the filled surface, to the edges and the sea, and that surface."""
    graph = fs.FlowGraph(grid(heights.shape), [fs.PFloodSinkResolver(), fs.SingleFlowRouter()])
    graph.base_levels = np.union1d(graph.base_levels, np.flatnonzero(heights < sea)).tolist()
    # It tilts each lake by the last bits of a double, which rounding levels again.
    return graph, graph.update_routes(heights).astype(np.float32)


@pytest.fixture
def hills():
    return values("-e 'fbm(perlin(x, y), octaves=6)' --size 193x129 --origin 0.3 --extent 5")


@SEAS
def test_lakes_are_the_filled_surface(hills, sea):
    _, filled = route(hills, sea)
    assert (filled > hills).mean() > 0.005
    assert np.array_equal(on_lattice(f"lakes(h, sea={sea})", CELL, h=hills), filled)


def tilted(hills):
    """Ground without hollows or flats, over which all programs must take the same ways."""
    filled = route(hills, -1000)[0].update_routes(hills)
    return (np.argsort(filled, axis=None).argsort().reshape(hills.shape) / 2**15).astype(float)


@pytest.mark.parametrize("sea", [-1000, 0.1], ids=["dry", "with a sea"])
def test_flow_is_the_drainage_area(hills, sea):
    ground = tilted(hills)
    rain = np.random.default_rng(1).integers(0, 5, hills.shape).astype(float)
    graph, _ = route(ground, sea)
    found = on_lattice(
        f"vec(flow(h, sea={sea}), flow(h, sea={sea}, rain=r))", CELL, h=ground, r=rain
    )
    assert found.max() > 0.05 * hills.size * CELL**2
    np.testing.assert_allclose(found[..., 0], graph.accumulate(1.0), rtol=1e-4)
    np.testing.assert_allclose(found[..., 1], graph.accumulate(rain), rtol=1e-4, atol=0.01)


def test_rivers_pass_through_lakes(hills):
    """The way across a lake is each program's own, but not what leaves the area by each outlet."""
    graph, filled = route(hills, -1000)
    assert (filled > hills).mean() > 0.1
    found, expected = on_lattice("flow(h)", CELL, h=hills), graph.accumulate(1.0)
    outlets = graph.base_levels
    np.testing.assert_allclose(found.flat[outlets], expected.flat[outlets], rtol=1e-4)


def hack_exponent(graph):
    """The power of a basin's area that the length of its longest stream grows by."""
    flow = graph.impl()
    receivers, steps = flow.receivers[:, 0].tolist(), flow.receivers_distance[:, 0].tolist()
    lengths = [0.0] * graph.size
    for index in flow.dfs_indices[::-1].tolist():
        below = receivers[index]
        lengths[below] = max(lengths[below], lengths[index] + steps[index])
    areas = graph.accumulate(1.0).ravel()
    # Smaller basins are hillsides.
    is_river = areas >= 50 * CELL**2
    return np.polyfit(np.log(areas[is_river]), np.log(np.array(lengths)[is_river]), 1)[0]


@pytest.mark.parametrize(
    ("ground", "sea"),
    [
        ("fbm(perlin(x / 3, y / 3), octaves=8)", -1000),
        ("fbm(perlin(x / 3, y / 3), octaves=8)", -0.1),
        ("1 - length(vec(x, y) - 4) / 3.5 + 0.5 * ridged(perlin(x / 2, y / 2))", 0),
    ],
    ids=["hills", "coasts", "an island"],
)
@pytest.mark.parametrize(("size", "seed"), [(257, 1), (513, 2)])
def test_eroded_land_drains_as_real_land_does(ground, sea, size, seed):
    recipe = f"area x=0..8, y=0..8, size={size}; h = {ground}; vec(h, erode(h, sea={sea}))"
    before, after = np.moveaxis(values(f"-e '{recipe}' --seed {seed}"), -1, 0).copy()
    assert (route(before, sea)[1] > before)[before >= sea].mean() > 0.005
    graph, filled = route(after, sea)
    assert (filled > after)[after >= sea].mean() < 0.005
    assert 0.5 <= hack_exponent(graph) <= 0.65

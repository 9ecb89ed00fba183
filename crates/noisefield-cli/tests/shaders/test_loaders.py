"""three.js loads baked files as docs/gltf.md says."""

import shlex

import numpy as np
import pytest
from browser import three
from hosts import run
from playwright.sync_api import Error

SIDE = 16
HILLS = "-e 'fbm(perlin(x, y), octaves=3)' --extent 3"
COLORS = "-e 'rgb(x / 8, y / 8, 0.5)'"
# On a unit sphere, each pixel holds its own direction.
DIRECTIONS = "-e 'vec(x, y, z)' --radius 1 --range -1,1"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def load(folder):
    with three(folder, "loaders.js") as call:
        yield lambda *arguments: np.array(call(*arguments))


@pytest.fixture
def render(folder):
    def render(options, name, size=SIDE):
        run("render", *shlex.split(options), "--size", size, "-o", folder / name)
        return np.load(folder / name) if name.endswith(".npy") else name

    return render


def test_a_mesh_has_the_heights_along_y(load, render):
    x, height, z = load("mesh", render(HILLS, "a.glb")).reshape(-1, 3).T
    expected = render(f"{HILLS} --shared-edges", "a.npy")
    rows, columns = (np.rint(along * (SIDE - 1) / 3).astype(int) for along in (-z, x))
    assert len(height) == SIDE**2
    np.testing.assert_array_equal(height, expected[rows, columns])


def test_an_exr_displaces_a_plane_by_the_fields_own_values(load, render):
    found = load("displaced", render(HILLS, "b.exr"), SIDE).reshape(SIDE, SIDE, 4)[..., 0]
    np.testing.assert_allclose(found, render(HILLS, "b.npy"), atol=1e-3)


@pytest.mark.parametrize(
    ("options", "name", "error"),
    [
        ("--range -1,1", "c.exr", 1e-6),
        ("", "c.png", 0.51 / 255),
        ("--flip-y", "c8.ktx2", 0.51 / 255),
        ("--flip-y --bits 32 --range -1,1", "c32.ktx2", 1e-6),
    ],
)
def test_data_arrives_upright_and_unchanged(load, render, options, name, error):
    found = load("picture", render(f"{HILLS} {options}", name), SIDE).reshape(SIDE, SIDE, 4)
    np.testing.assert_allclose(found[..., 0], (render(HILLS, "c.npy") + 1) / 2, atol=error)


@pytest.mark.parametrize(("options", "name"), [("", "d.exr"), ("--flip-y", "d.ktx2")])
def test_colours_arrive_as_light(load, render, options, name):
    found = load("picture", render(f"{COLORS} {options}", name), SIDE).reshape(SIDE, SIDE, 4)
    srgb = render(COLORS, "d.npy")
    light = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    np.testing.assert_allclose(found[..., :3], light, atol=0.006)


def test_what_the_page_rules_out_still_fails(load, render):
    with pytest.raises(Error, match="Unsupported vkFormat"):
        load("picture", render(f"{HILLS} --bits 16", "h.ktx2"), SIDE)
    assert not load("isCube", render(f"{DIRECTIONS} --map cube", "i.ktx2"))


def test_a_volume_is_a_3d_texture(load, render):
    field, size = "-e 'perlin(x, y, z)' --extent 3", "4x6x5"
    found = load("volume", render(f"{field} --bits 32 --flip-y", "e.ktx2", size))
    np.testing.assert_array_equal(found, render(field, "e.npy", size).ravel())


def test_a_planet_faces_as_its_field_does(load, render):
    planet = render(f"{DIRECTIONS} --map equirect", "f.png", "256x128")
    found = 2 * load("planet", planet, SIDE).reshape(SIDE, SIDE, 4)[..., :3] - 1
    x, y = np.meshgrid(*[(np.arange(SIDE) + 0.5) / SIDE - 0.5] * 2)
    np.testing.assert_allclose(found, np.dstack([x, y, np.sqrt(1 - x * x - y * y)]), atol=0.02)


def test_a_sky_of_six_faces_has_no_seam_and_is_mirrored_in_x(load, render):
    render(f"{DIRECTIONS} --map cube", "g.png", 64)
    directions = np.random.default_rng(1).normal(size=(40, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    found = 2 * load("sky", "g", directions.tolist()).reshape(-1, 4)[:, :3] - 1
    np.testing.assert_allclose(found, directions * [-1, 1, 1], atol=0.02)

"""Meshes pass the Khronos validator, lie on their fields, and have no holes."""

import json
from pathlib import Path

import numpy as np
import pytest
from readers import HILLS, exr, glb, ktx, node, png_info, render, run, sample, to_linear, values

BALL = "-e '1 - length(vec(x, y, z))' --size 70x70x70 --origin -1.5,-1.5,-1.5 --extent 3"


def face_normals(mesh):
    a, b, c = mesh.position[mesh.triangles].swapaxes(0, 1)
    return np.cross(b - a, c - a)


def volume(mesh):
    return (mesh.position[mesh.triangles[:, 0]] * face_normals(mesh)).sum() / 6


def assert_watertight(mesh):
    """Every edge is walked as often one way as the other, so it has an even number of triangles."""
    start, end = mesh.triangles.ravel(), np.roll(mesh.triangles, 1, 1).ravel()
    assert np.array_equal(np.sort(start << 32 | end), np.sort(end << 32 | start))


def assert_faces_agree_with_normals(mesh):
    assert ((face_normals(mesh) * mesh.normal[mesh.triangles].mean(1)).sum(-1) > 0).all()


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


@pytest.mark.parametrize("steps", ["0.02", "0.02,-0.03"])
def test_a_height_field(steps):
    grid = f"--size 150x130 --step {steps} --origin 1,-2"
    mesh = glb(render(f"{HILLS} {grid} --height 0.5", "a.glb"))
    x, y = values(f"-e 'vec(x, y)' {grid}").reshape(-1, 2).T
    assert np.array_equal(mesh.position.T, [x, values(f"{HILLS} {grid}").ravel() / 2, -y])
    nx, ny, nz = values(f"{HILLS} {grid} --view normal --height 0.5").reshape(-1, 3).T
    assert np.allclose(mesh.normal.T, [nx, nz, -ny], atol=1e-6)
    assert len(mesh.triangles) == 2 * 149 * 129
    assert mesh.texcoord_0[[0, -1]].tolist() == [[0, 1], [1, 0]]
    assert_faces_agree_with_normals(mesh)


def test_a_mesh_spans_its_whole_extent():
    position = glb(render(f"{HILLS} --size 9", "a.glb")).position
    assert position[-1, [0, 2]].tolist() == [8, -8]


def test_colours_are_linear():
    recipe = "-e 'height = perlin(x, y); red = rgb(1, 0, 0); rgb(fract(x), 0.5, fract(y))'"
    recipe += " --size 20 --step 0.1"
    assert np.allclose(
        glb(render(recipe, "a.glb")).color_0, to_linear(values(recipe)).reshape(-1, 3), atol=1e-6
    )
    assert (glb(render(f"{recipe} --color red", "a.glb")).color_0 == [1, 0, 0]).all()
    assert not hasattr(glb(render(f"{recipe} --stage height", "a.glb")), "color_0")
    gray = glb(render(f"{recipe} --colormap gray --range auto", "a.glb")).color_0
    assert (gray.min(), gray.max()) == (0, 1)


def test_a_far_mesh_keeps_its_detail():
    far = "-e 'precision double\nperlin(x, y)' --size 9 --extent 1 --origin 1e9,-1e9"
    mesh = glb(render(far, "a.glb"))
    assert mesh.document["nodes"][0]["translation"] == [1e9, 0, 1e9]
    assert np.array_equal(mesh.position[:9, 0], np.arange(9) / 8)


def test_a_displaced_sphere():
    recipe = "-e 'perlin(x, y, z)'"
    mesh = glb(render(f"{recipe} --mesh sphere --size 400 --radius 2 --height 0.4", "a.glb"))
    lifted = 2 + 0.4 * sample(recipe, 2 * unit(mesh.position))
    assert np.allclose(np.linalg.norm(mesh.position, axis=-1), lifted, atol=1e-5)
    assert_watertight(mesh)
    assert len(mesh.position) - len(mesh.triangles) // 2 == 2
    areas = np.linalg.norm(
        face_normals(glb(render("-e '0 * z' --mesh sphere --size 64", "a.glb"))), axis=-1
    )
    assert areas.max() < 2 * areas.min()


def test_a_spheres_faces_converge_on_its_normals():
    def disagreement(size):
        mesh = glb(render(f"-e 'perlin(x, y, z)' --mesh sphere --size {size} --radius 2", "a.glb"))
        return (
            1 - (unit(face_normals(mesh)) * unit(mesh.normal[mesh.triangles[:, 0]])).sum(-1).min()
        )

    assert disagreement(400) < disagreement(200) / 3.8


@pytest.mark.parametrize(
    ("arguments", "radius"),
    [
        (BALL, 1),
        (f"{BALL} --level 0.25", 0.75),
        (f"{BALL} --origin 1.5,-1.5,1.5 --extent -3 --start 0,-69,0", 1),
        (f"{BALL} -e 'length(vec(x, y, z)) - 1' --inside below --closed", 1),
    ],
)
def test_the_surface_of_a_ball(arguments, radius):
    mesh = glb(render(arguments, "a.glb"))
    assert_watertight(mesh)
    assert_faces_agree_with_normals(mesh)
    assert np.allclose(np.linalg.norm(mesh.position, axis=-1), radius, atol=1e-3)
    assert np.allclose(mesh.normal, unit(mesh.position), atol=1e-5)
    assert volume(mesh) == pytest.approx(4 / 3 * np.pi * radius**3, rel=0.005)


@pytest.mark.parametrize("side", [2, 32, 33, 34, 100])
def test_a_solid_grid_closes_into_its_box(side):
    mesh = glb(render(f"-e '1 + 0 * z' --size {side}x{side}x{side} --closed", "a.glb"))
    assert_watertight(mesh)
    assert volume(mesh) == pytest.approx(512)


def test_skipping_blocks_loses_no_cell():
    ground = (
        "-e 'fbm(perlin(x, y, z), octaves=3) - y' --size 100x200x70 --step 0.04 --origin 0,-4,0"
    )
    solid = values(ground) > 0
    crossed = sum((solid != np.roll(solid, -1, axis))[:-1, :-1, :-1].sum() for axis in range(3))
    mesh = glb(render(ground, "a.glb"))
    assert len(mesh.triangles) == 2 * crossed
    assert len(np.unique(mesh.triangles)) == len(mesh.position)


def triangles_of(paths):
    """Each triangle as the bits of its corners' positions and normals, sorted."""
    meshes = [glb(path) for path in paths]
    rows = [np.hstack([mesh.position, mesh.normal])[mesh.triangles] for mesh in meshes]
    return sorted(map(tuple, np.concatenate(rows).reshape(-1, 18).tolist()))


CAVES = "-e 'perlin(x, y, z) + 0.1' --origin 0.3,-1,0.7"


@pytest.mark.parametrize("step", ["0.07", "0.125,-0.125,0.25"])
@pytest.mark.parametrize("axis", range(3))
def test_chunks_that_share_a_plane_make_one_mesh(axis, step):
    def chunk(first, side, name):
        size, start = ["33"] * 3, ["-5"] * 3
        size[axis], start[axis] = str(side), str(first)
        grid = f"--size {'x'.join(size)} --start {','.join(start)} --step {step}"
        return render(f"{CAVES} {grid}", name)

    chunks = [chunk(-32, 33, "a.glb"), chunk(0, 33, "b.glb")]
    assert triangles_of(chunks) == triangles_of([chunk(-32, 65, "wide.glb")])


@pytest.mark.parametrize(("tiles", "size"), [("2x2x2", "17x17x17"), ("2x1", "17x9x9")])
@pytest.mark.parametrize("options", ["", "--tile"])
def test_tiles_of_a_surface_make_one_mesh(tiles, size, options):
    render(f"{CAVES} --size 9x9x9 --step 0.25 --tiles {tiles} {options}", "t.glb")
    whole = render(f"{CAVES} --size {size} --step 0.25 {options}", "whole.glb")
    paths = sorted(Path().glob("t_*.glb"))
    assert paths[-1].name == {"2x2x2": "t_1_1_1.glb", "2x1": "t_1_0.glb"}[tiles]
    assert triangles_of(paths) == triangles_of([whole])
    assert triangles_of([render(str(paths[-1]), "again.glb")]) == triangles_of(paths[-1:])


def test_far_tiles_cut_their_quads_as_one_mesh_does():
    def centres(paths):
        meshes = [glb(path) for path in paths]
        anchors = [np.subtract(mesh.document["nodes"][0]["translation"], 1e9) for mesh in meshes]
        corners = [(m.position + at)[m.triangles] for m, at in zip(meshes, anchors, strict=True)]
        return np.concatenate(corners).mean(1)

    far = "-e 'precision double\nperlin(x, y, z)' --origin 1e9,1e9,1e9 --step 0.25"
    render(f"{far} --size 7x7x7 --tiles 2x1x2", "t.glb")
    parts = centres(Path().glob("t_*.glb"))
    whole = centres([render(f"{far} --size 13x7x13", "whole.glb")])
    assert parts.shape == whole.shape
    assert np.abs(parts[:, None] - whole).max(-1).min(0).max() < 1e-5


def test_a_tile_may_be_empty():
    render("-e '3 - z' --size 9x9x9 --extent 2 --tiles 1x1x3", "t.glb")
    assert len(glb("t_0_0_1.glb").triangles) == 2 * 8 * 8
    for name in ["t_0_0_0.glb", "t_0_0_2.glb", render("t_0_0_2.glb", "again.glb")]:
        issues = node(name)["issues"]
        assert issues["numErrors"] == issues["numWarnings"] == 0, issues["messages"]
        assert b'"meshes"' not in Path(name).read_bytes()


@pytest.mark.parametrize(
    "kind", ["height --size 20", "sphere --size 20", "surface --size 40x40x40"]
)
def test_nans_leave_a_valid_mesh(kind):
    done = run(f"render -e 'sqrt(perlin(x, y, z + 0.3)) - 0.2' --mesh {kind} -o a.glb")
    assert "NaN" in done.stderr
    assert len(glb("a.glb").triangles) > 0


def test_other_programs_can_read_the_recipe():
    text = 'param k = 1 # größer "als" \\ 山\nperlin(k * x, y)'
    with open("a.noise", "w", encoding="utf-8") as file:
        file.write(text)
    grid = "a.noise --size 5x4 --step 0.5 --origin 1,2 --seed 7 --set k=2 --record full"
    for record in [
        json.loads(png_info(render(grid, "a.png"))["noisefield"]),
        json.loads(exr(render(grid, "a.exr")).header["noisefield"]),
        json.loads(ktx(render(grid, "a.ktx2")).keyValue["noisefield"]),
        glb(render(grid, "a.glb")).document["asset"]["extras"]["noisefield"],
    ]:
        assert (record["recipe"], record["seed"], record["params"]) == (text, 7, {"k": 2})
        assert record["grid"] == {"size": [5, 4, 1], "first": [1, 2, 0], "step": [0.5] * 3}

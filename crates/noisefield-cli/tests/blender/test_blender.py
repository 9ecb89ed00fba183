"""Blender loads what the command that NOISEFIELD names bakes, as docs/gltf.md says."""

import os
import shlex
import subprocess

import bpy
import numpy as np
import pytest
from mathutils import Vector

COMMAND = os.path.abspath(os.environ["NOISEFIELD"])
SIDE = 17
HILLS = f"-e 'fbm(perlin(x, y), octaves=3)' --extent 3 --size {SIDE} --shared-edges"
# Each pixel holds its own direction.
DIRECTIONS = "-e 'vec(x, y, z)' --radius 1 --map equirect --size 256x128"


@pytest.fixture(autouse=True)
def _start_empty(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bpy.ops.wm.read_factory_settings(use_empty=True)


def render(options, name):
    subprocess.run([COMMAND, "render", *shlex.split(options), "-o", name], check=True)
    return np.load(name) if name.endswith(".npy") else os.path.abspath(name)


def image(options, name):
    return bpy.data.images.load(render(options, name))


def pixels(picture):
    """As [y][x][channel], with y up."""
    return np.reshape(picture.pixels[:], (*picture.size[:][::-1], 4))


def vertices(model):
    mesh = model.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    return np.array([model.matrix_world @ vertex.co for vertex in mesh.vertices])


def heights_at(x, y):
    rows, columns = (np.rint(along * (SIDE - 1) / 3).astype(int) for along in (y, x))
    return render(HILLS, "heights.npy")[rows, columns]


def test_a_mesh_arrives_with_z_up():
    bpy.ops.import_scene.gltf(filepath=render(HILLS, "a.glb"))
    (model,) = bpy.data.objects
    x, y, height = vertices(model).T
    assert len(height) == SIDE**2
    np.testing.assert_allclose(height, heights_at(x, y), atol=1e-6)


def test_an_exr_displaces_a_grid_by_the_fields_own_values():
    cuts = {"x_subdivisions": 2 * SIDE, "y_subdivisions": 2 * SIDE}
    bpy.ops.mesh.primitive_grid_add(size=2 * SIDE, location=(SIDE, SIDE, 0), **cuts)
    texture = bpy.data.textures.new("heights", "IMAGE")
    texture.image, texture.use_interpolation = image(HILLS, "a.exr"), False
    displace = bpy.context.object.modifiers.new("lift", "DISPLACE")
    displace.texture, displace.texture_coords, displace.mid_level = texture, "UV", 0
    found = vertices(bpy.context.object)
    # Those in the middle of a pixel.
    x, y, height = found[(np.rint(found[:, :2]) % 2 == 1).all(axis=1)].T
    expected = render(HILLS, "a.npy")[(y // 2).astype(int), (x // 2).astype(int)]
    assert expected.min() < -0.1
    np.testing.assert_allclose(height, expected, atol=1e-5)


def test_data_in_a_png_is_unchanged():
    picture = image(f"{HILLS} --bits 16", "a.png")
    picture.colorspace_settings.name = "Non-Color"
    np.testing.assert_allclose(2 * pixels(picture)[..., 0] - 1, render(HILLS, "a.npy"), atol=2e-5)


@pytest.mark.parametrize(("color", "alpha"), [("#808080", 1), ("#80808040", 64 / 255)])
def test_a_colour_in_an_exr_is_light_and_premultiplied(color, alpha):
    picture = image(f"""-e '"{color}"' --size 2""", "a.exr")
    assert (picture.colorspace_settings.name, picture.alpha_mode) == ("Linear Rec.709", "PREMUL")
    np.testing.assert_allclose(pixels(picture)[0, 0], [0.21586 * alpha] * 3 + [alpha], atol=1e-4)


def test_a_planet_fits_a_uv_sphere():
    directions = pixels(image(DIRECTIONS, "a.exr"))
    bpy.ops.mesh.primitive_uv_sphere_add(rotation=(0, 0, -np.pi / 2))
    model = bpy.context.object
    corners = vertices(model)[[loop.vertex_index for loop in model.data.loops]]
    uv = np.array([corner.uv for corner in model.data.uv_layers.active.data])
    column, row = np.minimum(uv * (256, 128), (255, 127)).astype(int).T
    x, y, z = directions[row, column, :3].T
    # As the glTF importer turns a mesh.
    np.testing.assert_allclose(corners, np.column_stack([x, -z, y]), atol=0.03)


def test_a_sky_is_an_environment_texture():
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("sky")
    nodes, links = scene.world.node_tree.nodes, scene.world.node_tree.links
    sky = nodes.new("ShaderNodeTexEnvironment")
    sky.image = image(f"{DIRECTIONS} --range -1,1", "a.exr")
    links.new(sky.outputs["Color"], nodes["Background"].inputs["Color"])
    bpy.ops.object.camera_add()
    scene.camera = bpy.context.object
    scene.camera.data.lens = 2000
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    scene.render.resolution_x = scene.render.resolution_y = 4
    scene.render.image_settings.file_format = "OPEN_EXR"
    for number, (x, y, z) in enumerate([(0.6, 0.8, 0), (-0.8, 0, 0.6), (0, -0.6, -0.8)]):
        scene.camera.rotation_euler = Vector((x, y, z)).to_track_quat("-Z", "Y").to_euler()
        scene.render.filepath = os.path.abspath(f"view{number}.exr")
        bpy.ops.render.render(write_still=True)
        seen = pixels(bpy.data.images.load(scene.render.filepath))[..., :3].mean(axis=(0, 1))
        np.testing.assert_allclose(2 * seen - 1, [-y, z, x], atol=0.03)

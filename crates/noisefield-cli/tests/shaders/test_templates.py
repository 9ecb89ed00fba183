"""Templates draw the CPU's picture. three.js is the real one; the other hosts are stood in for."""

import re

import numpy as np
import pytest
from browser import three
from hosts import SEED, draw, hlsl, on_cpu, run

SIDE = 32
HILLS = """param scale = 0.5 in 0.1..2 # `${not code}` ENDCG \\
height = 0.5 * fbm(perlin(scale * x, scale * y, t), octaves=2)"""
PAINTED = HILLS + '\nramp(height, -0.3, "#203080", 0.3, "#f0e0a0")'
DECLARED = HILLS + "\nheight in -0.5..0.75"


def template(host, recipe):
    return run("shader", "-e", recipe, "--seed", SEED, "--template", host, "--name", "land")


def places(first, time):
    """Eight units of points, as [y][x]."""
    x, y = np.meshgrid(*[first + np.arange(SIDE) * 8 / SIDE] * 2)
    return np.stack([x, y, 0 * x, 0 * x + time], axis=-1).reshape(-1, 4).astype("f4")


def picture(recipe, points):
    values = on_cpu(recipe, points)
    if recipe == DECLARED:
        return np.repeat((values + 0.5) / 1.25, 3, axis=1)
    return values if recipe == PAINTED else np.repeat((values + 1) / 2, 3, axis=1)


each_recipe = pytest.mark.parametrize(
    "recipe", [HILLS, PAINTED, DECLARED], ids=["grey", "colour", "declared"]
)


@each_recipe
def test_shadertoy(recipe):
    fragment = f"""#version 300 es
        uniform highp vec3 iResolution;
        uniform highp float iTime;
        {template("shadertoy", recipe)}
        out vec4 color;
        void main() {{ mainImage(color, gl_FragCoord.xy); }}"""
    found = draw(fragment, (SIDE, SIDE), iResolution=(SIDE, SIDE, 1), iTime=1.5)
    np.testing.assert_allclose(
        found.reshape(-1, 4)[:, :3], picture(recipe, places(0, 1.5)), atol=1e-4
    )


@each_recipe
def test_godot_as_glsl(recipe):
    text = template("godot", recipe).replace("shader_type canvas_item;", "")
    text = re.sub(r"uniform (\w+ \w+)( : hint_range\(.*\))? =", r"const \1 =", text)
    fragment = f"""#version 300 es
        precision highp float;
        precision highp int;
        const float TIME = 1.5;
        vec2 UV;
        out vec4 COLOR;
        {text}
        void main() {{ UV = gl_FragCoord.xy / {SIDE}.0; UV.y = 1.0 - UV.y; fragment(); }}"""
    found = draw(fragment, (SIDE, SIDE)).reshape(-1, 4)[:, :3]
    np.testing.assert_allclose(found, picture(recipe, places(4 / SIDE, 1.5)), atol=1e-4)


@each_recipe
def test_unity_as_hlsl(recipe):
    outside, program = re.fullmatch(
        r"(.*)\nCGPROGRAM(.*)ENDCG.*", template("unity", recipe), re.S
    ).groups()
    assert "ENDCG" not in program
    for name, default in re.findall(r'(\w+) \(".*\) = (.*)', outside):
        program = re.sub(rf"(?m)^(\w+ {name});", rf"static const \1 = {default};", program)
    source = """#define UNITY_COLORSPACE_GAMMA
        static const float4 _Time = float4(0, 1.5, 0, 0);
        float4 UnityObjectToClipPos(float4 position) { return position; }
    """ + re.sub(r"#(pragma|include).*", "", program)
    points = places(0, 1.5)
    found = hlsl(source, "land_fragment(land_vertex(p, p.xy / 8.0))", points)[:, :3]
    np.testing.assert_allclose(found, picture(recipe, points), atol=1e-4)


# The template for `WebGLRenderer`, and that in TSL on each of `WebGPURenderer`'s back ends.
each_backend = pytest.mark.parametrize("backend", ["three", "webgpu", "webgl"])
SUN = np.array([1, 0.5, 1]) / 1.5


def in_three(recipe, backend, shape, folder):
    """Pixels from above, lowest row first: in even light, in slanted light, and the mesh's z."""
    (folder / "land.js").write_text(template("three" if backend == "three" else "tsl", recipe))
    with three(folder, "scene.js") as call:
        views = np.reshape(call("views", backend, shape, SIDE), (3, SIDE, SIDE, 4))
    even, slanted, lifted = (views[:, ::-1] if backend == "webgpu" else views).reshape(3, -1, 4)
    return even[:, :3], slanted[:, :3], lifted[:, 0] - 1


def light(color):
    return np.where(color <= 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)


@each_backend
@each_recipe
def test_three(recipe, backend, tmp_path):
    even, slanted, heights = in_three(recipe, backend, "plane", tmp_path)
    points = places(4 / SIDE - 4, 1.5)
    linear = light(picture(recipe, points))
    np.testing.assert_allclose(even, linear, atol=0.04)

    sun = on_cpu(HILLS + "\nnormal(height)", points) @ SUN
    np.testing.assert_allclose(slanted, linear * sun[:, None], atol=0.04)
    np.testing.assert_allclose(heights, on_cpu(HILLS, points)[:, 0], atol=0.002)


@each_backend
def test_three_displaces_a_sphere(backend, tmp_path):
    bumps = 'param tint = "#ffffff"; height = 0.5 * perlin(x / 1.5, y / 1.5, z / 1.5, t)'
    _, slanted, heights = in_three(bumps + "; tint", backend, "sphere", tmp_path)
    points = places(4 / SIDE - 4, 1.5)
    inner = np.hypot(points[:, 0], points[:, 1]) < 2
    points[:, 2] = heights

    # The surface is where this is 0, so its gradient is the true normal.
    surface = f"""{bumps}; r = length(vec(x, y, z))
        f = r - 3 - at(height, x=3 * x / r, y=3 * y / r, z=3 * z / r)
        vec(f, normalize(gradient(f, x, y, z)))"""
    found = on_cpu(surface, points[inner])
    # The rasteriser snaps vertices to a sixteenth of a pixel, which moves a slope up or down.
    np.testing.assert_allclose(found[:, 0], 0, atol=8 / SIDE / 32)
    np.testing.assert_allclose(slanted[inner, 0], np.maximum(found[:, 1:] @ SUN, 0), atol=0.06)
    plain = points[inner, :3] / np.linalg.norm(points[inner, :3], axis=1, keepdims=True)
    assert abs((plain - found[:, 1:]) @ SUN).max() > 0.2

"""The Godot template keeps the rules that Godot's language has beyond GLSL's."""

import re
import subprocess

import numpy as np
import pytest
from godot import Checker
from hosts import COMMAND, glsl_es, on_cpu, run
from test_exports import POINTS, RECIPES, SINE_HASHES

PRESETS = re.findall(r"(?m)^[a-z][\w-]+", run("presets"))
TINY = (
    "param k = 1e-20 in 0..1e-19\n"
    "vec(1e30 * (1e-30 * x), 1e20 * k, 1.2345678e-9 * y, fbm(perlin(x, y), persistence=0.001))"
)
CLASHES = "param k = 2; field_k = k * x; mo = field_k + y; modus = mo * mo; modus + mo + field_k"

both_forms = pytest.mark.parametrize("form", [[], ["--exact"]], ids=["plain", "exact"])


def template(*options):
    return run("shader", "--template", "godot", *options)


def test_every_preset_is_listed():
    assert len(PRESETS) >= 20


@both_forms
@pytest.mark.parametrize("preset", PRESETS)
def test_presets(preset, form):
    Checker(template("--preset", preset, *form))


@both_forms
@pytest.mark.parametrize("recipe", [*RECIPES, SINE_HASHES, TINY, CLASHES, "h = x; h in 0..1e-20"])
def test_every_noise_and_primitive(recipe, form):
    Checker(template("-e", recipe, *form))


@pytest.mark.parametrize("recipe", [TINY, *RECIPES[1:3]])
def test_constants_from_bits_and_signed_counts_keep_every_bit(recipe):
    source = template("-e", recipe, "--exact").split("// Godot's UV")[0]
    source = re.sub("(?m)^(shader_type|uniform) .*", "", source)
    found = glsl_es(
        f"precision highp float; precision highp int;\n{source}", "field(p, seed)", POINTS
    )
    np.testing.assert_array_equal(found.view("u4"), on_cpu(recipe, POINTS).view("u4"))


@pytest.mark.parametrize(
    "name", ["light", "mix", "step", "length", "instance", "mat3", "hint_range", "TIME", "UV", "E"]
)
def test_a_name_that_godot_uses_is_refused_with_one_that_works(name):
    with pytest.raises(AssertionError, match="redefinition"):
        Checker(template("-e", "x", "--name", "land").replace("land", name))
    line = [COMMAND, "shader", "-e", "x", "--template", "godot", "--name", name]
    refused = subprocess.run(line, capture_output=True, encoding="utf-8")
    assert (refused.returncode, refused.stdout) == (2, "")
    Checker(template("-e", "x", "--name", re.search(r"try `(\w+)`", refused.stderr)[1]))


@pytest.mark.parametrize(
    ("statement", "rule"),
    [
        ("int a = int(1u) >> 2u;", "int >> uint"),
        ("float a = 1e-30;", "would change"),
        ("float a = 1;", "int where float"),
        ("float TIME = 1.0;", "redefinition"),
    ],
)
def test_the_checker_refuses_what_godot_does(statement, rule):
    with pytest.raises(AssertionError, match=rule):
        Checker(f"shader_type canvas_item; void fragment() {{ {statement} }}")

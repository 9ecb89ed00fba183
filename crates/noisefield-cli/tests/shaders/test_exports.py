"""Exports in every language, run beside the CPU."""

import numpy as np
import pytest
from hosts import HOSTS, on_cpu, run

POINTS = np.random.default_rng(1).uniform(-6, 6, (2048, 4)).astype("f4")

# Together they use every noise, every kind of derivative and every primitive.
RECIPES = [
    "vec(fbm(perlin(x, y)), perlin(x), perlin(x, y, z, t), value(x, y, z, fade='linear'))",
    "vec(simplex(x), simplex(x, y, spin=t), simplex(x, y, z, smooth=true), simplex(x, y, z, t))",
    "vec(cubic(x, y), gabor(x, y, angle=z), value(x, y, hash='xxhash'), white(round(x), ceil(y)))",
    "vec(cellular(x, y, z), cellular(x, y, result='edge'), cellular(x, y, result='center'))",
    "vec(cellular(x, y, result='smooth'), cellular(x, y, result='f2-f1', metric='manhattan'))",
    "p = fastnoiselite_warp(x, y, frequency=.3); vec(fastnoiselite(p, z, type='cellular', "
    "frequency=1), fastnoiselite(p, type='opensimplex2s', frequency=.5, fractal='fbm'), "
    "fastnoiselite(x, y, type='value', frequency=1), fastnoiselite(p, z, frequency=.5))",
    "h = warp(ridged(simplex(x, y), octaves=3)); vec(h, normal(h))",
    "vec(eroded(perlin(x, y), octaves=3), diff(cellular(x, y, jitter=z / 7), x, z))",
    "tile(fbm(fbm(simplex(x, y), octaves=2), octaves=3, lacunarity=2.17), x=4, y=5)",
    "vec(sin(x) * cos(y), exp(z / 3) * log(abs(t)), tanh(x) + atan2(y, z), abs(x) ** (y / 9))",
    "vec(x % y, floor(x) % 3, x ** 3 / sqrt(1 + y * y), select(x < y, min(x, z), max(y, 1 / -.1)))",
    # Branches: around a loop, a value with its slopes, and a side of a `select`.
    "h = 1 + smoothstep(0, .3, perlin(x, y)) * fbm(value(x, y), octaves=3); "
    "vec(h, abs(gradient(h, x, y)), select(z < 0, simplex(x, y), select(t < 0, cubic(x), 0)))",
    # Unrolled, this multiplies a hidden result by 1 and hides it again.
    "multifractal(perlin(x, y), octaves=3, normalize='none', decorrelate=false)",
    "ramp(x, -5, '#0b2a5b', 0, '#d9c78f', 5, '#ffffff')",
    "float = x * 3 # */ \\\nmain = float + y # ??/\ngröße = -main # \u2028 \\ \ngl = größe - -1",
]

SINE_HASHES = "vec(value(x, y, hash='sine'), perlin(x, y, hash='sine'), white(x * 0.3 + y))"

every_language = pytest.mark.parametrize("language", HOSTS)


def both(recipe, language, *options):
    """The CPU's values and the export's."""
    recipe = recipe.replace("'", '"')
    expected = on_cpu(recipe, POINTS)
    channels = expected.shape[1]
    source = run("shader", "-e", recipe, "--lang", language, *options)
    found = HOSTS[language](source, "field(p, seed)" + ", 0.0" * (4 - channels), POINTS)
    return expected, found[:, :channels]


@every_language
@pytest.mark.parametrize("recipe", RECIPES)
def test_plain_exports_agree_within_a_ten_thousandth(recipe, language):
    expected, found = both(recipe, language)
    assert (abs(found - expected) <= 1e-4 * np.ptp(expected, axis=0)).all()


@every_language
@pytest.mark.parametrize("recipe", [*RECIPES, SINE_HASHES])
def test_exact_exports_keep_every_bit(recipe, language):
    expected, found = both(recipe, language, "--exact")
    np.testing.assert_array_equal(found.view("u4"), expected.view("u4"))


@every_language
def test_what_magnifies_a_last_bit_agrees_in_mean_and_spread(language):
    expected, found = both(SINE_HASHES, language)
    np.testing.assert_allclose(found.mean(axis=0), expected.mean(axis=0), atol=0.1)
    np.testing.assert_allclose(found.std(axis=0), expected.std(axis=0), rtol=0.1)


@every_language
def test_two_exports_share_a_shader_and_take_live_params(language):
    recipe = "param float = 1; param k = 2; a = perlin(float * x, y); b = vec(a, k, x, simplex(y))"
    options = ["shader", "-e", recipe, "--lang", language, "--exact"]
    source = run(*options, "--name", "one", "--stage", "a")
    source += run(*options, "--name", "five", "--stage", "a,b")
    if language == "wgsl":
        source += "fn tuned() -> one_Params { var params = one_defaults();"
    else:
        source += "one_Params tuned() { one_Params params = one_defaults();"
    source += "params.float_ = 0.3; return params; }"
    value = "one_with(p, seed, tuned()), one(p, seed), five(p, seed).c2, five(p, seed).c4"
    found = HOSTS[language](source, value, POINTS)
    tuned = on_cpu(recipe, POINTS, "--set", "float=0.3")[:, :1]
    np.testing.assert_array_equal(found, np.hstack([tuned, on_cpu(recipe, POINTS)[:, [0, 1, 3]]]))

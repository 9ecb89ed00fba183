"""The language's limits, on a thread with a small stack."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from noisefield import Field, Grid, RecipeError


def nested(depth):
    return "abs(" * depth + "x" + ")" * depth


def calls(depth, body):
    lines = [f"def f{n}(a) = " + body.replace("f", f"f{n - 1}") for n in range(1, depth)]
    return "\n".join(["def f0(a) = a + 1", *lines, f"f{depth - 1}(x)"])


def on_a_small_stack(work):
    usual = threading.stack_size(256 << 10)
    try:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(work).result()
    finally:
        threading.stack_size(usual)


@pytest.mark.parametrize(
    ("recipe", "added"),
    [(nested(200), 0), (calls(200, "f(a) + 1"), 200), ("x" + " + 1" * 100_000, 100_000)],
    ids=["brackets", "calls", "sum"],
)
def test_just_inside(recipe, added):
    values = on_a_small_stack(lambda: Field(recipe).fill(Grid((2, 1), 1.0)))
    assert values.tolist() == [[added, added + 1]]


@pytest.mark.parametrize(
    ("recipe", "limit"),
    [
        (nested(100_000), "200 deep"),
        (calls(201, "f(a) + 1"), "200 deep"),
        (calls(60, "f(f(a))"), "100,000 operations"),
        ("x" + " " * 2**20, "1 MiB"),
    ],
    ids=["brackets", "calls", "doubling", "text"],
)
def test_past(recipe, limit):
    with pytest.raises(RecipeError, match=limit):
        on_a_small_stack(lambda: Field(recipe))

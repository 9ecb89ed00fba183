"""Writers stream: files of gigabytes take a fixed amount of memory."""

import os
import shlex
import subprocess
import sys

import numpy as np
import pytest
from readers import COMMAND

MEASURE = """
import resource, subprocess, sys
subprocess.check_call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ("-e 'perlin(x, y)' --size 16385 --bits 16", "a.png"),
        ("-e 'perlin(x, y)' --size 16385", "a.r16"),
        ("-e 'perlin(x, y)' --size 16385", "a.ktx2"),
        ("-e 'floor(8 * perlin(x, y))' --size 16385", "a.exr"),
        ("-e 'floor(8 * perlin(x, y))' --size 1000000x64", "a.exr"),
        ("-e 'floor(vec(x, y, x, y))' --size 1000000x8", "a.exr"),
        ("-e 'perlin(x, y, z)' --size 1024x1024x1024", "a.ktx2"),
        ("-e 'perlin(x, y, z)' --size 1024x1024x256", "a.npy"),
        ("-e 'perlin(x, y)' --size 3000", "a.glb"),
        ("-e 'perlin(x, y, z) + 4 - y' --size 1024x1024x1024", "a.glb"),
    ],
)
def test_large_files_take_under_256_mib(arguments, name):
    # Many threads, since each holds bands of its own.
    line = [COMMAND, "render", *shlex.split(arguments), "--threads", "64", "-o", name]
    # A child's peak starts at its parent's, so a small parent stands between us.
    peak = int(subprocess.check_output([sys.executable, "-c", MEASURE, *line]))
    os.remove(name)
    assert peak * (1 if sys.platform == "darwin" else 1024) < 256 << 20


@pytest.mark.parametrize("name", ["points.csv", "points.npy"])
def test_points_stream(name):
    """As a list of x, y, z and t, these would take 122 MiB."""
    count = 4_000_000
    if name.endswith(".npy"):
        np.save(name, np.ones((2, count), np.float32).T)
    else:
        with open(name, "w") as file:
            file.write("1,1\n" * count)
    line = [COMMAND, "sample", "-e", "x + y", "--points", name, "--threads", "2", "-o", "a.npy"]
    peak = int(subprocess.check_output([sys.executable, "-c", MEASURE, *line]))
    assert np.array_equal(np.load("a.npy"), np.full(count, 2))
    assert peak * (1 if sys.platform == "darwin" else 1024) < 96 << 20

"""Times `erode` and `scatter` on one thread, and a step of `erode` beside fastscapelib's.

    pip install -r bench/terrain/requirements.txt
    python bench/terrain/measure.py target/release/noisefield

Our times are those of the whole command, from its start to the written file.

`erode` has no single step to time: it takes many on coarse lattices and few on the last. So its
steps are weighted by their lattices' samples, and the whole time is divided by their sum. That
charges each step with its share of the floods, blurs and resampling, and of the command itself.

A step of fastscapelib routes the water, sums the areas, and applies the stream-power law and
diffusion, in 64-bit floats where ours has 32. It runs on the heights that `erode` gave. It is timed
with its usual search for a way out of hollows, and without, as `erode` floods only once a lattice.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

# It has no types, and the lints do not install it.
import fastscapelib as fs  # type: ignore[import-untyped, import-not-found, unused-ignore]
import numpy as np
from numpy.typing import NDArray

SIDE, LARGE_SIDE = 1025, 4097
GROUND = "fbm(perlin(x / 3, y / 3), octaves=8)"
# At a spacing of 1, this holds just over a million points.
SCATTER_EXTENT = 1310

# A child's peak memory starts at its parent's, so a small parent stands between us.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run(*line: str | Path) -> tuple[float, int]:
    """The command's seconds, and its peak memory in bytes."""
    measured = [sys.executable, "-c", MEASURE, *line, "--threads", "1"]
    seconds, peak = subprocess.check_output(measured).split()
    return float(seconds), int(peak) * (1 if sys.platform == "darwin" else 1024)


def erode(command: Path, side: int, output: Path) -> tuple[float, int]:
    recipe = f"area x=0..8, y=0..8, size={side}; erode({GROUND})"
    return run(command, "render", "-e", recipe, "-o", output)


def full_steps(side: int) -> float:
    """The steps that raster/erosion.rs and landscape.rs take, as steps of the finest lattice."""
    cells, across, samples = side - 1, 16, 0
    while across != cells:
        across = 2 * across if 5 * across < 2 * cells else cells
        samples += min(max(int(320 / across**0.5), 6), 64) * (across + 1) ** 2
    return samples / side**2


def peer(
    grid: fs.RasterGrid, heights: NDArray[np.float64], resolves_hollows: bool
) -> Callable[[], float]:
    """Each call takes a step of fastscapelib from these heights, and gives its seconds."""
    resolvers = [fs.MSTSinkResolver()] if resolves_hollows else []
    graph = fs.FlowGraph(grid, [fs.SingleFlowRouter(), *resolvers])
    rivers = fs.SPLEroder(graph, k_coef=0.15, area_exp=0.5, slope_exp=1, tolerance=1e-5)
    creep = fs.DiffusionADIEroder(grid, 1e-6)
    areas = np.empty_like(heights)

    def step() -> float:
        start = time.perf_counter()
        graph.update_routes(heights)
        graph.accumulate(areas, 1.0)
        creep.erode(heights - rivers.erode(heights, areas, 1.0), 1.0)
        return time.perf_counter() - start

    # The first one fills the grid's cache of neighbours.
    step()
    return step


def measure(command: Path, rounds: int, output: Path) -> list[tuple[str, str, str]]:
    erode(command, SIDE, output)
    heights = np.load(output).astype(np.float64)
    # A flow graph does not keep its grid alive.
    grid = fs.RasterGrid.from_length([SIDE, SIDE], [8.0, 8.0], fs.NodeStatus.FIXED_VALUE)
    scatter = ["scatter", "-e", "1", "--spacing", "1", "--extent", str(SCATTER_EXTENT)]
    cases: list[Callable[[], float]] = [
        lambda: erode(command, SIDE, output)[0],
        peer(grid, heights, resolves_hollows=True),
        peer(grid, heights, resolves_hollows=False),
        lambda: run(command, *scatter, "-o", output)[0],
    ]
    turns = [[case() for case in cases] for _ in range(rounds)]
    whole, usual, bare, scattering = map(statistics.median, zip(*turns, strict=True))
    points, step = len(np.load(output)), whole / full_steps(SIDE)
    large, peak = erode(command, LARGE_SIDE, output)

    def beside(seconds: float) -> str:
        return f"{1000 * seconds:.0f} ms, {seconds / step:.1f} times ours"

    return [
        (f"`erode` at {SIDE}²", f"{whole:.2f} s", "3 s"),
        (f"one of its {full_steps(SIDE):.1f} steps", f"{1000 * step:.0f} ms", ""),
        ("a step of fastscapelib", beside(usual), "2 times"),
        ("the same, ignoring hollows", beside(bare), ""),
        (
            f"`erode` at {LARGE_SIDE}²",
            f"{large:.1f} s, {large / whole:.1f} times as long",
            "25 times",
        ),
        ("its peak memory", f"{peak / LARGE_SIDE**2:.0f} bytes a cell", "100"),
        (f"`scatter` of {points:,} points", f"{scattering:.2f} s", "2 s"),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("command", type=Path, help="a release build of noisefield")
    parser.add_argument("--rounds", type=int, default=5, help=f"{LARGE_SIDE}² is timed only once")
    arguments = parser.parse_args()
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        rows = measure(arguments.command.resolve(), arguments.rounds, Path(folder, "out.npy"))
    print("| on one thread | measured | target |\n|---|--:|--:|")
    for row in rows:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()

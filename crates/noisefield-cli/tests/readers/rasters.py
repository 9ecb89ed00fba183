"""Hands arrays and files to recipes, as images."""

import shlex
import subprocess

import numpy as np
from readers import COMMAND, values


def on_lattice(expression, cell=1, options="", **arrays):
    """The expression's samples, on an area where each array's name stands for it."""
    rows, columns = next(iter(arrays.values())).shape
    width, height = cell * (columns - 1), cell * (rows - 1)
    lines = [f"area x=0..{width}, y=0..{height}, size={columns}"]
    for name, array in arrays.items():
        np.save(f"{name}.npy", array)
        lines.append(f"image {name}_file = '{name}.npy'")
        place = f"x / {width}, y / {height}"
        lines.append(f"{name} = {name}_file({place}, filter='nearest', shared_edges=true)")
    return values(f"-e {shlex.quote('; '.join([*lines, expression]))} {options}")


def reading(name, width=1, height=1):
    """The arguments that sample each pixel of an image once."""
    recipe = f"image a = '{name}'; a((x + 0.5) / {width}, (y + 0.5) / {height}, filter='nearest')"
    return f"-e {shlex.quote(recipe)} --size {width}x{height} --step 1"


def refusal(line, **options):
    """What the command says of a wrong call."""
    done = subprocess.run([COMMAND, *shlex.split(line)], capture_output=True, text=True, **options)
    assert done.returncode == 2, done.stderr
    return done.stderr

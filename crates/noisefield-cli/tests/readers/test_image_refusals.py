"""Missing, cut-off, changed and oversized inputs get an error that says so, and no output."""

import os
import resource
import struct
import zlib
from pathlib import Path

import numpy as np
import OpenEXR
import pytest
import tifffile
from PIL import Image
from rasters import reading, refusal
from readers import png, render

NAMES = ["a.png", "a.jpg", "a.tif", "a.exr", "a.r16", "a.npy"]


def save(name, seed=1):
    pixels = np.random.default_rng(seed).integers(0, 256, (64, 64), np.uint8)
    match Path(name).suffix:
        case ".exr":
            OpenEXR.File({}, {"Y": np.float32(pixels) / 255}).write(name)
        case ".r16":
            (257 * pixels.astype("<u2")).tofile(name)
        case ".npy":
            np.save(name, pixels)
        case _:
            Image.fromarray(pixels).save(name)
    return Path(name).read_bytes()


def refuse(arguments, **options):
    message = refusal(f"render {arguments} -o out.png", **options)
    assert not os.path.exists("out.png")
    return message


def test_a_missing_image_is_named():
    message = refuse(reading("maps/a.png"))
    assert "cannot read the image `a`" in message and "maps/a.png: No such file" in message


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("share", [0.02, 0.5, 0.97])
def test_a_cut_off_image(name, share):
    whole = save(name)
    Path(name).write_bytes(whole[: int(share * len(whole))])
    message = refuse(reading(name))
    assert f"{name}: " in message and ("cut short" in message or "damaged" in message)


@pytest.mark.parametrize("name", NAMES)
def test_an_empty_file(name):
    Path(name).touch()
    assert f"{name}: " in refuse(reading(name))


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"planarconfig": "separate", "tile": (16, 16)}, "save it interleaved"),
        ({"extratags": [("Orientation", "H", 1, 3)]}, "save it upright"),
    ],
)
def test_a_tiff_that_would_be_misread(options, advice):
    tifffile.imwrite("a.tif", np.zeros((3, 3, 3), np.uint8), photometric="rgb", **options)
    assert advice in refuse(reading("a.tif"))


@pytest.mark.parametrize("name", NAMES)
def test_a_baked_file_knows_that_its_image_has_changed(name):
    save(name)
    old = png(render(reading(name, 64, 64), "old.png"))
    assert np.array_equal(png(render("old.png", "same.png")), old)
    save(name, seed=2)
    assert f"{name} has changed since the bake" in refuse("old.png")
    assert not np.array_equal(png(render(f"old.png --input a={name}", "new.png")), old)


def confine():
    """Kills what takes 1 GiB, or 10 s of a processor."""
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def save_huge(name, side):
    """A header that claims a square of this side. Bare numbers follow it as a sparse file."""
    data = bytearray(save(name))
    match Path(name).suffix:
        case ".png":
            data[16:24] = struct.pack(">II", side, side)
            data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
        case ".jpg":
            struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, side, side)
        case ".exr":
            window = data.index(b"dataWindow\0box2i\0") + 21
            struct.pack_into("<4i", data, window, 0, 0, side - 1, side - 1)
        case ".tif":
            return tifffile.imwrite(name, shape=(side, side), dtype="u1")
        case ".npy":
            return np.lib.format.open_memmap(name, "w+", "u1", (side, side)).flush()
        case ".r16":
            return os.truncate(name, 2 * side * side)
    Path(name).write_bytes(data)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("side", [16386, 60000])
def test_an_image_past_the_limit_is_refused_before_its_memory_is_taken(name, side):
    save_huge(name, side)
    message = refuse(f"{reading(name)} --threads 1", preexec_fn=confine)
    os.remove(name)
    assert f"{side} passes the limit of 16385" in message


SUM_OF_17 = " + ".join(f"blur(x, {sigma})" for sigma in range(1, 18))


@pytest.mark.parametrize(
    ("recipe", "limit"),
    [
        ("area x=0..8, y=0..8, size=8194; erode(x)", "8193 samples in all"),
        ("area x=0..8, y=0..8, size=1e18; erode(x)", "8193 samples in all"),
        ("area x=0..1, y=0..1e6, size=3; flow(x)", "65536 along a side"),
        ("area x=0..8, y=0..8, size=9; lakes(x, size=100000)", "8193 samples in all"),
        (f"area x=0..8, y=0..8, size=8193; {SUM_OF_17}", "8193² samples in all"),
    ],
)
def test_a_lattice_past_the_limit_is_refused_before_its_memory_is_taken(recipe, limit):
    assert limit in refuse(f"-e '{recipe}' --size 8 --threads 1", preexec_fn=confine)

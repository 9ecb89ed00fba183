"""Flush-to-zero, which importing a library that was built with -ffast-math may set."""

import ctypes
import platform
import struct
from contextlib import contextmanager

import numpy as np
import pytest
from support import assert_same_bits

from noisefield import Field, Grid

# Where glibc's `fenv_t` has the mode, and the bits that flush.
MODES = {"x86_64": (28, 0x8040), "aarch64": (0, 1 << 24)}
TINY = np.float32(1e-20)


@contextmanager
def flushing():
    libm, usual = ctypes.CDLL("libm.so.6"), ctypes.create_string_buffer(64)
    libm.fegetenv(usual)
    changed, (place, bits) = ctypes.create_string_buffer(usual.raw), MODES[platform.machine()]
    struct.pack_into("I", changed, place, struct.unpack_from("I", usual, place)[0] | bits)
    libm.fesetenv(changed)
    try:
        yield
    finally:
        libm.fesetenv(usual)


def results(threads):
    field = Field("vec(normalize(gradient(exp(-(x*x + y*y)))), 1e-20 * 1e-20 * x)")
    grid = Grid((400, 400), 0.025)
    points = np.tile(np.float32([4.7, 4.9]), (100_000, 1))
    arrays = [field.fill(grid, threads=threads), field.sample(points, threads=threads)]
    numbers = [field(4.7, 4.9), field.derive("output.z")(4.7), field.inspect(grid).stages[0].mean]
    return arrays, numbers


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it sets the mode through glibc")
@pytest.mark.parametrize("threads", [1, 2])
def test_the_bits_are_the_usual_ones_and_the_mode_stays(threads):
    usual_arrays, usual_numbers = results(threads)
    with flushing():
        arrays, numbers = results(threads)
        flushed = TINY * TINY
    assert flushed == 0 < TINY * TINY
    assert numbers == usual_numbers
    for found, usual in zip(arrays, usual_arrays, strict=True):
        assert_same_bits(found, usual)

"""Images read right, as other people's programs save them."""

import numpy as np
import OpenEXR
import png as pypng
import pytest
import tifffile
from PIL import ExifTags, Image, ImageOps
from rasters import reading
from readers import values

SHAPE = (13, 21)


def dice(dtype, *channels):
    """Pixels that use all of the type's bits."""
    random, shape = np.random.default_rng(1), (*SHAPE, *channels)
    if np.issubdtype(dtype, np.floating):
        return random.normal(0, 900, shape).astype(dtype)
    if dtype is bool:
        return random.random(shape) < 0.5
    return random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def assert_reads(name, pixels, levels=0):
    """`pixels` has its top row first, and may be off by so many levels."""
    white = np.iinfo(pixels.dtype).max if pixels.dtype.kind == "u" else 1
    found = values(reading(name, *pixels.shape[1::-1]))[::-1]
    expected = (pixels.astype(float) / white).astype(np.float32)
    assert found.shape == expected.shape
    assert abs(found - expected).max() <= (levels + 0.001 * bool(levels)) / white


@pytest.mark.parametrize("channels", [(), (2,), (3,), (4,)])
@pytest.mark.parametrize("name", ["a.png", "a.tif"])
def test_pillows_bytes(name, channels):
    Image.fromarray(pixels := dice(np.uint8, *channels)).save(name)
    assert_reads(name, pixels)


@pytest.mark.parametrize(
    ("name", "dtype"),
    [("a.png", bool), ("a.png", np.uint16), ("a.tif", np.uint16), ("a.tif", np.float32)],
)
def test_pillows_other_greys(name, dtype):
    Image.fromarray(pixels := dice(dtype)).save(name)
    assert_reads(name, pixels)


@pytest.mark.parametrize("colors", [2, 4, 16, 200])
@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_palette_gives_its_colours(mode, colors):
    picture = Image.fromarray(dice(np.uint8, len(mode))).quantize(colors)
    picture.save("a.png")
    assert_reads("a.png", np.array(picture.convert(mode)))


@pytest.mark.parametrize("interlace", [False, True])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_deep_and_interlaced_pngs(channels, dtype, interlace):
    pixels = dice(dtype, channels)
    kind = {"greyscale": channels < 3, "alpha": channels % 2 == 0, "bitdepth": 8 * pixels.itemsize}
    with open("a.png", "wb") as file:
        writer = pypng.Writer(*SHAPE[::-1], interlace=interlace, **kind)
        writer.write(file, pixels.reshape(SHAPE[0], -1).tolist())
    assert pypng.Reader("a.png").read()[3]["interlace"] == interlace
    assert_reads("a.png", pixels.squeeze())


def photo(mode):
    """Smooth, since decoders differ at sharp edges, and unlike itself when turned or mirrored."""
    y, x = np.mgrid[:24, :40]
    return Image.fromarray(np.uint8(np.dstack([5 * x, 40 + 8 * y, 2 * x + 3 * y]))).convert(mode)


def assert_reads_as_shown(name, levels):
    with Image.open(name) as saved:
        shown = ImageOps.exif_transpose(saved)
    assert_reads(name, np.array(shown.convert("RGB") if shown.mode == "CMYK" else shown), levels)


@pytest.mark.parametrize("mode", ["L", "RGB", "CMYK"])
@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"subsampling": 0}], ids=str)
def test_jpegs(mode, options):
    photo(mode).save("a.jpg", quality=95, **options)
    assert_reads_as_shown("a.jpg", levels=4)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(("name", "levels"), [("a.jpg", 4), ("a.png", 0)])
def test_an_orientation_tag_turns_the_picture(name, levels, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    photo("RGB").save(name, exif=exif, quality=95, subsampling=0)
    assert_reads_as_shown(name, levels)


@pytest.mark.parametrize("compression", ["tiff_lzw", "tiff_adobe_deflate", "packbits"])
def test_compressed_tiffs(compression):
    Image.fromarray(pixels := dice(np.uint8, 3)).save("a.tif", compression=compression)
    assert_reads("a.tif", pixels)


@pytest.mark.parametrize("dtype", ["u1", "u2", "u4", "i2", "i4", "f2", "f4", "f8"])
def test_tiffs_of_each_type(dtype):
    tifffile.imwrite("a.tif", pixels := dice(np.dtype(dtype)))
    assert_reads("a.tif", pixels)


@pytest.mark.parametrize(
    "options",
    [
        {"byteorder": ">"},
        {"bigtiff": True},
        {"tile": (16, 16)},
        {"rowsperstrip": 4},
        {"compression": "zlib", "predictor": True},
        {"planarconfig": "separate"},
        {"planarconfig": "separate", "rowsperstrip": 4},
        {"planarconfig": "separate", "tile": (16, 16)},
    ],
    ids=str,
)
def test_tiffs_of_each_layout(options):
    pixels = np.resize(dice(np.uint16, 3), (32, 40, 3))
    stored = np.moveaxis(pixels, -1, 0) if "planarconfig" in options else pixels
    tifffile.imwrite("a.tif", stored, photometric="rgb", **options)
    assert_reads("a.tif", pixels)


def test_a_tiff_whose_zero_is_white():
    tifffile.imwrite("a.tif", pixels := dice(np.uint8), photometric="miniswhite")
    assert_reads("a.tif", 255 - pixels)


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
@pytest.mark.parametrize("names", ["Y", "Z", "YA", "RGB", "RGBA", "XYZ"])
def test_exr_channels_come_in_their_usual_order(names, dtype):
    pixels = dice(dtype, len(names))
    channels = {name: pixels[..., index].copy() for index, name in enumerate(names)}
    OpenEXR.File({}, channels).write("a.exr")
    assert_reads("a.exr", pixels.squeeze())


@pytest.mark.parametrize("compression", ["NO", "RLE", "ZIPS", "ZIP", "PIZ"])
def test_compressed_exrs(compression):
    # Even enough for each method to shrink it, or it would be stored plain.
    pixels = np.float32(photo("L")) // 32
    header = {"compression": getattr(OpenEXR, f"{compression}_COMPRESSION")}
    OpenEXR.File(header, {"Y": pixels}).write("a.exr")
    assert_reads("a.exr", pixels)


@pytest.mark.parametrize("name", ["a.r16", "a.RAW"])
def test_raw_heights(name):
    pixels = dice(np.uint16)[:, : SHAPE[0]]
    pixels.astype("<u2").tofile(name)
    assert_reads(name, pixels)


@pytest.mark.parametrize("dtype", ["?", "u1", ">u2", "i2", "i4", "f4", ">f4", "f8"])
@pytest.mark.parametrize(("order", "channels"), [("C", ()), ("C", (3,)), ("F", (3,))])
def test_an_array_starts_at_the_bottom(dtype, order, channels):
    pixels = dice(bool if dtype == "?" else np.dtype(dtype.lstrip(">")), *channels)
    np.save("a.npy", pixels.astype(dtype, order=order))
    assert_reads("a.npy", pixels[::-1])

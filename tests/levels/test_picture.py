import struct
import zlib
from itertools import count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from brickout.errors import BrickoutError
from brickout.levels import picture
from brickout.levels.picture import (
    COLUMNS,
    DARKEST,
    ROWS,
    VERSION,
    PictureError,
    is_picture,
    open_image,
    read_picture,
    unpack_picture,
)


@pytest.fixture
def save(tmp_path):
    numbers = count()

    def saved(image, suffix=".png", **options):
        path = tmp_path / f"{next(numbers)}{suffix}"
        image.save(path, **options)
        return path

    return saved


def bricks_of(path):
    return unpack_picture(read_picture(path))


def quarters(size=(120, 80)):
    """Red and green above blue and white."""
    image = Image.new("RGB", (2, 2))
    image.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)])
    return image.resize(size, Image.Resampling.NEAREST)


def quarters_of(bricks):
    places = (50, 250), (50, 350), (150, 250), (150, 350)
    return [(bricks.colours[place] > 128).tolist() for place in places]


QUARTERS = [[True, False, False], [False, True, False], [False, False, True], [True, True, True]]


@pytest.mark.parametrize(
    ("mode", "suffix"),
    [("RGB", ".png"), ("RGBA", ".PNG"), ("P", ".png"), ("RGB", ".jpg"), ("CMYK", ".jpeg")],
)
def test_an_opaque_picture_fills_the_grid_and_shows_whole_in_its_middle(save, mode, suffix):
    bricks = bricks_of(save(quarters().convert(mode), suffix))
    assert np.count_nonzero(bricks.hardness) == COLUMNS * ROWS
    assert quarters_of(bricks) == QUARTERS


EVERYDAY = [".gif", ".bmp", ".webp", ".avif", ".tiff", ".ico", ".ppm", ".tga"]


@pytest.mark.parametrize("suffix", EVERYDAY)
def test_every_everyday_format_is_a_picture_whatever_its_name(save, suffix):
    path = save(quarters(), suffix)
    path = path.rename(path.with_name("download"))
    assert is_picture(path)
    assert quarters_of(bricks_of(path)) == QUARTERS


@pytest.mark.parametrize(
    ("depth", "colour_type", "row", "transparent"),
    [
        (1, 0, b"\x0f", [1]),
        (2, 0, b"\x55\xaa", [2]),
        (4, 0, b"\x33\x33\xff\xff", [15]),
        (16, 2, bytes(24) + b"\xff\x00" * 12, [0xFF00] * 3),
    ],
)
def test_a_png_of_any_depth_keeps_its_transparency(tmp_path, depth, colour_type, row, transparent):
    chunks = [
        b"IHDR" + struct.pack(">IIBB3x", 8, 1, depth, colour_type),
        b"tRNS" + b"".join(value.to_bytes(2) for value in transparent),
        b"IDAT" + zlib.compress(b"\0" + row),
        b"IEND",
    ]
    framed = ((len(each) - 4).to_bytes(4) + each + zlib.crc32(each).to_bytes(4) for each in chunks)
    (path := tmp_path / "half.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
    assert list(open_image(path).getchannel("A").tobytes()) == [255] * 4 + [0] * 4


def test_bright_bricks_are_harder_than_dark_ones(save):
    hardness = bricks_of(save(Image.linear_gradient("L"))).hardness
    assert 1 <= hardness[0, 300] < hardness[100, 300] < hardness[199, 300]


@pytest.mark.parametrize(
    ("orientation", "stored"),
    [
        (2, Image.Transpose.FLIP_LEFT_RIGHT),
        (3, Image.Transpose.ROTATE_180),
        (6, Image.Transpose.ROTATE_90),
        (8, Image.Transpose.ROTATE_270),
    ],
)
def test_a_photograph_is_turned_as_its_camera_says(save, orientation, stored):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    assert quarters_of(bricks_of(save(quarters().transpose(stored), ".jpg", exif=exif))) == QUARTERS


@pytest.mark.parametrize("suffix", [".jpg", ".png"])
@pytest.mark.parametrize("exif", [b"Exif\0\0junk", b"Exif\0\0II*\0\x08\0\0\0\xff\xff"])
def test_a_picture_with_damaged_exif_still_opens(save, suffix, exif):
    assert quarters_of(bricks_of(save(quarters(), suffix, exif=exif))) == QUARTERS


def test_what_is_transparent_has_no_bricks_and_its_margin_is_cut_off(save):
    image = Image.new("RGBA", (1000, 1000))
    image.paste("orange", (400, 400, 600, 600))
    image.paste((0, 0, 0, 0), (450, 450, 550, 550))
    hardness = bricks_of(save(image)).hardness
    assert np.count_nonzero(hardness) == 200 * 200 - 100 * 100
    assert not hardness[100, 300]


def test_a_wholly_transparent_picture_is_refused(save):
    with pytest.raises(PictureError, match="transparent"):
        read_picture(save(Image.new("RGBA", (50, 50))))


def test_sixteen_bit_grey_gives_what_eight_bit_grey_does(save):
    grey = Image.linear_gradient("L")
    deep = Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)
    assert read_picture(save(deep)) == read_picture(save(grey))
    holed = read_picture(save(deep, transparency=128 * 257))
    assert holed == read_picture(save(grey, transparency=128))


@pytest.mark.parametrize("size", [(1, 1), (2, 3), (1, 5000), (5000, 1)])
def test_a_tiny_or_thin_picture_still_fills_the_grid(save, size):
    assert bricks_of(save(Image.new("RGB", size, "teal"))).hardness.all()


def test_a_dark_picture_is_brightened_and_black_shows_against_the_field(save):
    dark = quarters().point(lambda value: value // 10)
    assert quarters_of(bricks_of(save(dark))) == QUARTERS
    assert (bricks_of(save(Image.new("1", (9, 9)))).colours == DARKEST).all()


@pytest.mark.parametrize("side", [8001, 10_000, 100_000])
def test_a_small_file_that_unpacks_to_a_huge_picture_is_refused_unread(save, side):
    path = save(quarters())
    content = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    path.write_bytes(content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])
    with pytest.raises(PictureError, match="64,000,000 pixels"):
        read_picture(path)


def test_a_file_over_the_limit_or_missing_is_named(save, tmp_path, monkeypatch):
    monkeypatch.setattr(picture, "MAX_FILE_SIZE", 100)
    for path in save(quarters()), tmp_path / "missing.png", tmp_path:
        with pytest.raises(BrickoutError, match=path.name):
            read_picture(path)


def test_another_format_is_refused_whatever_its_name(save):
    with pytest.raises(PictureError, match="format that can be read: PNG, JPEG, GIF"):
        read_picture(save(quarters(), ".png", format="PCX"))


@pytest.mark.parametrize("suffix", [".png", ".jpg"])
def test_half_a_file_is_refused(save, suffix):
    path = save(Image.effect_noise((200, 200), 60), suffix)
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(PictureError, match="damaged or incomplete"):
        read_picture(path)


@pytest.mark.fuzz
@pytest.mark.parametrize("suffix", [".png", ".jpg", *EVERYDAY])
def test_a_file_with_any_bytes_changed_opens_or_is_refused(save, suffix):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    path = save(quarters((16, 16)), suffix, exif=exif)
    clean = path.read_bytes()

    @given(st.dictionaries(st.integers(0, len(clean) - 1), st.integers(0, 255), max_size=4))
    def check(changes):
        path.write_bytes(bytes(changes.get(place, byte) for place, byte in enumerate(clean)))
        try:
            outcome = open_image(path).mode
        except PictureError as error:
            outcome = str(error)
        assert outcome == "RGBA" or outcome.startswith(str(path))

    check()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda packed: b"",
        lambda packed: b"\x02" + packed[1:],
        lambda packed: packed[:-2],
        lambda packed: VERSION + zlib.compress(bytes(5_000_000)),
        lambda packed: VERSION + zlib.compress(b"\xff" * picture.UNPACKED_SIZE),
    ],
    ids=["empty", "newer", "cut short", "too large", "no bricks"],
)
def test_spoilt_packed_bytes_are_refused(save, spoil):
    with pytest.raises(PictureError):
        unpack_picture(spoil(read_picture(save(quarters()))))

"""Pictures of tiny bricks, as Storm plays them, and how a player's own file becomes one."""

import io
import os
import struct
import warnings
import zlib
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile, ImageFilter, ImageOps, UnidentifiedImageError

from brickout.errors import BrickoutError
from brickout.files import read_limited, unzip
from brickout.i18n import _

COLUMNS, ROWS = 600, 200
MAX_FILE_SIZE = 64_000_000  # bytes
MAX_PIXELS = 64_000_000
FEWEST_BRICKS = 500

# Pillow's names for the formats that are read, with the endings of their files.
FORMATS = {
    "PNG": (".png", ".apng"),
    "JPEG": (".jpg", ".jpeg", ".jfif"),
    "GIF": (".gif",),
    "BMP": (".bmp",),
    "WEBP": (".webp",),
    "AVIF": (".avif",),
    "TIFF": (".tif", ".tiff"),
    "ICO": (".ico",),
    "PPM": (".ppm", ".pgm", ".pbm", ".pnm"),
    "TGA": (".tga",),
}
# The last few are pictures that cannot be read, and are refused as such.
SUFFIXES = (*chain(*FORMATS.values()), ".heic", ".heif", ".jxl", ".svg", ".psd", ".xcf")
# Pillow scales a PNG's pixels to 8 bits, but not the colour that it marks as transparent.
_TRANSPARENCY_SCALES = {"1": 255, "L;2": 85, "L;4": 17}

# A packed picture is its version, then by zlib a palette and each cell's place in it.
VERSION = b"\x01"
PALETTE_SIZE = 256
NO_BRICK = PALETTE_SIZE - 1
UNPACKED_SIZE = 3 * PALETTE_SIZE + COLUMNS * ROWS
MAX_PACKED_SIZE = UNPACKED_SIZE + 1024  # zlib adds a little to what it cannot shorten

OPAQUE = 128  # the least alpha that makes a brick
DARKEST = (36, 38, 58)  # black becomes this, so that every brick shows against the field
MOST_GAIN = 8  # on the brightness of a dark picture
SIDES_BRIGHTNESS = 0.55

# The ways in which Pillow's readers report a damaged file.
_DAMAGE = (
    OSError,
    SyntaxError,
    ValueError,
    TypeError,
    EOFError,
    RuntimeError,
    LookupError,
    ArithmeticError,
    struct.error,
)

Bytes = NDArray[np.uint8]


class PictureError(BrickoutError, ValueError):
    """A picture cannot be played. Being a ValueError, it also gets a snapshot refused."""


@dataclass(frozen=True)
class Picture:
    """A picture gives each of Storm's cells a colour and a hardness."""

    colours: Bytes  # ROWS x COLUMNS x red, green and blue
    hardness: Bytes  # ROWS x COLUMNS, of one brick against another; 0 is no brick


def has_picture_name(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES)


def is_picture(path: Path) -> bool:
    """Tell a picture by its name, or else by its first bytes."""
    if has_picture_name(path) or not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return has_picture_name(path)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=tuple(FORMATS)):
            return True
    except Image.DecompressionBombError:
        return True
    except _DAMAGE:
        return False


def read_picture(path: Path) -> bytes:
    """Read a picture file, fit it to the grid and pack it for `Setup.picture`."""
    image = _compose(open_image(path))
    solid = np.asarray(image.getchannel("A")) >= OPAQUE
    if np.count_nonzero(solid) < FEWEST_BRICKS:
        message = _("{path}: is almost wholly transparent, so it has too few bricks to play.")
        raise PictureError(message.format(path=path))
    reduced = Image.fromarray(_brighten(np.asarray(image)[..., :3], solid)).quantize(NO_BRICK)
    palette = bytes(reduced.getpalette() or ()).ljust(3 * PALETTE_SIZE, b"\0")
    cells = np.where(solid, np.asarray(reduced), NO_BRICK).astype(np.uint8)
    return VERSION + zlib.compress(palette + cells.tobytes())


def unpack_picture(packed: bytes) -> Picture:
    """Unpack what `read_picture` made. The brighter a brick is, the harder it is."""
    damaged = PictureError(_("The picture of this game is damaged, or from a newer version."))
    try:
        content = np.frombuffer(unzip(packed[1:], UNPACKED_SIZE), np.uint8)
    except ValueError as error:
        raise damaged from error
    if not packed.startswith(VERSION) or len(content) != UNPACKED_SIZE:
        raise damaged
    palette = content[: 3 * PALETTE_SIZE].reshape(PALETTE_SIZE, 3)
    cells = content[3 * PALETTE_SIZE :].reshape(ROWS, COLUMNS)
    if np.count_nonzero(cells != NO_BRICK) < FEWEST_BRICKS:
        raise damaged
    hardness = (1 + palette.sum(axis=1, dtype=np.int64) ** 2 // 30_000).astype(np.uint8)
    hardness[NO_BRICK] = 0
    return Picture(palette[cells], hardness[cells])


def open_image(path: Path) -> Image.Image:
    """Load a picture's first frame, upright and in RGBA. A large photograph may come smaller."""
    content = io.BytesIO(read_limited(path, MAX_FILE_SIZE))
    try:
        with warnings.catch_warnings(action="ignore"):  # of a size refused here, or of odd EXIF
            image = Image.open(content, formats=tuple(FORMATS))
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.draft(None, (2 * COLUMNS, 2 * COLUMNS))
            _scale_transparency(image)
            image.load()
            with suppress(*_DAMAGE):  # of its EXIF alone, which a picture can do without
                ImageOps.exif_transpose(image, in_place=True)
            return _to_rgba(image)
    except Image.DecompressionBombError as error:
        message = _("{path}: has more than the limit of {limit:,} pixels. Scale it down.")
        raise PictureError(message.format(path=path, limit=MAX_PIXELS)) from error
    except UnidentifiedImageError as error:
        message = _("{path}: is not a picture in a format that can be read: {formats}.")
        raise PictureError(message.format(path=path, formats=", ".join(FORMATS))) from error
    except _DAMAGE as error:
        message = _("{path}: is a damaged or incomplete picture.")
        raise PictureError(message.format(path=path)) from error


def _scale_transparency(image: ImageFile.ImageFile) -> None:
    """Bring the transparent colour of a PNG that is not yet loaded to the depth of its pixels."""
    if image.format != "PNG" or (colour := image.info.get("transparency")) is None:
        return
    layout = image.tile[0].args
    if layout == "RGB;16B":
        image.info["transparency"] = tuple(channel >> 8 for channel in colour)
    elif layout in _TRANSPARENCY_SCALES:
        image.info["transparency"] = min(colour * _TRANSPARENCY_SCALES[layout], 255)


def _to_rgba(image: Image.Image) -> Image.Image:
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    deep = np.asarray(image)  # 16-bit grey, which Pillow would clip and not scale
    grey = Image.fromarray((deep >> 8).astype(np.uint8))
    alpha = Image.fromarray(deep != image.info.get("transparency", -1)).convert("L")
    return Image.merge("RGBA", (grey, grey, grey, alpha))


def _compose(image: Image.Image) -> Image.Image:
    """Centre the whole image on the grid, and surround an opaque one with a blur of itself."""
    alpha = image.getchannel("A")
    image = image.crop(alpha.getbbox())
    scale = min(COLUMNS / image.width, ROWS / image.height)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    sharp = scale >= 2  # pixel art keeps its squares
    image = image.resize(size, Image.Resampling.NEAREST if sharp else Image.Resampling.LANCZOS)
    whole = Image.new("RGBA", (COLUMNS, ROWS))
    if np.asarray(image)[..., 3].min() >= OPAQUE:
        blur = image.convert("RGB").resize(whole.size).filter(ImageFilter.GaussianBlur(14))
        whole.paste(blur.point(lambda value: value * SIDES_BRIGHTNESS))
    whole.paste(image, ((COLUMNS - image.width) // 2, (ROWS - image.height) // 2))
    return whole


def _brighten(colours: Bytes, solid: NDArray[np.bool_]) -> Bytes:
    brightest = max(float(np.percentile(colours[solid], 99.5)), 255 / MOST_GAIN)
    shares = np.minimum(colours / brightest, 1)
    darkest = np.array(DARKEST)
    brightened: Bytes = np.rint(darkest + shares * (255 - darkest)).astype(np.uint8)
    return brightened

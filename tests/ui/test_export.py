import io

import numpy as np
from PIL import Image, ImageSequence

from brickout.ui import theme
from brickout.ui.offscreen.export import TRAILER, GifEncoder, palette_for


def test_a_gif_of_only_the_changes_shows_every_frame_whole():
    still = np.full((30, 41), 0x102040, np.uint32)
    frames = [still.copy() for _ in range(5)]
    frames[1][5:9, 30:] = frames[2][5:9, 30:] = 0xFF8000  # the third is the same as the second
    frames[3][20:, :3] = 0x00C0FF
    encoder = GifEncoder(palette_for(frames), (41, 30))
    pieces = [encoder.encode(frame) for frame in frames]
    with Image.open(io.BytesIO(b"".join(pieces) + TRAILER)) as gif:
        shown = [np.array(each.convert("RGB")) for each in ImageSequence.Iterator(gif)]
    for frame, picture in zip(frames, shown, strict=True):
        assert (picture == np.dstack([frame >> shift & 255 for shift in (16, 8, 0)])).all()
    assert len(pieces[2]) < 30


def test_a_few_pixels_of_gold_keep_their_colour_in_a_purple_scene():
    rng = np.random.default_rng(1)
    red, green, blue = (rng.integers(0, top, (200, 200), np.uint32) for top in (200, 90, 256))
    frame = red << 16 | green << 8 | blue
    frame[:2, :2] = 0xFFCD4C
    encoder = GifEncoder(palette_for([frame]), (200, 200))
    with Image.open(io.BytesIO(encoder.encode(frame) + TRAILER)) as gif:
        assert gif.convert("RGB").getpixel((0, 0)) == theme.GOLD[:3]

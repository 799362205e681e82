"""A typeface of capitals on a grid of 5 x 7, drawn as a console's dots or as courses of bricks."""

from PIL import Image, ImageChops, ImageFilter

COLUMNS, ROWS = 5, 7
FINE = 8  # pixels to a dot, before a line is reduced to its size
HALO = 1.5  # dots round a console's line, for its glow

_SHEETS = {
    "ABCDEFGHIJKLM": """
        .###. ####. .###. ####. ##### ##### .###. #...# .###. ..### #...# #.... #...#
        #...# #...# #...# #...# #.... #.... #...# #...# ..#.. ....# #..#. #.... ##.##
        #...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #.#.. #.... #.#.#
        ##### ####. #.... #...# ####. ####. #..## ##### ..#.. ....# ##... #.... #.#.#
        #...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #.#.. #.... #...#
        #...# #...# #...# #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...#
        #...# ####. .###. ####. ##### #.... .#### #...# .###. .###. #...# ##### #...#
    """,
    "NOPQRSTUVWXYZ": """
        #...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
        #...# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#
        ##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. #...# ...#.
        #.#.# #...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. .#.#. ..#..
        #..## #...# #.... #.#.# #..#. ....# ..#.. #...# #...# #.#.# .#.#. ..#.. .#...
        #...# #...# #.... #..#. #...# ....# ..#.. #...# .#.#. ##.## #...# ..#.. #....
        #...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####
    """,
    "0123456789×+-": """
        .###. ..#.. .###. ####. ...#. ##### .###. ##### .###. .###. ..... ..... .....
        #...# .##.. #...# ....# ..##. #.... #.... ....# #...# #...# #...# ..#.. .....
        #..## ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# .#.#. ..#.. .....
        #.#.# ..#.. ..##. .###. #..#. ....# ####. ..#.. .###. .#### ..#.. ##### #####
        ##..# ..#.. .#... ....# ##### ....# #...# ..#.. #...# ....# .#.#. ..#.. .....
        #...# ..#.. #.... ....# ...#. #...# #...# ..#.. #...# ....# #...# ..#.. .....
        .###. .###. ##### ####. ...#. .###. .###. ..#.. .###. .###. ..... ..... .....
    """,
    ".,:!?/()[]='>": """
        ..... ..... ..... ..#.. .###. ....# ...#. .#... .###. .###. ..... ..#.. .#...
        ..... ..... ..#.. ..#.. #...# ....# ..#.. ..#.. .#... ...#. ..... ..#.. ..#..
        ..... ..... ..#.. ..#.. ....# ...#. .#... ...#. .#... ...#. ##### .#... ...#.
        ..... ..... ..... ..#.. ...#. ..#.. .#... ...#. .#... ...#. ..... ..... ....#
        ..... ..#.. ..#.. ..#.. ..#.. .#... .#... ...#. .#... ...#. ##### ..... ...#.
        ..#.. ..#.. ..#.. ..... ..... #.... ..#.. ..#.. .#... ...#. ..... ..... ..#..
        ..#.. .#... ..... ..#.. ..#.. #.... ...#. .#... .###. .###. ..... ..... .#...
    """,
    "↑↗↘↓↙↖·*#%@■ ": """
        ..#.. ..... ..... ..#.. ..... ..... ..... ..... .#.#. ##..# .###. ..... .....
        .###. .#### #.... ..#.. ....# ####. ..... #.#.# .#.#. ##..# #...# ##### .....
        #.#.# ...## .#..# ..#.. #..#. ##... ..... .###. ##### ...#. #.### ##### .....
        ..#.. ..#.# ..#.# ..#.. #.#.. #.#.. ..#.. ##### .#.#. ..#.. #.#.# ##### .....
        ..#.. .#..# ...## #.#.# ##... #..#. ..... .###. ##### .#... #.### ##### .....
        ..#.. #.... .#### .###. ####. ....# ..... #.#.# .#.#. #..## #.... ##### .....
        ..#.. ..... ..... ..#.. ..... ..... ..... ..... .#.#. #..## .#### ..... .....
    """,
}
# Each character's dots, row by row, as the bytes of a greyscale picture.
DOTS = {
    character: bytes(255 * (dot == "#") for dot in "".join(sheet.split()[at :: len(characters)]))
    for characters, sheet in _SHEETS.items()
    for at, character in enumerate(characters)
}


def covers(text: str) -> bool:
    """Tell whether the typeface has every character of the text, in capitals."""
    return all(character in DOTS for character in text.upper())


def width_of(text: str, height: float, bold: bool) -> float:
    """Measure a line whose capitals are this high."""
    return len(text.upper()) * _advance(bold) / FINE * height / ROWS


def render(text: str, height: float, bold: bool) -> tuple[Image.Image, int, int]:
    """Return a line's coverage, and its top left corner seen from the start of the baseline.

    A bold line is laid in courses that are lit from above. A plain one has scan lines, and glows.
    """
    line = Image.new("L", (len(text.upper()) * _advance(bold), ROWS * FINE))
    for index, character in enumerate(text.upper()):
        dots = Image.frombytes("L", (COLUMNS, ROWS), DOTS[character])
        shape = dots.resize((COLUMNS * FINE, ROWS * FINE), Image.Resampling.NEAREST)
        for shift in (0, FINE // 2)[: 1 + bold]:
            line.paste(255, (index * _advance(bold) + FINE // 4 + shift, 0), shape)
    shades = Image.new("L", (1, line.height))
    shades.putdata([_shade(y, bold) for y in range(line.height)])
    line = ImageChops.multiply(line, shades.resize(line.size, Image.Resampling.NEAREST))
    size = max(round(width_of(text, height, bold)), 1), max(round(height), 1)
    rim = 1 if bold else max(round(HALO * height / ROWS), 1)
    image = Image.new("L", (size[0] + 2 * rim, size[1] + 2 * rim))
    image.paste(line.resize(size, Image.Resampling.BOX), (rim, rim))
    if not bold:
        halo = image.filter(ImageFilter.GaussianBlur(rim / 2)).point(lambda light: 0.6 * light)
        image = ImageChops.screen(image, halo)
    return image, -rim, -size[1] - rim


def _advance(bold: bool) -> int:
    return (COLUMNS + 1) * FINE + bold * FINE // 2


def _shade(y: int, bold: bool) -> int:
    """Give the brightness of one row of fine pixels."""
    if bold:
        return 150 if y % FINE == FINE - 1 else 255 - y // 2
    return 255 if y % FINE < FINE * 3 // 4 else 130

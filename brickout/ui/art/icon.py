"""The picture that stands for the game on a task bar or in the Dock."""

from PIL import Image

from brickout.ui import theme
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect

SIZES = (128, 48, 32, 16)  # pixels


def icon_images() -> list[Image.Image]:
    """Draw a wall with a gap, a ball and a paddle, in each of the sizes that desktops ask for."""
    sketch = Sketch(64, 64).box(Rect(2, 2, 60, 60), theme.RAISED, 13, theme.FIELD)
    top, second = (row.columns(3, 2) for row in Rect(8, 10, 48, 18).rows(2, 2))
    for row, colour in (top, theme.DANGER), (second[:2], theme.GOLD):
        for brick in row:
            sketch.box(brick, colour.mixed(theme.WHITE, 0.25), 2, colour)
    sketch.disc(43, 37, 5, theme.WHITE).box(Rect(14, 48, 28, 7), theme.ACCENT, 3.5)
    image = sketch.image()
    return [image.resize((size, size), Image.Resampling.LANCZOS) for size in SIZES]

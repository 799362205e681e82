"""The first frame, which is on show while the rest of the program loads."""

from brickout.ui.art import backdrop
from brickout.ui.backend.window import Window
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.theme import CANVAS

SCALE = 1.8


def show_splash(window: Window) -> Canvas:
    """Put the logo on the screen, and return the window's canvas."""
    canvas = Canvas(window)
    with canvas.frame():
        backdrop.draw_logo(canvas, CANVAS.centre_x - backdrop.LOGO_WIDTH * SCALE / 2, 300, SCALE)
    window.flip()
    return canvas

"""The first frame, which is on show while the rest of the program loads."""

from brickout.ui.art import backdrop
from brickout.ui.backend.window import Window
from brickout.ui.drawing.canvas import Canvas


def show_splash(window: Window) -> Canvas:
    """Put the logo on the screen, and return the window's canvas."""
    canvas = Canvas(window)
    with canvas.frame():
        backdrop.draw_logo(canvas, backdrop.TITLE_LEFT, backdrop.SPLASH_TOP, backdrop.TITLE_SCALE)
    window.flip()
    return canvas

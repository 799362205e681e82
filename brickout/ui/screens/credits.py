"""Who and what made the game."""

from brickout import __version__
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.art import backdrop
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.screens.navigation import Screen
from brickout.ui.theme import GAP, GAP_L
from brickout.ui.widgets import panels


class CreditsScreen(Screen):
    """This screen says who and what made the game."""

    def controls(self) -> list[Control]:
        return [self.back_control()]

    def draw(self, canvas: Canvas) -> None:
        version = _("Version {version}").format(version=__version__)
        page = panels.draw_page(canvas, _("Credits"), version)
        backdrop.draw_logo(
            canvas, backdrop.TITLE_LEFT, 136, backdrop.TITLE_SCALE, self.services.hues
        )
        credits = (
            (
                _("The game"),
                _(
                    "Code, levels, art, sound and the Korean translation were written by language "
                    "models. Brickout is free software under the MIT licence."
                ),
            ),
            (_("Built with"), _("Python, Arcade, pyglet, Cython, NumPy and Pillow.")),
            (
                _("Typeface"),
                _("A subset of Pretendard by Kil Hyung-jin, under the SIL Open Font License."),
            ),
            (
                _("Thanks"),
                _(
                    "To LBreakout2 and LBreakoutHD for their level format, and to Okabe and Ito "
                    "for the colour-blind palette."
                ),
            ),
        )
        cells = Rect(page.x, 280, page.width, page.bottom - 280).grid(2, len(credits), GAP)
        for (heading, text), cell in zip(credits, cells, strict=True):
            panels.draw_panel(canvas, cell)
            inside = cell.inset(GAP_L)
            canvas.text(heading, inside.x, inside.y + 12, theme.STRONG, theme.GOLD)
            canvas.paragraph(text, inside.x, inside.y + 38, inside.width)

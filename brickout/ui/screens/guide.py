"""The guide: how to play, and every brick, capsule and craft."""

from functools import partial

from brickout.games.catalogue import GAMES
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.common.guide import GuideEntry
from brickout.ui.scenes.table import SCENES
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.services import Services
from brickout.ui.sound import sounds
from brickout.ui.theme import GAP, GAP_S
from brickout.ui.widgets import panels

TABS_HEIGHT = 36


class GuideScreen(Screen):
    """This screen shows the pages that each game's scene offers, under tabs."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        super().__init__(nav, services)
        context = services.scene_context()
        self.pages = [page for name in GAMES for page in SCENES[name].guide(context)]
        self.index = 0

    def controls(self) -> list[Control]:
        previous, following = (partial(self.turn_to, self.index + way) for way in (-1, 1))
        return [
            Control(_("Page"), {actions.MENU_LEFT: previous, actions.MENU_RIGHT: following}),
            Control("", {actions.NEXT_TAB: following}),
            self.back_control(),
        ]

    def turn_to(self, index: int) -> None:
        self.index = index % len(self.pages)
        self.services.audio.play(sounds.MOVE)

    def draw(self, canvas: Canvas) -> None:
        area = panels.draw_page(canvas, _("Guide"))
        titles = [page.title for page in self.pages]
        panels.draw_tabs(
            canvas, area._replace(height=TABS_HEIGHT), titles, self.index, self.turn_to
        )
        page = self.pages[self.index]
        body = Rect(area.x, area.y + TABS_HEIGHT + GAP, area.width, area.height - TABS_HEIGHT - GAP)
        cells = body.grid(page.columns, len(page.entries), GAP_S)
        for entry, cell in zip(page.entries, cells, strict=True):
            _draw_entry(canvas, entry, cell, page.picture_width if entry.picture else GAP)


def _draw_entry(canvas: Canvas, entry: GuideEntry, cell: Rect, indent: float) -> None:
    panels.draw_panel(canvas, cell)
    if entry.picture:
        canvas.box(Rect(cell.x + 4, cell.y + 5, indent - 8, cell.height - 11), theme.BACKGROUND, 5)
        entry.picture(canvas, cell._replace(width=indent))
    x, width = cell.x + indent + GAP_S, cell.width - indent - GAP_S - GAP
    roomy = cell.height > 110
    name, style = (theme.STRONG, theme.BODY) if roomy else (theme.CAPTION, theme.SMALL)
    name_height = name.line_height + (GAP_S / 2 if roomy else 0)
    # Names stand level across the page, as if every text had as many lines as usually fit.
    top = cell.centre_y - (name_height + (4 if cell.height > 200 else 2) * style.line_height) / 2
    canvas.text(entry.name, x, top + name.line_height / 2, name, theme.GOLD, width=width)
    canvas.paragraph(
        entry.text, x, top + name_height, width, style, theme.TEXT.mixed(theme.MUTED, 0.5)
    )

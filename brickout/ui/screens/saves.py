"""The saved games, when there are several, each with a picture of where it stands."""

from collections.abc import Sequence
from functools import partial

from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.storage.records import Record
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import AnyScene
from brickout.ui.scenes.table import scene_for
from brickout.ui.screens.dialog import Answers, Question
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.play import continue_game, load_game
from brickout.ui.services import Services
from brickout.ui.theme import CANVAS, GAP, GAP_L, GAP_XL
from brickout.ui.widgets import listing, panels
from brickout.ui.widgets.menu import Item, Menu

DELETE = InputAction("delete", "", ("DELETE", "BACKSPACE", "PAD_X"))
LIST_WIDTH = 440
ROW_HEIGHT = 50


class SavesScreen(Screen):
    """This screen lists the saved games, to continue or delete one."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        super().__init__(nav, services)
        self.menu = Menu(services.audio, self._items)
        self._saves = services.profile.saves()
        self._shown: tuple[Record, AnyScene | str] | None = None  # its scene, or why it has none

    @property
    def selected(self) -> Record:
        return self._saves[min(self.menu.index, len(self._saves) - 1)]

    def controls(self) -> list[Control]:
        delete = Control(_("Delete"), {DELETE: self._ask_to_delete})
        return [*self.menu.controls(), delete, self.back_control()]

    def draw(self, canvas: Canvas) -> None:
        page = panels.draw_page(canvas, _("Continue"))
        self.menu.draw(canvas, page._replace(width=LIST_WIDTH), ROW_HEIGHT)
        side = Rect(page.x + LIST_WIDTH + GAP_XL, page.y, page.width - LIST_WIDTH - GAP_XL, 520)
        panels.draw_panel(canvas, side)
        saved, inside = self.selected, side.inset(GAP)
        scale = inside.width / CANVAS.width
        picture = inside._replace(height=CANVAS.height * scale)
        canvas.fill(picture, theme.BACKGROUND)
        if isinstance(scene := self._scene_of(saved), str):
            room = picture.inset(GAP_XL)
            canvas.paragraph(scene, room.x, room.y, room.width, colour=theme.GOLD)
        else:
            with canvas.view(picture.x, picture.y, scale, picture):
                scene.draw(canvas, 1)
        x, y, width = inside.x + GAP, picture.bottom + GAP_L + 10, inside.width - 2 * GAP
        canvas.text(listing.full_title(saved), x, y, theme.STRONG, theme.GOLD, width=width)
        canvas.text(listing.standing(saved), x, y + 36, width=width)
        facts = listing.difficulty(saved), *listing.marks(saved), listing.date(saved.played_at)
        text = listing.SEPARATOR.join(filter(None, facts))
        canvas.text(text, x, y + 68, theme.SMALL, theme.MUTED, width=width)

    def _items(self) -> Sequence[Item]:
        titles = listing.numbered([listing.full_title(saved) for saved in self._saves])
        return [
            Item(title, partial(self._choose, saved), listing.stage(saved))
            for title, saved in zip(titles, self._saves, strict=True)
        ]

    def _scene_of(self, saved: Record) -> AnyScene | str:
        if not self._shown or self._shown[0] is not saved:
            try:
                session = load_game(self.services, saved)
                scene = scene_for(
                    session.game, self.services.scene_context(silent=True, watched=True)
                )
                scene.help = session.help
                self._shown = saved, scene
            except BrickoutError as error:
                self._shown = saved, str(error)
        return self._shown[1]

    def _choose(self, saved: Record) -> None:
        self.nav.pop()
        continue_game(self.nav, self.services, saved)

    def _ask_to_delete(self) -> None:
        answers: Answers = {_("Keep it"): None, _("Delete it"): self._delete}
        title = _("Delete this saved game?")
        self.nav.push(
            Question(self.nav, self.services, title, listing.describe(self.selected), answers)
        )

    def _delete(self) -> None:
        self.services.profile.delete(self.selected)
        self._saves = self.services.profile.saves()
        if not self._saves:
            self.nav.leave(self)

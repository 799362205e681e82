"""The saved games, when there are several, each with a picture of where it stands."""

from collections.abc import Sequence
from functools import partial

from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.storage.records import Record
from brickout.ui import theme
from brickout.ui.app import App
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.actions import Action
from brickout.ui.parts import listing, widgets
from brickout.ui.parts.widgets import Item, Menu
from brickout.ui.rect import Rect
from brickout.ui.scene import AnyScene, scene_for
from brickout.ui.screen import Control, Screen
from brickout.ui.screens.dialog import Answers, Question
from brickout.ui.screens.play import continue_game, load_game
from brickout.ui.theme import GAP, GAP_L, GAP_XL, STAGE

DELETE = Action("delete", "", ("DELETE", "BACKSPACE", "PAD_X"))
LIST_WIDTH = 440
ROW_HEIGHT = 50


class SavesScreen(Screen):
    """This screen lists the saved games, to continue or delete one."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.menu = Menu(app, self._items)
        self._saves = app.saves
        self._shown: tuple[Record, AnyScene | str] | None = None  # its scene, or why it has none

    @property
    def selected(self) -> Record:
        return self._saves[min(self.menu.index, len(self._saves) - 1)]

    def controls(self) -> list[Control]:
        delete = Control(_("Delete"), {DELETE: self._ask_to_delete})
        return [*self.menu.controls(), delete, widgets.back(self.app)]

    def draw(self, canvas: Canvas) -> None:
        page = widgets.draw_page(canvas, _("Continue"))
        self.menu.draw(canvas, page._replace(width=LIST_WIDTH), ROW_HEIGHT)
        side = Rect(page.x + LIST_WIDTH + GAP_XL, page.y, page.width - LIST_WIDTH - GAP_XL, 500)
        widgets.draw_panel(canvas, side)
        saved, inside = self.selected, side.inset(GAP)
        scale = inside.width / STAGE.width
        picture = inside._replace(height=STAGE.height * scale)
        canvas.fill(picture, theme.BACKGROUND)
        if isinstance(scene := self._scene_of(saved), str):
            room = picture.inset(GAP_XL)
            canvas.paragraph(scene, room.x, room.y, room.width, colour=theme.GOLD)
        else:
            with canvas.view(picture.x, picture.y, scale, picture):
                scene.draw(canvas, 1)
        x, y, width = inside.x + GAP, picture.bottom + GAP_L + 10, inside.width - 2 * GAP
        canvas.text(listing.title(saved), x, y, theme.STRONG, theme.ACCENT, width=width)
        canvas.text(listing.standing(saved), x, y + 36, width=width)
        facts = listing.difficulty(saved), *listing.marks(saved), listing.date(saved.played_at)
        text = listing.SEPARATOR.join(filter(None, facts))
        canvas.text(text, x, y + 68, theme.SMALL, theme.MUTED, width=width)

    def _items(self) -> Sequence[Item]:
        titles = listing.numbered([listing.title(saved) for saved in self._saves])
        return [
            Item(title, partial(self._choose, saved), listing.stage(saved))
            for title, saved in zip(titles, self._saves, strict=True)
        ]

    def _scene_of(self, saved: Record) -> AnyScene | str:
        if not self._shown or self._shown[0] is not saved:
            try:
                session = load_game(self.app, saved)
                scene = scene_for(session.game, self.app.surroundings(silent=True, watched=True))
                scene.help = session.help
                self._shown = saved, scene
            except BrickoutError as error:
                self._shown = saved, str(error)
        return self._shown[1]

    def _choose(self, saved: Record) -> None:
        self.app.pop()
        continue_game(self.app, saved)

    def _ask_to_delete(self) -> None:
        answers: Answers = {_("Keep it"): None, _("Delete it"): self._delete}
        title = _("Delete this saved game?")
        self.app.push(Question(self.app, title, listing.describe(self.selected), answers))

    def _delete(self) -> None:
        self.app.profile.delete(self.selected)
        self._saves = self.app.saves
        if not self._saves:
            self.app.leave(self)

"""A card with a menu at its foot, over another screen."""

from collections.abc import Sequence

from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.app import App
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input import actions
from brickout.ui.parts import widgets
from brickout.ui.parts.card import Card, draw_card
from brickout.ui.parts.widgets import Item, Menu
from brickout.ui.rect import Rect
from brickout.ui.screen import Control, Handler, Screen

MENU_WIDTH = 460

Answers = dict[str, Handler | None]


class Dialog(Screen):
    overlay = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.menu = Menu(app, self.items)
        self._opened = app.time

    def card(self) -> Card:
        raise NotImplementedError

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def cancel(self) -> None:
        self.app.pop()

    def controls(self) -> list[Control]:
        return [*self.menu.controls(), Control(_("Back"), {actions.BACK: self.cancel})]

    def draw(self, canvas: Canvas) -> None:
        if self.app.screen is self:  # one dialog does not show through another
            height = len(self.items()) * widgets.ROW_HEIGHT
            foot = draw_card(
                canvas, self.card(), self.app.input, self.app.time - self._opened, height
            )
            self.menu.draw(canvas, Rect.around(foot.centre_x, foot.centre_y, MENU_WIDTH, height))


class Question(Dialog):
    """Closes itself, then does what was chosen. Back, like an answer of None, does nothing more."""

    def __init__(self, app: App, title: str, text: str, answers: Answers) -> None:
        super().__init__(app)
        self._card = Card(title, text=text, colour=theme.GOLD)
        self._answers = answers

    def card(self) -> Card:
        return self._card

    def items(self) -> Sequence[Item]:
        return [Item(label, self._answer) for label in self._answers]

    def _answer(self) -> None:
        handler = list(self._answers.values())[self.menu.index]
        self.app.pop()
        if handler:
            handler()

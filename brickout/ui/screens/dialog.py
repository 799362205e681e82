"""A card with a menu at its foot, over another screen."""

from collections.abc import Sequence

from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input import actions
from brickout.ui.input.controls import Control, Handler
from brickout.ui.rect import Rect
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.services import Services
from brickout.ui.widgets.card import Card, showing_card
from brickout.ui.widgets.menu import MENU_ROW_HEIGHT, Item, Menu

MENU_WIDTH = 460

Answers = dict[str, Handler | None]


class Dialog(Screen):
    """A dialog shows the card and the menu items that its subclass gives."""

    overlay = True

    def __init__(self, nav: Navigator, services: Services) -> None:
        super().__init__(nav, services)
        self.menu = Menu(services.audio, self.items)
        self._opened = services.time

    def card(self) -> Card:
        raise NotImplementedError

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def cancel(self) -> None:
        self.nav.pop()

    def controls(self) -> list[Control]:
        return [*self.menu.controls(), Control(_("Back"), {actions.BACK: self.cancel})]

    def draw(self, canvas: Canvas) -> None:
        if self.nav.top is self:  # one dialog does not show through another
            height = len(self.items()) * MENU_ROW_HEIGHT
            card, age = self.card(), self.services.time - self._opened
            with showing_card(canvas, card, self.services.input, age, height) as foot:
                self.menu.colour = card.colour
                self.menu.draw(
                    canvas, Rect.around(foot.centre_x, foot.centre_y, MENU_WIDTH, height)
                )


class Question(Dialog):
    """A question closes itself and then runs its answer. Back is like an answer of None."""

    def __init__(
        self, nav: Navigator, services: Services, title: str, text: str, answers: Answers
    ) -> None:
        super().__init__(nav, services)
        self._card = Card(title, text=text, colour=theme.GOLD)
        self._answers = answers

    def card(self) -> Card:
        return self._card

    def items(self) -> Sequence[Item]:
        return [Item(label, self._answer) for label in self._answers]

    def _answer(self) -> None:
        handler = list(self._answers.values())[self.menu.index]
        self.nav.pop()
        if handler:
            handler()

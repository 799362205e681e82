"""Long work on a thread, behind a card, so that the window goes on drawing."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from brickout.errors import BrickoutError
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.controls import Control
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.services import Services
from brickout.ui.widgets.card import Card, showing_card

T = TypeVar("T")


def wait_for(
    nav: Navigator,
    services: Services,
    title: str | None,
    work: Callable[[], T],
    then: Callable[[Callable[[], T]], object],
) -> None:
    """Do some work, and hand `then` a function that returns its result or raises its error.

    Work that is given no title is quick, and is done at once.
    """
    if title is None:
        then(work)
    else:
        nav.push(Waiting(nav, services, title, work, then))


class Waiting(Screen):
    """This card closes when its work is done. That cannot be stopped, so it has no way out."""

    overlay = True

    def __init__(
        self,
        nav: Navigator,
        services: Services,
        title: str,
        work: Callable[[], object],
        then: Callable[[Any], object],
    ) -> None:
        super().__init__(nav, services)
        self._card, self._then = Card(title), then
        thread = ThreadPoolExecutor(1, "waiting")
        self._work: Future[object] = thread.submit(work)
        thread.shutdown(wait=False)

    def draw(self, canvas: Canvas) -> None:
        with showing_card(canvas, self._card, self.services.input, 0):
            pass

    def controls(self) -> list[Control]:
        return []

    def update(self, seconds: float) -> None:
        if self._work.done():
            self.nav.leave(self)
            try:
                self._then(self._work.result)
            except BrickoutError as error:
                self.services.notices.notify(str(error), theme.DANGER)

    def may_close(self) -> bool:
        return False

    def close(self) -> None:
        wait([self._work])

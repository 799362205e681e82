"""A race against the ghost of a replay, which is traced in a child process first."""

from collections.abc import Sequence
from dataclasses import replace

from brickout.errors import BrickoutError
from brickout.games.catalogue import GAMES
from brickout.i18n import _
from brickout.replay.file import Replay
from brickout.replay.ghost import Track, tracing
from brickout.replay.worker import Worker
from brickout.storage.session import StarSession
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect
from brickout.ui.screens.dialog import Dialog
from brickout.ui.screens.game import GameScreen
from brickout.ui.screens.navigation import Navigator
from brickout.ui.services import Services
from brickout.ui.widgets import hud
from brickout.ui.widgets.card import Card
from brickout.ui.widgets.menu import Item


def can_race(replay: Replay) -> bool:
    """Tell whether a replay can be raced. Levels inside one are played only after a rehearsal."""
    return GAMES[replay.game].ghosts and replay.setup.players == 1 and not replay.setup.levels


class Tracing(Dialog):
    """This dialog waits, with a way out, for a replay's tracks, and then starts the race."""

    def __init__(self, nav: Navigator, services: Services, replay: Replay, stage: int) -> None:
        """The race begins at `stage`, or as near to it as a game can be started."""
        super().__init__(nav, services)
        self._rules = GAMES[replay.game].rules
        self._setup = replace(replay.setup, stage=min(stage, self._rules.stage_count(replay.setup)))
        self._length, self._done = max(replay.ticks, 1), 0
        arguments = replay, services.core.NAME, self._setup.stage
        self._worker = Worker(tracing, *arguments, on_progress=self._note_progress)

    def card(self) -> Card:
        return Card(_("Calling up the ghost"), picture=self._draw_progress, picture_height=8)

    def items(self) -> Sequence[Item]:
        return [Item(_("Back"), self.cancel)]

    def update(self, seconds: float) -> None:
        if self._worker.first_answer.done():
            self.nav.leave(self)
            try:
                self._start(self._worker.first_answer.result())
            except BrickoutError as error:
                self.services.notices.notify(str(error), theme.DANGER)

    def close(self) -> None:
        self._worker.stop()

    def _note_progress(self, tick: int) -> None:
        self._done = tick

    def _draw_progress(self, canvas: Canvas, rect: Rect, _age: float) -> None:
        hud.draw_meter(canvas, rect.inset(110, 0), self._done / self._length, theme.ACCENT)

    def _start(self, tracks: dict[str, Track]) -> None:
        game = self._rules.start(self._setup, self.services.core)
        if game.course() not in tracks:
            raise BrickoutError(_("This replay never clears this level, so it has no ghost here."))
        session = StarSession(self.services.profile, game, self._setup, rivals=tracks)
        screen = RaceScreen(self.nav, self.services, session)
        screen.scene.cards.extend(screen.scene.opening())
        self.nav.push(screen)


class RaceScreen(GameScreen):
    """This screen plays on beside a replay's ghost, and leaves saves and scores alone."""

    def pause_note(self) -> str:
        return _("Only stars and best times are kept")

    def _shows_ghost(self) -> bool:
        return True

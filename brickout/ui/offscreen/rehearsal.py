"""Does in a `Worker`, unseen, each thing that the window is about to do with a stranger's replay.

The game is deterministic, so a tick or a picture that came to an end there is safe in the window.
"""

from collections.abc import Callable, Generator
from pathlib import Path

from brickout import i18n
from brickout.core.choose import choose_core
from brickout.games.command import Command
from brickout.replay.file import Replay
from brickout.replay.worker import Report
from brickout.storage.session import Session
from brickout.storage.settings import SettingsFile
from brickout.ui.input import keys
from brickout.ui.offscreen.surface import Offscreen, silent_context
from brickout.ui.realtime.projector import Projector
from brickout.ui.scenes.base import AnyScene
from brickout.ui.scenes.table import scene_for
from brickout.ui.widgets.card import showing_card

WIDTH = 64  # pixels; what matters is the code that draws, not the picture

Request = tuple[str, Callable[..., object], tuple[object, ...]]  # a core, a method, its arguments


def rehearsing(
    report: Report, replay: Replay, core: str, settings: Path
) -> Generator[object, Request, None]:
    """As a `Worker`'s job, open the replay and then call each method of `Rehearsal` asked for."""
    offscreen = Offscreen(WIDTH)
    report(0)
    rehearsal = Rehearsal(replay, core, SettingsFile(settings, keys.BINDABLE), offscreen, report)
    answer = None
    while True:
        core, method, arguments = yield answer
        rehearsal.use_core(core)
        answer = method(rehearsal, *arguments)


class Rehearsal:
    """A rehearsal is the child's copy of a replay being watched, or of a game taken over."""

    def __init__(
        self,
        replay: Replay,
        core: str,
        settings: SettingsFile,
        offscreen: Offscreen,
        report: Report,
    ) -> None:
        i18n.set_language(settings.values.language)
        self._settings, self._offscreen, self._report = settings, offscreen, report
        watching = silent_context(settings, watched=True)
        self._projector = Projector(replay, choose_core(core).core, watching)
        self._session: Session | None = None
        self._draw(self._projector.scene, 1)

    def use_core(self, name: str) -> None:
        core = choose_core(name).core
        self._projector.use_core(core)
        if self._session and self._session.game.core is not core:
            self._session.game.use_core(core)

    def play(self, ticks: int, seconds: float, phase: float) -> None:
        """Watch one frame."""
        for tick in range(ticks):
            self._projector.step()
            self._report(tick)
        self._projector.scene.update(seconds)
        self._draw(self._projector.scene, phase)

    def seek(self, tick: int) -> bytes | None:
        """Work towards a tick, and once it is reached and drawn return its snapshot."""
        if snapshot := self._projector.search(tick):
            self._projector.jump(tick, snapshot)
            self._draw(self._projector.scene, 1)
        return snapshot

    def take_over(self) -> None:
        """Start a game from the state on show, for the four methods below."""
        playback = self._projector.playback
        game = playback.copy_of_game()
        self._session = Session(game, playback.replay.setup)
        self._scene = scene_for(game, silent_context(self._settings, watched=False))
        self._partner = self._session.entry.partner(game) if game.seats > 1 else None
        self.show(0)

    def partner_command(self) -> Command:
        assert self._partner
        return self._partner.command()

    def step(self, *commands: Command) -> None:
        assert self._session
        self._session.step(*commands)
        self._scene.react()

    def rewind(self, ticks: int) -> None:
        assert self._session
        self._session.rewind(ticks)
        self._scene.mirror()

    def show(self, seconds: float) -> None:
        """Draw a frame of the game that was taken over, and any card that it has raised."""
        scene = self._scene
        scene.update(seconds)
        self._draw(scene, 1)
        scene.controls()
        scene.offers()
        if scene.game.over:
            scene.cards.append(scene.ending)
        while scene.cards:
            card = scene.dressed(scene.cards.popleft()())
            with (
                self._offscreen.frame() as canvas,
                showing_card(canvas, card, scene.context.input, 60),
            ):
                pass

    def _draw(self, scene: AnyScene, phase: float) -> None:
        with self._offscreen.frame() as canvas:
            scene.draw(canvas, phase)

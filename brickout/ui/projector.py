"""A replay together with its scene, for the window, for a GIF and for a rehearsal alike."""

from time import perf_counter

from brickout.core.interface import Core
from brickout.replay.file import Replay
from brickout.replay.playback import Playback
from brickout.ui.scene import Surroundings, scene_for

SEARCH_SECONDS = 0.03  # for one turn of a search, so that keys are still answered


class Projector:
    """Moves a replay forwards or to any tick, and keeps its scene in step."""

    def __init__(self, replay: Replay, core: Core, surroundings: Surroundings) -> None:
        self.playback = Playback(replay, core)
        self.scene = scene_for(self.playback.game, surroundings)
        self._search = Playback(replay, core)  # a second game, so the scene sees no half-way state

    def use_core(self, core: Core) -> None:
        for game in self.playback.game, self._search.game:
            if game.core is not core:
                game.use_core(core)

    def step(self) -> None:
        """Play one tick. A replay stops for no card."""
        if self.playback.step():
            self.scene.mirror()
        else:
            self.scene.react()
        self.scene.cards.clear()

    def search(self, tick: int) -> bytes | None:
        """Work towards a tick for a moment, and return its snapshot once it is reached."""
        shown, search = self.playback, self._search
        if shown.position <= tick and not shown.position <= search.position <= tick:
            search.resume(shown.position, shown.game.snapshot())
        deadline = perf_counter() + SEARCH_SECONDS
        for _tick in search.seek(tick):
            if perf_counter() > deadline:
                break
        return search.game.snapshot() if search.position == tick else None

    def jump(self, tick: int, snapshot: bytes) -> None:
        """Show the state that `search` found."""
        self.playback.resume(tick, snapshot)
        self.scene.effects.clear()
        self.scene.mirror()

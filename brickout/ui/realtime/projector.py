"""Keeps a replay together with its scene, for the window, for a GIF and for a rehearsal alike."""

from collections.abc import Iterator

from brickout.core.interface import Core
from brickout.games.catalogue import GAMES
from brickout.replay.file import Replay
from brickout.replay.playback import Playback
from brickout.ui.clock import take_a_turn
from brickout.ui.scenes.base import SceneContext
from brickout.ui.scenes.table import SCENES, scene_for
from brickout.ui.theme import Hues


def preloading(game: str, snapshot: bytes, core: Core, hues: Hues) -> Iterator[object]:
    """Make the art for a state step by step, since all at once it would hold up the window."""
    yield (scene := SCENES[game])
    yield (restored := GAMES[game].rules.from_snapshot(snapshot, core))
    yield from scene.preload(restored, hues)


class Projector:
    """A projector moves a replay forwards or to any tick, and keeps its scene in step."""

    def __init__(self, replay: Replay, core: Core, context: SceneContext) -> None:
        self.playback = Playback(replay, core)
        self.scene = scene_for(self.playback.game, context)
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
        take_a_turn(search.seek(tick))
        return search.game.snapshot() if search.position == tick else None

    def jump(self, tick: int, snapshot: bytes) -> None:
        """Show the state that `search` found."""
        self.playback.resume(tick, snapshot)
        self.scene.particles.clear()
        self.scene.mirror()

"""Runs the picture on the main menu: the bot playing a game, a saved game, or a vignette."""

import math
from collections.abc import Callable, Iterator
from secrets import choice, randbelow
from time import perf_counter

import arcade

from brickout.core.interface import Core
from brickout.games.cascade import Cascade
from brickout.games.catalogue import Entry
from brickout.games.protocol import MAX_SEED, AnyGame, Player, Setup
from brickout.ui import theme
from brickout.ui.backend import opengl
from brickout.ui.clock import on_a_thread, take_a_turn
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.realtime.pace import LONGEST_FRAME, Pace
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import AnyScene, SceneContext
from brickout.ui.scenes.table import SCENES, scene_for

FADE_SECONDS = 0.3
LONGEST_SHOWING = 40  # seconds of one level; its last bricks are not worth watching
LATEST_STAGE = 40  # that is shown, of a game that has no last one
HEAD_START = 2  # seconds that the bot plays unseen, so that the picture opens in mid-flight
SHOWN_BUILDS = (  # of Cascade
    "fountain split wings splinters firecracker",
    "fountain wings live_wire thundercloud fork lance",
    "embers wings split torch oil kegs",
)


def random_game(entry: Entry, core: Core) -> AnyGame:
    """Start a game at any of its stages. Cascade is shown as far on as the core can keep up."""
    stages = min(entry.rules.stage_count(Setup()), LATEST_STAGE)
    game = entry.rules.start(Setup(randbelow(MAX_SEED), 1 + randbelow(stages)), core)
    if isinstance(game, Cascade):
        build = dict.fromkeys(choice(SHOWN_BUILDS).split(), 1)
        game.skip_to(choice((9, 10, 11) if core.NAME == "compiled" else (2, 3)), build)
    return game


def _rehearse_shrinking() -> None:
    """Copy some pixels smaller, since a software renderer first takes 80 ms to compile that.

    It would otherwise do so in the frame that first draws a swarm. The next frame covers them.
    """
    size = 300, 300  # like a field: no power of two, and larger than one of the renderer's tiles
    pixels = opengl.Pixels(arcade.get_window().ctx, size)
    width, height = arcade.get_window().get_framebuffer_size()
    window = 0, 0, width, height
    pixels.copy([pixels.edges((8, 8, 280, 280), (9, 9, 175, 175), window)], window)


class Demo:
    """A demo shows one game, which a bot plays for a while, or which stands still without one.

    It loads a piece in each frame, so that the menu goes on answering.
    """

    game: AnyGame

    def __init__(
        self,
        start: Callable[[], AnyGame],
        bot: Callable[[AnyGame], Player] | None,
        context: SceneContext,
    ) -> None:
        self.scene: AnyScene | None = None  # until it has loaded
        self._bot: Player | None = None
        self._context = context
        self._loading = self._load(start, bot)
        self._loaded = False  # all but the scene, which is made in a frame of its own
        self._age = 0.0
        self._ends = LONGEST_SHOWING if bot else math.inf  # the age at which it has faded out

    @property
    def ended(self) -> bool:
        return self._age > self._ends

    @property
    def _picking(self) -> bool:
        return isinstance(self.game, Cascade) and bool(self.game.state.offers)

    def update(self, seconds: float, core: Core) -> list[float]:
        """Load or play on for one frame, and return the seconds that each tick took."""
        if not self.scene:
            if self._loaded:
                self.scene = scene_for(self.game, self._context)
            self._loaded = take_a_turn(self._loading)
            return []
        if self.game.core is not core:
            self.game.use_core(core)
        self._age += min(seconds, LONGEST_FRAME)
        costs = []
        for _tick in self._pace.ticks(seconds):
            started = perf_counter()
            if not self._step():
                break
            costs.append(perf_counter() - started)
            self.scene.react()
        self.scene.update(min(seconds, LONGEST_FRAME))
        return costs

    def draw(self, canvas: Canvas, area: Rect) -> None:
        """Draw the scene's whole canvas into an area of the same shape."""
        if self.scene and self._age:
            with canvas.view(area.x, area.y, area.width / theme.CANVAS.width, area):
                self.scene.draw(canvas, self._pace.phase if self._bot else 1)
            if (shown := min(self._age, self._ends - self._age) / FADE_SECONDS) < 1:
                canvas.box(area, theme.BACKGROUND.faded(1 - shown))

    def _step(self) -> bool:
        """Let the bot play a tick, unless it has finished. It finishes with its level."""
        if not self._bot:
            return False
        self.game.step(self._bot.command())
        if self.game.over or any(self.game.cleared_levels()) or self._picking:
            self._bot, self._ends = None, min(self._ends, self._age + 1)
        return True

    def _load(
        self, start: Callable[[], AnyGame], bot: Callable[[AnyGame], Player] | None
    ) -> Iterator[object]:
        """Start the game, make its art and give the bot its head start, a piece at each step."""
        _rehearse_shrinking()
        yield None
        started: list[AnyGame] = []
        if bot:  # a new game can paint its stage, while a saved one must be read on this thread
            yield from on_a_thread(lambda: started.append(start()))
        game = self.game = started[0] if started else start()
        self._pace = Pace(game.tick_rate)
        yield None
        yield from SCENES[game.name].preload(game, self._context.hues)
        self._bot = bot(game) if bot else None
        for _tick in range(HEAD_START * game.tick_rate):
            yield self._step()

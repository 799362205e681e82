"""The bot, playing levels of the campaign behind the main menu."""

from secrets import choice, randbelow

from brickout.core.interface import Core
from brickout.games.campaign import Campaign, CampaignBot
from brickout.games.protocol import MAX_SEED, Setup
from brickout.levels.bundled import campaign_set
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.realtime.pace import LONGEST_FRAME, Pace
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import SceneContext
from brickout.ui.scenes.table import scene_for

FADE_SECONDS = 0.5
LONGEST_SHOWING = 40  # seconds of one level; its last bricks are not worth watching


class Demo:
    """It shows one level after another, each for a while."""

    """The demo shows the bot on one level after another, fading between them."""

    _ends: float  # the age, in seconds, at which this level has faded out
    _finished: bool

    def __init__(self, core: Core, context: SceneContext) -> None:
        self._context = context
        self._pace = Pace(Campaign.tick_rate)
        self._start_level(core)

    def update(self, seconds: float, core: Core) -> bool:
        """Play on, and tell whether the scene has been replaced by that of another level."""
        if self.game.core is not core:
            self.game.use_core(core)
        self._age += min(seconds, LONGEST_FRAME)
        for _tick in self._pace.ticks(seconds):
            if self._finished:
                break
            self.game.step(self._bot.command())
            self.scene.react()
            if self.game.over or any(self.game.cleared_levels()):
                self._finished = True
                self._ends = min(self._ends, self._age + 2 * FADE_SECONDS)
        self.scene.update(min(seconds, LONGEST_FRAME))
        if ended := self._age > self._ends:
            self._start_level(core)
        return ended

    def draw(self, canvas: Canvas, area: Rect) -> None:
        place = self.scene.draw_fitted(canvas, self._pace.phase, area)
        if (shown := min(self._age, self._ends - self._age) / FADE_SECONDS) < 1:
            canvas.box(place, theme.BACKGROUND.faded(1 - shown))

    def _start_level(self, core: Core) -> None:
        stage = choice(range(len(campaign_set().levels))) + 1
        self.game = Campaign.start(Setup(randbelow(MAX_SEED), stage), core)
        self._bot = CampaignBot(self.game)
        self.scene = scene_for(self.game, self._context)
        self._age, self._ends, self._finished = 0.0, float(LONGEST_SHOWING), False

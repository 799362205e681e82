"""The bot plays one level, for `brickout levels check --play` and for the editor."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from statistics import median_low

from brickout.arithmetic import divide_up
from brickout.core.headings import to_pixels
from brickout.core.interface import Core
from brickout.core.world import World
from brickout.games.breakout.bot import EXPERT, HUMAN, Skill
from brickout.games.breakout.events import LevelFinished, LevelStarted, LifeLost
from brickout.games.breakout.state import Offer
from brickout.games.breakout.stats import TICK_RATE
from brickout.games.campaign.bot import CampaignBot
from brickout.games.campaign.rules import Campaign
from brickout.games.protocol import Difficulty, Player, Setup
from brickout.levels.model import Level, LevelSet, round_par

TIME_LIMIT = 15 * 60  # seconds of game time
TRACK_PERIOD = 6  # ticks between two points of a track
PAR_SEEDS = 5


@dataclass
class Trial:
    """A trial records how the bot fared on one level."""

    cleared: bool = False
    ticks: int = 0  # on the level's clock, over all attempts
    misses: int = 0
    restarts: int = 0  # after it had become impossible, or had stalled for minutes
    remaining: int = 0  # bricks
    in_field: bool = True  # every ball at every tick; anything else is a fault of the game's
    # Where the balls went, in pixels of the field, if that was asked for.
    track: list[tuple[int, int]] = field(default_factory=list)

    @property
    def seconds(self) -> int:
        return divide_up(self.ticks, TICK_RATE)


def play_level(
    level: Level,
    core: Core,
    *,
    seed: int = 1,
    skill: Skill = EXPERT,
    player: Callable[[Campaign], Player] | None = None,
    difficulty: Difficulty = Difficulty.NORMAL,
    time_limit: int = TIME_LIMIT,
    track: bool = False,
) -> Trial:
    """Play with unlimited lives and no skipping. A level that is impossible ends at once.

    A `player`, which is given the game, takes the place of the bot.
    """
    alone = LevelSet("", (replace(level, bonus_round=None),))
    game = Campaign.start(Setup(seed, difficulty=difficulty, levels=alone), core)
    bot = player(game) if player else CampaignBot(game, skill, persist=True)
    state, trial = game.state, Trial()
    balls, clock = state.world.balls, 0
    for tick in range(0 if state.offer is Offer.IMPOSSIBLE else time_limit * TICK_RATE):
        state.lives = state.tuning.lives
        clock = state.clock
        game.step(bot.command())
        trial.in_field &= _all_in_field(state.world)
        if track and tick % TRACK_PERIOD == 0 and not state.paddle.holding:
            places = zip(balls.x[: balls.count], balls.y, strict=False)
            trial.track += [(to_pixels(x), to_pixels(y)) for x, y in places]
        for event in game.events:
            trial.misses += isinstance(event, LifeLost)
            if isinstance(event, LevelStarted):
                trial.restarts += 1
                trial.ticks += clock
            elif isinstance(event, LevelFinished):
                trial.cleared = True
        if trial.cleared:
            break
    trial.ticks += state.clock
    trial.remaining = state.remaining
    return trial


def _all_in_field(world: World) -> bool:
    balls, radius = world.balls, world.radius
    for ball in range(balls.count):
        across = radius <= balls.x[ball] <= world.width - radius
        if not (across and radius <= balls.y[ball] <= world.height):
            return False
    return True


def par_from(trials: list[Trial]) -> int | None:
    """Give the middle time, in seconds, of the trials that cleared the level, if any did."""
    times = [trial.seconds for trial in trials if trial.cleared]
    return round_par(median_low(times)) if times else None


def propose_par(level: Level, core: Core) -> int | None:
    """Find the time that the handicapped bot beats about every other game."""
    seeds = range(1, PAR_SEEDS + 1)
    return par_from([play_level(level, core, seed=seed, skill=HUMAN) for seed in seeds])

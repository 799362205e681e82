"""The bonuses, as rows that share a few effects, and the capsules that carry them."""

from collections.abc import Callable
from typing import NamedTuple

from brickout.core.headings import PIXEL, to_pixels, to_speed
from brickout.core.interface import Sweeper
from brickout.games.campaign import balls
from brickout.games.campaign.events import CapsuleCaught, EffectEnded, Events
from brickout.games.campaign.field import (
    CAPSULE_HEIGHT,
    CAPSULE_WIDTH,
    FLOOR_BOX,
    FLOOR_HEIGHT,
    FLOOR_TOP,
    HEIGHT,
    PADDLE_BOX,
    PADDLE_HEIGHT,
    PADDLE_TOP,
    TICK_RATE,
    WIDTH,
)
from brickout.games.campaign.state import CampaignState, Capsule, Timer
from brickout.levels.kinds import BONUSES, Temper

FLOOR, JOKER, RANDOM, MORE_TIME, GOOD_MAGNET, BAD_MAGNET = "wj?&}{"
# The heights at which a capsule's centre can meet the paddle, and at which it is out of sight.
CATCH_FROM = (PADDLE_TOP - CAPSULE_HEIGHT // 2) * PIXEL
CATCH_TO = (PADDLE_TOP + PADDLE_HEIGHT + CAPSULE_HEIGHT // 2) * PIXEL
GONE_AT = (HEIGHT + CAPSULE_HEIGHT // 2) * PIXEL


class Rule(NamedTuple):
    effect: Callable[[CampaignState, Events, str], None]
    amount: int = 0
    ends: str = ""  # the running effects that it cannot be with


def _score(state: CampaignState, events: Events, char: str) -> None:
    state.earn(RULES[char].amount)


def _resize(state: CampaignState, events: Events, char: str) -> None:
    tuning = state.tuning
    width = state.paddle.wanted_width // PIXEL + RULES[char].amount * tuning.width_step
    state.paddle.wanted_width = min(max(width, tuning.narrowest), tuning.widest) * PIXEL


def _add_life(state: CampaignState, events: Events, char: str) -> None:
    state.lives += state.lives < state.tuning.most_lives


def _add_ball(state: CampaignState, events: Events, char: str) -> None:
    balls.add_extra(state, events)


def _start(state: CampaignState, events: Events, char: str) -> None:
    """Start a timed effect, or add to its time."""
    for rival in RULES[char].ends:
        state.running.pop(rival, None)
    fade = state.tuning.floor_fade if char == FLOOR else 0
    _prolong(state.running.setdefault(char, Timer(fade, fade)), state.tuning.durations[char])


def _prolong(timer: Timer, ticks: int) -> None:
    timer.left += ticks
    timer.full = max(timer.full, timer.left)


def _prolong_all(state: CampaignState, events: Events, char: str) -> None:
    for timer in state.running.values():
        _prolong(timer, state.tuning.more_time)


def _end_all(state: CampaignState, events: Events, char: str) -> None:
    events.extend(EffectEnded(BONUSES[running]) for running in state.running)
    state.running.clear()


def _gather(state: CampaignState, events: Events, char: str) -> None:
    falling, state.capsules = state.capsules, []
    for capsule in falling:
        good = BONUSES[capsule.char].temper is Temper.GOOD and capsule.char != JOKER
        if good or capsule.char == MORE_TIME:
            collect(state, events, capsule)
            collect(state, events, capsule)


def _nothing(state: CampaignState, events: Events, char: str) -> None:
    """`collect` puts another bonus in a random capsule's place, unless it draws the joker."""


RULES = {
    "0": Rule(_score, 200),
    "1": Rule(_score, 500),
    "2": Rule(_score, 1_000),
    "3": Rule(_score, 2_000),
    "4": Rule(_score, 5_000),
    "5": Rule(_score, 10_000),
    "+": Rule(_resize, 1),
    "-": Rule(_resize, -1),
    "l": Rule(_add_life),
    "b": Rule(_add_ball),
    "j": Rule(_gather),
    "?": Rule(_nothing),
    "&": Rule(_prolong_all),
    "!": Rule(_end_all),
    # What each of these does while it runs is with the thing that it acts on.
    "g": Rule(_start),
    "s": Rule(_start),
    "w": Rule(_start),
    "p": Rule(_start),
    "d": Rule(_start),
    "c": Rule(_start),
    "~": Rule(_start),
    "f": Rule(_start, ends="f"),  # so it starts again, and never adds up
    "m": Rule(_start, ends="*W"),
    "*": Rule(_start, ends="mW"),
    "W": Rule(_start, ends="m*"),
    "<": Rule(_start, ends=">"),
    ">": Rule(_start, ends="<"),
    "}": Rule(_start, ends="{"),
    "{": Rule(_start, ends="}"),
}
_DRAWN = [char for char in BONUSES if char != RANDOM]


def collect(state: CampaignState, events: Events, capsule: Capsule) -> None:
    """Apply a capsule that is no longer in the air. Call `apply_running` afterwards."""
    char = state.rng.choice(_DRAWN) if capsule.char == RANDOM else capsule.char
    rule = RULES[RANDOM if char == JOKER and capsule.char == RANDOM else char]
    caught = CapsuleCaught(to_pixels(capsule.x), to_pixels(capsule.y), BONUSES[char], 0)
    events.append(caught)
    score = state.score
    rule.effect(state, events, char)
    if rule.effect is _score:
        caught.points = state.score - score


def collect_prizes(state: CampaignState, events: Events) -> None:
    """The last brick has gone: nobody should have to spare it to wait for points or a life."""
    for capsule in list(state.capsules):
        if RULES[capsule.char].effect in (_score, _add_life):
            state.capsules.remove(capsule)
            collect(state, events, capsule)


def apply_running(state: CampaignState, sweeper: Sweeper) -> None:
    """Tell the core of the effects that now run."""
    state.world.balls.set_mode(balls.mode(state))
    size = WIDTH * PIXEL, FLOOR_HEIGHT * PIXEL
    sweeper.place_box(FLOOR_BOX, 0, FLOOR_TOP * PIXEL, *size, FLOOR in state.running)


def fall(state: CampaignState, events: Events, sweeper: Sweeper) -> None:
    step, paddle = to_speed(state.tuning.fall_speed, TICK_RATE), state.paddle
    if GOOD_MAGNET in state.running or BAD_MAGNET in state.running:
        drawn = Temper.GOOD if GOOD_MAGNET in state.running else Temper.BAD
        for capsule in state.capsules:
            if BONUSES[capsule.char].temper is drawn:
                capsule.x += min(max(paddle.x - capsule.x, -step), step)
    low = []
    for capsule in state.capsules:
        capsule.y += step
        if capsule.y >= CATCH_FROM:
            low.append(capsule)
    for capsule in low:
        caught = (
            capsule.y <= CATCH_TO
            and 2 * abs(capsule.x - paddle.x) <= paddle.width + CAPSULE_WIDTH * PIXEL
            and state.world.boxes.solid[PADDLE_BOX]
        )
        if (caught or capsule.y >= GONE_AT) and capsule in state.capsules:  # or a joker took it
            state.capsules.remove(capsule)
            if caught:
                collect(state, events, capsule)
                apply_running(state, sweeper)


def run_down(state: CampaignState, events: Events, sweeper: Sweeper) -> None:
    ended = ""
    for char, timer in state.running.items():
        timer.left -= 1
        if timer.left <= 0:
            ended += char
    for char in ended:
        del state.running[char]
        events.append(EffectEnded(BONUSES[char]))
        apply_running(state, sweeper)

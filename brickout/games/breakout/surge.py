"""The Surge: combos charge it, and the player lets it go as a swarm of sparks from the paddle."""

from dataclasses import replace

from brickout.arithmetic import clamp, divide_up
from brickout.core.headings import HEADINGS, PIXEL, to_pixels, to_speed
from brickout.core.interface import Core, Sweeper
from brickout.core.reading import read_events
from brickout.core.world import GONE, Balls
from brickout.games.breakout import bricks
from brickout.games.breakout.contacts import BODIES_MOVED, SPARK_TABLES
from brickout.games.breakout.events import (
    BrickBroken,
    Cause,
    SurgeEnded,
    SurgeReady,
    SurgeReleased,
)
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import FULL_CHARGE, MAX_SPARKS, RALLY, LevelState, Surge
from brickout.games.breakout.stats import TICK_RATE

SPARK_RADIUS = 2 * PIXEL
TRICKLE_PERIOD = TICK_RATE // 10  # ticks


def bind(state: LevelState, surge: Surge, core: Core) -> Sweeper:
    """Make the sweeper of the sparks' world, which shares bricks and paddles with the balls'."""
    if surge.seat >= state.field.seats or surge.sparks.capacity > MAX_SPARKS:
        raise ValueError("the Surge is not one that play can lead to")
    if any(surge.sparks.status[: surge.sparks.count]):
        raise ValueError("a spark does not fly")
    return core.Sweeper(replace(state.world, radius=SPARK_RADIUS, balls=surge.sparks), SPARK_TABLES)


def is_ready(state: LevelState) -> bool:
    """Tell whether the Surge would go if the player let it."""
    in_play = state.phase is RALLY and state.world.balls.count > 0
    return state.charge == FULL_CHARGE and not state.surge and in_play


def _cleared(state: LevelState) -> int:
    """Give the percentage of the level's bricks that are gone."""
    return clamp(100 - 100 * state.remaining // (state.to_break or 1), 0, 100)


def _gain(play: Round[LevelState], amount: int) -> None:
    state = play.state
    if state.charge < FULL_CHARGE:
        state.charge = min(state.charge + amount, FULL_CHARGE)
        if state.charge == FULL_CHARGE and not state.surge:
            play.events.append(SurgeReady())


def charge_from_breaks(play: Round[LevelState]) -> None:
    """Add to the charge for this tick's broken bricks, by their combo. Sparks earn nothing."""
    state, steps = play.state, 0
    for event in play.events:
        if type(event) is BrickBroken:
            steps += event.multiplier
    if steps and not state.surge:
        _gain(play, FULL_CHARGE * steps * play.stats.surge_gain // (100 * (state.to_break or 1)))


def trickle(play: Round[LevelState]) -> None:
    """Add one `TRICKLE_PERIOD`'s charge for an emptying field, and for a level that drags."""
    stats = play.stats
    if (past := _cleared(play.state) - stats.trickle_from) > 0:
        whole = (100 - stats.trickle_from) ** 2 * stats.trickle_time
        _gain(play, FULL_CHARGE * TRICKLE_PERIOD * past**2 // whole)
    if play.state.clock >= stats.lull_from and play.state.quiet >= stats.lull_after:
        _gain(play, FULL_CHARGE * TRICKLE_PERIOD // stats.lull_time)


def size(play: Round[LevelState]) -> tuple[int, int]:
    """Give the number of sparks that the Surge would have now, and the hits that each can make."""
    state, stats = play.state, play.stats
    # The high power keeps the early ones small, and leaves the great swarm for the finale.
    growth = (stats.last_surge - stats.first_surge) * _cleared(state) ** 6 // 100**6
    hits = max(state.to_break * (stats.first_surge + growth) // 100, stats.fewest_sparks)
    bites = divide_up(hits, MAX_SPARKS)
    return hits // bites, bites


def release(play: Round[LevelState], seat: int) -> Surge:
    """Spend the charge. The sparks pour from the paddle for a moment, wherever it goes."""
    state, (count, bites) = play.state, size(play)
    state.charge = 0
    state.surges += 1
    state.surge = Surge(seat, Balls.empty(count), bites)
    place = to_pixels(state.paddles[seat].x), state.field.paddle_top
    play.events.append(SurgeReleased(*place, seat, count))
    return state.surge


def fly(play: Round[LevelState], surge: Surge, sweeper: Sweeper) -> None:
    """Play one tick of the Surge, and end it when its sparks or its time are gone."""
    sparks, stats = surge.sparks, play.stats
    surge.age += 1
    if surge.age <= stats.surge_pour:
        _pour(play, surge)
    if sweeper.step(BODIES_MOVED):
        for contact in read_events(sweeper):
            if contact.thing in bricks.THINGS:
                bricks.hit(play, contact, Cause.SPARK)
                sparks.tag[contact.ball] -= 1
                if sparks.tag[contact.ball] <= 0:
                    sparks.status[contact.ball] = GONE
    if GONE in sparks.status:
        sweeper.remove_gone()
    if surge.age >= stats.surge_time or (surge.age >= stats.surge_pour and not sparks.count):
        play.state.surge = None
        play.events.append(SurgeEnded())
        if play.state.charge == FULL_CHARGE:
            play.events.append(SurgeReady())


def _pour(play: Round[LevelState], surge: Surge) -> None:
    state, stats, rng = play.state, play.stats, play.state.rng
    count, ticks = surge.sparks.capacity, stats.surge_pour
    # Rounded up, so that the first spark leaves in the tick of the press.
    for _ in range(divide_up(count * surge.age, ticks) - divide_up(count * (surge.age - 1), ticks)):
        x = clamp(state.paddles[surge.seat].x, SPARK_RADIUS, play.world.width - SPARK_RADIUS)
        y = state.field.paddle_top * PIXEL - SPARK_RADIUS
        heading = rng.between(-stats.surge_spread, stats.surge_spread) % HEADINGS
        speed = to_speed(stats.spark_speed * rng.between(80, 120) // 100, TICK_RATE)
        surge.sparks.add(x, y, heading, speed, tag=surge.bites)

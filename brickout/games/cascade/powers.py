"""What perks can do. Each power takes the round, the perk's name, its event and its value.

Lengths are in pixels. A power that needs a second number reads its row's `size`.
"""

from collections.abc import Callable
from typing import Any

from brickout.core.headings import HEADINGS, Side
from brickout.games.breakout import launching
from brickout.games.breakout.events import Placed, SurgeReleased, WallHit
from brickout.games.breakout.state import FULL_CHARGE
from brickout.games.cascade import events
from brickout.games.cascade.round import CascadeRound
from brickout.games.cascade.state import MOST_PRIZES, Prize
from brickout.games.cascade.table import FIERY, SOURCES
from brickout.games.cascade.tuning import BEAT, HEIGHT, SECOND, WIDTH
from brickout.games.cascade.weapons import JUMP

Power = Callable[[CascadeRound, str, Any, int], object]

UP, RIGHT, DOWN, LEFT = range(0, HEADINGS, 90)
TARGET = 66  # the radius of Bullseye's target
LONGEST_STREAK = 5


def _size(play: CascadeRound, perk: str) -> int:
    return play.state.tuning.perks[perk].size


def _paddle_near(play: CascadeRound, at: Placed) -> events.Point:
    return play.paddle_place(play.nearest_seat(at.x))


def at_its_size(power: Power) -> Power:
    """Make a power use its row's size, for a perk whose value says how many there are."""
    return lambda play, perk, at, _value: power(play, perk, at, _size(play, perk))


# Sparks.


def _spray(
    play: CascadeRound, perk: str, place: events.Point, count: int, heading: int, spread: int
) -> None:
    mode = SOURCES.index(perk)
    added = play.swarm.add(mode, *place, count * play.act.swarm, heading, spread)
    if mode in FIERY and play.state.kindler:  # the next fires are its own
        play.state.kindler = perk
    play.events.append(events.Sprayed(*place, perk, added))


def spray(spread: int) -> Power:
    """Make a power that sends out sparks, within so many degrees of straight up."""
    return lambda play, perk, at, count: _spray(play, perk, (at.x, at.y), count, UP, spread)


def spray_off_wall(play: CascadeRound, perk: str, hit: WallHit, count: int) -> None:
    _spray(play, perk, (hit.x, hit.y), count, 35 if hit.side == Side.LEFT else -35, 25)


def spray_from_fire(play: CascadeRound, perk: str, _at: Placed, count: int) -> None:
    if place := play.wall.burning_brick():
        _spray(play, perk, place, count, DOWN, 180)


def spray_from_sky(play: CascadeRound, perk: str, at: Placed, count: int) -> None:
    _spray(play, perk, (at.x, 0), count, DOWN, 60)


def spring_floor(play: CascadeRound, _perk: str, _at: Placed, tenths: int) -> None:
    play.state.trampoline = play.state.clock + tenths * SECOND // 10


def herd(play: CascadeRound, _perk: str, at: Placed, rate: int) -> None:
    play.swarm.herd(_paddle_near(play, at)[0], play.wall.bottom(), rate * BEAT // SECOND)


def add_lead_balls(play: CascadeRound, _perk: str, served: events.Served, count: int) -> None:
    for _ in range(count):
        launching.launch_extra_ball(play, served.seat)


# Blasts.


def blast(play: CascadeRound, perk: str, at: Placed, radius: int) -> None:
    play.weapons.blast(perk, at.x, at.y, radius)


def echo(play: CascadeRound, perk: str, first: events.Exploded, percent: int) -> None:
    radius = first.radius * percent // play.stats.blast_percent
    play.weapons.light_fuse(perk, first.x, first.y - first.radius * 3 // 4, radius, SECOND // 3)


def march(play: CascadeRound, perk: str, at: Placed, count: int) -> None:
    for step in range(1, count // 2 + 1):
        for x in at.x - 75 * step, at.x + 75 * step:
            play.weapons.light_fuse(perk, x, at.y - 10, _size(play, perk), 6 * step)


def shell(play: CascadeRound, perk: str, at: Placed, radius: int) -> None:
    if place := play.weapons.above(at.x):
        play.weapons.blast(perk, *place, radius)


def meteors(play: CascadeRound, perk: str, _at: Placed, count: int) -> None:
    for step in range(count):
        if place := play.weapons.above(play.state.rng.below(WIDTH), top=True):
            play.weapons.light_fuse(perk, *place, _size(play, perk), BEAT + 9 * step)


def streak_blast(play: CascadeRound, perk: str, at: Placed, radius: int) -> None:
    blast(play, perk, at, radius + _size(play, perk) * min(play.state.streak, LONGEST_STREAK))


def stall_wall(play: CascadeRound, _perk: str, _at: Placed, tenths: int) -> None:
    play.state.stalled = play.state.clock + tenths * SECOND // 10


# Beams.


def beam_up(play: CascadeRound, perk: str, at: Placed, width: int) -> None:
    play.weapons.beam(perk, (at.x, at.y), UP, HEIGHT, width)


def beams_ahead(*turns: int) -> Power:
    """Make a power that fires a beam at each of these angles to the ball's way."""

    def power(
        play: CascadeRound, perk: str, ball: events.Returned | events.Served, width: int
    ) -> None:
        for turn in turns:
            play.weapons.beam(perk, (ball.x, ball.y), ball.heading + turn, 900, width)

    return power


def beam_across(play: CascadeRound, perk: str, at: Placed, length: int) -> None:
    play.weapons.beam(perk, (at.x - length // 2, at.y - 8), RIGHT, length, _size(play, perk))


def beam_fan(play: CascadeRound, perk: str, surge: SurgeReleased, count: int) -> None:
    for ray in range(1 - count, count, 2):
        play.weapons.beam(perk, (surge.x, surge.y), 8 * ray, 800, _size(play, perk))


def beam_star(play: CascadeRound, perk: str, at: Placed, count: int) -> None:
    for ray in range(1 - count, count, 2):
        play.weapons.beam(perk, (at.x, at.y), ray * 70 // count, 230, _size(play, perk))


def undercut(play: CascadeRound, perk: str, _at: Placed, width: int) -> None:
    height = play.wall.bottom() - width * play.stats.kerf // 200
    play.weapons.beam(perk, (0, height), RIGHT, WIDTH, width)


# Fire and lightning.


def ignite(play: CascadeRound, perk: str, at: Placed, reach: int) -> None:
    play.weapons.ignite(perk, at.x, at.y, reach)


def bolt(play: CascadeRound, perk: str, at: Placed, jumps: int) -> None:
    play.weapons.bolt(perk, (at.x, at.y), jumps)


def bolt_from_sky(play: CascadeRound, perk: str, at: Placed, jumps: int) -> None:
    if place := play.weapons.above(_paddle_near(play, at)[0], top=True):
        play.weapons.bolt(perk, (place[0], max(place[1] - JUMP // 2, 0)), jumps)


def tempest(play: CascadeRound, perk: str, _at: Placed, count: int) -> None:
    for column in range(1, 2 * count, 2):
        play.weapons.bolt(perk, (WIDTH * column // (2 * count), 0), _size(play, perk))


def charge_surge(play: CascadeRound, _perk: str, _at: Placed, percent: int) -> None:
    play.loot.charge(FULL_CHARGE * percent // 100)


# Prizes and the target.


def bury(play: CascadeRound, perk: str, _at: Placed, count: int) -> None:
    state = play.state
    for _ in range(min(count, MOST_PRIZES - len(state.prizes))):
        if place := play.wall.brick_near(WIDTH // 2, 0, WIDTH):
            state.prizes.append(Prize(perk, state.field.cell_at(*place)))


def drop_gems(play: CascadeRound, _perk: str, at: Placed, count: int) -> None:
    play.loot.drop_gems(at.x, at.y, count)


def keep_target(play: CascadeRound, _perk: str, _at: Placed, _value: int) -> None:
    """Paint a target on the wall's underside. One whose brick is gone moves to the next."""
    state = play.state
    if state.target is None:
        x = state.rng.between(WIDTH // 4, WIDTH * 3 // 4)
    elif not state.world.bricks.strength[state.target]:
        x = state.field.centre_of(state.target)[0]
    else:
        return
    place = play.wall.surface(x)
    state.target = state.field.cell_at(*place) if place else None


def is_on_target(play: CascadeRound, at: Placed) -> bool:
    if play.state.target is None:
        return False
    x, y = play.state.field.centre_of(play.state.target)
    return (at.x - x) ** 2 + (at.y - y) ** 2 <= (TARGET + 20) ** 2


def blast_target(play: CascadeRound, perk: str, at: Placed, radius: int) -> None:
    target, play.state.target = play.state.target, None
    place = play.weapons.above(at.x) if target is None else play.state.field.centre_of(target)
    if place:
        play.weapons.blast(perk, place[0], max(place[1] - radius // 4, 0), radius)


# Second chances. The powers that start a rally return whether they have acted.


def _rescue(play: CascadeRound, perk: str, at: Placed, seconds: int) -> None:
    """Send a new lead ball up from the paddle, and rest for so long."""
    launching.launch_extra_ball(play, play.nearest_seat(at.x))
    play.state.rested[perk] = play.state.played + seconds * SECOND
    play.events.append(events.Rescued(at.x, at.y, perk))


def _ignite_above(play: CascadeRound, perk: str, at: Placed) -> None:
    if place := play.weapons.above(at.x):
        play.weapons.ignite(perk, *place, _size(play, perk))


def start_in_flames(play: CascadeRound, perk: str, serve: events.Served, _value: int) -> bool:
    if not serve.caught:
        _ignite_above(play, perk, serve)
    return not serve.caught


def rescue_in_flames(play: CascadeRound, perk: str, at: Placed, seconds: int) -> None:
    _rescue(play, perk, at, seconds)
    _ignite_above(play, perk, at)


def start_charged(play: CascadeRound, _perk: str, serve: events.Served, _value: int) -> bool:
    if not serve.caught:
        play.loot.charge(FULL_CHARGE)
    return not serve.caught


def rescue_for_charge(play: CascadeRound, perk: str, at: Placed, seconds: int) -> None:
    play.state.charge = 0
    _rescue(play, perk, at, seconds)


def flood(play: CascadeRound, _perk: str, _at: Placed, tenths: int) -> None:
    play.flood(tenths * SECOND // 10)


def save_gem(play: CascadeRound, _perk: str, _at: Placed, price: int) -> None:
    play.state.saved += 1
    if play.state.saved >= price and play.state.lives < play.stats.most_lives:
        play.state.saved = 0
        play.loot.gain_life()

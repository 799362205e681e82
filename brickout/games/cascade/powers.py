"""What perks can do. Each power takes the round, the perk's name, its event and its value."""

from collections.abc import Callable
from typing import Any

from brickout.core.headings import HEADINGS, PIXEL, Side
from brickout.games.breakout import launching
from brickout.games.breakout.events import Placed, SurgeReleased, WallHit
from brickout.games.breakout.state import FULL_CHARGE
from brickout.games.cascade import events
from brickout.games.cascade.round import CascadeRound
from brickout.games.cascade.state import MOST_FUSES, MOST_PRIZES, Fuse, Prize
from brickout.games.cascade.table import SOURCES, Kind
from brickout.games.cascade.tuning import BEAT, HEIGHT, SECOND, WIDTH
from brickout.games.cascade.wall import along

Power = Callable[[CascadeRound, str, Any, int], object]

UP, RIGHT, DOWN, LEFT = range(0, HEADINGS, 90)
# Lengths are in pixels.
JUMP, SCORCH, CHARGE = 70, 18, 48  # a bolt's reach, and the discs that it damages and charges
KINDLING = 42  # the radius in which a fire starts
TARGET = 55  # the radius of Bullseye's target
LONGEST_STREAK, STREAK_GROWTH = 5, 6


def _above(play: CascadeRound, x: int, *, top: bool = False) -> events.Point | None:
    """Find the brick or the weak spot that is nearest to a column."""
    places = [
        play.wall.surface(x, top=top),
        *(play.duel.weak_spots().values() if play.duel else ()),
    ]
    return min(filter(None, places), key=lambda place: abs(place[0] - x), default=None)


def _nearest_paddle(play: CascadeRound, x: int) -> int:
    return min((each.x // PIXEL for each in play.state.paddles), key=lambda at: abs(at - x))


# Sparks.


def _spray(
    play: CascadeRound, perk: str, place: events.Point, count: int, heading: int, spread: int
) -> None:
    added = play.swarm.add(SOURCES.index(perk), *place, count * play.act.swarm, heading, spread)
    play.events.append(events.Sprayed(*place, perk, added))


def spray(heading: int, spread: int, each: int = 0) -> Power:
    """Make a power that sends out sparks: as many as `each`, or else as its value."""
    return lambda play, perk, at, n: _spray(play, perk, (at.x, at.y), each or n, heading, spread)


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
    play.swarm.herd(_nearest_paddle(play, at.x), play.wall.bottom(), rate * BEAT // SECOND)


def add_lead_balls(play: CascadeRound, _perk: str, served: events.Served, count: int) -> None:
    for _ in range(count):
        launching.launch_extra_ball(play, served.seat)


# Blasts.


def blast(radius: int = 0) -> Power:
    """Make a power that sets off a blast: of this radius, or else of its value."""
    return lambda play, perk, at, n: play.blast(perk, at.x, at.y, radius or n)


def _light_fuse(play: CascadeRound, perk: str, x: int, y: int, radius: int, delay: int) -> None:
    if len(play.state.fuses) < MOST_FUSES and 0 <= x <= WIDTH:
        play.state.fuses.append(Fuse(play.state.clock + delay, perk, x, max(y, 0), radius))


def echo(play: CascadeRound, perk: str, first: events.Exploded, percent: int) -> None:
    radius = first.radius * percent // play.stats.blast_percent
    _light_fuse(play, perk, first.x, first.y - first.radius * 3 // 4, radius, SECOND // 3)


def march(play: CascadeRound, perk: str, at: Placed, count: int) -> None:
    for step in range(1, count // 2 + 1):
        for way in -1, 1:
            _light_fuse(play, perk, at.x + way * step * 75, at.y - 10, 50, 6 * step)


def shell(play: CascadeRound, perk: str, at: Placed, radius: int) -> None:
    if place := _above(play, at.x):
        play.blast(perk, *place, radius)


def meteors(play: CascadeRound, perk: str, _at: Placed, count: int) -> None:
    for step in range(count):
        if place := _above(play, play.state.rng.below(WIDTH), top=True):
            _light_fuse(play, perk, *place, 68, 9 * step)


def streak_blast(play: CascadeRound, perk: str, at: Placed, radius: int) -> None:
    play.blast(perk, at.x, at.y, radius + STREAK_GROWTH * min(play.state.streak, LONGEST_STREAK))


def stall_wall(play: CascadeRound, _perk: str, _at: Placed, tenths: int) -> None:
    play.state.stalled = play.state.clock + tenths * SECOND // 10


# Beams.


def _beam(
    play: CascadeRound, perk: str, start: events.Point, heading: int, length: int, width: int
) -> None:
    width, heading = width * play.stats.beam_percent // 100, heading % HEADINGS
    play.events.append(events.BeamCut(*start, perk, along(start, heading, length), width))
    broken = play.wall.cut(start, heading, length, width, play.stats.cracks)
    x, y = along(start, heading, min(length // 2, 300))
    play.credit(perk, broken, x, y)
    if play.duel:
        play.duel.hurt_along(start, heading, length, width, 20 + width)


def beam_up(play: CascadeRound, perk: str, at: Placed, width: int) -> None:
    _beam(play, perk, (at.x, at.y), UP, HEIGHT, width)


def beam_ahead(
    play: CascadeRound, perk: str, ball: events.Returned | events.Served, width: int
) -> None:
    _beam(play, perk, (ball.x, ball.y), ball.heading, 900, width)


def trident(play: CascadeRound, perk: str, ball: events.Returned, width: int) -> None:
    for turn in -22, 0, 22:
        _beam(play, perk, (ball.x, ball.y), ball.heading + turn, 900, width)


def beam_across(play: CascadeRound, perk: str, at: Placed, length: int) -> None:
    _beam(play, perk, (at.x - length // 2, at.y - 8), RIGHT, length, 18)


def beam_fan(play: CascadeRound, perk: str, surge: SurgeReleased, count: int) -> None:
    for ray in range(count):
        _beam(play, perk, (surge.x, surge.y), (2 * ray + 1 - count) * 8, 800, 24)


def beam_star(play: CascadeRound, perk: str, at: Placed, count: int) -> None:
    for ray in range(count):
        _beam(play, perk, (at.x, at.y), (2 * ray + 1 - count) * 70 // count, 230, 12)


def undercut(play: CascadeRound, perk: str, _at: Placed, width: int) -> None:
    _beam(play, perk, (0, play.wall.bottom() - width // 3), RIGHT, WIDTH, width)


# Fire.


def ignite(reach: int = 0) -> Power:
    """Make a power that lights a fire, which spreads so far, or else as far as its value."""

    def power(play: CascadeRound, perk: str, at: Placed, value: int) -> None:
        spread = (reach or value) * play.stats.fire_percent // 100
        # What set it off has usually just dug a hole, so the fire starts on that one's rim.
        place = play.victim_near(at.x, at.y, KINDLING)
        if place and abs(place[0] - at.x) + abs(place[1] - at.y) < 6 * KINDLING:
            play.wall.ignite(*place, max(KINDLING // 2, play.act.cell_height + 1), spread)
            play.state.kindler = perk
            if play.duel:
                play.duel.hurt_near(*place, spread, spread * play.stats.burn_percent // 100)
            play.events.append(events.Ignited(*place, perk, spread))

    return power


# Lightning.


def _bolt(play: CascadeRound, perk: str, start: events.Point, jumps: int) -> None:
    stats = play.stats
    for fork in range(1 + stats.forks):
        path = [start]
        for _ in range((jumps + stats.jumps) // (2 if fork else 1)):
            if place := play.victim_near(*path[-1], JUMP):
                path.append(place)
                play.crater(perk, *place, SCORCH)
                if stats.overload:
                    play.wall.mark(*place, CHARGE, Kind.CHARGED)
        play.events.append(events.BoltStruck(*path[-1], perk, path))


def bolt(play: CascadeRound, perk: str, at: Placed, jumps: int) -> None:
    _bolt(play, perk, (at.x, at.y), jumps)


def bolt_from_sky(play: CascadeRound, perk: str, at: Placed, jumps: int) -> None:
    if place := _above(play, _nearest_paddle(play, at.x), top=True):
        _bolt(play, perk, (place[0], max(place[1] - JUMP // 2, 0)), jumps)


def tempest(play: CascadeRound, perk: str, _at: Placed, count: int) -> None:
    for column in range(count):
        _bolt(play, perk, (WIDTH * (2 * column + 1) // (2 * count), 0), 8)


def charge_surge(play: CascadeRound, _perk: str, _at: Placed, percent: int) -> None:
    play.gain(FULL_CHARGE * percent // 100)


# Prizes, the target, and second chances.


def bury(play: CascadeRound, perk: str, _at: Placed, count: int) -> None:
    state = play.state
    for _ in range(min(count, MOST_PRIZES - len(state.prizes))):
        if place := play.wall.brick_near(WIDTH // 2, 0, WIDTH):
            state.prizes.append(Prize(perk, state.field.cell_at(*place)))


def drop_gems(play: CascadeRound, _perk: str, at: Placed, _count: int) -> None:
    play.drop_gems(at.x, at.y, 4)


def keep_target(play: CascadeRound, _perk: str, _at: Placed, _value: int) -> None:
    """Paint a new target on the wall's underside, if there is none or its brick is gone."""
    state = play.state
    if state.target is None or not state.world.bricks.strength[state.target]:
        place = play.wall.surface(state.rng.between(WIDTH // 8, WIDTH * 7 // 8))
        state.target = state.field.cell_at(*place) if place else None


def is_on_target(play: CascadeRound, at: Placed) -> bool:
    if play.state.target is None:
        return False
    x, y = play.state.field.centre_of(play.state.target)
    return (at.x - x) ** 2 + (at.y - y) ** 2 <= (TARGET + 20) ** 2


def blast_target(play: CascadeRound, perk: str, at: Placed, radius: int) -> None:
    target = play.state.target
    above = _above(play, at.x) or (at.x, at.y)
    x, y = above if target is None else play.state.field.centre_of(target)
    play.blast(perk, x, max(y - radius // 3, 0), radius)
    play.state.target = None


def rescue(play: CascadeRound, perk: str, at: Placed, seconds: int) -> None:
    """Send a new lead ball up from the paddle, and rest for so long."""
    launching.launch_extra_ball(play, play.state.pourer)
    play.state.rested[perk] = play.state.played + seconds * SECOND
    play.events.append(events.Rescued(at.x, at.y, perk))


def rescue_for_charge(play: CascadeRound, perk: str, at: Placed, seconds: int) -> None:
    play.state.charge = 0
    rescue(play, perk, at, seconds)


def lift_wall(play: CascadeRound, _perk: str, _at: Placed, pixels: int) -> None:
    play.move_wall(-pixels // play.act.cell_height)


def save_gem(play: CascadeRound, _perk: str, _at: Placed, price: int) -> None:
    play.state.saved += 1
    if play.state.saved >= price and play.state.lives < play.stats.most_lives:
        play.state.saved = 0
        play.gain_life()

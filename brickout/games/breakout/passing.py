"""Passing, in a game for two: a ball that goes from one paddle to the other feeds the combo."""

from brickout.core import events as core
from brickout.core.headings import PIXEL, Side
from brickout.core.pure.boxes import stretch
from brickout.core.world import HELD
from brickout.games.breakout.contacts import STICKY_PADDLE
from brickout.games.breakout.events import Passed
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import BallState


def last_seat(state: BallState, ball: int) -> int | None:
    """Find the seat whose paddle a ball left last. In a game for one it is None."""
    return state.last_seats.get(state.world.balls.tag[ball])


def claim(state: BallState, ball: int, seat: int) -> None:
    """Note that a ball has met this seat's paddle, and forget the balls that are gone."""
    if state.field.seats > 1:
        tags = state.world.balls.tag[: state.world.balls.count]
        known = state.last_seats
        state.last_seats = {tag: known[tag] for tag in tags if tag in known} | {tags[ball]: seat}


def merge_returns(state: BallState, contacts: list[core.Event]) -> list[core.Event]:
    """Drop the second contact of a ball that has met both paddles at once."""
    if state.field.seats == 1:
        return contacts
    firsts: dict[object, core.Event] = {}
    for index, contact in enumerate(contacts):
        on_paddle = contact.thing is core.Thing.BOX and contact.which < state.field.seats
        firsts.setdefault((contact.ball, contact.x, contact.y) if on_paddle else index, contact)
    return list(firsts.values())


def receiver(play: Round[BallState], ball: int, seat: int) -> int:
    """Decide whose return it is, when the core has a ball meet this seat's paddle.

    If both paddles are under it, the ball goes to one that is catching, or else to the one that is
    due the pass, which also aims it. So neither player is ever in the other's way.
    """
    if play.state.field.seats == 1:
        return seat
    balls, boxes, radius = play.world.balls, play.world.boxes, play.world.radius
    x, y, seats = balls.x[ball], play.state.field.riding_y, range(play.state.field.seats)
    under = [
        each
        for each in seats
        if boxes.solid[each] and boxes.left[each] - radius <= x <= boxes.right[each] + radius
    ]
    if len(under) < 2 or balls.y[ball] > y:
        return seat
    last = last_seat(play.state, ball)
    seat = max(under, key=lambda each: (boxes.kind[each] == STICKY_PADDLE, each != last))
    if balls.status[ball] >= HELD:
        balls.status[ball] = HELD + seat
    aims = play.tables.aims[Side.BOTTOM]
    balls.heading[ball] = aims[stretch(boxes.edges(seat), Side.TOP, x, y, radius, len(aims))]
    return seat


def gives_way(state: BallState, seat: int) -> bool:
    """Tell whether a paddle overlaps the other, and the lowest ball is the other's to take."""
    if state.field.seats == 1:
        return False
    (first, second), balls = state.paddles, state.world.balls
    if 2 * abs(first.x - second.x) >= first.width + second.width:
        return False
    lowest = max(range(balls.count), key=balls.y.__getitem__, default=None)
    if lowest is None:
        return seat == 1
    if balls.status[lowest] >= HELD:
        return balls.status[lowest] != HELD + seat
    return (last_seat(state, lowest) or 0) == seat


def is_pass(state: BallState, ball: int, seat: int) -> bool:
    return last_seat(state, ball) not in (None, seat)


def reward(play: Round[BallState], ball: int, seat: int) -> None:
    """Add a pass to the combo, which any other return would have ended."""
    state = play.state
    state.raise_combo(play.stats.combo_step)
    play.events.append(Passed(play.world.balls.x[ball] // PIXEL, state.field.paddle_top, seat))

"""Passing, in a game for two: a ball that goes from one paddle to the other feeds the combo."""

from brickout.core.headings import PIXEL, Side
from brickout.core.pure.boxes import stretch
from brickout.games.breakout.events import Passed
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import LevelState


def last_seat(state: LevelState, ball: int) -> int | None:
    """Find the seat whose paddle a ball left last. In a game for one it is None."""
    return state.last_seats.get(state.world.balls.tag[ball])


def claim(state: LevelState, ball: int, seat: int) -> None:
    """Note that a ball has met this seat's paddle, and forget the balls that are gone."""
    if state.field.seats > 1:
        tags = state.world.balls.tag[: state.world.balls.count]
        known = state.last_seats
        state.last_seats = {tag: known[tag] for tag in tags if tag in known} | {tags[ball]: seat}


def receiver(play: Round[LevelState], ball: int, seat: int) -> int:
    """Decide whose return it is, when the core has bounced a ball off this seat's paddle.

    If both paddles are under the ball, the one that is due the pass takes it and aims it. So
    neither player is ever in the other's way.
    """
    balls, boxes, other = play.world.balls, play.world.boxes, 1 - seat
    if last_seat(play.state, ball) != seat or not boxes.solid[other]:
        return seat
    x, radius = balls.x[ball], play.world.radius
    if not boxes.left[other] - radius < x < boxes.right[other] + radius:
        return seat
    aims, y = play.tables.aims[Side.BOTTOM], play.state.field.riding_y
    balls.heading[ball] = aims[stretch(boxes.edges(other), Side.TOP, x, y, radius, len(aims))]
    return other


def is_pass(state: LevelState, ball: int, seat: int) -> bool:
    return last_seat(state, ball) not in (None, seat)


def reward(play: Round[LevelState], ball: int, seat: int) -> None:
    """Add a pass to the combo, which any other return would have ended."""
    state = play.state
    state.combo += play.stats.combo_step
    state.best_combo = max(state.best_combo, state.combo)
    play.events.append(Passed(play.world.balls.x[ball] // PIXEL, state.field.paddle_top, seat))

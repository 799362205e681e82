"""The lead balls: their launch, their strikes, and each trip from one return to the next."""

from brickout.core import events as contacts
from brickout.core.headings import PIXEL, Side, to_pixels
from brickout.core.world import FLYING
from brickout.games.breakout import launching
from brickout.games.breakout.events import BallLost, PaddleHit, WallHit
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import RALLY
from brickout.games.cascade import events as happened
from brickout.games.cascade.duel import Duel
from brickout.games.cascade.state import CascadeState
from brickout.games.cascade.table import Mode
from brickout.games.cascade.tuning import LONGEST_HOLD, SWEET_SPOT, Build

STRIKE_GAP = 6  # ticks; a lead ball's contacts within so many are one strike
MODES = int(Mode.LEAD), int(Mode.DRILL)


class LeadBalls:
    """This puts what the engine's balls do in the terms that perks answer to."""

    def __init__(self, play: Round[CascadeState], build: Build, duel: Duel | None) -> None:
        self._play, self._build, self._duel = play, build, duel
        self._state, self._balls, self._events = play.state, play.world.balls, play.events

    def place_of(self, ball: int) -> happened.Point:
        return to_pixels(self._balls.x[ball]), to_pixels(self._balls.y[ball])

    def hold(self, ball: int, seat: int, down: int, pressed: int) -> None:
        """Aim a ball that rides a paddle, and let it go on Fire or once it is held for too long."""
        state, balls = self._state, self._balls
        caught = state.phase is RALLY
        state.held += caught
        if state.held > LONGEST_HOLD:
            state.paddles[seat].holding = False
        launching.aim_and_launch(self._play, seat, down, pressed)
        if balls.status[ball] == FLYING:
            state.held = 0
            place = self.place_of(ball)
            self._events.append(happened.Served(*place, seat, balls.heading[ball], caught))

    def strike(self, _play: object, contact: contacts.Event) -> None:
        """Follow up a ball's contact with a brick or with the boss."""
        state, serial = self._state, self._balls.tag[contact.ball]
        drilling = self._balls.mode[contact.ball] == Mode.DRILL
        state.progress[serial] = state.clock
        if self._duel and contact.thing is contacts.Thing.BODY:
            self._duel.strike(contact.which)
        elif drilling:
            ticks = self._build.drill * PIXEL // max(state.speed, 1)
            state.boring.setdefault(serial, state.clock + ticks)
        if not state.strikes or state.clock - state.struck >= STRIKE_GAP:
            state.strikes += 1
            state.struck = state.clock
            place = to_pixels(contact.x), to_pixels(contact.y)
            if contact.thing is contacts.Thing.BRICK:
                place = state.field.centre_of(contact.which)
            self._events.append(happened.Struck(*place, state.strikes, state.banked, drilling))
            state.banked = False

    def stop_drills(self) -> None:
        """Let the balls that have bored far enough bounce again."""
        state, balls = self._state, self._balls
        for ball in range(balls.count):
            if state.boring.get(balls.tag[ball], state.clock + 1) <= state.clock:
                balls.mode[ball] = Mode.LEAD
        state.boring = {serial: due for serial, due in state.boring.items() if due > state.clock}

    def follow_trip(self) -> None:
        """Read this tick's events, keep the count of trips and streaks, and add Cascade's own."""
        for event in tuple(self._events):
            if type(event) is WallHit:
                self._state.banked |= event.side in (Side.LEFT, Side.RIGHT)
            elif type(event) is BallLost and not self._balls.count:
                self._events.append(happened.Dropped(event.x, event.y))
            elif type(event) is PaddleHit and self._balls.count:
                self._end_trip(event)

    def _end_trip(self, hit: PaddleHit) -> None:
        state, balls = self._state, self._balls
        state.trips += 1
        state.empty_trips += not state.strikes and balls.count == 1
        state.strikes = 0
        state.streak = state.streak + 1 if abs(hit.offset) <= SWEET_SPOT else 0
        state.best_streak = max(state.best_streak, state.streak)
        heading = balls.heading[max(range(balls.count), key=balls.y.__getitem__)]
        self._events.append(happened.Returned(hit.x, hit.y, hit.seat, hit.offset, heading))

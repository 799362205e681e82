"""Plays a level with a mouse and the player's keys: returns, aims, catches, steers and collects."""

from dataclasses import dataclass

from brickout.arithmetic import clamp
from brickout.core.headings import HEADINGS, PIXEL, Side, to_speed
from brickout.core.pure.boxes import stretch
from brickout.core.rng import Rng
from brickout.core.world import FLYING
from brickout.games.breakout import attacks, bricks, stall_assist, steering, surge
from brickout.games.breakout.balls import is_falling
from brickout.games.breakout.foresight import (
    Landing,
    capsule_worth,
    is_exposed,
    landing,
    targets,
    will_hit,
    worth,
)
from brickout.games.breakout.launching import held_balls, lean
from brickout.games.breakout.level_round import LevelRound
from brickout.games.breakout.paddle import Paddle
from brickout.games.breakout.state import Offer, Phase
from brickout.games.breakout.stats import TICK_RATE
from brickout.games.breakout.teamwork import Teamwork
from brickout.games.command import Button, Command, tap


@dataclass(frozen=True)
class Skill:
    """A skill says how well a bot plays."""

    speed: int  # the most that it moves the paddle, in pixels a tick
    glance: int  # ticks from one look at the field to the next
    foresight: int  # contacts that it follows a ball through
    choices: int  # shots that it weighs for each return; three times as many when it is stuck
    reach: int  # how far towards a tip it dares to take the ball, in percent
    error: int  # its usual misjudgement of a landing, in ticks of the ball's flight
    pause: int  # ticks that it takes over a serve, or over letting the Surge go


EXPERT = Skill(speed=8, glance=6, foresight=10, choices=14, reach=85, error=0, pause=50)
# A fair player: sees a wall bounce coming but no more, aims roughly, and sometimes misses.
HUMAN = Skill(speed=5, glance=24, foresight=3, choices=3, reach=60, error=6, pause=90)

STUCK_AFTER = 4 * TICK_RATE  # with no brick broken; then it catches, and looks harder
GIVE_UP_AFTER = 120 * TICK_RATE
EMPTY_FLIGHT = 3  # contacts; a ball that hits no brick in so many is worth steering
# These capsules open a level up, and are worth holding the ball for.
OPENERS = ("energy_ball", "explosive_ball")
NONE = Button.NONE


class LevelBot:
    """This bot plays one seat. With `persist` it never skips, and restarts an impossible level."""

    def __init__(
        self, play: LevelRound, skill: Skill = EXPERT, *, seat: int = 0, persist: bool = False
    ) -> None:
        self._play, self._skill, self._seat, self._persist = play, skill, seat, persist
        self._rng = Rng.seeded(play.state.seed + seat, "bot")
        self.team = (
            Teamwork(seat, skill.speed, skill.glance) if play.state.field.seats > 1 else None
        )
        self._target = self._paddle.x
        self._wanted = self._held = NONE
        self._looked = -skill.glance
        # The return that it has settled on: the ball's landing, and the paddle's offset from it.
        self._return: tuple[int, int] | None = None
        self._error = 0
        # For a ball on the paddle: where to stand, how to aim, and when to let go.
        self._launch: tuple[int, int, int] | None = None
        self._pull: int | None = None  # the column that it is steering a ball to
        self._surge: tuple[int, int] | None = None  # where to let the Surge go, and when

    @property
    def _paddle(self) -> Paddle:
        return self._play.state.paddles[self._seat]

    def command(self, play: LevelRound) -> Command:
        """Choose the next tick's command. The round is a new one with each level."""
        self._play, state = play, play.state
        if state.offer and (answer := self._answer_offer()):
            return tap(answer)
        fire = False
        if not 0 <= state.ticks - self._looked < self._skill.glance:
            self._looked = state.ticks
            self._look()
        wanted = self._wanted
        if self._launch:
            aim, fire = self._prepare_launch(*self._launch)
            wanted = aim | wanted & Button.SURGE
            if aim & ~self._held:  # the game takes a Surge pressed with an aim key for aim alone
                wanted = aim
        pressed = NONE if wanted is self._held else wanted & ~self._held
        self._held = wanted
        return Command(wanted, pressed | Button.FIRE if fire else pressed, self._slide())

    def _answer_offer(self) -> Button:
        state = self._play.state
        impossible = state.offer is Offer.IMPOSSIBLE
        if not self._persist:
            return Button.SKIP if impossible or state.quiet >= GIVE_UP_AFTER else NONE
        spoilt = (impossible and state.clock > 0) or state.quiet >= GIVE_UP_AFTER
        return Button.RESTART if spoilt and self._play.can_restart else NONE

    def _slide(self) -> int:
        gap = (self._target - self._paddle.x + PIXEL // 2) // PIXEL
        if not gap:  # a ghost paddle has to keep moving
            return int(self._paddle.still > 10)
        step = min(abs(gap) // 3 + 1, self._skill.speed)  # slowing down as it arrives
        return step if gap > 0 else -step

    def _look(self) -> None:
        play, state = self._play, self._play.state
        balls = state.world.balls
        flying = [ball for ball in range(balls.count) if balls.status[ball] == FLYING]
        landings = {ball: found for ball in flying if (found := self._landing(ball))}
        own = self.team.share(state, landings) if self.team and landings else landings.values()
        ball = min((found for found in own if self._in_time(found)), default=None)
        leads = not self.team or self.team.leads(state)
        opener_falls = any(capsule.effect in OPENERS for capsule in state.capsules)

        if not (held := held_balls(state, self._seat)):
            self._launch = None
        elif flying:
            self._launch = self._paddle.x, lean(balls.heading[held[0]]), 0
        elif opener_falls:
            self._launch = None
        elif not self._launch:
            self._launch = self._choose_launch()

        spare = ball.ticks if ball else TICK_RATE
        self._choose_pull(flying if leads else [])
        wanted = self._plan_surge(leads)
        if self._launch and not flying:
            self._target = self._launch[0]
        elif self._pull is not None:
            self._target = self._pull
            wanted |= Button.STEER
        elif self._surge and self._has_time(self._surge[0], ball.x if ball else None, spare):
            self._target = self._surge[0]
        elif ball:
            stand = ball.x + self._offset(ball)
            self._target = self._detour(stand, ball.ticks)
        elif self.team and landings:
            theirs = min(landings.values())
            self._target = self._detour(self.team.stand_by(state, theirs.x), theirs.ticks)
        else:
            lowest = max(flying, key=balls.y.__getitem__, default=None)
            stand = (
                self._paddle.x if lowest is None else (balls.x[lowest] + play.world.width // 2) // 2
            )
            self._target = self._detour(stand, TICK_RATE if flying else 60 * TICK_RATE)
        self._target = self._on_field(self._target)

        catches = balls.count == 1 and (opener_falls or state.quiet >= STUCK_AFTER)
        if catches and not (stall_assist.lightning(play) or state.surge):
            wanted |= Button.CATCH
        self._wanted = wanted | Button.FIRE if play.stats.gun and flying else wanted

    def _has_time(self, x: int, stand: int | None, ticks: int) -> bool:
        """Tell whether the paddle can go to `x`, and still be at `stand` in so many ticks."""
        way = abs(x - self._paddle.x) + abs(x - (x if stand is None else stand))
        return way // (self._skill.speed * PIXEL) + 2 * self._skill.glance + 8 < ticks

    def _misjudged(self, x: int) -> int:
        """Spoil a place by the bot's usual error, as for a landing that is still far off."""
        return self._on_field(x + self._stray(2 * self._skill.error * self._play.state.speed))

    def _stray(self, spread: int) -> int:
        """Draw an error, which is more often small than large."""
        return sum(self._rng.between(-spread, spread) for _ in range(3)) // 2

    def _some_bricks(self) -> list[tuple[int, int]]:
        """Pick as many standing bricks as the bot can weigh, and give their centres in units."""
        state = self._play.state
        cells = targets(state)
        picked = [self._rng.choice(cells) for _ in range(self._effort()[0] if cells else 0)]
        centres = (bricks.centre_of(state, cell) for cell in picked)
        return [(x * PIXEL, y * PIXEL) for x, y in centres]

    def _choose_pull(self, flying: list[int]) -> None:
        """Steer a lone ball that is rising towards nothing to the column of a brick above it."""
        play, balls = self._play, self._play.world.balls
        danger = any(capsule_worth(play, each.effect) < 0 for each in play.state.capsules)
        ball = flying[0] if len(flying) == 1 and not danger else None
        if ball is None or is_falling(balls.heading[ball]) or not steering.pulled_balls(play):
            self._pull = None
        elif self._pull is None and not will_hit(
            play, ball, min(self._skill.foresight, EMPTY_FLIGHT)
        ):
            x, y = balls.x[ball], balls.y[ball]
            ahead = [
                (abs(brick_x - x), brick_x)
                for brick_x, brick_y in self._some_bricks()
                if abs(brick_x - x) < y - brick_y and is_exposed(play, brick_x, y)
            ]
            if ahead:
                self._pull, self._return = self._misjudged(min(ahead)[1]), None

    def _plan_surge(self, leads: bool) -> Button:
        """Choose a place under the thick of the bricks, and let the Surge go after a pause."""
        state = self._play.state
        if not (leads and surge.is_ready(state)):
            if not state.surge or state.surge.age > self._play.stats.surge_pour:
                self._surge = None
            return NONE
        if not self._surge:
            places = sorted(x for x, _y in self._some_bricks()) or [self._paddle.x]
            self._surge = self._misjudged(places[len(places) // 2]), state.ticks + self._skill.pause
        return Button.SURGE if state.ticks >= self._surge[1] else NONE

    def _landing(self, ball: int) -> Landing | None:
        return landing(self._play, ball, self._skill.foresight)

    def _in_time(self, ball: Landing) -> bool:
        state = self._play.state
        way = abs(ball.x - self._paddle.x) - self._paddle.width // 2 - state.world.radius
        return state.world.balls.count == 1 or way <= (ball.ticks + 4) * self._skill.speed * PIXEL

    def _on_field(self, x: int) -> int:
        return self._paddle.on_field(x, self._play.state.field)

    def _effort(self) -> tuple[int, int]:
        """Give how many shots to weigh, and through how many contacts."""
        factor = 3 if self._play.state.quiet >= STUCK_AFTER else 1
        return self._skill.choices * factor, self._skill.foresight * factor

    def _offset(self, ball: Landing) -> int:
        """Choose how far from the landing to have the paddle's middle, so as to aim the ball."""
        if ball.bounces:
            self._return = None
            return 0
        if self._return and abs(self._return[0] - ball.x) < 2 * PIXEL:
            return self._return[1] + self._error
        play, state, rng = self._play, self._play.state, self._rng
        # The nearer the ball is, the better its landing is judged.
        spread = 2 * self._skill.error * state.speed * min(ball.ticks + 30, 90) // 90
        self._error = self._stray(spread)
        left, top, right, bottom = state.world.boxes.edges(self._seat)
        aims = play.tables.aims[Side.BOTTOM]
        most = self._paddle.width * self._skill.reach // 200
        choices, depth = self._effort()
        best = 0, 0
        for _ in range(choices):
            shift = self._on_field(ball.x + rng.between(-most, most)) - self._paddle.x
            shift = shift // PIXEL * PIXEL  # a mouse moves by whole pixels
            if abs(shift) > ball.ticks * self._skill.speed * PIXEL * 2 // 3:
                continue
            box = left + shift, top, right + shift, bottom
            part = stretch(
                box, Side.TOP, ball.x, state.field.riding_y, state.world.radius, len(aims)
            )
            value = worth(play, ball.x, aims[part], depth) + rng.between(1, 500)
            best = max(best, (value, self._paddle.x + shift - ball.x))
        self._return = ball.x, best[1]
        return best[1] + self._error

    def _detour(self, stand: int, ticks: int) -> int:
        """Go for a capsule or out of danger, if the paddle can still be at `stand` in time."""
        play, speed = self._play, self._skill.speed * PIXEL
        state, field = play.state, play.state.field
        here, fall = self._paddle.x, to_speed(play.stats.fall_speed, TICK_RATE)
        touch = (self._paddle.width + field.capsule_width * PIXEL) // 2
        highest = (field.paddle_top - field.capsule_height // 2) * PIXEL
        margin = 2 * self._skill.glance + 8  # ticks

        def can_return(x: int, after: int) -> bool:
            return max(after, abs(x - here) // speed) + abs(x - stand) // speed + margin < ticks

        best, dodge = (0, stand), None
        for capsule in state.capsules:
            due, value = max(highest - capsule.y, 0) // fall, capsule_worth(play, capsule.effect)
            if due > TICK_RATE or capsule.y > (field.paddle_top + play.stats.catch_depth) * PIXEL:
                continue
            if value > 0:
                inside = touch - 10 * PIXEL
                x = clamp(stand, capsule.x - inside, capsule.x + inside)
                reachable = abs(x - here) <= (due + 30) * speed
                if reachable and (can_return(x, due) or abs(x - stand) < touch // 3):
                    best = max(best, (value * 1000 // (due + 40), x))
            elif value < 0 and due < TICK_RATE // 2 and abs(capsule.x - stand) < touch:
                away = touch + 4 * PIXEL
                dodge = capsule.x + (away if here > capsule.x else -away)
        for danger in attacks.dangers(state):
            away = self._paddle.width // 2 + (danger.reach + 6) * PIXEL
            if danger.ticks < TICK_RATE // 2 and abs(danger.x * PIXEL - stand) < away:
                dodge = danger.x * PIXEL + (away if here > danger.x * PIXEL else -away)
        if best[0]:
            return best[1]
        if dodge is not None and can_return(dodge, 0):
            return dodge
        if play.stats.gun and (place := self._firing_place()) and can_return(place, 0):
            return place
        return stand

    def _firing_place(self) -> int | None:
        """Find the place under the nearest column whose lowest brick can be shot."""
        state = self._play.state
        strength, columns = state.world.bricks.strength, state.field.columns
        places = [
            bricks.centre_of(state, cell)[0] * PIXEL
            for cell in targets(state)
            if not any(strength[cell + columns :: columns])
        ]
        return min(places, key=lambda x: abs(x - self._paddle.x), default=None)

    def _choose_launch(self) -> tuple[int, int, int]:
        play, state, rng = self._play, self._play.state, self._rng
        balls, stats, radius = state.world.balls, play.stats, state.world.radius
        ball = held_balls(state, self._seat)[0]
        aim, ride = lean(balls.heading[ball]), balls.x[ball] - self._paddle.x
        choices, depth = self._effort()
        roam = state.field.width // (1 if state.quiet >= STUCK_AFTER else 8) * PIXEL
        best = worth(play, balls.x[ball], aim % HEADINGS, depth), self._paddle.x, aim
        for _ in range(choices * 2):
            x = self._on_field(self._paddle.x + rng.between(-roam, roam) // PIXEL * PIXEL)
            degrees = rng.between(-stats.widest_aim, stats.widest_aim)
            start = clamp(x + ride, radius, state.world.width - radius)
            if abs(degrees - aim) >= stats.aim_tap:
                value = worth(play, start, degrees % HEADINGS, depth) + rng.between(1, 500)
                best = max(best, (value, x, degrees))
        pause = self._skill.pause if state.phase is Phase.SERVE else self._skill.pause // 3
        return best[1], best[2], state.ticks + pause

    def _prepare_launch(self, x: int, aim: int, when: int) -> tuple[Button, bool]:
        """Give the aim key to hold, and whether to fire."""
        state = self._play.state
        held = held_balls(state, self._seat)
        if not held:
            self._launch = None
            return NONE, False
        late = abs(state.ticks - when) > 3 * TICK_RATE
        turn = aim - lean(state.world.balls.heading[held[0]])
        if turn and not late:
            return (Button.AIM_RIGHT if turn > 0 else Button.AIM_LEFT), False
        if late or (state.ticks >= when and abs(x - self._paddle.x) <= PIXEL):
            self._launch = self._return = None
            return NONE, True
        return NONE, False

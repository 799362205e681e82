"""Plays Cascade with a mouse and the player's keys, and picks its perks."""

from collections.abc import Callable

from brickout.arithmetic import clamp
from brickout.core.events import Thing
from brickout.core.headings import HEADINGS, PIXEL, to_speed
from brickout.core.rng import Rng
from brickout.core.world import FLYING
from brickout.games.breakout.balls import is_falling
from brickout.games.breakout.bot import EXPERT, HUMAN, Skill
from brickout.games.breakout.events import Placed
from brickout.games.breakout.foresight import Landing, landing
from brickout.games.breakout.novice import Follower
from brickout.games.breakout.state import Phase
from brickout.games.breakout.stats import TICK_RATE as SKILL_RATE
from brickout.games.breakout.teamwork import Teamwork
from brickout.games.cascade import powers
from brickout.games.cascade.perk import Family
from brickout.games.cascade.perks import PERKS, other_halves
from brickout.games.cascade.rules import PICK_BUTTONS, Cascade
from brickout.games.cascade.state import CascadeState
from brickout.games.cascade.tuning import ROUNDS, SWEET_SPOT, TICK_RATE, TIP, WIDTH
from brickout.games.command import IDLE, Button, Command, tap

__all__ = ["EXPERT", "HUMAN", "CascadeBot", "CascadeNovice", "at_random", "sensibly"]

# A skill is given in the campaign's ticks, of which there are this many to one of Cascade's.
SCALE = SKILL_RATE // TICK_RATE
READING = 4  # times as long over a pick as over a serve
NONE = Button.NONE
SAFETY_NETS = (
    "twins", "shockwave", "guillotine", "phoenix", "jump_start", "long_paddle", "high_tide",
    "piggy_bank",
)  # fmt: skip

Picker = Callable[[CascadeState, Rng], int]


def at_random(state: CascadeState, rng: Rng) -> int:
    return rng.below(len(state.offers))


def sensibly(state: CascadeState, rng: Rng, favourite: Family | None = None) -> int:
    """Pick as a player who has read the cards: towards fusions, and what feeds on the build."""
    held = state.perks

    def worth(name: str) -> int:
        perk = PERKS[name]
        if perk.parents:
            return 1000
        if name in SAFETY_NETS:
            return 50 if state.lives == 1 else 15
        fuel = sum(rank for each, rank in held.items() if perk.needs in PERKS[each].makes)
        breaks = (perk.makes and perk.power) or name in ("drill", "wrecking_ball")
        halves = [held[half] for half in other_halves(name) if half in held]
        in_time = ROUNDS - state.stage > perk.ranks - held.get(name, 0)
        return (
            max(30 if breaks else 10, 10 * min(fuel, 6))
            + 12 * bool(other_halves(name)) * (1 + (name in held)) * in_time
            + 35 * bool(halves) * in_time
            + 15 * (perk.family is favourite)
            + rng.below(8)
        )

    return max(range(len(state.offers)), key=lambda at: worth(state.offers[at]))


class _Player:
    """Any player takes some time over each pick."""

    def __init__(self, game: Cascade, skill: Skill, picker: Picker, seat: int) -> None:
        self._game, self._skill, self._picker, self._seat = game, skill, picker, seat
        self._rng = Rng.seeded(game.state.seed + seat, "bot")
        self._read = 0  # ticks

    def _pick(self) -> Command:
        state = self._game.state
        self._read += state.pickers[0] == self._seat
        if self._read * SCALE < self._skill.pause * READING * len(state.offers) // 2:
            return IDLE
        self._read = 0
        return tap(PICK_BUTTONS[self._picker(state, self._rng)])


class CascadeNovice(_Player):
    """It follows the ball with a person's delay, serves, and picks at random."""

    def __init__(self, game: Cascade, *, seat: int = 0) -> None:
        super().__init__(game, HUMAN, at_random, seat)
        self._follower = Follower(seat, TICK_RATE)

    def command(self) -> Command:
        if self._game.state.phase is Phase.PICKING:
            return self._pick()
        return self._follower.follow(self._game.round)


class CascadeBot(_Player):
    """It has the campaign bot's handicaps, and looks at the field as often in a second."""

    def __init__(
        self, game: Cascade, skill: Skill = EXPERT, picker: Picker = sensibly, *, seat: int = 0
    ) -> None:
        super().__init__(game, skill, picker, seat)
        self._speed, self._glance = skill.speed * SCALE, skill.glance // SCALE
        self._team = Teamwork(seat, self._speed, self._glance) if game.seats > 1 else None
        self._target = game.state.paddles[seat].x
        self._held, self._rest = NONE, IDLE
        self._return: tuple[int, int] | None = None  # a landing, and the paddle's offset from it
        self._pull: int | None = None  # the column that it is steering the ball to
        self._waited = self._charged = 0  # ticks with the ball on the paddle, and with a full Surge

    def command(self) -> Command:
        state = self._game.state
        if state.offers:
            return self._pick()
        pressed = self._look() if state.ticks % self._glance == 0 else NONE
        gap = (self._target - state.paddles[self._seat].x + PIXEL // 2) // PIXEL
        if not (gap or pressed is not NONE):
            return self._rest
        step = clamp(abs(gap) * 5 // 9 + (gap != 0), 0, self._speed)  # slowing down as it arrives
        return Command(self._held, pressed, step if gap > 0 else -step)

    def _look(self) -> Button:
        """Choose where to go and what to hold until the next look, and return what to press."""
        play, state = self._game.round, self._game.state
        lead, paddle = state.world.balls, state.paddles[self._seat]
        flying = [ball for ball in range(lead.count) if lead.status[ball] == FLYING]
        found = {at: each for at in flying if (each := landing(play, at, self._skill.foresight))}
        own = self._team.share(state, found) if self._team and found else found.values()
        ball = min((each for each in own if self._in_time(each)), default=None)
        leads = not self._team or self._team.leads(state)

        held = Button.CATCH if "slingshot" in state.perks and lead.count == 1 else NONE
        if (column := self._choose_pull(flying if leads else [])) is not None:
            target, held = column, Button.STEER
        elif ball:
            target = self._errand(ball.x + self._offset(ball), ball.ticks)
        elif self._team and found:
            theirs = min(found.values())
            target = self._errand(self._team.stand_by(state, theirs.x), theirs.ticks)
        elif flying:
            lowest = max(flying, key=lead.y.__getitem__)
            target = self._errand((3 * lead.x[lowest] + play.world.width // 2) // 4, TICK_RATE)
        else:
            target = paddle.x
        self._target = paddle.on_field(target, state.field)
        if held is not self._held:
            self._held, self._rest = held, Command(held)

        self._waited = (self._waited + self._glance) * (len(flying) < lead.count)
        self._charged = (self._charged + self._glance) * play.can_surge
        pause = self._skill.pause // SCALE
        if self._waited >= (pause if state.phase is Phase.SERVE else pause // 3):
            return Button.FIRE
        return Button.SURGE if self._charged >= pause else NONE

    def _in_time(self, ball: Landing) -> bool:
        state = self._game.state
        paddle = state.paddles[self._seat]
        way = abs(ball.x - paddle.x) - paddle.width // 2
        return state.world.balls.count == 1 or way <= (ball.ticks + 2) * self._speed * PIXEL

    def _misjudgement(self, ticks: int) -> int:
        """Draw the campaign bot's error for a landing. The nearer the ball is, the less it is."""
        speed = self._game.state.speed // SCALE
        spread = 2 * self._skill.error * speed * min(ticks * SCALE + 30, 90) // 90
        return sum(self._rng.between(-spread, spread) for _ in range(3)) // 2

    def _shot(self, x: int, y: int, heading: int) -> tuple[int, int, bool] | None:
        """Find where a rising ball meets a brick, and whether it has met a side wall by then."""
        play, banked = self._game.round, False
        for _ in range(2):
            thing, _which, x, y, side = play.sweeper.cast(x, y, heading, False)
            if thing is not Thing.WALL:
                return None if thing is Thing.EDGE else (x, y, banked)
            heading, banked = play.tables.turns[side][heading], bool(side & 1)
        return None

    def _choose_pull(self, flying: list[int]) -> int | None:
        """Steer a lone, rising ball to a column that it can still reach."""
        lead = self._game.state.world.balls
        ball = flying[0] if len(flying) == 1 else None
        if ball is None or is_falling(lead.heading[ball]) or self._game.state.strikes:
            self._pull = None
        elif self._pull is None:
            place = self._worth_steering_to(lead.x[ball], lead.y[ball], lead.heading[ball])
            if place and abs(place[0] * PIXEL - lead.x[ball]) < lead.y[ball] - place[1] * PIXEL:
                self._pull = place[0] * PIXEL + self._misjudgement(TICK_RATE)
                self._return = None
        return self._pull

    def _worth_steering_to(self, x: int, y: int, heading: int) -> tuple[int, int] | None:
        """Give a boss's nearest weak spot, or the nearest bricks for a ball that would miss."""
        play = self._game.round
        if play.duel and (spots := play.duel.weak_spots()):
            return min(spots, key=lambda spot: abs(spot[0] * PIXEL - x))
        return None if self._shot(x, y, heading) else play.wall.surface(x // PIXEL)

    def _offset(self, ball: Landing) -> int:
        """Choose how far from the landing to have the paddle's middle, so as to aim the ball."""
        if ball.bounces:
            self._return = None
            return 0
        if not (self._return and abs(self._return[0] - ball.x) < 2 * PIXEL):
            reach = self._skill.reach
            offsets = [self._rng.between(-reach, reach) for _ in range(self._skill.choices)]
            paddle = self._game.state.paddles[self._seat]
            most = ball.ticks * self._speed * PIXEL * 2 // 3
            near = (n for n in offsets if abs(ball.x - n * paddle.width // 200 - paddle.x) <= most)
            best = max(near, key=lambda offset: self._worth(ball.x, offset), default=0)
            self._return = ball.x, self._misjudgement(ball.ticks) - best * paddle.width // 200
        return self._return[1]

    def _worth(self, x: int, offset: int) -> int:
        """Rate a return from a place on the paddle: low bricks first, and the perks' own rules."""
        play, state = self._game.round, self._game.state
        perks, heading = state.perks, offset * play.stats.widest_aim // 115 % HEADINGS
        x = min(max(x, play.world.radius), WIDTH * PIXEL - play.world.radius)
        if not (shot := self._shot(x, state.field.riding_y, heading)):
            return 0
        place = Placed(shot[0] // PIXEL, shot[1] // PIXEL)
        rules = (
            "sweet_spot" in perks and abs(offset) < SWEET_SPOT // 2,
            "razor_tips" in perks and abs(offset) >= TIP * 3 // 4,
            shot[2] and not perks.keys().isdisjoint(("bank_shot", "embers", "coils")),
            powers.is_on_target(play, place),
        )
        spots = play.duel.weak_spots() if play.duel else ()
        miss = min((abs(x - place.x) + abs(y - place.y) for x, y in spots), default=None)
        return 100 + (place.y if miss is None else 600 * 60 // (60 + miss)) + 200 * sum(rules)

    def _errand(self, stand: int, ticks: int) -> int:
        """Fetch the next gem, if the paddle can still be at `stand` in so many ticks."""
        play, state, speed = self._game.round, self._game.state, self._speed * PIXEL
        paddle, fall = state.paddles[self._seat], to_speed(play.stats.fall_speed, TICK_RATE)
        margin, inside = 2 * self._glance + 4, paddle.width // 2
        for gem in state.capsules:
            due = max(state.field.riding_y - gem.y, 0) // fall
            if due + margin < ticks:
                x = min(max(stand, gem.x - inside), gem.x + inside)
                way = abs(x - paddle.x) // speed
                if way <= due + 6 and max(due, way) + abs(x - stand) // speed + margin < ticks:
                    return x
        return stand

"""What every round has: a paddle for each seat, falling capsules and timed effects."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import ClassVar, Generic, TypeVar

from brickout.arithmetic import clamp
from brickout.core.headings import PIXEL, to_pixels, to_speed
from brickout.core.interface import Core
from brickout.core.tables import Tables
from brickout.core.world import World
from brickout.games.breakout.effects import AnyEffect, Temper, fold
from brickout.games.breakout.events import CapsuleCaught, EffectEnded, Events
from brickout.games.breakout.state import MAX_CAPSULES, Capsule, RoundState, Timer
from brickout.games.breakout.stats import Stats
from brickout.games.command import Command

MOST_ANSWERED = 4096  # events a tick, so that effects which set each other off come to an end

StateT_co = TypeVar("StateT_co", bound=RoundState, covariant=True)


class Round(ABC, Generic[StateT_co]):
    """A round plays one field. It knows nothing of what came before it or what comes next.

    All that lasts is in `state`, so a round can be made anew from a snapshot at any tick.
    """

    tick_rate: ClassVar[int]

    def __init__(
        self,
        state: StateT_co,
        world: World,
        tables: Tables,
        base: Stats,
        effects: Mapping[str, AnyEffect],
        core: Core,
        events: Events,
        held: Sequence[AnyEffect] = (),
    ) -> None:
        named = {*state.running, *(capsule.effect for capsule in state.capsules)}
        if not named <= effects.keys():
            raise ValueError("an effect is of no known kind")
        if len(state.paddles) != state.field.seats:
            raise ValueError("there is not one paddle for each seat")
        if any(paddle.x > world.width for paddle in state.paddles):
            raise ValueError("a paddle is outside the field")
        self.state = state
        self.world = world
        self.tables = tables
        self.base = base
        self.effects = effects
        self.events = events
        self._held = held  # effects that have no timer, such as perks
        self._fold()
        self.sweeper = core.Sweeper(world, tables)
        self._moved_from = [paddle.x for paddle in state.paddles]  # in this tick

    @abstractmethod
    def tick(self, commands: Sequence[Command]) -> None:
        """Play one tick, with a command for each seat."""

    @abstractmethod
    def apply_stats(self) -> None:
        """Bring the core's arrays into line with `stats`, which have just changed."""

    def earn(self, points: int) -> int:
        """Add to the score at this difficulty's rate, and return what was added."""
        points = points * self.stats.score_percent // 100
        self.state.score += points
        return points

    # Paddles.

    def move_paddle(self, seat: int, command: Command) -> int:
        """Move a seat's paddle by its command, and return the buttons that are down."""
        state, held, pressed = self.state, command.held, command.pressed
        paddle, down = state.paddles[seat], int(held) | int(pressed) if held or pressed else 0
        self._moved_from[seat] = paddle.x
        if paddle.move(down, command.slide, self.stats, state.field, self.tick_rate):
            self.place_paddle(seat)
        return down

    def place_paddle(self, seat: int) -> None:
        """Put a paddle's box where the paddle is, with the balls that it holds or pushes."""
        paddle, boxes = self.state.paddles[seat], self.world.boxes
        left, top, width, height = paddle.box(self.stats, self.state.field)
        solid = paddle.is_solid(self.stats)
        if (
            left != boxes.left[seat]
            or left + width != boxes.right[seat]
            or solid != boxes.solid[seat]
        ):
            self.sweeper.place_box(seat, left, top, width, height, solid)

    # Capsules.

    def drop(self, effect: str, x: int, y: int, amount: int = 1) -> None:
        """Let a capsule fall from a place given in pixels."""
        if len(self.state.capsules) < MAX_CAPSULES:
            self.state.capsules.append(Capsule(effect, x * PIXEL, y * PIXEL, amount))

    def move_capsules(self) -> None:
        """Let every capsule fall for a tick, and collect those that meet a paddle."""
        state, stats, field, step = self.state, self.stats, self.state.field, self._fall
        if stats.good_magnet or stats.bad_magnet:
            self._attract(Temper.GOOD if stats.good_magnet else Temper.BAD, step)
        highest = (field.paddle_top - field.capsule_height // 2) * PIXEL
        low = []
        for capsule in state.capsules:
            capsule.y += step
            if capsule.y >= highest:
                low.append(capsule)
        for capsule in low:
            in_reach = capsule.y // PIXEL <= field.paddle_top + stats.catch_depth
            seat = self._catcher_of(capsule) if in_reach else None
            gone = capsule.y >= (field.height + field.capsule_height) * PIXEL
            if (seat is not None or gone) and capsule in state.capsules:  # or a joker took it
                state.capsules.remove(capsule)
                if seat is not None:
                    self.collect(capsule, seat)

    def _attract(self, temper: Temper, step: int) -> None:
        columns = [paddle.x for paddle in self.state.paddles]
        for capsule in self.state.capsules:
            if self.effects[capsule.effect].temper is temper:
                capsule.x += clamp(gap_to(columns, capsule.x), -step, step)

    def _catcher_of(self, capsule: Capsule) -> int | None:
        """Find the seat that catches a low capsule.

        A paddle catches along its whole move, so that a fast mouse jumps over nothing.
        """
        for seat, paddle in enumerate(self.state.paddles):
            reach = (paddle.width + self.state.field.capsule_width * PIXEL) // 2
            start, end = self._moved_from[seat], paddle.x
            left, right = (start, end) if start < end else (end, start)
            if left - reach <= capsule.x <= right + reach and self.world.boxes.solid[seat]:
                return seat
        return None

    def collect(self, capsule: Capsule, seat: int) -> None:
        """Apply a capsule that is no longer in the air."""
        place, effect = (to_pixels(capsule.x), to_pixels(capsule.y)), self.effects[capsule.effect]
        caught = CapsuleCaught(*place, seat, effect, capsule.amount)
        self.events.append(caught)
        self.apply(caught)

    def apply(self, caught: CapsuleCaught) -> None:
        """Do what a caught capsule's effect does."""
        effect = caught.effect
        if effect.seconds:
            self.start_effect(effect)
        if effect.when_caught:
            effect.when_caught(self, caught)

    # Effects that last.

    def _fold(self) -> None:
        active = [*self._held, *(self.effects[name] for name in self.state.running)]
        self.stats = fold(self.base, active)
        self._fall = to_speed(self.stats.fall_speed, self.tick_rate)  # of a capsule, each tick
        self._listeners = [effect.on for effect in active if effect.on]

    def duration(self, effect: AnyEffect) -> int:
        """Give the ticks for which one capsule of an effect lasts."""
        return self.stats.durations.get(effect.name, effect.seconds * self.tick_rate)

    def start_effect(self, effect: AnyEffect) -> Timer:
        """Start an effect or prolong it, and end those that it excludes."""
        running, ticks = self.state.running, self.duration(effect)
        for rival in effect.excludes:
            running.pop(rival, None)
        timer = running.setdefault(effect.name, Timer(effect.fade_seconds * self.tick_rate, ticks))
        if effect.stacks:
            prolong(timer, ticks)
        else:
            timer.left = max(timer.left, ticks)
        self.refresh_stats()
        return timer

    def end_effects(self, names: Iterable[str]) -> None:
        for name in list(names):
            del self.state.running[name]
            self.events.append(EffectEnded(self.effects[name]))
        self.refresh_stats()

    def clear_effects(self) -> None:
        """Remove every capsule and every running effect, without any event."""
        self.state.capsules.clear()
        self.state.running.clear()
        self.refresh_stats()

    def refresh_stats(self) -> None:
        self._fold()
        self.apply_stats()
        for seat in range(len(self.state.paddles)):
            self.place_paddle(seat)

    def run_timers(self) -> None:
        """Take a tick off every running effect, and end those whose time is up."""
        ended = []
        for name, timer in self.state.running.items():
            timer.left -= 1
            if timer.left <= 0:
                ended.append(name)
        if ended:
            self.end_effects(ended)

    def answer_events(self) -> None:
        """Let the running effects answer this tick's events, in the order that they began.

        The list of events is the queue: what an answer adds to it is answered in its turn.
        """
        listeners = self._listeners
        for event in islice(self.events, MOST_ANSWERED if listeners else 0):
            for answers in listeners:
                if answer := answers.get(type(event)):
                    answer(self, event)


def gap_to(columns: Sequence[int], x: int) -> int:
    """Give the way from a place to the nearest of the paddles' columns."""
    return columns[0] - x if len(columns) == 1 else min((each - x for each in columns), key=abs)


def prolong(timer: Timer, ticks: int) -> None:
    timer.left += ticks
    timer.full = max(timer.full, timer.left)

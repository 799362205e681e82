"""Hosts a bonus game between two levels, and steps it at its own rate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from brickout.arithmetic import clamp
from brickout.core.interface import Core
from brickout.games import fighter, maze, pong, sortie
from brickout.games.breakout.events import Event
from brickout.games.breakout.stats import TICK_RATE, Amount
from brickout.games.command import MAX_SLIDE, Button, Command
from brickout.games.protocol import AnyGame, Count, Player, Setup


class Guest(NamedTuple):
    """A guest is a game that can be a bonus round."""

    rules: type[fighter.Fighter | pong.Pong | maze.Maze | sortie.Sortie]
    bot: Callable[[Any], Player]


GUESTS = {
    "fighter": Guest(fighter.Fighter, fighter.FighterBot),
    "pong": Guest(pong.Pong, pong.PongBot),
    "maze": Guest(maze.Maze, maze.MazeBot),
    "sortie": Guest(sortie.Sortie, sortie.SortieBot),
}


@dataclass(frozen=True, slots=True)
class BonusTuning:
    """A campaign carries its guests' numbers, so that retuning a guest spoils no replay."""

    ticks: Annotated[int, Meta(ge=1, le=45 * TICK_RATE)] = 45 * TICK_RATE  # of a round, at most
    fighter_tuning: fighter.rules.Tuning = fighter.rules.BONUS_TUNING
    pong_tuning: pong.rules.Tuning = pong.rules.BONUS_TUNING
    maze_tuning: maze.rules.Tuning = maze.rules.BONUS_TUNING
    sortie_tuning: sortie.tuning.Tuning = sortie.tuning.BONUS_TUNING
    # What a point of each guest is worth, so that a good round of any pays about the same.
    fighter_rate: Amount = 60
    pong_rate: Amount = 1100
    maze_rate: Amount = 6
    sortie_rate: Amount = 2


@dataclass(slots=True)
class BonusRoundState:
    """This state holds all that decides the future of a bonus round."""

    name: str
    left: Count  # campaign ticks
    snapshot: bytes = b""  # the guest's, brought up to date by `BonusRound.save`
    # Rises by the guest's tick rate; the guest steps each time that it passes ours.
    clock: Annotated[int, Meta(ge=0, le=1000)] = 0
    # What the player has done since the guest's last tick.
    pressed: Annotated[int, Meta(ge=0, lt=1 << 20)] = 0
    slide: Annotated[int, Meta(ge=-MAX_SLIDE, le=MAX_SLIDE)] = 0
    ended: bool = False

    def __post_init__(self) -> None:
        if self.name not in GUESTS:
            raise ValueError("a bonus round is of no known game")


class BonusRoundStarted(Event):
    """The guest is there, and takes its first step in a later tick."""

    name: str


class BonusRoundEnded(Event):
    """The round is over and paid for. The guest stays for this tick."""

    name: str
    points: int


class BonusRound:
    """A bonus round plays a guest game, whose `events` are those of the campaign's latest tick."""

    def __init__(self, state: BonusRoundState, tuning: BonusTuning, guest: AnyGame) -> None:
        self.state = state
        self.tuning = tuning
        self.guest = guest

    @classmethod
    def start(cls, name: str, tuning: BonusTuning, setup: Setup, core: Core) -> "BonusRound":
        guest = GUESTS[name].rules.start(setup, core, getattr(tuning, f"{name}_tuning"))
        return cls(BonusRoundState(name, tuning.ticks), tuning, guest)

    @classmethod
    def resume(cls, state: BonusRoundState, tuning: BonusTuning, core: Core) -> "BonusRound":
        return cls(state, tuning, GUESTS[state.name].rules.from_snapshot(state.snapshot, core))

    def take_over(self, guest: AnyGame) -> None:
        """Go on in an earlier round's guest if it is the same game, since a scene holds that."""
        if guest.name == self.guest.name:
            vars(guest).update(vars(self.guest))
            self.guest = guest

    def save(self) -> None:
        self.state.snapshot = self.guest.snapshot()

    @property
    def points(self) -> int:
        """Give what the round is worth so far, before the difficulty's rate."""
        return int(self.guest.state.score * getattr(self.tuning, f"{self.state.name}_rate"))

    @property
    def guest_is_due(self) -> bool:
        """Tell whether the guest steps in the campaign's next tick."""
        return self.state.clock + self.guest.tick_rate >= TICK_RATE

    @property
    def guest_stepped(self) -> bool:
        """Tell whether the guest stepped in the campaign's latest tick."""
        return self.state.left < self.tuning.ticks and self.state.clock < self.guest.tick_rate

    def tick(self, command: Command) -> None:
        """Play one campaign tick. A slower guest is told all that happened since its last."""
        state, guest = self.state, self.guest
        state.left -= 1
        state.pressed |= int(command.pressed & guest.buttons)
        state.slide = clamp(state.slide + command.slide, -MAX_SLIDE, MAX_SLIDE)
        if self.guest_is_due:
            guest.step(Command(command.held & guest.buttons, Button(state.pressed), state.slide))
            state.pressed = state.slide = 0
        else:
            guest.events.clear()
        state.clock = (state.clock + guest.tick_rate) % TICK_RATE


def tick_together(rounds: Sequence[BonusRound], commands: Sequence[Command]) -> list[int]:
    """Play a tick of each seat's round. They end together, and then their points are returned."""
    for each, command in zip(rounds, commands, strict=True):
        each.tick(command)
    skipped = any(Button.SKIP in command.pressed for command in commands)
    if not (skipped or all(each.guest.over or each.state.left <= 0 for each in rounds)):
        return []
    for each in rounds:
        each.state.ended = True
    return [each.points for each in rounds]

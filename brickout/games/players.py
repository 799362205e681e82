"""Stand-ins that can play any game, and the loop that lets one play."""

from collections.abc import Callable, Iterator, Sequence

from brickout.core.rng import Rng
from brickout.games.command import IDLE, Button, Command
from brickout.games.protocol import AnyGame, Player


class IdlePlayer:
    """This player does nothing."""

    def __init__(self, game: AnyGame, *, seat: int = 0) -> None:
        pass

    def command(self) -> Command:
        return IDLE


class RandomPlayer:
    """This player presses, holds and slides at random, at about a person's pace."""

    CHANGES_PER_SECOND = 12
    LONGEST_SLIDE = 6

    def __init__(self, game: AnyGame, *, seat: int = 0) -> None:
        self._rng = Rng.seeded(game.state.seed + seat, "random player")
        self._buttons = list(game.buttons)
        self._period = game.tick_rate // self.CHANGES_PER_SECOND
        self._last = IDLE

    def command(self) -> Command:
        rng = self._rng
        if not rng.one_in(self._period):
            return self._last
        button = rng.choice(self._buttons)
        held = self._last.held
        pressed = Button.NONE if button in held else button
        if not pressed or rng.one_in(2):  # otherwise a tap shorter than the tick
            held ^= button
        slide = rng.between(-self.LONGEST_SLIDE, self.LONGEST_SLIDE) if rng.one_in(3) else 0
        self._last = Command(held, Button.NONE, slide)
        return Command(held, pressed, slide)


def fill_seats(game: AnyGame, new_player: Callable[..., Player]) -> list[Player]:
    """Make a player for each seat. Only the players of a game for two are given a `seat`."""
    return [new_player(game), *(new_player(game, seat=seat) for seat in range(1, game.seats))]


def play(game: AnyGame, player: Player, ticks: int) -> Iterator[Command]:
    """Step until the game ends or `ticks` have run, yielding each command after its tick."""
    return (command for (command,) in play_together(game, [player], ticks))


def play_together(game: AnyGame, players: Sequence[Player], ticks: int) -> Iterator[list[Command]]:
    """Do as `play` with a player for each seat, yielding the commands of each tick."""
    for _ in range(ticks):
        if game.over:
            return
        commands = [player.command() for player in players]
        game.step(*commands)
        yield commands

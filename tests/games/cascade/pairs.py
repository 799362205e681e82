"""Counts the runs that one and two handicapped bots win: `python -m tests.games.cascade.pairs`.

This gives the figures in docs/together.md. The arguments are the players, the number of seeds and
the first seed.
"""

import sys
from collections import deque

from brickout.core.choose import choose_core
from brickout.games.cascade import Cascade
from brickout.games.catalogue import GAMES
from brickout.games.players import fill_seats, play_together
from brickout.games.protocol import Setup, Status
from tests.games.cascade.balance import LONGEST


def main(players=2, seeds=24, first=2001):
    wins = 0
    for seed in range(first, first + seeds):
        game = Cascade.start(Setup(seed, players=players), choose_core().core)
        deque(play_together(game, fill_seats(game, GAMES["cascade"].human), LONGEST), 0)
        state = game.state
        wins += state.status is Status.WON
        print(f"seed {seed}: round {state.stage}, {state.lives} lives, {state.ticks:,} ticks")
    print(f"{wins} of {seeds} won")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

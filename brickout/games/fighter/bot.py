"""Plays Fighter by leading its targets, and by never stepping where a bomb could corner it."""

from brickout.games.command import Button, Command
from brickout.games.fighter.rules import (
    LEFT_ENTRY,
    REACH,
    RIGHT_ENTRY,
    SHIP_LEFTMOST,
    SHIP_PERIOD,
    SHIP_RIGHTMOST,
    SHIP_ROW,
    SHIP_START,
    Enemy,
    Fighter,
)

MOVES_AHEAD = 12  # 60 ticks; no bomb falls in less, so all that matter are already in the air
BUTTONS = {-1: Button.LEFT, 0: Button.NONE, 1: Button.RIGHT}

# A set of columns is a number with one bit for each.
ALL_COLUMNS = (2 << SHIP_RIGHTMOST) - (1 << SHIP_LEFTMOST)
BLAST = (2 << 2 * REACH) - 1


class FighterBot:
    """This bot goes where a shot will meet an enemy, by columns that no bomb can reach."""

    def __init__(self, game: Fighter) -> None:
        self._game = game

    def command(self) -> Command:
        state = self._game.state
        way = self._step() if (state.ticks + 1) % SHIP_PERIOD == 0 else 0
        fire = not state.shot and any(
            abs(_centre_when_hit(enemy, 0) - state.ship - way) <= REACH for enemy in state.enemies
        )
        return Command(BUTTONS[way], Button.FIRE if fire else Button.NONE)

    def _step(self) -> int:
        ship, safe, goal = self._game.state.ship, self._safe_columns(), self._goal()
        return min(BUTTONS, key=lambda way: (not safe >> ship + way & 1, abs(goal - ship - way)))

    def _safe_columns(self) -> int:
        """Find the columns from which, after this move, some path avoids every bomb."""
        struck = [0] * MOVES_AHEAD
        for bomb in self._game.state.bombs:
            lands = bomb.wait - 1 + (SHIP_ROW - 1 - bomb.y) * bomb.period
            first, last = max(lands, 0) // SHIP_PERIOD, (lands + bomb.period - 1) // SHIP_PERIOD
            for move in range(first, min(last + 1, MOVES_AHEAD)):
                struck[move] |= BLAST << bomb.x >> REACH
        safe = ALL_COLUMNS
        for columns in reversed(struck):
            safe = (safe | safe << 1 | safe >> 1) & ALL_COLUMNS & ~columns
        return safe

    def _goal(self) -> int:
        """Find the nearest column that the ship can reach in time to shoot from."""
        state = self._game.state
        for moves in (0, 2, 4, 8, 12, 18, 26):
            for enemy in state.enemies:
                column = _centre_when_hit(enemy, moves * SHIP_PERIOD)
                if abs(column - state.ship) <= moves + REACH:
                    return column
        return SHIP_START


def _centre_when_hit(enemy: Enemy, delay: int) -> int:
    """Find an enemy's centre as a shot fired in `delay` ticks arrives: far off if it has left."""
    ticks = delay + SHIP_ROW - 1 - enemy.y
    x = enemy.x + enemy.way * ((ticks - enemy.wait) // enemy.period + 1)
    return x + REACH if LEFT_ENTRY <= x <= RIGHT_ENTRY else -1000

"""Plays Sortie by trying a few short moves against where everything is heading."""

from itertools import product
from typing import NamedTuple

from brickout.arithmetic import clamp
from brickout.core.headings import PIXEL, to_pixels
from brickout.games.command import IDLE, Button, Command, hold, tap
from brickout.games.sortie.rules import CRAFT_WIDTH, MAX_X, MAX_Y, Sortie, hit_box
from brickout.games.sortie.sky import STRIP_LEFT, STRIP_MIDDLE, TICK_RATE, Box, rectangles

THINKING_TICKS = 4  # between decisions
MOMENTS = (2, 4, 8, 12, 17, 23, 30, 38, 48)  # ticks ahead at which it looks for collisions
CLEARANCES = (8 * PIXEL, PIXEL)  # the room that it likes, and what it settles for when cornered
CRUISING_Y = 470
ELBOW_ROOM = 70  # pixels from each side, within which it follows no enemy
BROWSING_TICKS = 30
SIDEWAYS = {-1: Button.LEFT, 0: Button.NONE, 1: Button.RIGHT}
UPRIGHT = {-1: Button.UP, 0: Button.NONE, 1: Button.DOWN}


class Move(NamedTuple):
    """A move is a way to fly, held for so many ticks."""

    across: int
    down: int
    ticks: int


MOVES = (
    Move(0, 0, 0),
    *(
        Move(across, down, ticks)
        for ticks, across, down in product((THINKING_TICKS, 12, 30), SIDEWAYS, UPRIGHT)
        if across or down
    ),
)


class SortieBot:
    """This bot flies the first craft with seed 1, the second with seed 2, and so on round."""

    def __init__(self, game: Sortie) -> None:
        self._game = game
        self._command = IDLE

    def command(self) -> Command:
        state = self._game.state
        if state.choosing:
            if (state.ticks + 1) % BROWSING_TICKS:
                return IDLE
            wanted = (state.seed - 1) % len(state.tuning.craft)
            return tap(Button.FIRE if state.craft == wanted else Button.RIGHT)
        if state.ticks % THINKING_TICKS == 0:
            move = self._best_move()
            fire = Button.FIRE if state.enemies else Button.NONE
            self._command = hold(SIDEWAYS[move.across] | UPRIGHT[move.down] | fire)
        return self._command

    def _best_move(self) -> Move:
        goal = clamp(self._goal(), STRIP_LEFT + ELBOW_ROOM, MAX_X - ELBOW_ROOM)

        def cost(move: Move, danger: int) -> tuple[int, int]:
            x, y = self._place(move, move.ticks)
            return danger, 2 * abs(x - goal) + abs(y - CRUISING_Y) + 2 * move.ticks

        for clearance in CLEARANCES:
            if 0 in (dangers := self._dangers(clearance)):
                break
        return min(zip(MOVES, dangers, strict=True), key=lambda pair: cost(*pair))[0]

    def _dangers(self, clearance: int) -> list[int]:
        """Weigh each move's collisions, of which one counts for more than all that come later."""
        game, state = self._game, self._game.state
        threats = [(enemy.box(state.tuning), enemy.dx, enemy.dy) for enemy in state.enemies]
        threats += [(shot.box(), *shot.velocity) for shot in state.enemy_shots]
        dangers = [0] * len(MOVES)
        for moment in MOMENTS if threats else ():
            places = rectangles(hit_box(*self._place(move, moment)) for move in MOVES)
            boxes = rectangles(_ahead(*threat, moment, clearance) for threat in threats)
            struck = {move for move, _threat in game.core.overlaps(places, boxes)}
            dangers = [2 * danger + (move in struck) for move, danger in enumerate(dangers)]
        return dangers

    def _place(self, move: Move, moment: int) -> tuple[int, int]:
        state = self._game.state
        distance = self._game.craft.speed * min(moment, move.ticks)
        x, y = state.x + move.across * distance, state.y + move.down * distance
        return clamp(x, STRIP_LEFT, MAX_X), clamp(y, 0, MAX_Y)

    def _goal(self) -> int:
        """Find the x from which a shot would meet the nearest enemy that is still well above."""
        state, shot_speed = self._game.state, self._game.craft.gun.speed
        columns = [
            to_pixels(enemy.x + enemy.dx * rise * TICK_RATE // shot_speed) - CRAFT_WIDTH // 2
            for enemy in state.enemies
            if enemy.in_sight and (rise := state.y - to_pixels(enemy.y)) > 100
        ]
        return min(columns, key=lambda x: abs(x - state.x), default=STRIP_MIDDLE - CRAFT_WIDTH // 2)


def _ahead(box: Box, dx: int, dy: int, ticks: int, clearance: int) -> Box:
    left, top, right, bottom = box
    x, y = dx * ticks, dy * ticks
    return left + x - clearance, top + y - clearance, right + x + clearance, bottom + y + clearance

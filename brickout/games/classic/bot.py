"""Plays Classic by catching the ball and choosing the shot that breaks bricks fastest."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from brickout.arithmetic import clamp
from brickout.core.grid import DY, MAX_PADDLE_X, NO_PADDLE, TURNS, Surface
from brickout.core.rng import Rng
from brickout.games.classic.rules import AIMS, LONGEST_FLIGHT, READY_OFFSET, READY_ROW, Classic
from brickout.games.command import IDLE, Button, Command, hold, tap


@dataclass(frozen=True)
class Handicap:
    """A handicap makes the bot as slow, careless and short-sighted as a person."""

    line_up_ticks: int = 0
    misaims_one_in: int | None = None
    # Without it, a shot is judged as the screen draws it: only as far as its first brick.
    foresight: bool = True
    favourite_aim: Button | None = None  # taken whenever it breaks anything


FLAWLESS = Handicap()
LIKE_A_PERSON = Handicap(line_up_ticks=70, misaims_one_in=7, foresight=False)


class Shot(NamedTuple):
    """A shot is a column for the paddle and a direction to launch in."""

    paddle: int
    aim: Button


class Flight(NamedTuple):
    """A flight is what the ball does until it is back on the ready row."""

    bricks: int
    steps: int
    x: int
    direction: int


class ClassicBot:
    """This bot tries out shots on a copy of the grid, and plays the best."""

    def __init__(self, game: Classic, handicap: Handicap = FLAWLESS) -> None:
        self._game = game
        self._handicap = handicap
        self._rng = Rng.seeded(game.state.seed, "bot")
        self._plan: Iterator[Command] = iter(())

    def command(self) -> Command:
        if not self._game.state.bricks_left:
            self._plan = iter(())
            return IDLE
        while (command := next(self._plan, None)) is None:
            self._plan = self._meet_ball() if self._game.state.moving else self._shoot()
        return command

    def _shoot(self) -> Iterator[Command]:
        shots = [Shot(paddle, aim) for paddle in range(MAX_PADDLE_X + 1) for aim in AIMS]
        shot = max(shots, key=self._worth)
        if self._handicap.misaims_one_in and self._rng.one_in(self._handicap.misaims_one_in):
            shot = Shot(shot.paddle, self._rng.choice([aim for aim in AIMS if aim != shot.aim]))
        while self._game.state.paddle != shot.paddle:
            yield hold(self._towards(shot.paddle))
        yield tap(shot.aim)
        yield from [IDLE] * self._handicap.line_up_ticks
        yield tap(Button.FIRE)

    def _meet_ball(self) -> Iterator[Command]:
        """Wait under the ball's landing place; let it bounce only if that breaks a brick."""
        state = self._game.state
        landing = self._fly(*state.grid.ball)
        rebound = self._fly(landing.x, READY_ROW, TURNS[Surface.PADDLE][landing.direction])
        bounce = self._handicap.foresight and rebound.bricks > 0
        target = clamp(landing.x - READY_OFFSET, 0, MAX_PADDLE_X)
        fell = False
        while state.moving:
            _, y, direction = state.grid.ball
            if fell and y < READY_ROW:
                return
            fell = fell or (y == READY_ROW and DY[direction] > 0)
            catch = Button.CATCH if not bounce and DY[direction] > 0 else Button.NONE
            yield hold(self._towards(target) | catch)

    def _worth(self, shot: Shot) -> tuple[bool, int]:
        """Rank a shot: a favourite that hits comes first, then its bricks in a million ticks."""
        stage, handicap = self._game.stage, self._handicap
        flight = self._fly(shot.paddle + READY_OFFSET, READY_ROW, AIMS[shot.aim])
        bricks = flight.bricks if handicap.foresight else min(flight.bricks, 1)
        ticks = abs(shot.paddle - self._game.state.paddle) * stage.paddle_interval + 1
        if handicap.foresight:
            ticks += handicap.line_up_ticks + flight.steps * stage.ball_interval
        return bricks > 0 and shot.aim == handicap.favourite_aim, bricks * 1_000_000 // ticks

    def _fly(self, x: int, y: int, direction: int) -> Flight:
        grid = self._game.state.grid.copy()
        grid.put_ball(x, y, direction)
        step, ball = self._game.core.GridStepper(grid).step, grid.ball
        steps = 0
        while steps < LONGEST_FLIGHT and not (ball[1] >= READY_ROW and DY[ball[2]] > 0):
            step(NO_PADDLE)
            steps += 1
        return Flight(self._game.state.bricks_left - grid.brick_count(), steps, ball[0], ball[2])

    def _towards(self, target: int) -> Button:
        paddle = self._game.state.paddle
        if paddle == target:
            return Button.NONE
        return Button.RIGHT if paddle < target else Button.LEFT

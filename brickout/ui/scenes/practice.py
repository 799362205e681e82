"""Draws Practice: the field beside the transition table, with the entry just used lit."""

import math
from collections import deque

from brickout.core.grid import IMPOSSIBLE, TURNS, Direction, Surface
from brickout.games.classic.field import Stepped
from brickout.games.command import Button
from brickout.games.practice import DIRECTIONS, Practice, Signal
from brickout.i18n import N_, _
from brickout.ui import theme
from brickout.ui.art import console
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes import terminal
from brickout.ui.scenes.base import ENDING_DELAY, Scene, SceneContext, control
from brickout.ui.scenes.grid_field import WALLS, GridField, centre_of, halfway
from brickout.ui.sound import sounds
from brickout.ui.sound.music import Music, Piece
from brickout.ui.theme import CONSOLE, GAP, GAP_S, Colour
from brickout.ui.widgets.card import Card

SCALE = 0.66
ORIGIN = (41, 82)
TABLE = Rect(860, 76, 380, 391)
LESSON = Rect(40, 493, 620, 166)
LOG = Rect(686, 493, 554, 166)
ARROWS = "↑↗↘↓↙↖"  # by direction
LABEL_WIDTH = 108
TURNS_LOGGED = 4

PAD_DIRECTIONS = ("PAD_UP", "PAD_RB", "PAD_RIGHT", "PAD_DOWN", "PAD_LEFT", "PAD_LB")
PLACE = [
    InputAction(f"direction_{direction}", N_("Direction"), (f"{direction}", pad), button)
    for (button, direction), pad in zip(DIRECTIONS.items(), PAD_DIRECTIONS, strict=True)
]
RESTART = InputAction("restart", N_("Start over"), ("R", "HOME", "PAD_B"), Button.RESTART)
SLOW = InputAction("slow", N_("Slow down"), ("DOWN", "S", "PAD_Y"), Button.SLOW)
STEP = InputAction("step", N_("One step"), ("RIGHT", "PERIOD", "PAD_X"), Button.STEP)

SURFACE_NAMES = {
    Surface.TOP: N_("Top wall"),
    Surface.RIGHT: N_("Right wall"),
    Surface.BOTTOM: N_("Bottom wall"),
    Surface.LEFT: N_("Left wall"),
    Surface.BRICK: N_("Brick"),
}


class PracticeScene(Scene[Practice]):
    """This scene shows Practice on a console, in four windows."""

    field = Rect(WALLS.x * SCALE, WALLS.y * SCALE, WALLS.width * SCALE, WALLS.height * SCALE).moved(
        *ORIGIN
    )

    def __init__(self, game: Practice, context: SceneContext) -> None:
        super().__init__(game, context)
        self.grid = GridField(self)
        self._tube = terminal.Tube()
        self.turns: deque[Stepped] = deque(maxlen=TURNS_LOGGED)  # the latest first

    def mirror(self) -> None:
        self.phosphor = self.grid.phosphor = self.hues.orange.mixed(self.hues.yellow, 0.4)
        frames = [self.field, TABLE, LESSON, LOG]
        self._tube.prepare(self.grid.phosphor, frames, (console.galaxy, self.field))
        self.grid.mirror(self.game.state.grid)
        self.turns.clear()

    @property
    def music(self) -> Music:
        return Music(Piece.PRACTICE)

    def controls(self) -> list[Control]:
        return [
            control(_("Direction"), *PLACE),
            control(_("Launch"), actions.FIRE),
            *(control(_(action.label), action) for action in (SLOW, STEP, RESTART)),
        ]

    def ending(self) -> Card:
        return Card(_("All clear"), colour=theme.GOOD, delay=ENDING_DELAY, sound=sounds.WIN)

    def react(self) -> None:
        for event in self.game.events:
            match event:
                case Stepped():
                    self.grid.answer(event)
                    if event.surface is not Surface.NOTHING:
                        self.turns.appendleft(event)
                case Signal.RESTARTED:
                    self.mirror()
                case Signal.PLACED:
                    self.grid.forget_path()
                    self.play(sounds.MOVE)
                case Signal.LAUNCHED:
                    self.grid.forget_path()
                    self.play(sounds.LAUNCH)

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        state = self.game.state
        x, y, direction = state.grid.ball
        self._tube.draw(canvas)
        with canvas.view(*ORIGIN, SCALE):
            self.grid.draw_bricks(canvas)
            if state.moving:
                share = 1 - (state.ball_wait - phase) / self.game.interval
                place = self.grid.glide(state.grid, share)
            else:
                place, onward = centre_of(x, y), halfway(x, y, direction)
                angle = math.atan2(onward[1] - place[1], onward[0] - place[0])
                tip_x, tip_y = place[0] + 40 * math.cos(angle), place[1] + 40 * math.sin(angle)
                _draw_arrow(canvas, tip_x, tip_y, angle, 30, theme.WHITE)
            self.grid.draw_ball(canvas, place)
            self.particles.draw(canvas)

    def draw_hud(self, canvas: Canvas) -> None:
        x, y, direction = self.game.state.grid.ball
        stats = (
            (_("Bricks left"), f"{len(self.grid.bricks)}", 40),
            (_("Ball at"), f"{x},{y}", 300),
            (_("Direction"), f"{direction}{ARROWS[direction]}", 560),
            (_("Step every"), f"{self.game.interval * 1000 // self.game.tick_rate} ms", 880),
        )
        for label, value, left in stats:
            terminal.draw_readout(canvas, label, value, left, self.grid.phosphor)
        self._draw_table(canvas, direction)
        self._draw_log(canvas)

    def _draw_table(self, canvas: Canvas, heading: int) -> None:
        """Draw the table with the ball's column marked, and the latest entry in inverse video."""
        ink = self.grid.phosphor
        title, head, *rows = TABLE.inset(GAP, GAP_S).rows(len(SURFACE_NAMES) + 2)
        lit = (self.turns[0].surface, self.turns[0].direction) if self.turns else None
        canvas.text(_("Transition table"), title.x, title.centre_y, CONSOLE, theme.WHITE)
        canvas.text(_("Direction"), head.x, head.centre_y, theme.SMALL, ink)
        column = _cell(head, heading)
        canvas.fill(column._replace(height=rows[-1].bottom - head.y), ink.mixed(theme.BLACK, 0.78))
        canvas.fill(Rect(head.x, head.bottom - 1, head.width, 2), ink.mixed(theme.BLACK, 0.4))
        for direction in Direction:
            _draw_direction(
                canvas,
                _cell(head, direction),
                direction,
                theme.WHITE if direction == heading else ink,
            )
        for (surface, name), row in zip(SURFACE_NAMES.items(), rows, strict=True):
            canvas.text(_(name), row.x, row.centre_y, theme.SMALL, ink, width=LABEL_WIDTH)
            for direction, turned in zip(Direction, TURNS[surface], strict=True):
                if turned != IMPOSSIBLE:
                    cell, used = _cell(row, direction), (surface, direction) == lit
                    if used:
                        canvas.box(cell.inset(0, 6), ink)
                    _draw_direction(canvas, cell, turned, theme.BLACK if used else theme.TEXT)

    def _draw_log(self, canvas: Canvas) -> None:
        ink = self.grid.phosphor
        left, right = LESSON.inset(GAP), LOG.inset(GAP)
        canvas.text(_("A bounce is one look-up"), left.x, left.y + 10, CONSOLE, theme.WHITE)
        lesson = _(
            "The ball’s direction is a state from 0 to 5. When the next cell is blocked, the ball "
            "stays where it is. The core takes the row of what it met and the column of its "
            "direction, and finds the new direction there."
        )
        canvas.paragraph(
            lesson, left.x, left.y + 34, left.width, theme.SMALL, ink.mixed(theme.WHITE, 0.5)
        )
        canvas.text(_("Latest bounces"), right.x, right.y + 10, CONSOLE, theme.WHITE)
        for index, turn in enumerate(self.turns):
            y, colour = (
                right.y + 44 + 26 * index,
                ink.faded(1 - 0.15 * index) if index else theme.TEXT,
            )
            entry = (
                f"TURNS[{turn.surface}][{turn.direction}] = {TURNS[turn.surface][turn.direction]}"
            )
            canvas.text(_(SURFACE_NAMES[turn.surface]), right.x, y, CONSOLE, colour)
            canvas.text(f"({turn.x}, {turn.y})", right.x + 170, y, CONSOLE, colour)
            canvas.text(entry, right.x + 310, y, CONSOLE, colour)


def _cell(row: Rect, direction: int) -> Rect:
    width = (row.width - LABEL_WIDTH) / len(Direction)
    return Rect(row.x + LABEL_WIDTH + direction * width, row.y, width, row.height)


def _draw_direction(canvas: Canvas, cell: Rect, direction: int, colour: Colour) -> None:
    text = f"{direction}{ARROWS[direction]}"
    canvas.text(text, cell.centre_x, cell.centre_y, CONSOLE, colour, Align.CENTRE)


def _draw_arrow(
    canvas: Canvas, x: float, y: float, angle: float, length: float, colour: Colour
) -> None:
    """Draw an arrow whose middle is at x and y."""
    tip_x, tip_y = x + length / 2 * math.cos(angle), y + length / 2 * math.sin(angle)
    for turn, part in ((0, 1), (0.7, 0.45), (-0.7, 0.45)):
        back_x, back_y = (
            math.cos(angle + turn) * length * part,
            math.sin(angle + turn) * length * part,
        )
        canvas.line(tip_x, tip_y, tip_x - back_x, tip_y - back_y, colour, length / 7)

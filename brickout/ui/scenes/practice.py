"""Practice on screen: the field beside the transition table, with the entry just used lit."""

import math
from collections import deque

from brickout.core.grid import DX, DY, IMPOSSIBLE, TURNS, Direction, Surface
from brickout.games.classic.field import Stepped
from brickout.games.command import Button
from brickout.games.practice import DIRECTIONS, Practice, Signal
from brickout.i18n import N_, _
from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import ENDING_DELAY, Scene, SceneContext, control
from brickout.ui.scenes.grid_field import WALLS, GridField, centre_of, halfway
from brickout.ui.sound import sounds
from brickout.ui.sound.music import Music, Piece
from brickout.ui.theme import GAP_L, Colour
from brickout.ui.widgets import hud, panels
from brickout.ui.widgets.card import Card

SCALE = 0.67
ORIGIN = (36, 90)
TABLE = Rect(864, 82, 384, 398)
LOG = Rect(32, 496, 1216, 176)
LABEL_WIDTH = 112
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
    field = Rect(WALLS.x * SCALE, WALLS.y * SCALE, WALLS.width * SCALE, WALLS.height * SCALE).moved(
        *ORIGIN
    )

    def __init__(self, game: Practice, context: SceneContext) -> None:
        super().__init__(game, context)
        self.grid = GridField(self)
        self.turns: deque[Stepped] = deque(maxlen=TURNS_LOGGED)  # the latest first

    def mirror(self) -> None:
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
        with canvas.view(*ORIGIN, SCALE):
            self.grid.draw_walls(canvas, theme.LINE, floor=True)
            self.grid.draw_bricks(canvas)
            if state.moving:
                share = 1 - (state.ball_wait - phase) / self.game.interval
                place = self.grid.glide(state.grid, share)
            else:
                place, onward = centre_of(x, y), halfway(x, y, direction)
                angle = math.atan2(onward[1] - place[1], onward[0] - place[0])
                tip_x, tip_y = place[0] + 40 * math.cos(angle), place[1] + 40 * math.sin(angle)
                _draw_arrow(canvas, tip_x, tip_y, angle, 30, theme.GOLD)
            self.grid.draw_ball(canvas, place, state.moving)
            self.particles.draw(canvas)

    def draw_hud(self, canvas: Canvas) -> None:
        x, y, direction = self.game.state.grid.ball
        stats = (
            (_("Bricks left"), f"{len(self.grid.bricks)}"),
            (_("Ball at"), f"{x}, {y}"),
            (_("Direction"), f"{direction}"),
            (_("Step every"), f"{self.game.interval * 1000 // self.game.tick_rate} ms"),
        )
        for column, (label, value) in zip(self.field.columns(4), stats, strict=True):
            hud.draw_stat(canvas, label, value, column.x, 14)
        canvas.text(_("Transition table"), TABLE.x, 50, theme.STRONG)
        self._draw_table(canvas, direction)
        self._draw_log(canvas)

    def _draw_table(self, canvas: Canvas, heading: int) -> None:
        panels.draw_panel(canvas, TABLE)
        inside = TABLE.inset(theme.GAP)
        head, *rows = inside.rows(len(SURFACE_NAMES) + 1, 4)
        lit = (self.turns[0].surface, self.turns[0].direction) if self.turns else None
        canvas.text(_("Direction"), head.x, head.centre_y, theme.SMALL, theme.MUTED)
        for direction, cell in zip(Direction, _cells(head), strict=True):
            _draw_direction(
                canvas, cell, direction, theme.GOLD if direction == heading else theme.MUTED
            )
        for (surface, name), row in zip(SURFACE_NAMES.items(), rows, strict=True):
            canvas.text(_(name), row.x, row.centre_y, theme.SMALL, width=LABEL_WIDTH)
            for direction, cell in zip(Direction, _cells(row), strict=True):
                if (turned := TURNS[surface][direction]) == IMPOSSIBLE:
                    canvas.box(Rect.around(cell.centre_x, cell.centre_y, 10, 2), theme.LINE)
                    continue
                used = (surface, direction) == lit
                canvas.box(cell, theme.ACCENT if used else theme.RAISED, 6)
                _draw_direction(canvas, cell, turned, theme.FIELD if used else theme.TEXT)

    def _draw_log(self, canvas: Canvas) -> None:
        panels.draw_panel(canvas, LOG)
        left, right = LOG.inset(GAP_L).columns(2, 2 * GAP_L)
        canvas.text(_("A bounce is one look-up"), left.x, left.y + 10, theme.STRONG, theme.ACCENT)
        lesson = _(
            "The ball’s direction is a state from 0 to 5. When the next cell is blocked, the ball "
            "stays where it is. The core takes the row of what it met and the column of its "
            "direction, and finds the new direction there."
        )
        canvas.paragraph(lesson, left.x, left.y + 34, left.width, theme.SMALL)
        canvas.text(_("Latest bounces").upper(), right.x, right.y + 10, theme.CAPTION, theme.MUTED)
        for index, turn in enumerate(self.turns):
            y, ink = right.y + 44 + 26 * index, theme.MUTED if index else theme.TEXT
            after = TURNS[turn.surface][turn.direction]
            canvas.text(_(SURFACE_NAMES[turn.surface]), right.x, y, theme.BODY, ink)
            canvas.text(f"({turn.x}, {turn.y})", right.x + 160, y, theme.BODY, ink)
            entry = f"TURNS[{turn.surface}][{turn.direction}] = {after}"
            canvas.text(entry, right.x + 300, y, theme.BODY, theme.MUTED if index else theme.ACCENT)


def _cells(row: Rect) -> list[Rect]:
    return Rect(row.x + LABEL_WIDTH, row.y, row.width - LABEL_WIDTH, row.height).columns(6, 4)


def _draw_direction(canvas: Canvas, cell: Rect, direction: int, colour: Colour) -> None:
    angle = math.atan2(DY[direction], DX[direction])
    _draw_arrow(canvas, cell.centre_x, cell.centre_y - 11, angle, 14, colour)
    canvas.text(
        f"{direction}", cell.centre_x, cell.centre_y + 13, theme.CAPTION, colour, Align.CENTRE
    )


def _draw_arrow(
    canvas: Canvas, x: float, y: float, angle: float, length: float, colour: Colour
) -> None:
    """Centred on x and y."""
    tip_x, tip_y = x + length / 2 * math.cos(angle), y + length / 2 * math.sin(angle)
    for turn, part in ((0, 1), (0.7, 0.45), (-0.7, 0.45)):
        back_x, back_y = (
            math.cos(angle + turn) * length * part,
            math.sin(angle + turn) * length * part,
        )
        canvas.line(tip_x, tip_y, tip_x - back_x, tip_y - back_y, colour, length / 7)

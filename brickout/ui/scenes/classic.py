"""Draws Classic as a text console, with a colour of phosphor and a picture for each stage."""

import math
from dataclasses import replace
from functools import partial

import arcade

from brickout.core.grid import COLUMNS, PADDLE_ROW, PADDLE_WIDTH
from brickout.games.classic import Classic
from brickout.games.classic.field import Stepped
from brickout.games.classic.rules import BALLS, WARNING_SECONDS, Cleared, Scored, Signal
from brickout.games.command import Command
from brickout.games.protocol import Status
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.art import backdrop, console
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import Point, between
from brickout.ui.drawing.sketch import sprite_of
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes import terminal
from brickout.ui.scenes.base import ENDING_DELAY, Scene, SceneContext, control, towards
from brickout.ui.scenes.common.glide import Glide
from brickout.ui.scenes.grid_field import (
    BALL_RADIUS,
    CELL_HEIGHT,
    CELL_WIDTH,
    GRID,
    WALLS,
    GridField,
    centre_of,
    halfway,
)
from brickout.ui.sound import sounds
from brickout.ui.sound.music import Intensity, Music, Piece, rising_with
from brickout.ui.widgets import hud
from brickout.ui.widgets.card import Card, CardMaker

ORIGIN = (40, 82)
PICTURE = GRID._replace(height=PADDLE_ROW * CELL_HEIGHT).moved(*ORIGIN)  # clear of the paddle
PIT = Rect(WALLS.x, WALLS.bottom, WALLS.width, 8).moved(*ORIGIN)  # where the frame is open
PADDLE_HEIGHT = 16
PADDLE_TOP = PADDLE_ROW * CELL_HEIGHT + BALL_RADIUS  # where a bouncing ball's edge gets to
SETTLE_SECONDS = 0.09  # for a caught ball to roll to the paddle's middle
COUNTDOWN = theme.CONSOLE._replace(size=158)
PROMPT_ROW = 23.5  # of the command line, under the paddle
CURSOR_BLINKS = 1  # a second


class ClassicScene(Scene[Classic]):
    """This scene shows Classic on a console of 80 x 25 characters."""

    field = WALLS.moved(*ORIGIN)

    def __init__(self, game: Classic, context: SceneContext) -> None:
        super().__init__(game, context)
        self.grid = GridField(self)
        self._tube = terminal.Tube()
        self.paddle = sprite_of(
            console.block(PADDLE_WIDTH * CELL_WIDTH + 6, PADDLE_HEIGHT, theme.TEXT)
        )
        self._paddle_list = arcade.SpriteList[arcade.Sprite]()
        self._paddle_list.append(self.paddle)

    def mirror(self) -> None:
        stage, hues = self.game.state.stage - 1, self.hues
        phosphors = hues.green, hues.orange, hues.blue, hues.magenta
        phosphor = phosphors[stage % len(phosphors)].mixed(theme.WHITE, 0.12)
        self.phosphor = self.grid.phosphor = phosphor
        art = console.TEXT_ARTS[stage % len(console.TEXT_ARTS)], PICTURE
        self._tube.prepare(phosphor, [self.field], art, PIT)
        self.grid.mirror(self.game.state.grid)
        self._scored: tuple[int, int] | None = None  # the flight's latest brick, and its points
        self._column = Glide(self.game.state.paddle)
        self._caught: tuple[float, Point] = (-math.inf, (0, 0))  # when, and where
        self._launched = False  # and yet to take its first step
        self._path: tuple[object, list[Stepped]] = (None, [])

    @property
    def music(self) -> Music:
        state = self.game.state
        playing = rising_with(state.flight_bricks, 2, 5, 10)
        return Music(Piece.CLASSIC, playing if state.moving else Intensity.CALM)

    def controls(self) -> list[Control]:
        return [
            control(_("Move"), actions.LEFT, actions.RIGHT),
            control(_("Launch"), actions.FIRE),
            control(_("Catch (hold)"), actions.CATCH),
            control(_("Aim"), actions.AIM_LEFT, actions.AIM_UP, actions.AIM_RIGHT),
        ]

    def lead(self, x: float, y: float, clicked: bool) -> Command:
        middle = ORIGIN[0] + (self.game.state.paddle + PADDLE_WIDTH / 2) * CELL_WIDTH
        return towards(x - middle, 0, CELL_WIDTH)

    def title_card(self) -> Card:
        return replace(super().title_card(), picture=self._draw_emblem, picture_height=70)

    def opening(self) -> list[CardMaker]:
        return [self.title_card, self._stage_card]

    def ending(self) -> Card:
        state = self.game.state
        if state.status is Status.WON:
            text = _("All ten stages are cleared.")
            return Card(_("Victory"), text=text, colour=theme.GOLD, sound=sounds.WIN)
        return Card(
            _("Mission failed"),
            kicker=_("Stage {stage}").format(stage=state.stage),
            text=_("Time ran out.") if state.lives else _("You missed the third ball."),
            stats=((_("Bricks left"), f"{state.bricks_left}"),),
            colour=theme.DANGER,
            delay=ENDING_DELAY,
            sound=sounds.LOSE,
        )

    def react(self) -> None:
        state = self.game.state
        # The paddle steps a column at a time; its sprite takes one interval to follow.
        self._column.follow(state.paddle, stride=1 / self.game.stage.paddle_interval)
        for event in self.game.events:
            match event:
                case Stepped():
                    self._launched = False
                    self.grid.answer(event, sounds.rising(state.flight_bricks - 1))
                case Scored(x, y, points, nth):
                    self._scored = nth, points
                    colour = theme.GOLD if nth > 1 else theme.TEXT
                    self.particles.popup(f"{points}", *centre_of(x, y + 1), colour, theme.CONSOLE)
                case Cleared():
                    self.cards.append(partial(self._cleared_card, event))
                case Signal():
                    self._signal(event)

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        state = self.game.state
        column = self._column.at(phase)
        middle = (column + PADDLE_WIDTH / 2) * CELL_WIDTH
        self.paddle.position = middle, PADDLE_TOP + PADDLE_HEIGHT / 2
        self._tube.draw(canvas)
        with canvas.view(*ORIGIN):
            self._draw_command_line(canvas)
            if self._alarm() and not self.game.over:
                seconds, colour = f"{self.game.seconds_left}", theme.DANGER.faded(0.45)
                canvas.text(seconds, WALLS.centre_x, 345, COUNTDOWN, colour, Align.CENTRE)
                _draw_walls(canvas, theme.DANGER.faded(self._alarm()))
            self.grid.draw_bricks(canvas)
            if not state.moving and not self.game.over:
                self._draw_aim(canvas)
            canvas.sprites(self._paddle_list)
            if state.lives:
                self.grid.draw_ball(canvas, self._ball_place(middle, phase))
            self.particles.draw(canvas)

    def draw_hud(self, canvas: Canvas) -> None:
        game, state, ink = self.game, self.game.state, self.grid.phosphor
        terminal.draw_readout(
            canvas, _("Stage"), f"{state.stage}/{len(state.tuning.stages)}", 40, ink
        )
        terminal.draw_lives(canvas, _("Balls"), state.lives, BALLS, 236, ink)
        alarm = theme.DANGER if self._alarm() else None
        terminal.draw_readout(canvas, _("Time"), hud.clock(game.seconds_left), 412, ink, alarm)
        share = state.ticks_left / (game.stage.seconds * game.tick_rate)
        terminal.draw_meter(canvas, 560, 205, share, alarm or ink)
        terminal.draw_readout(canvas, _("Bricks left"), f"{state.bricks_left}", 802, ink)
        terminal.draw_readout(
            canvas, _("Score"), f"{state.score:,}", 1240, ink, theme.GOLD, Align.RIGHT
        )

    def _signal(self, signal: Signal) -> None:
        across = self.grid.ball.center_x / (COLUMNS * CELL_WIDTH)
        match signal:
            case Signal.STAGE_STARTED:
                self.mirror()
                self.cards.append(self._stage_card)
            case Signal.AIMED:
                self.play(sounds.MOVE, across)
            case Signal.LAUNCHED:
                self._launched, self._scored = True, None
                self.grid.forget_path()
                self.play(sounds.LAUNCH, across)
            case Signal.CAUGHT:
                self._caught = (self.time, self.grid.ball.position)
                self.grid.afterglow.ripple(self.paddle.center_x, PADDLE_TOP, 50, theme.WHITE)
                self.play(sounds.CATCH, across)
            case Signal.MISSED:
                self.grid.afterglow.ripple(*self.grid.ball.position, 190, theme.DANGER)
                self.particles.shake(7)
                self.play(sounds.MISS, across)
            case Signal.COUNTDOWN:
                self.play(sounds.WARNING)

    def _alarm(self) -> float:
        """Return 0 until the last seconds, and then beat up to 1."""
        state = self.game.state
        if self.game.seconds_left > WARNING_SECONDS or not state.bricks_left:
            return 0
        return hud.alarm(state.ticks_left / self.game.tick_rate, self.particles.calm)

    def _ball_place(self, paddle_middle: float, phase: float) -> Point:
        """Find where the ball is drawn: rolling onto the paddle, leaving it, or in flight."""
        state = self.game.state
        resting = (paddle_middle, PADDLE_TOP - BALL_RADIUS)
        if not state.moving:
            when, where = self._caught
            return between(where, resting, min((self.time - when) / SETTLE_SECONDS, 1))
        share = 1 - (state.ball_wait - phase) / self.game.stage.ball_interval
        if self._launched:
            return between(resting, halfway(*state.grid.ball), share)
        return self.grid.glide(state.grid, share)

    def _draw_command_line(self, canvas: Canvas) -> None:
        """Type what the ball is doing under the paddle, with a blinking cursor after it."""
        state, phosphor = self.game.state, self.grid.phosphor
        if not state.moving:
            text = _("Ready")
        elif self._scored:
            text = _("Brick {nth} of this flight: +{points}").format(
                nth=self._scored[0], points=self._scored[1]
            )
        else:
            text = _("Running")
        x, y = centre_of(1, PROMPT_ROW)
        canvas.text(">", x - 2 * CELL_WIDTH + 10, y, theme.CONSOLE, phosphor)
        end = canvas.text(text, x, y, theme.CONSOLE, phosphor).right
        if self.particles.calm or self.time * CURSOR_BLINKS % 1 < 0.6:
            canvas.box(Rect(end + 6, y - 8, 11, 16), phosphor)

    def _draw_aim(self, canvas: Canvas) -> None:
        """Mark each cell that the ready ball would cross, and the bricks that it would break."""
        state = self.game.state
        situation = (*state.grid.ball, state.bricks_left)
        if self._path[0] != situation:
            self._path = (situation, self.game.aimed_path())
        path = self._path[1]
        colour = theme.WHITE if path[-1].broken else self.grid.phosphor
        for step in path[1:]:
            canvas.box(Rect.around(*centre_of(step.x, step.y), 5, 5), colour)
        for place in path[-1].broken:
            target = Rect.around(*centre_of(*place), 2 * CELL_WIDTH, CELL_HEIGHT).inset(-3)
            canvas.box(target, theme.WHITE, outline=2)

    def _stage_card(self) -> Card:
        stage = self.game.stage
        advice = _(
            "The paddle never changes the ball’s sideways motion, so the skill is to catch and "
            "aim. Hold {catch} to catch, aim with {left} {up} {right}, and launch with {fire}."
        ).format(
            catch=self.context.key(actions.CATCH),
            left=self.context.key(actions.AIM_LEFT),
            up=self.context.key(actions.AIM_UP),
            right=self.context.key(actions.AIM_RIGHT),
            fire=self.context.key(actions.FIRE),
        )
        return Card(
            _("Stage {stage}").format(stage=self.game.state.stage),
            kicker=_("Classic"),
            text=advice,
            stats=((_("Bricks"), f"{stage.bricks}"), (_("Time"), hud.clock(stage.seconds))),
        )

    def _draw_emblem(self, canvas: Canvas, rect: Rect, _age: float) -> None:
        backdrop.draw_logo(canvas, rect.centre_x - backdrop.LOGO_WIDTH / 2, rect.y, hues=self.hues)

    def _cleared_card(self, cleared: Cleared) -> Card:
        state = self.game.state
        return Card(
            _("Mission complete"),
            kicker=_("Stage {stage}").format(stage=state.stage),
            stats=(
                (_("Time left"), hud.clock(cleared.seconds_left)),
                (_("Time bonus"), f"+{cleared.bonus:,}"),
                (_("Score"), f"{state.score:,}"),
            ),
            colour=theme.GOOD,
            delay=ENDING_DELAY,
            sound=sounds.WIN,
        )


def _draw_walls(canvas: Canvas, colour: theme.Colour) -> None:
    """Draw over the inner line of the frame, on its three closed sides."""
    outer = WALLS.inset(-3)
    for side in (
        outer._replace(height=4),
        outer._replace(width=4),
        outer._replace(x=WALLS.right - 1, width=4),
    ):
        canvas.box(side, colour)

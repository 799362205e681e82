"""Draws Maze as a robot among brick walls, which are of another colour in each maze."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

import arcade

from brickout.games.command import Button, Command
from brickout.games.maze import Maze
from brickout.games.maze.board import STEPS, Tile
from brickout.games.maze.rules import WARNING_SECONDS, Signal, Stepped
from brickout.games.protocol import Status
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.art import backdrop
from brickout.ui.backend.quads import pack
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import Point, between
from brickout.ui.drawing.sketch import sprite_of
from brickout.ui.drawing.stamps import Stamps, show
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import ENDING_DELAY, SceneContext, control
from brickout.ui.scenes.bonus import BonusScene
from brickout.ui.scenes.maze import pictures
from brickout.ui.scenes.maze.pictures import TILE
from brickout.ui.sound import sounds
from brickout.ui.sound.sounds import Sound, Tone, Wave
from brickout.ui.widgets import hud
from brickout.ui.widgets.card import Card
from brickout.ui.widgets.celebration import draw_victory
from brickout.ui.widgets.staging import draw_defeat

LARGEST_TILE = 100
STEP_SECONDS = 0.09
LEAVING_SECONDS = 0.5
FOOTPRINTS = 14

FOOTSTEP: Sound = (Tone(Wave.TRIANGLE, 294, 0.07, 0.28, 1.2), Tone(Wave.NOISE, 2500, 0.02, 0.05))
BUMP: Sound = (Tone(Wave.SINE, 110, 0.11, 0.4, 0.6),)
GEM: Sound = sounds.arpeggio(Wave.SINE, (784, 1175, 1568), 0.05)
UNLOCK: Sound = tuple(
    tone._replace(start=tone.start + 0.15)
    for tone in sounds.arpeggio(Wave.SQUARE, (262, 392, 523), 0.08, 0.09)
)
WARP: Sound = (Tone(Wave.SINE, 262, 0.5, 0.3, 6), Tone(Wave.TRIANGLE, 392, 0.5, 0.15, 6, 0.06))


def _hue_of(stage: int, hues: theme.Hues) -> theme.Colour:
    order = hues.blue, hues.green, hues.magenta, hues.orange, hues.red
    return order[(stage - 1) % len(order)]


class MazeScene(BonusScene[Maze]):
    """This scene shows Maze as a robot among brick walls, as large as the maze allows."""

    field = Rect(40, 84, 1200, 585)

    def __init__(self, game: Maze, context: SceneContext) -> None:
        super().__init__(game, context)
        poses = product(STEPS.values(), (False, True))
        self.stamps = Stamps(pictures.explorer(*way, blinking) for way, blinking in poses)
        self.walls = arcade.SpriteList[arcade.Sprite]()
        self.walls.blend = False  # they are opaque, and blending is dear

    @classmethod
    def preload(cls, game: Maze, hues: theme.Hues) -> Iterator[object]:
        for front, pattern in product((False, True), range(3)):
            yield pictures.wall(_hue_of(game.state.stage, hues), front, pattern)
        yield pictures.gem()
        yield from map(pictures.way_out, (False, True))
        for across, down in STEPS.values():
            yield from (pictures.explorer(across, down, blinking) for blinking in (False, True))

    def mirror(self) -> None:
        board, hues = self.game.state.board, self.hues
        fit = min(self.field.width / board.width, self.field.height / board.height, LARGEST_TILE)
        self._tile = tile = int(fit)
        middle = self.field.centre_x, self.field.centre_y
        floor = Rect.around(*middle, board.width * tile, board.height * tile)
        self._floor = floor._replace(x=int(floor.x), y=int(floor.y))
        hue = _hue_of(self.game.state.stage, hues)
        while self.walls:
            self.walls.pop()
        for cell, content in enumerate(board.tiles):
            if content == Tile.WALL:
                front = Tile.WALL not in board.tiles[cell + board.width :][:1]
                sprite = sprite_of(pictures.wall(hue, front, cell % 3), *self._centre(cell))
                sprite.size = tile, tile
                self.walls.append(sprite)
        paths = (cell for cell, content in enumerate(board.tiles) if content != Tile.WALL)
        studs = (Rect.around(*self._centre(cell), tile / 10, tile / 10) for cell in paths)
        self._studs = pack(((stud, theme.RAISED) for stud in studs), radius=tile)
        self._footprints: deque[Point] = deque(maxlen=FOOTPRINTS)
        self._facing = (0, 1)
        self._from = self._to = self._centre(board.player)
        self._stepped = self._bumped = self._left = -math.inf  # when

    def controls(self) -> list[Control]:
        return [control(_("Step"), actions.LEFT, actions.RIGHT, actions.UP, actions.DOWN)]

    def lead(self, x: float, y: float, clicked: bool) -> Command:
        """Turn a click into one press of the open way that brings the explorer nearest to it."""
        board = self.game.state.board
        cells = {way: board.beyond(board.player, way) for way in STEPS if clicked}
        ways = {Button.NONE: board.player} | {
            way: cell for way, cell in cells.items() if cell is not None
        }
        return Command(
            pressed=min(ways, key=lambda way: math.dist(self._centre(ways[way]), (x, y)))
        )

    def title_card(self) -> Card:
        text = _(
            "One press is one step. Take every gem to unlock the exit, and reach it before the "
            "time runs out."
        )
        return replace(super().title_card(), text=text, picture=_draw_cast, picture_height=76)

    def ending(self) -> Card:
        state = self.game.state
        card = Card(
            _("Mission failed"),
            kicker=_("Maze {stage}").format(stage=state.stage),
            text=_("Time ran out."),
            stats=(
                (_("Gems"), f"{state.gems_taken:,}"),
                (_("Steps"), f"{state.steps:,}"),
                (_("Score"), f"{state.score:,}"),
            ),
            colour=theme.DANGER,
            delay=ENDING_DELAY,
            sound=sounds.LOSE,
        )
        if state.status is Status.LOST:
            return replace(card, staging=draw_defeat)
        text = _("You found the way out of the last maze.")
        card = replace(card, colour=theme.GOLD, staging=partial(draw_victory, self.hues))
        return replace(card, title=_("Victory"), text=text, sound=sounds.WIN)

    def react(self) -> None:
        for event in self.game.events:
            if isinstance(event, Stepped):
                self._step(event)
            else:
                self._signal(event)

    def draw(self, canvas: Canvas, phase: float) -> None:
        backdrop.draw_wall(canvas)
        super().draw(canvas, phase)

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        board, tile, size = self.game.state.board, self._tile, self._tile / TILE
        self._draw_floor(canvas)
        canvas.sprites(self.walls)
        beat = 1 if board.gems else 1 + 0.12 * hud.pulse(self.time, self.particles.calm)
        self.stamps.put(pictures.way_out(not board.gems), *self._centre(board.exit), 0, size * beat)
        for cell, content in enumerate(board.tiles):
            if content == Tile.GEM:
                x, y = self._centre(cell)
                bob = 0 if self.particles.calm else math.sin(3 * self.time + cell)
                self.stamps.put(pictures.gem(), x, y + 0.05 * tile * bob, 5 * bob, size)
        self._put_explorer(size)
        self.stamps.draw(canvas)
        self.particles.draw(canvas)
        if self.game.state.rest:
            self._draw_bonus(canvas)

    def draw_hud(self, canvas: Canvas) -> None:
        game, state, left, top = self.game, self.game.state, self.field.x, 14
        hud.draw_stat(canvas, _("Maze"), f"{state.stage} / {len(state.tuning.stages)}", left, top)
        hud.draw_stat(canvas, _("Gems left"), f"{state.board.gems}", left + 190, top)
        late = game.seconds_left <= WARNING_SECONDS and not state.board.solved
        colour = theme.DANGER if late else theme.ACCENT
        if self.hosted:  # the round has the clock, so this maze's time is shown as what it pays
            hud.draw_stat(canvas, _("Time bonus"), f"{game.time_bonus}", 470, top, colour)
        else:
            hud.draw_stat(canvas, _("Time"), hud.clock(game.seconds_left), 470, top, colour)
        share = state.ticks_left / state.ticks_allowed
        hud.draw_meter(canvas, Rect(566, top + 32, 250, 8), share, colour)
        hud.draw_stat(canvas, _("Steps"), f"{state.steps:,}", 900, top)
        score = f"{state.score:,}"
        hud.draw_stat(canvas, _("Score"), score, self.field.right, top, theme.GOLD, Align.RIGHT)

    def _centre(self, cell: int) -> Point:
        x, y = self.game.state.board.place(cell)
        return self._floor.x + (x + 0.5) * self._tile, self._floor.y + (y + 0.5) * self._tile

    def _across(self) -> float:
        return (self._to[0] - self.field.x) / self.field.width

    def _walker(self) -> tuple[float, float, float]:
        """Find where the explorer is drawn, and how far through its step it is."""
        share = min((self.time - self._stepped) / STEP_SECONDS, 1)
        return *between(self._from, self._to, 1 - (1 - share) ** 2), share

    def _step(self, step: Stepped) -> None:
        state = self.game.state
        self._facing = STEPS[step.way]
        if step.blocked:
            self._bumped = self.time
            self.play(BUMP, self._across())
            return
        self._footprints.append(self._to)
        self._from, self._to = self._walker()[:2], self._centre(state.board.player)
        self._stepped = self.time
        self.play(FOOTSTEP, self._across(), 2 * (state.steps % 2))

    def _signal(self, signal: Signal) -> None:
        state, particles, tile, (x, y) = self.game.state, self.particles, self._tile, self._to
        match signal:
            case Signal.STAGE_STARTED:
                self.mirror()
                particles.ring(*self._to, 3 * self._tile, theme.ACCENT, 0.9)
                self.play(sounds.CHOOSE)
            case Signal.GEM_TAKEN:
                particles.sparks(x, y, theme.GOLD, 18, 5 * tile)
                particles.ring(x, y, tile, theme.GOLD)
                points = f"+{state.tuning.gem_points}"
                particles.popup(points, x, y - tile / 2, theme.GOLD, theme.STRONG)
                self.play(GEM, self._across(), sounds.rising(max(5 - state.board.gems, 0)))
            case Signal.EXIT_OPENED:
                particles.ring(*self._centre(state.board.exit), 2.5 * tile, theme.GOOD, 0.9)
                self.play(UNLOCK)
            case Signal.CLEARED:
                self._left = self.time
                particles.sparks(x, y, theme.GOOD, 30, 7 * tile)
                self.play(WARP, self._across())
            case Signal.COUNTDOWN:
                self.play(sounds.WARNING)

    def _draw_floor(self, canvas: Canvas) -> None:
        canvas.quads(self._studs)
        for age, (x, y) in enumerate(reversed(self._footprints)):
            canvas.disc(x, y, self._tile * 0.08, theme.ACCENT.faded(0.6 * (1 - age / FOOTPRINTS)))

    def _put_explorer(self, size: float) -> None:
        x, y, share = self._walker()
        across, down = self._facing
        nudge = math.sin(math.pi * min((self.time - self._bumped) / (1.5 * STEP_SECONDS), 1))
        x += across * nudge * self._tile * 0.14
        y += (down * nudge * 0.14 - math.sin(math.pi * share) * 0.1) * self._tile
        gone = min((self.time - self._left) / LEAVING_SECONDS, 1) * self.game.state.board.solved
        asleep = self.game.state.status is Status.LOST or self.time % 3.2 > 3.05
        if gone < 1:
            texture = pictures.explorer(across, down, asleep)
            spin = 0 if self.particles.calm else 540 * gone**2
            self.stamps.put(texture, x, y, spin, size * (1 - gone**2))

    def _draw_bonus(self, canvas: Canvas) -> None:
        plate = Rect.around(self.field.centre_x, self.field.centre_y, 260, 92)
        canvas.box(plate, theme.PANEL, theme.RADIUS)
        canvas.box(plate, theme.GOOD, theme.RADIUS, outline=2)
        bonus, place = f"+{self.game.time_bonus:,}", (plate.centre_x, plate.y + 18)
        hud.draw_stat(canvas, _("Time bonus"), bonus, *place, theme.GOOD, Align.CENTRE)


def _draw_cast(canvas: Canvas, area: Rect, age: float) -> None:
    cast = pictures.explorer(1, 0), pictures.gem(), pictures.way_out(age % 2 > 1)
    for texture, place in zip(cast, area.inset(170, 0).columns(len(cast)), strict=True):
        show(canvas, texture, place.centre_x, place.centre_y, 1.25)

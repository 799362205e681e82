"""Draws a bonus round: the guest game's scene, under a strip with the time left and the prize."""

import math
from dataclasses import replace

from brickout.games.breakout.stats import TICK_RATE
from brickout.games.campaign import Campaign
from brickout.games.campaign.bonus_round import BonusRound, BonusRoundEnded
from brickout.games.catalogue import GAMES
from brickout.games.command import Button, Command
from brickout.i18n import N_, _
from brickout.ui import theme
from brickout.ui.art import backdrop
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import ENDING_DELAY, AnyScene, Pointer, SceneContext, control
from brickout.ui.scenes.fighter import FighterScene
from brickout.ui.scenes.maze import MazeScene
from brickout.ui.scenes.pong import PongScene
from brickout.ui.scenes.sortie import SortieScene
from brickout.ui.sound import sounds
from brickout.ui.theme import GAP, GAP_L, STAGE
from brickout.ui.widgets import hud, panels
from brickout.ui.widgets.card import Card

GUEST_SCENES: dict[str, type[AnyScene]] = {
    "fighter": FighterScene,
    "sortie": SortieScene,
    "pong": PongScene,
    "maze": MazeScene,
}
# It is rebound with Skip, whose pad button steers in these games.
END_ROUND = InputAction(actions.SKIP.name, N_("End the round"), ("TAB", "PAD_Y"), Button.SKIP)
STRIP = Rect(0, 0, STAGE.width, 40)
SHRINK = 1 - STRIP.height / STAGE.height
CORNER = STAGE.width * (1 - SHRINK) / 2, STRIP.bottom  # of the guest's picture
HALVES = Rect(24, 104, STAGE.width - 48, 556).columns(2, 40)
LAST_SECONDS = 5


class Guest:
    """This shows a bonus round. With two seats, their fields stand side by side."""

    def __init__(self, host: Campaign, context: SceneContext) -> None:
        games = [each.guest for each in host.bonus_rounds]
        self.scenes = [GUEST_SCENES[game.name].showing(game, context) for game in games]
        self.scene = self.scenes[0]
        for scene in self.scenes:
            scene.hosted = True
        self._host = host

    @property
    def pointer(self) -> Pointer | None:
        pointer, scale = self.scene.pointer, self._view(0)[2]
        return pointer and pointer._replace(units_per_pixel=pointer.units_per_pixel / scale)

    def lead(self, x: float, y: float, clicked: bool) -> Command:
        seat = self.scene.context.input.mouse_seat or 0
        left, top, scale = self._view(seat)
        return self.scenes[seat].lead((x - left) / scale, (y - top) / scale, clicked)

    def controls(self) -> list[Control]:
        return [*self.scene.controls(), control(_(END_ROUND.label), END_ROUND)]

    def react(self) -> None:
        if not (bonus := self._host.bonus_round):
            return
        for scene in self.scenes if bonus.guest_stepped else ():
            scene.react()
            scene.cards.clear()  # a round is too short to stop for them
        if bonus.state.left % TICK_RATE == 0 and 0 < bonus.state.left <= LAST_SECONDS * TICK_RATE:
            self.scene.play(sounds.WARNING)

    def opening(self) -> Card:
        kicker = _("Bonus round: {seconds} seconds, and no life at stake")
        seconds = self._host.state.tuning.bonus.ticks // TICK_RATE
        card = self.scene.title_card()
        return replace(card, kicker=kicker.format(seconds=seconds), sound=sounds.PICK_UP)

    def ending(self, ended: BonusRoundEnded) -> Card:
        return Card(
            _("Bonus round over"),
            kicker=_(GAMES[ended.name].title),
            stats=((_("Bonus"), f"+{ended.points:,}"), (_("Score"), f"{self._host.state.score:,}")),
            colour=theme.GOLD,
            delay=ENDING_DELAY if self.scene.game.over else 0.4,
            sound=sounds.WIN,
        )

    def draw(self, canvas: Canvas, phase: float) -> None:
        if len(self.scenes) == 1:
            with canvas.view(*CORNER, SHRINK):
                self.scene.draw(canvas, self._phase(phase))
        else:
            backdrop.draw_wall(canvas)
            for seat in range(len(self._host.bonus_rounds)):
                self._draw_seat(canvas, self._phase(phase), seat)
        self._draw_strip(canvas)

    def draw_field(self, canvas: Canvas, phase: float, space: Rect) -> None:
        self.scene.draw_fitted(canvas, self._phase(phase), space)

    def _view(self, seat: int) -> tuple[float, float, float]:
        """Give the corner and the scale at which a seat's own canvas is shown."""
        if len(self.scenes) == 1:
            return *CORNER, SHRINK
        field = self.scene.field
        place = HALVES[seat].fitted(field.width, field.height)
        scale = place.width / field.width
        return place.x - field.x * scale, place.y - field.y * scale, scale

    def _draw_seat(self, canvas: Canvas, phase: float, seat: int) -> None:
        scene, colour = self.scenes[seat], theme.SEAT_COLOURS[seat]
        place = HALVES[seat].fitted(scene.field.width, scene.field.height)
        panels.draw_frame(canvas, place, colour.mixed(theme.PANEL, 0.35))
        scene.draw_fitted(canvas, phase, place)
        y, name = place.y - 32, _("Player {number}").format(number=seat + 1)
        canvas.text(name, place.x, y, theme.STRONG, colour)
        points = f"+{self._worth(self._host.bonus_rounds[seat]):,}"
        canvas.text(points, place.right, y, theme.STRONG, theme.GOLD, Align.RIGHT)
        if scene.game.over:
            canvas.box(place, theme.FIELD.faded(0.6))
            canvas.text(
                _("Finished"), place.centre_x, place.centre_y, theme.HEADING, align=Align.CENTRE
            )

    def _worth(self, bonus: BonusRound) -> int:
        return bonus.points * self._host.state.tuning.score_percent // 100

    def _phase(self, phase: float) -> float:
        """Convert the way through a tick of the host's to that through one of the guest's."""
        done = self._host.bonus_round.state.clock if self._host.bonus_round else 0
        return min((done + phase * self.scene.game.tick_rate) / TICK_RATE, 1.0)

    def _draw_strip(self, canvas: Canvas) -> None:
        if not (bonus := self._host.bonus_round):
            return
        y, seconds = STRIP.centre_y, math.ceil(bonus.state.left / TICK_RATE)
        colour = theme.DANGER if seconds <= LAST_SECONDS else theme.GOLD
        meter = Rect.around(STRIP.centre_x, y, 480, 8)
        canvas.fill(STRIP, theme.PANEL)
        canvas.text(_("Bonus round"), GAP_L, y, theme.STRONG, theme.GOLD)
        canvas.text(hud.clock(seconds), meter.x - GAP, y, theme.STRONG, colour, Align.RIGHT)
        hud.draw_meter(canvas, meter, bonus.state.left / bonus.tuning.ticks, colour)
        points = sum(map(self._worth, self._host.bonus_rounds))
        prize = _("Bonus so far: {points:,}").format(points=points)
        canvas.text(prize, STRIP.right - GAP_L, y, theme.STRONG, align=Align.RIGHT)

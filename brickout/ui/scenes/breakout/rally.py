"""Holds what every scene of a rally has, whatever its wall: paddles, balls and their feedback."""

import math
from abc import abstractmethod
from typing import Any

from brickout.games.breakout import events
from brickout.games.breakout.state import LevelState
from brickout.games.cascade.state import CascadeState
from brickout.i18n import _
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.scenes.base import GameT, Scene, SceneContext, control
from brickout.ui.scenes.breakout.balls import Balls
from brickout.ui.scenes.breakout.feedback import Feedback
from brickout.ui.scenes.breakout.layout import Layout, MomentOf
from brickout.ui.scenes.breakout.paddle import Paddle

HIT_STOP_TEMPO = 0.1


class RallyScene(Scene[GameT]):
    """A subclass sets `layout`, and then calls `mirror_rally` and `follow_rally`."""

    layout: Layout

    def __init__(self, game: GameT, context: SceneContext) -> None:
        super().__init__(game, context)
        self.balls = Balls()
        self.paddles: list[Paddle] = []  # by seat
        self.feedback = Feedback(self)
        self.began = -math.inf  # when the round did

    @abstractmethod
    def moment(self, phase: float = 1) -> MomentOf[Any]:
        """Gather what the parts need to know."""

    @abstractmethod
    def answer(self, event: events.Event, now: MomentOf[Any]) -> None:
        """Show and sound one event of this tick."""

    @property
    def tempo(self) -> float:
        return HIT_STOP_TEMPO if self.time < self.feedback.stopped_until else 1

    def controls(self) -> list[Control]:
        return [
            control(_("Move"), actions.LEFT, actions.RIGHT),
            control(_("Launch"), actions.FIRE),
            control(_("Steer (hold)"), actions.STEER),
            control(_("Surge"), actions.SURGE),
            control(_("Catch"), actions.CATCH),
            control(_("Aim"), actions.AIM_LEFT, actions.AIM_UP, actions.AIM_RIGHT),
            control(_("Speed up"), actions.TURBO),
        ]

    def mirror_rally(self, state: LevelState | CascadeState) -> None:
        self.paddles = [Paddle(seat, state, self.layout) for seat in range(state.field.seats)]
        self.balls.mirror(state, self.layout)

    def follow_rally(self, state: LevelState | CascadeState, happened: list[events.Event]) -> None:
        """Follow the paddles and the balls through one tick, and `answer` what happened in it."""
        self.balls.follow(state, self.layout)
        for paddle in self.paddles:
            paddle.follow(state, self.layout)
        if happened:
            now = self.moment()
            for event in happened:
                if isinstance(event, events.BallRecalled):
                    self.balls.mirror(state, self.layout)
                self.answer(event, now)

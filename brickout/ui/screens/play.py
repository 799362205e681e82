"""The screen on which any game is played: it steps the game, and shows its scene and cards."""

from collections.abc import Callable
from dataclasses import replace
from secrets import randbelow
from time import perf_counter

from brickout.games.catalogue import GAMES, Entry
from brickout.games.protocol import MAX_SEED, AnyGame, Setup
from brickout.i18n import _
from brickout.ui import actions, chrome, theme
from brickout.ui.app import App
from brickout.ui.audio import Music
from brickout.ui.canvas import Align, Canvas
from brickout.ui.card import Card, draw_card
from brickout.ui.pace import LONGEST_FRAME, Pace
from brickout.ui.scene import scene_for
from brickout.ui.screen import Control, Screen
from brickout.ui.screens.pause import PauseScreen
from brickout.ui.screens.result import ResultScreen

STICK_SPEED = 1300  # canvas pixels a second at full tilt
SLOWED = 0.85  # of full speed, below which the player is told


def start_game(app: App, entry: Entry, setup: Setup | None = None) -> None:
    """The one way into a new game. Without a setup it starts from its first stage."""
    app.push(PlayScreen.new(app, entry, setup or new_setup(app)))


def new_setup(app: App) -> Setup:
    return Setup(seed=randbelow(MAX_SEED + 1), difficulty=app.settings.values.difficulty)


class PlayScreen(Screen):
    def __init__(self, app: App, game: AnyGame, setup: Setup) -> None:
        super().__init__(app)
        self.game = game
        self.scene = scene_for(game, app.surroundings())
        self._setup = setup
        self._pace = Pace(game.tick_rate)
        self._card_time = 0.0  # seconds since the first waiting card became the first

    @classmethod
    def new(cls, app: App, entry: Entry, setup: Setup) -> "PlayScreen":
        screen = cls(app, entry.rules.start(setup, app.core), setup)
        screen.scene.cards.extend(screen.scene.opening())
        return screen

    @property
    def card(self) -> Card | None:
        """The one on show."""
        cards = self.scene.cards
        return cards[0] if cards and self._card_time >= cards[0].delay else None

    @property
    def music(self) -> Music | None:
        return self.scene.music

    @property
    def captures_mouse(self) -> bool:
        return self.scene.pointer is not None and not self.card

    def controls(self) -> list[Control]:
        tools = Control(
            "", {actions.GRAPH: self.app.graph.toggle, actions.SWITCH_CORE: self.app.switch_core}
        )
        if self.card:
            return [
                Control(_("Continue"), {actions.CONFIRM: self._dismiss_card}),
                Control("", {actions.FIRE: self._dismiss_card, actions.PAUSE: self.pause}),
                Control(_("Back"), {actions.BACK: self._back_from_card}),
                tools,
            ]
        return [
            *self.scene.controls(),
            Control(_("Pause"), {actions.PAUSE: self.pause}),
            Control("", {actions.LEAVE_PLAY: self.pause}),
            tools,
        ]

    def pause(self) -> None:
        if not self.game.over:
            self.app.push(PauseScreen(self.app, self, self._again(self._setup.stage)))

    def interrupt(self) -> None:
        if not self.card:
            self.pause()

    def slide(self, x: float, y: float) -> None:
        self._slide(x, y, self.app.settings.values.mouse_sensitivity / 100)

    def update(self, seconds: float) -> None:
        if self.game.core is not self.app.core:
            self.game.use_core(self.app.core)
        rate = self.app.settings.values.game_speed / 100
        if self.scene.cards:
            self._wait_on_card(min(seconds, LONGEST_FRAME))
        else:
            self._run(seconds, rate)
        self.scene.update(min(seconds, LONGEST_FRAME) * rate)

    def draw(self, canvas: Canvas) -> None:
        self.scene.draw(canvas, self._pace.phase)
        self.app.graph.draw(canvas, self.game.core.NAME)
        if self.app.screen is not self:
            return
        if card := self.card:
            foot = draw_card(canvas, card, self.app.input, self._card_time - card.delay, 24)
            prompt = _("Press {key} to continue").format(
                key=self.scene.surroundings.key(actions.CONFIRM)
            )
            canvas.text(
                prompt, foot.centre_x, foot.centre_y, theme.SMALL, card.colour, Align.CENTRE
            )
            canvas.clickable(theme.STAGE, self._dismiss_card)
        elif self._pace.speed < SLOWED:
            text = _("{core} cannot keep up: playing at {speed:.0%} speed.").format(
                core=chrome.core_label(self.game.core.NAME), speed=self._pace.speed
            )
            chrome.draw_notice(canvas, text, theme.GOLD, 132, 1)

    def _run(self, seconds: float, rate: float) -> None:
        source, scene, game = self.app.input, self.scene, self.game
        self._slide(*source.stick, STICK_SPEED * min(seconds, LONGEST_FRAME))
        listened = [action for control in scene.controls() for action in control.handlers]
        spent, ticks = 0.0, 0
        for _tick in self._pace.ticks(seconds, rate):
            command = source.command(listened, analogue=scene.pointer is not None)
            started = perf_counter()
            game.step(command)
            spent, ticks = spent + perf_counter() - started, ticks + 1
            scene.react()
            if game.over:
                scene.cards.append(scene.ending())
            if scene.cards:
                break
        if ticks:
            self.app.graph.ticks.append(spent / ticks)

    def _slide(self, x: float, y: float, gain: float) -> None:
        if pointer := self.scene.pointer:
            self.app.input.slide((y if pointer.upright else x) * gain * pointer.units_per_pixel)

    def _wait_on_card(self, seconds: float) -> None:
        card = self.scene.cards[0]
        if card.sound and self._card_time <= card.delay < self._card_time + seconds:
            self.app.audio.play(card.sound)
        self._card_time += seconds

    def _dismiss_card(self) -> None:
        self.scene.cards.popleft()
        self._card_time = 0
        self.app.input.forget_presses()
        if self.game.over and not self.scene.cards:
            self.app.push(ResultScreen(self.app, self, self.game, self._again))

    def _back_from_card(self) -> None:
        if self.game.over:
            self._dismiss_card()
        elif self.game.state.ticks:
            self.pause()
        else:
            self.app.pop()

    def _again(self, stage: int) -> Callable[[], None]:
        def start() -> None:
            setup = replace(self._setup, seed=new_setup(self.app).seed, stage=stage)
            self.app.leave(self, PlayScreen.new(self.app, GAMES[self.game.name], setup))

        return start

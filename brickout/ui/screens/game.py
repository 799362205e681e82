"""The screen on which any game runs: it steps the game, and shows its scene and cards."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from brickout.games.catalogue import Entry
from brickout.games.command import Button, Command
from brickout.games.protocol import AnyGame, Player, Setup, Status
from brickout.i18n import N_, _
from brickout.storage.session import Session, StarSession
from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control, Handler
from brickout.ui.realtime.pace import LONGEST_FRAME, Pace
from brickout.ui.realtime.rewind import PICK_UP_SECONDS, Rewinder
from brickout.ui.realtime.stopwatch import TimedCore
from brickout.ui.rect import Rect
from brickout.ui.scenes.table import scene_for
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.pause import PauseScreen, core_controls
from brickout.ui.screens.seats import SeatsScreen
from brickout.ui.services import Services
from brickout.ui.sound.music import Music
from brickout.ui.widgets import chrome, key_bar
from brickout.ui.widgets.card import Card, showing_card
from brickout.ui.widgets.menu import Item

WAYS = Button.LEFT | Button.RIGHT | Button.UP | Button.DOWN
STICK_SPEED = 1300  # canvas pixels a second at full tilt
SLOWED = 0.85  # of full speed, below which the player is told
LAG_ALLOWED = 5  # seconds below SLOWED in one sitting, beyond which the game is marked
# A player who is still hammering these when a card appears does not mean to close it.
HAMMERED = (actions.FIRE, actions.AIM_LEFT, actions.AIM_UP, actions.AIM_RIGHT)
CARD_SECONDS = 1.0  # for which a card is on show before they count
QUIET_SECONDS = 0.4  # for which they must have been left alone, too
STILL_AGE = 5.7  # seconds into its animation, at which a card stands when motion is reduced
RETRY = InputAction("retry", N_("Retry"), ("R", "HOME", "PAD_Y"))


def try_game(
    nav: Navigator,
    services: Services,
    entry: Entry,
    setup: Setup,
    player: Callable[[AnyGame], Player] | None = None,
    back: InputAction | None = None,
) -> "GameScreen":
    """Play with nothing stored, and return to the screen below at the end, on Esc or on `back`.

    With a `player`, such as `entry.bot`, the commands are its own and no card is shown.
    """
    game = entry.rules.start(setup, services.core)
    screen = GameScreen(nav, services, Session(game, setup), player(game) if player else None, back)
    nav.push(screen)
    return screen


class GameScreen(Screen):
    """This screen runs a session. By itself it stores nothing, and is left when the game ends."""

    _retries_lost_game = False  # the card of a lost game offers `retry` too

    def __init__(
        self,
        nav: Navigator,
        services: Services,
        session: Session,
        player: Player | None = None,
        back: InputAction | None = None,
    ) -> None:
        super().__init__(nav, services)
        self.session = session
        self.game = session.game
        self.scene = scene_for(self.game, services.scene_context())
        self.player = player
        with_bot = self.game.seats > 1 and session.setup.bot_partner
        self.partner = session.entry.partner(self.game) if with_bot else None
        self.seats_two = self.game.seats > 1 and not self.partner
        self._back = back
        self._rewinder = Rewinder(session, self.scene)
        self._pace = Pace(self.game.tick_rate)
        self._timed = TimedCore(services.core)
        self._card_time = 0.0  # seconds since the first waiting card became the first
        self._pointed: tuple[float, float] | None = None  # by a mouse that is not captured
        self._mouse: tuple[float, float] | None = None  # the same, but on the key bar too
        self._lag = 0.0  # seconds played below SLOWED
        self._card_ready = 0.0  # the `_card_time` before which HAMMERED keys are ignored
        self.fade = key_bar.Fade()  # of the key bar
        self._show_help()

    @property
    def card(self) -> Card | None:
        """Give the card that is on show, if any."""
        card = self.scene.cards[0]() if self.scene.cards else None
        return self.scene.dressed(card) if card and self._card_time >= card.delay else None

    @property
    def music(self) -> Music | None:
        music = self.scene.music
        return music.calmed() if music and self.scene.covered else music

    @property
    def captures_mouse(self) -> bool:
        return self.scene.pointer is not None and not self.card and not self.player

    @property
    def key_bar_opacity(self) -> float:
        """Keep the bar for whoever plays with a free pointer, since its keys can be clicked."""
        needed = self.card or self._mouse or self.shows_core
        return 1 if needed else self.fade.opacity

    @property
    def shows_core(self) -> bool:
        return self.scene.shows_core or self.services.graph.visible

    @property
    def retry(self) -> Handler | None:
        """Give the way to try the present level again for its stars, where there is one."""
        return None

    def intercept(self, key: str) -> bool:
        hammered = any(key in self.services.input.keys_of(action) for action in HAMMERED)
        return hammered and self._too_soon()

    def controls(self) -> list[Control]:
        tools = core_controls(self.services, labelled=self.shows_core)
        back = [Control("", {self._back: self.leave})] if self._back else []
        if self.card:
            return [
                *self.rewind_controls(),  # first, since it may be bound to Space
                Control(_("Continue"), {actions.CONFIRM: self._dismiss_card}),
                *self._retry_controls(),
                Control("", {actions.FIRE: self._dismiss_card, actions.PAUSE: self.pause}),
                Control(_("Back"), {actions.BACK: self._back_from_card}),
                *back,
                *tools,
            ]
        return [
            *self.scene.controls(),
            *self.rewind_controls(),
            *self._ways_out(),
            *back,
            *tools,
        ]

    def rewind_controls(self) -> list[Control]:
        """Offer rewind in play and on the card of a lost game, but on no other card."""
        offered = self.session.entry.rewindable and not self.player
        if offered and (not self.card or self.game.state.status is Status.LOST):
            return [Control(_("Rewind (hold)"), {actions.REWIND: None})]
        return []

    def pause(self) -> None:
        if not self.session.over:
            self.nav.push(PauseScreen(self.nav, self.services, self))

    def begin_paused(self) -> None:
        """Open the pause menu over a game that is picked up in mid-flight."""
        self._rewinder.ease_in(PICK_UP_SECONDS)
        if self.game.over:
            self.scene.cards.append(self.scene.ending)
        self.pause()

    def pause_note(self) -> str:
        return _("Nothing of this game is kept")

    def pause_items(self) -> list[Item]:
        items = [Item(_(RETRY.label), self.retry, _("for stars"))] if self.retry else []
        seats = partial(SeatsScreen, self.nav, self.services, lambda: None)
        return items + [Item(_("Change seats"), lambda: self.nav.push(seats()))] * self.seats_two

    def leave(self) -> None:
        self.nav.leave(self)

    def interrupt(self) -> None:
        if not self.card and not self.player:
            self.pause()

    def resume(self) -> None:
        self._pointed = None
        self.fade.show()

    def point(self, x: float, y: float) -> None:
        self._pointed = (x, y) if theme.STAGE.contains(x, y) else None
        self._mouse = None if self.captures_mouse else (x, y)

    def slide(self, x: float, y: float) -> None:
        self.services.input.using_mouse = True
        self._mouse = None
        if (seat := self.services.input.mouse_seat) is not None:
            self._slide(x, y, self.services.settings.values.mouse_sensitivity / 100, seat)

    def update(self, seconds: float) -> None:
        if self._timed.core is not self.services.core:
            self._timed = TimedCore(self.services.core)
        if self.game.core is not (
            core := self._timed if self.services.graph.visible else self.services.core
        ):
            self.game.use_core(core)
        held = self.services.input.holds(actions.REWIND) and bool(self.rewind_controls())
        self._rewinder.update(seconds, held)
        rate = self.services.settings.values.game_speed / 100 * self._rewinder.play_rate
        if self._rewinder.running:
            self._card_time, self._card_ready, self._pace.phase = 0, 0, 1
            self.services.input.forget_presses()
        elif self.scene.cards:
            self._wait_on_card(min(seconds, LONGEST_FRAME))
        else:
            self._run(seconds, rate)
        self.scene.update(min(seconds, LONGEST_FRAME) * rate)
        self._show_help()
        if self.player and self.game.over:
            self._end()

    def draw(self, canvas: Canvas) -> None:
        self.scene.covered = self.nav.top is not self or self.card is not None
        self.scene.draw(canvas, self._pace.phase)
        self.services.graph.draw(canvas, self.game.core.NAME)
        if self.nav.top is not self:
            return
        self._rewinder.draw(canvas)
        if card := self.card:
            calm = self.services.settings.values.reduced_motion
            age = STILL_AGE if calm else self._card_time - card.delay
            with showing_card(canvas, card, self.services.input, age, 24) as foot:
                self._draw_prompts(canvas, foot, card)
        elif self._pace.speed < SLOWED:
            text = _("{core} cannot keep up: playing at {speed:.0%} speed.")
            if self.game.core.NAME == "compiled" and not self.shows_core:
                text = _("The computer cannot keep up: playing at {speed:.0%} speed.")
            text = text.format(core=chrome.core_label(self.game.core.NAME), speed=self._pace.speed)
            chrome.draw_notice(canvas, text, theme.GOLD, 132, 1)

    def _draw_prompts(self, canvas: Canvas, foot: Rect, card: Card) -> None:
        key, retry = self.scene.context.key, self._retry_controls()
        prompts = [_("Press {key} to continue").format(key=key(actions.CONFIRM))]
        canvas.clickable(theme.STAGE, partial(self._click_card, self._dismiss_card))
        if retry and self.retry:
            prompts.append(_("Press {key} to retry").format(key=key(RETRY)))
            canvas.clickable(foot.columns(2)[1], partial(self._click_card, self.retry))
        for prompt, place in zip(prompts, foot.columns(len(prompts)), strict=True):
            x, y = place.centre_x, place.centre_y
            canvas.text(prompt, x, y, theme.SMALL, card.colour, Align.CENTRE)

    def _retry_controls(self) -> list[Control]:
        offered = self.retry and self.card and (self.card.ends_level or self._retries_lost_game)
        return [Control(_(RETRY.label), {RETRY: self.retry})] if offered else []

    def _show_help(self) -> None:
        """Tell the scene of stars and ghosts. The bot's games show stars as usual."""
        kept = isinstance(self.session, StarSession) or self.player
        self.scene.help = self.session.help if kept else None
        self.scene.race = self.session.race if self._shows_ghost() else None

    def _shows_ghost(self) -> bool:
        return self.services.settings.values.ghosts

    def _too_soon(self) -> bool:
        """Note a press of Fire, and say whether it was meant for the play that a card cut short."""
        if not (self.scene.cards and self.game.state.ticks):
            return False
        ready = max(self._card_ready, self.scene.cards[0]().delay + CARD_SECONDS)
        self._card_ready = self._card_time + QUIET_SECONDS
        return self._card_time < ready

    def _click_card(self, handler: Handler) -> None:
        if not self._too_soon():
            handler()

    def _ways_out(self) -> list[Control]:
        return [
            Control(_("Pause"), {actions.PAUSE: self.pause}),
            Control(_("Back"), {actions.LEAVE_PLAY: self.leave}),
        ]

    def _end(self) -> None:
        """Move on from a game that is over, once its cards have been seen."""
        self.leave()

    def _run(self, seconds: float, rate: float) -> None:
        source, scene, session, player = self.services.input, self.scene, self.session, self.player
        for seat in range(len(source.seats) or 1):
            self._slide(*source.stick_of(seat), STICK_SPEED * min(seconds, LONGEST_FRAME), seat)
        controls = scene.controls()
        listened = [action for control in controls for action in control.handlers]
        if lagging := self._pace.speed < SLOWED:
            self._lag += min(seconds, LONGEST_FRAME)
        if self.services.settings.values.game_speed < 100 or (lagging and self._lag > LAG_ALLOWED):
            session.mark_slowed()
        costs = []
        for _tick in self._pace.ticks(seconds, rate * scene.tempo):
            commands = [player.command()] if player else self._commands(listened)
            if not player:
                self.fade.follow(controls, commands[-1], 1 / self.game.tick_rate)
            if self.partner:
                commands.append(_without_offers(self.partner.command()))
            self._timed.seconds, started = 0.0, perf_counter()
            session.step(*commands)
            costs.append((self._timed.seconds, perf_counter() - started))
            scene.react()
            if player:
                scene.cards.clear()
            elif self.game.over:
                scene.cards.append(scene.ending)
            if scene.cards or session.over:
                break
        self.services.graph.add_ticks(costs)

    def _commands(self, listened: list[InputAction]) -> list[Command]:
        """Read a command for each person who is playing."""
        source, clicked = self.services.input, self.services.input.clicked
        commands = source.commands(listened, analogue=self.scene.pointer is not None)
        if (seat := source.mouse_seat) is not None:
            commands[seat] = self._with_pointer(commands[seat], clicked)
        return commands

    def _with_pointer(self, command: Command, clicked: bool) -> Command:
        """Add the way to a free pointer, until a key steers."""
        if (command.held | command.pressed) & WAYS:
            self._pointed = None
            if self._mouse and not theme.HINT_BAR.contains(*self._mouse):
                self._mouse = None
        if not self._pointed:
            return command
        led = self.scene.lead(*self._pointed, clicked)
        return command._replace(held=command.held | led.held, pressed=command.pressed | led.pressed)

    def _slide(self, x: float, y: float, gain: float, seat: int) -> None:
        if pointer := self.scene.pointer:
            self.services.input.slide(
                (y if pointer.upright else x) * gain * pointer.units_per_pixel, seat
            )

    def _wait_on_card(self, seconds: float) -> None:
        card = self.scene.cards[0]()
        if card.sound and self._card_time <= card.delay < self._card_time + seconds:
            self.services.audio.play(card.sound)
        self._card_time += seconds

    def _dismiss_card(self) -> None:
        self.scene.cards.popleft()
        self._card_time = self._card_ready = 0
        self.services.input.forget_presses()
        if self.session.over and not self.scene.cards:
            self._end()

    def _back_from_card(self) -> None:
        self.leave()


def _without_offers(command: Command) -> Command:
    """Leave it to the person to skip a level, or to start it again for a life."""
    return command._replace(pressed=command.pressed & ~(Button.SKIP | Button.RESTART))

"""The screens for watching a replay: open it, pause, change speed, seek, and take over.

With a stranger's replay, every tick and picture is first rehearsed in a child process.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from brickout.arithmetic import clamp
from brickout.errors import BrickoutError
from brickout.games.catalogue import GAMES
from brickout.games.command import Command
from brickout.i18n import N_, _
from brickout.replay.file import Replay, read_replay
from brickout.replay.guard import blaming_the_replay
from brickout.replay.worker import Worker
from brickout.storage.records import Party
from brickout.storage.session import Session
from brickout.ui import clock, theme
from brickout.ui.backend.startup import open_hidden_window
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control, Handlers
from brickout.ui.offscreen.rehearsal import Rehearsal, rehearsing
from brickout.ui.realtime.pace import LONGEST_FRAME, STEPPING_BUDGET, Pace
from brickout.ui.realtime.projector import Projector, preloading
from brickout.ui.rect import Rect
from brickout.ui.screens.dialog import Dialog
from brickout.ui.screens.game import GameScreen
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.race import Tracing, can_race
from brickout.ui.services import Services
from brickout.ui.sound.music import Music
from brickout.ui.theme import GAP, STAGE
from brickout.ui.widgets import hud, listing
from brickout.ui.widgets.card import Card
from brickout.ui.widgets.menu import Item

PLAY = InputAction("play", "", ("SPACE", "P", "PAUSE", "PAD_A", "PAD_START"))
TAKE_OVER = InputAction("take_over", "", ("ENTER", "PAD_Y"))
RACE = InputAction("race", "", ("G", "TAB", "PAD_BACK"))
TICK_BACK = InputAction("tick_back", "", ("PAGEUP", "COMMA", "PAD_LB"))
TICK_ON = InputAction("tick_on", "", ("PAGEDOWN", "PERIOD", "PAD_RB"))
TO_START = InputAction("to_start", "", ("HOME", "PAD_X"))

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
SEEK_SECONDS = 5
READING_WAIT = 0.03  # seconds; a replay that is read as quickly as this opens with no card
REHEARSAL_WAIT = 0.004  # seconds that a frame waits for its rehearsal, before it goes without
SCALE = 0.9
PICTURE = Rect(STAGE.width * (1 - SCALE) / 2, 0, STAGE.width * SCALE, STAGE.height * SCALE)
STRIP = Rect(0, PICTURE.bottom, STAGE.width, STAGE.bottom - PICTURE.bottom)
TIMELINE = Rect(PICTURE.x + 52, STRIP.y + 44, PICTURE.width - 52, 6)
RULES_CHANGED = N_(
    "The rules have changed since this was recorded, so the picture may jump. "
    "It ends as the game did."
)


def watch(nav: Navigator, services: Services, source: Path | Replay, own: bool = False) -> None:
    """Open a replay. If it proves bad, now or later, the player is told and it is closed.

    `own` is for a file that this program recorded and keeps, which needs no rehearsal.
    """
    opening = Opening(nav, services, source, own)
    nav.push(opening)
    opening.update(0)


class Opening(Dialog):
    """This waits, with a way out, while a replay is read and its first picture is rehearsed."""

    def __init__(
        self, nav: Navigator, services: Services, source: Path | Replay, own: bool
    ) -> None:
        super().__init__(nav, services)
        self._own = own
        self._worker: Worker | None = None
        self._art: Iterator[object] | None = None
        thread = ThreadPoolExecutor(1, "replay reader")
        self._reading = thread.submit(
            lambda: source if isinstance(source, Replay) else read_replay(source)
        )
        thread.shutdown(wait=False)
        wait([self._reading], READING_WAIT)

    def card(self) -> Card:
        return Card(_("Opening the replay"))

    def items(self) -> Sequence[Item]:
        return [Item(_("Back"), self.cancel)]

    def update(self, seconds: float) -> None:
        if not self._reading.done():
            return
        try:
            self._open(self._reading.result())
        except BrickoutError as error:
            self.nav.leave(self)
            self.services.notices.notify(str(error), theme.DANGER)

    def close(self) -> None:
        if self._worker:
            self._worker.stop()

    def _open(self, replay: Replay) -> None:
        nav, services = self.nav, self.services
        if not self._own:
            arguments = replay, services.core.NAME, services.folders.settings
            self._worker = self._worker or Worker(
                rehearsing, *arguments, prepare=open_hidden_window
            )
            if not self._worker.first_answer.done():
                return
            self._worker.first_answer.result()
        first = replay.chapters[0].snapshot if replay.chapters else replay.last
        self._art = self._art or preloading(replay.game, first, services.core, services.hues)
        with blaming_the_replay():
            if not clock.take_a_turn(self._art):
                return
            viewer = Viewer(nav, services, replay, self._worker)
        self._worker = None  # it is the viewer's now
        nav.leave(self, viewer)
        if viewer.playback.rules_changed:
            services.notices.notify(_(RULES_CHANGED), theme.GOLD)


class Viewer(Screen):
    """The viewer shows a replay above a timeline. With a worker, each move is rehearsed first."""

    def __init__(
        self, nav: Navigator, services: Services, replay: Replay, worker: Worker | None
    ) -> None:
        super().__init__(nav, services)
        self._projector = Projector(replay, services.core, services.scene_context(watched=True))
        self.playback, self.scene = self._projector.playback, self._projector.scene
        self.paused = False
        self.speed: float = 1
        self._worker = worker
        self._rehearsing: tuple[Future[Any], Callable[[Any], None]] | None = None  # and what then
        self._rate = replay.tick_rate
        self._pace = Pace(self._rate)
        self._phase = 1.0
        self._unplayed = 0.0  # seconds that have passed while a rehearsal was awaited
        self._most_ticks = 1  # that fit in one frame's budget, going by the last frame's
        self._target: int | None = None  # the tick that it is on its way to
        self._found: tuple[int, bytes, Iterator[object]] | None = None  # with its art to be made
        self._taking_over = False
        self._fault: BrickoutError | None = None
        self._pointer = 0.0
        self._dragging = False

    @property
    def music(self) -> Music | None:
        return self.scene.music

    @property
    def is_rehearsed(self) -> bool:
        return self._worker is not None

    @property
    def tick(self) -> int:
        return self.playback.position if self._target is None else self._target

    def controls(self) -> list[Control]:
        def both_ways(back: InputAction, on: InputAction, handler: partial[None]) -> Handlers:
            return {back: partial(handler, -1), on: partial(handler, 1)}

        seek = both_ways(
            actions.MENU_LEFT, actions.MENU_RIGHT, partial(self._skip, SEEK_SECONDS * self._rate)
        )
        speed = both_ways(actions.MENU_DOWN, actions.MENU_UP, partial(self._change_speed))
        step = both_ways(TICK_BACK, TICK_ON, partial(self._skip, 1))
        running = not self.paused and not self.playback.ended
        controls = [
            Control(_("Pause") if running else _("Play"), {PLAY: self._toggle}),
            Control(_("Seek"), seek, repeats=True),
            Control(_("Speed"), speed),
            Control("", {actions.SWITCH_CORE: self.services.switch_core}),
            Control(_("From the start"), {TO_START: partial(self.seek, 0)}),
        ]
        if not running:
            controls.append(Control(_("Step"), step, repeats=True))
        if not self.playback.game.over:
            controls.append(Control(_("Take over"), {TAKE_OVER: self._ask_to_take_over}))
        if can_race(self.playback.replay) and not self.playback.rules_changed:
            controls.append(Control(_("Race its ghost"), {RACE: self._race}))
        return [*controls, self.back_control()]

    def seek(self, tick: int) -> None:
        self._target = clamp(tick, 0, self.playback.length)

    def point(self, x: float, y: float) -> None:
        self._pointer = x
        if self._dragging:
            self._drag()

    def update(self, seconds: float) -> None:
        self._dragging &= "MOUSE_LEFT" in self.services.input.down
        self._unplayed += seconds
        with self.noting_faults():
            if self._rehearsing and wait([self._rehearsing[0]], REHEARSAL_WAIT).done:
                (answer, then), self._rehearsing = self._rehearsing, None
                then(answer.result())
            if not self._rehearsing and self.nav.top is self:
                self._start_next_move()
        self.leave_on_fault()

    def close(self) -> None:
        if self._worker:
            self._worker.stop()

    def rehearse_now(self, method: Callable[..., object], *arguments: object) -> Any:
        """Call a method of the child's `Rehearsal`, if there is one, and wait for its answer."""
        request = self.services.core.NAME, method, arguments
        return self._worker.ask(request).result() if self._worker else None

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        """Keep any error inside for `leave_on_fault`, since no screen may close in mid-frame."""
        try:
            with blaming_the_replay():
                yield
        except BrickoutError as error:
            self._fault = self._fault or error

    def leave_on_fault(self) -> None:
        if self._fault:
            self.nav.leave(self)
            self.services.notices.notify(str(self._fault), theme.DANGER)

    def draw(self, canvas: Canvas) -> None:
        with self.noting_faults(), canvas.view(PICTURE.x, PICTURE.y, SCALE, PICTURE):
            self.scene.draw(canvas, self._phase)
        canvas.clickable(PICTURE, self._toggle)
        canvas.fill(STRIP, theme.PANEL)
        self._draw_button(canvas, Rect.around(PICTURE.x + 16, STRIP.centre_y, 40, 40))
        self._draw_captions(canvas, STRIP.y + 22)
        share = self.tick / max(self.playback.length, 1)
        hud.draw_meter(canvas, TIMELINE, share, theme.ACCENT)
        canvas.disc(TIMELINE.x + TIMELINE.width * share, TIMELINE.centre_y, 8, theme.TEXT)
        canvas.clickable(TIMELINE.inset(-10, -14), self._drag)

    def _draw_button(self, canvas: Canvas, rect: Rect) -> None:
        x, y = rect.centre_x, rect.centre_y
        canvas.disc(x, y, rect.width / 2, theme.ACCENT)
        if self.paused or self.playback.ended:
            canvas.text("▶", x + 2, y, theme.CAPTION, theme.FIELD, Align.CENTRE)
        else:
            for side in -4.5, 4.5:
                canvas.box(Rect.around(x + side, y, 5, 16), theme.FIELD, 1.5)
        canvas.clickable(rect, self._toggle)

    def _draw_captions(self, canvas: Canvas, y: float) -> None:
        replay = self.playback.replay
        now, length = (hud.clock(each // self._rate) for each in (self.tick, self.playback.length))
        times = f"{self.speed:g}×     {now} / {length}"
        right = canvas.text(times, TIMELINE.right, y, theme.CAPTION, theme.TEXT, Align.RIGHT).x
        title = _("Replay of {game}").format(game=_(GAMES[replay.game].title))
        left = canvas.text(title, TIMELINE.x, y, theme.CAPTION).right + GAP
        facts = [_("Final score {score:,}").format(score=replay.score), *listing.marks(replay)]
        facts += filter(None, [listing.party(Party.of(replay.setup))])
        if not replay.by_person:
            facts.append(_("Played by the computer"))
        if self.playback.rules_changed:
            facts.append(_("Older rules"))
        text = listing.SEPARATOR.join(facts)
        canvas.text(text, left, y, theme.SMALL, theme.MUTED, width=right - left - GAP)

    def _start_next_move(self) -> None:
        seconds, self._unplayed = min(self._unplayed, LONGEST_FRAME), 0
        if self.playback.game.core is not self.services.core:
            self._projector.use_core(self.services.core)
            self._most_ticks = 1
        if self._found:
            self._arrive(*self._found)
        elif (tick := self._target) is not None:
            if self._worker:
                self._after_rehearsal(partial(self._note_found, tick), Rehearsal.seek, tick)
            else:
                self._note_found(tick, self._projector.search(tick))
        elif self._taking_over:
            self._after_rehearsal(lambda _none: self._take_over(), Rehearsal.take_over)
        elif not self.paused and not self._dragging:
            due = sum(1 for _tick in self._pace.ticks(seconds, self.speed))
            left = self.playback.length - self.playback.position
            ticks = min(due, left, self._most_ticks)
            frame = ticks, seconds * self.speed, self._pace.phase if ticks == due < left else 1
            self._after_rehearsal(lambda _none: self._play(*frame), Rehearsal.play, *frame)

    def _after_rehearsal(
        self, then: Callable[[Any], None], method: Callable[..., object], *arguments: object
    ) -> None:
        if self._worker:
            self._rehearsing = self._worker.ask((self.services.core.NAME, method, arguments)), then
        else:
            then(None)

    def _play(self, ticks: int, seconds: float, phase: float) -> None:
        started = clock.now()
        for _tick in range(ticks):
            self._projector.step()
        if ticks:
            self._most_ticks = int(ticks * STEPPING_BUDGET / (clock.now() - started + 1e-6)) + 1
        self.scene.update(seconds)
        self._phase = phase

    def _note_found(self, tick: int, snapshot: bytes | None) -> None:
        if snapshot:
            art = preloading(
                self.playback.replay.game, snapshot, self.services.core, self.services.hues
            )
            self._found = tick, snapshot, art

    def _arrive(self, tick: int, snapshot: bytes, art: Iterator[object]) -> None:
        if clock.take_a_turn(art):
            self._projector.jump(tick, snapshot)
            self._found, self._phase = None, 1
            if self._target == tick:
                self._target = None

    def _toggle(self) -> None:
        if self.tick == self.playback.length:
            self.paused = False
            self.seek(0)
        else:
            self.paused = not self.paused

    def _skip(self, ticks: int, way: int) -> None:
        self.seek(self.tick + way * ticks)

    def _change_speed(self, way: int) -> None:
        self.speed = SPEEDS[clamp(SPEEDS.index(self.speed) + way, 0, len(SPEEDS) - 1)]

    def _drag(self) -> None:
        self._dragging = True
        self.seek(round((self._pointer - TIMELINE.x) / TIMELINE.width * self.playback.length))

    def _race(self) -> None:
        self.paused, stage = True, self.playback.game.state.stage
        self.nav.push(Tracing(self.nav, self.services, self.playback.replay, stage))

    def _ask_to_take_over(self) -> None:
        self.paused = self._taking_over = True

    def _take_over(self) -> None:
        self._taking_over = False
        if not self.playback.game.over:
            screen = TakeOverScreen(self.nav, self.services, self)
            self.nav.push(screen)
            screen.begin_paused()


class RehearsedSession(Session):
    """This session plays on from the viewer. It keeps nothing: the score is not the player's."""

    def __init__(self, viewer: Viewer) -> None:
        setup = replace(viewer.playback.replay.setup, bot_partner=True)  # in a game for two
        super().__init__(viewer.playback.copy_of_game(), setup)
        self._viewer = viewer

    def step(self, *commands: Command) -> None:
        self._viewer.rehearse_now(Rehearsal.step, *commands)
        super().step(*commands)

    def rewind(self, ticks: int) -> None:
        self._viewer.rehearse_now(Rehearsal.rewind, ticks)
        super().rewind(ticks)


class RehearsedPartner:
    """This is the second seat's bot. It thinks in the child, since it reads a stranger's state."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer

    def command(self) -> Command:
        return Command(*self._viewer.rehearse_now(Rehearsal.partner_command))


class TakeOverScreen(GameScreen):
    """This screen plays on from a replay. A fault closes it together with the viewer below it."""

    def __init__(self, nav: Navigator, services: Services, viewer: Viewer) -> None:
        super().__init__(nav, services, RehearsedSession(viewer))
        self._viewer = viewer
        if self.partner and viewer.is_rehearsed:
            self.partner = RehearsedPartner(viewer)

    def update(self, seconds: float) -> None:
        with self._viewer.noting_faults():
            super().update(seconds)
            self._viewer.rehearse_now(Rehearsal.show, min(seconds, LONGEST_FRAME))
        self._viewer.leave_on_fault()

    def draw(self, canvas: Canvas) -> None:
        with self._viewer.noting_faults():
            super().draw(canvas)

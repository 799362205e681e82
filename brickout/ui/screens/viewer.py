"""Watching a replay: pause, speed, seek, and take over from here."""

from functools import partial
from pathlib import Path
from time import perf_counter

from brickout.games.catalogue import GAMES
from brickout.i18n import N_, _
from brickout.replay.file import Replay, read_replay
from brickout.replay.guard import Guard
from brickout.replay.playback import Playback
from brickout.storage.session import Session
from brickout.ui import theme
from brickout.ui.app import App
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.actions import Action
from brickout.ui.parts import hud, listing, widgets
from brickout.ui.playing.pace import LONGEST_FRAME, Pace
from brickout.ui.rect import Rect
from brickout.ui.scene import AnyScene, scene_for, scene_type
from brickout.ui.screen import Control, Handlers, Screen
from brickout.ui.screens.game import GameScreen
from brickout.ui.sound.audio import Music
from brickout.ui.theme import GAP, STAGE

PLAY = Action("play", "", ("SPACE", "P", "PAUSE", "PAD_A", "PAD_START"))
TAKE_OVER = Action("take_over", "", ("ENTER", "PAD_Y"))
TICK_BACK = Action("tick_back", "", ("PAGEUP", "COMMA", "PAD_LB"))
TICK_ON = Action("tick_on", "", ("PAGEDOWN", "PERIOD", "PAD_RB"))
TO_START = Action("to_start", "", ("HOME", "PAD_X"))

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
SEEK_SECONDS = 5
SCALE = 0.9
PICTURE = Rect(STAGE.width * (1 - SCALE) / 2, 0, STAGE.width * SCALE, STAGE.height * SCALE)
STRIP = Rect(0, PICTURE.bottom, STAGE.width, STAGE.bottom - PICTURE.bottom)
TIMELINE = Rect(PICTURE.x + 52, STRIP.y + 44, PICTURE.width - 52, 6)
RULES_CHANGED = N_(
    "The rules have changed since this was recorded, so the picture may jump. "
    "It ends as the game did."
)


def watch(app: App, source: Path | Replay) -> None:
    """Open a replay. If it proves bad, now or later, the player is told and it is closed."""
    replay = source if isinstance(source, Replay) else read_replay(source)
    scene_type(replay.game)  # imported before the guard is made
    guard = Guard()
    with guard.watch():
        viewer = Viewer(app, Playback(replay, app.core))
    app.push(viewer, guard)
    if viewer.playback.rules_changed:
        app.notify(_(RULES_CHANGED), theme.GOLD)


def follow(playback: Playback, scene: AnyScene) -> None:
    """One tick, and the scene's answer to it. A replay stops for no card."""
    if playback.step():
        scene.mirror()
    else:
        scene.react()
    scene.cards.clear()


class Viewer(Screen):
    def __init__(self, app: App, playback: Playback) -> None:
        super().__init__(app)
        self.playback = playback
        self.scene = scene_for(playback.game, app.surroundings(watched=True))
        self.paused = False
        self.speed: float = 1
        self._rate = playback.game.tick_rate
        self._pace = Pace(self._rate)
        self._target: int | None = None  # the tick that it is on its way to
        self._pointer = 0.0
        self._dragging = False

    @property
    def music(self) -> Music | None:
        return self.scene.music

    @property
    def tick(self) -> int:
        return self.playback.position if self._target is None else self._target

    def controls(self) -> list[Control]:
        def both_ways(back: Action, on: Action, handler: partial[None]) -> Handlers:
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
            Control("", {actions.SWITCH_CORE: self.app.switch_core}),
            Control(_("From the start"), {TO_START: partial(self.seek, 0)}),
        ]
        if not running:
            controls.append(Control(_("Step"), step, repeats=True))
        if not self.playback.game.over:
            controls.append(Control(_("Take over"), {TAKE_OVER: self._take_over}))
        return [*controls, widgets.back(self.app)]

    def seek(self, tick: int) -> None:
        self._target = min(max(tick, 0), self.playback.length)

    def point(self, x: float, y: float) -> None:
        self._pointer = x
        if self._dragging:
            self._drag()

    def update(self, seconds: float) -> None:
        playback = self.playback
        if playback.game.core is not self.app.core:
            playback.game.use_core(self.app.core)
        self._dragging &= "MOUSE_LEFT" in self.app.input.down
        if self._target is not None:
            self._catch_up(self._target)
        elif not self.paused and not self._dragging:
            for _tick in self._pace.ticks(seconds, self.speed):
                if playback.ended:
                    break
                follow(playback, self.scene)
            self.scene.update(min(seconds, LONGEST_FRAME) * self.speed)

    def draw(self, canvas: Canvas) -> None:
        with canvas.view(PICTURE.x, PICTURE.y, SCALE, PICTURE):
            self.scene.draw(canvas, 1 if self.playback.ended else self._pace.phase)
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
        clock = f"{self.speed:g}×     {now} / {length}"
        right = canvas.text(clock, TIMELINE.right, y, theme.CAPTION, theme.TEXT, Align.RIGHT).x
        title = _("Replay of {game}").format(game=_(GAMES[replay.game].title))
        left = canvas.text(title, TIMELINE.x, y, theme.CAPTION).right + GAP
        facts = [_("Final score {score:,}").format(score=replay.score), *listing.marks(replay)]
        if not replay.by_person:
            facts.append(_("Played by the computer"))
        if self.playback.rules_changed:
            facts.append(_("Older rules"))
        text = listing.SEPARATOR.join(facts)
        canvas.text(text, left, y, theme.SMALL, theme.MUTED, width=right - left - GAP)

    def _catch_up(self, target: int) -> None:
        """For a frame's time at most, so that keys are still answered."""
        deadline = perf_counter() + LONGEST_FRAME
        for _tick in self.playback.seek(target):
            if perf_counter() > deadline:
                break
        if self.playback.position == target:
            self._target = None
        self._pace.phase = 1
        self.scene.effects.clear()
        self.scene.mirror()

    def _toggle(self) -> None:
        if self.tick == self.playback.length:
            self.paused = False
            self.seek(0)
        else:
            self.paused = not self.paused

    def _skip(self, ticks: int, way: int) -> None:
        self.seek(self.tick + way * ticks)

    def _change_speed(self, way: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + way, 0), len(SPEEDS) - 1)]

    def _drag(self) -> None:
        self._dragging = True
        self.seek(round((self._pointer - TIMELINE.x) / TIMELINE.width * self.playback.length))

    def _take_over(self) -> None:
        """The score so far is not the player's own work, so nothing of that game is kept."""
        self.paused = True
        shown = self.playback.game
        game = shown.from_snapshot(shown.snapshot(), self.app.core)
        screen = GameScreen(self.app, Session(game, self.playback.replay.setup))
        self.app.push(screen)
        screen.begin_paused()

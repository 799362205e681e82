"""Wires the services, the screens and their keys together. Nothing below this imports it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from brickout.core.choose import CoreChoice
from brickout.storage.folders import Folders
from brickout.ui import requests, theme
from brickout.ui.dispatcher import Dispatcher
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input import actions
from brickout.ui.screens.dropping import open_dropped
from brickout.ui.screens.editor.screen import open_editor
from brickout.ui.screens.menu import MainMenu
from brickout.ui.screens.navigation import Navigator
from brickout.ui.screens.play import new_setup, start_game
from brickout.ui.screens.sandbox import SandboxScreen
from brickout.ui.screens.viewer import watch
from brickout.ui.services import Services
from brickout.ui.sound.music import Intensity, Music, Piece
from brickout.ui.widgets import key_bar


class App:
    """The app is the whole program but its window, so that tests and benchmarks can drive it."""

    def __init__(self, folders: Folders, core: CoreChoice, sound: bool = True) -> None:
        self.services = Services(folders, core, sound)
        self.nav = Navigator(self.services.input)
        self.dispatcher = Dispatcher(self.nav, self.services)

    def open(self, request: requests.Request | None = None) -> None:
        """Show the main menu, and over it whatever a command asked for."""
        nav, services = self.nav, self.services
        nav.push(MainMenu(nav, services))
        match request:
            case requests.Play(entry, setup, seed, difficulty, record):
                usual = new_setup(services)
                seed = usual.seed if seed is None else seed
                setup = replace(setup, seed=seed, difficulty=difficulty or usual.difficulty)
                start_game(nav, services, entry, setup, record)
            case requests.Sandbox(stage):
                nav.push(SandboxScreen(nav, services, stage))
            case requests.Edit(work):
                open_editor(nav, services, work)
            case requests.Watch(replay):
                watch(nav, services, replay)

    def drop(self, path: Path) -> None:
        """Open a file that was dropped on the window."""
        if self.nav.screens:
            self.dispatcher.attempt(partial(open_dropped, self.nav, self.services, path))

    def update(self, seconds: float) -> None:
        """Let one frame's time pass, with the music of the highest screen that has any."""
        screens = self.nav.screens
        self.services.update(seconds)
        self.dispatcher.repeat_held_key()
        if screens:
            self.nav.top.update(seconds)
        playing = (screen.music for screen in screens[::-1] if screen.music)
        self.services.audio.update(seconds, next(playing, Music(Piece.MENU, Intensity.LIVELY)))

    def draw(self, canvas: Canvas) -> None:
        """Draw the highest opaque screen, the dialogs over it, the key bar and any notices."""
        screens = self.nav.screens
        with canvas.frame(self.services.time):
            self.dispatcher.regions = canvas.regions
            opaque = [index for index, screen in enumerate(screens) if not screen.overlay]
            for screen in screens[opaque[-1] if opaque else 0 :]:
                canvas.regions.clear()
                screen.draw(canvas)
            if screens:
                with canvas.whole_window() as all_of_it:
                    below = all_of_it.bottom - theme.CANVAS.bottom  # a scene may reach down there
                    with canvas.view(0, below):
                        self._draw_key_bar(canvas)
                self.services.notices.draw(canvas)

    def quit(self) -> None:
        """Close every screen without asking, and wait for what they store."""
        while self.nav.screens:
            self.nav.screens.pop().close()
        self.services.close()

    def _draw_key_bar(self, canvas: Canvas) -> None:
        """Draw the keys of the screen on top. The pure core is named on every screen."""
        services, screen, click = self.services, self.nav.top, self.dispatcher.click_action
        opacity, core = screen.key_bar_opacity, services.core.NAME
        named = core if screen.shows_core or core != "compiled" else None
        status = key_bar.draw_status(canvas, named, services.settings.values.mute and opacity > 0)
        if named:
            canvas.clickable(status, partial(click, actions.SWITCH_CORE))
        if opacity:
            key_bar.draw_hints(canvas, screen.controls(), services.input, status.x, click, opacity)

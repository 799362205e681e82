"""Drives the app in an offscreen window, frame by frame, and reads what is on the screen."""

import time
from unittest.mock import patch

import arcade
from pyglet import gl

from brickout.games.catalogue import GAMES
from brickout.games.protocol import Setup
from brickout.ui.screens.game import GameScreen
from brickout.ui.screens.menu import MainMenu
from brickout.ui.screens.menu_entries import TOP_LEVEL
from brickout.ui.screens.play import start_game
from brickout.ui.window_events import WindowEvents

FRAME = 1 / 60


class Driver:
    def __init__(self, window, app):
        self.window = window
        self.canvas = window.surface
        self.canvas.regions.clear()  # those of the last test's app
        self.app = app
        window.listener = WindowEvents(window, app, self.canvas)

    @property
    def screen(self):
        return self.app.nav.top

    @property
    def play(self):
        return next(each for each in self.app.nav.screens if isinstance(each, GameScreen))

    def start(self, name, **setup):
        """Start a game and get past its opening cards."""
        start_game(self.app.nav, self.app.services, GAMES[name], Setup(**setup))
        if not isinstance(self.screen, GameScreen):
            self.choose("Start afresh")
        while self.play.card:
            self.tap("ENTER")
        return self.play

    def close_window(self):
        """As the close button does."""
        self.app.nav.ask_to_quit()
        if not self.app.nav.screens:
            self.app.quit()

    def run(self, seconds, frame=FRAME):
        """Without drawing."""
        for _ in range(round(seconds / frame)):
            self.app.update(frame)
            self.app.services.profile.saves()  # waits for the store, as the app does not

    def run_until(self, condition, seconds=60):
        """For what waits on another thread or process. The limit is in real time."""
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline
            self.app.update(FRAME)
            time.sleep(0.005)

    def tap(self, *keys):
        for key in keys:
            self.app.dispatcher.tap(key)
            self.app.update(FRAME)

    def draw(self):
        """Do all of a frame's work but for colouring the window's pixels, which takes longest."""
        context, clip = self.window.ctx, gl.glScissor

        def clip_away(*box):
            # Ask OpenGL, since Arcade clips a texture, such as a growing atlas, before it notes it.
            gl.glGetIntegerv(gl.GL_DRAW_FRAMEBUFFER_BINDING, bound := gl.GLint())
            clip(*box if bound.value else (0, 0, 0, 0))

        with patch.object(gl, "glScissor", clip_away):
            self.app.draw(self.canvas)
        context.gc()

    def read(self):
        """All the text on the screen."""
        self.draw()
        return " ".join(text for text, _ in self.canvas.lines)

    def place_of(self, label):
        self.draw()
        rect = next(rect for text, rect in reversed(self.canvas.lines) if text == label)
        return rect.centre_x, rect.centre_y

    def click(self, label):
        self.click_at(*self.place_of(label))

    def click_at(self, x, y):
        self.draw()
        self.app.dispatcher.point(self.canvas, x, y)
        self.app.dispatcher.click(self.canvas, x, y)
        self.app.dispatcher.release("MOUSE_LEFT")
        self.app.update(FRAME)

    def choose(self, label):
        """Pick an item of the screen's menu by keys, one step down the main menu if need be."""
        if isinstance(self.screen, MainMenu) and label not in self._labels():
            if "Back" in self._labels():
                self.tap("ESCAPE")
            for entry in TOP_LEVEL:
                if label in (each.label for each in entry.entries):
                    self.choose(entry.label)
        menu = self.screen.menu
        steps = self._labels().index(label) - menu.index
        self.tap(*["DOWN" if steps > 0 else "UP"] * abs(steps), "ENTER")

    def _labels(self):
        return [item.label for item in self.screen.menu.items()]

    def screenshot(self):
        self.app.draw(self.canvas)
        self.window.ctx.gc()
        return arcade.get_image().convert("RGB")

    def layout_faults(self):
        self.draw()
        return self.canvas.faults()


def picture_drawn_by(window, draw):
    with window.surface.frame():
        draw(window.surface)
    return arcade.get_image().convert("RGB")

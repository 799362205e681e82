"""Times the frames of one game, as the window would run them, with the baseline's in between."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import arcade

from brickout.arithmetic import divide_up
from brickout.bench.frame_moments import Moment, boss_moment, busy_moment
from brickout.core.choose import CoreChoice
from brickout.core.interface import Core
from brickout.errors import BrickoutError
from brickout.games.catalogue import GAMES, Entry
from brickout.storage.folders import Folders
from brickout.ui import theme
from brickout.ui.app import App
from brickout.ui.backend.window import Window
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.screens.play import PlayScreen
from brickout.ui.screens.sandbox import MOST_DOUBLINGS, SandboxScreen

FRAME_RATE = 60
WARM_UP = 20  # frames, in which shaders are compiled and glyphs rendered
BARE_EVERY = 4  # frames of the game to one of the SpriteList
BARE_COLUMNS, BARE_ROWS = 20, 15
BARE_WIDTH, BARE_HEIGHT = 56, 20
SPREADING_TICKS = 240  # for the sandbox's balls, which all begin in one place

Check = Callable[[int], None]  # fails unless the frame of this number is one to time


def bare_sprites() -> arcade.SpriteList[arcade.Sprite]:
    """Make the baseline: plain bricks, drawn as Arcade's own examples would draw them."""
    sprites = arcade.SpriteList[arcade.Sprite]()
    for row in range(BARE_ROWS):
        for column in range(BARE_COLUMNS):
            x, y = 70 + (BARE_WIDTH + 4) * column, 300 + (BARE_HEIGHT + 4) * row
            colour = theme.HUES[row % len(theme.HUES)]
            sprites.append(arcade.SpriteSolidColor(BARE_WIDTH, BARE_HEIGHT, x, y, colour))
    return sprites


def draw_bare(window: Window, sprites: arcade.SpriteList[arcade.Sprite]) -> None:
    window.default_camera.use()
    window.clear()
    sprites.draw()


def time_row(
    window: Window, core: CoreChoice, name: str, frames: int
) -> tuple[str, list[float], list[float]]:
    """Return what was on screen, the seconds of each frame, and those of the baseline's frames.

    A game is recorded and autosaved like a person's, into a folder that is then thrown away.
    """
    bare_frame, canvas = partial(draw_bare, window, bare_sprites()), Canvas(window)

    def game_frame() -> None:
        app.update(1 / FRAME_RATE)
        app.draw(canvas)

    with TemporaryDirectory() as home:
        app = App(Folders.under(Path(home)), core, sound=False)
        try:
            if name == "sandbox":
                description, check = _open_sandbox(app)
            elif name == "boss":
                description, check = _open_game(app, GAMES["campaign"], boss_moment, frames)
            else:
                description, check = _open_game(app, GAMES[name], busy_moment, frames)
            seconds, bare = [], []
            for frame in range(WARM_UP + frames):
                check(frame)
                seconds.append(_time(window, game_frame))
                if frame % BARE_EVERY == 0:
                    bare.append(_time(window, bare_frame))
        finally:
            app.quit()
    return description, seconds[WARM_UP:], bare[WARM_UP // BARE_EVERY :]


def _open_game(
    app: App, entry: Entry, find: Callable[[Entry, Core, int], Moment], frames: int
) -> tuple[str, Check]:
    """Let the bot play up to a busy stretch of so many frames, and of those that warm up."""
    ticks = divide_up((WARM_UP + frames) * entry.rules.tick_rate, FRAME_RATE)
    moment = find(entry, app.services.core, ticks)
    screen = PlayScreen.kind_for(entry.name).new(app.nav, app.services, entry, moment.setup)
    moment.prepare(screen.game)
    screen.player = bot = entry.bot(screen.game)
    controls = screen.scene.controls()
    for _ in range(moment.tick):
        screen.session.step(command := bot.command())
        # The key bar fades as it would for a person who gave these commands.
        screen.fade.follow(controls, command, 1 / screen.game.tick_rate)
    screen.scene.mirror()
    screen.scene.cards.clear()
    app.nav.push(screen)

    def check(_frame: int) -> None:
        if screen.game.over:
            raise BrickoutError(f"The bot's game of {entry.name} ended. Time fewer frames.")

    return moment.description, check


def _open_sandbox(app: App) -> tuple[str, Check]:
    """Fill the sandbox, and let its balls spread. Each frame then plays one whole tick."""
    screen = SandboxScreen(app.nav, app.services)
    screen.doublings, screen.budget, sandbox = MOST_DOUBLINGS, math.inf, screen.sandbox
    app.nav.push(screen)
    while sandbox.ticks < SPREADING_TICKS:
        app.update(1 / FRAME_RATE)

    def check(frame: int) -> None:
        if sandbox.ticks != SPREADING_TICKS + frame:
            raise BrickoutError("The sandbox's frames did not play one tick each.")

    return f"{sandbox.count:,} balls", check


def _time(window: Window, frame: Callable[[], None]) -> float:
    started = perf_counter()
    frame()
    window.flip()
    window.ctx.finish()
    return perf_counter() - started

"""Times the frames of one game, as the window would run them, with the baseline's in between."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import arcade

from brickout.bench.frame_moments import busy_moment
from brickout.core.choose import CoreChoice
from brickout.errors import BrickoutError
from brickout.games.catalogue import Entry
from brickout.storage.folders import Folders
from brickout.ui import theme
from brickout.ui.app import App
from brickout.ui.backend.window import Window
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.screens.play import PlayScreen

FRAME_RATE = 60
WARM_UP = 20  # frames, in which shaders are compiled and glyphs rendered
BARE_EVERY = 4  # frames of the game to one of the SpriteList
BARE_COLUMNS, BARE_ROWS = 20, 15
BARE_WIDTH, BARE_HEIGHT = 56, 20


def bare_sprites() -> arcade.SpriteList[arcade.Sprite]:
    sprites = arcade.SpriteList[arcade.Sprite]()
    for row in range(BARE_ROWS):
        for column in range(BARE_COLUMNS):
            x, y = 70 + (BARE_WIDTH + 4) * column, 300 + (BARE_HEIGHT + 4) * row
            colour = theme.HUES[row % len(theme.HUES)]
            sprites.append(arcade.SpriteSolidColor(BARE_WIDTH, BARE_HEIGHT, x, y, colour))
    return sprites


def time_game(
    window: Window, core: CoreChoice, entry: Entry, frames: int
) -> tuple[str, list[float], list[float]]:
    """What was on screen, the seconds of each of the game's frames, and those of the baseline's.

    The game is recorded and autosaved like a person's, into a folder that is then thrown away.
    """
    ticks = -(-(WARM_UP + frames) * entry.rules.tick_rate // FRAME_RATE)
    moment = busy_moment(entry, core.core, ticks)
    sprites, canvas = bare_sprites(), Canvas(window)

    def game_frame() -> None:
        app.update(1 / FRAME_RATE)
        app.draw(canvas)

    def bare_frame() -> None:
        window.default_camera.use()
        window.clear()
        sprites.draw()

    with TemporaryDirectory() as home:
        app = App(Folders.under(Path(home)), core, sound=False)
        try:
            screen = PlayScreen.new(app.nav, app.services, entry, moment.setup)
            screen.player = bot = entry.bot(screen.game)
            for _ in range(moment.tick):
                screen.session.step(bot.command())
            screen.scene.mirror()
            screen.scene.cards.clear()
            app.nav.push(screen)
            seconds, bare = [], []
            for frame in range(WARM_UP + frames):
                if screen.game.over:
                    raise BrickoutError(f"The bot's game of {entry.name} ended. Time fewer frames.")
                seconds.append(_time(window, game_frame))
                if frame % BARE_EVERY == 0:
                    bare.append(_time(window, bare_frame))
        finally:
            app.quit()
    return moment.description, seconds[WARM_UP:], bare[WARM_UP // BARE_EVERY :]


def _time(window: Window, frame: Callable[[], None]) -> float:
    started = perf_counter()
    frame()
    window.flip()
    window.ctx.finish()
    return perf_counter() - started

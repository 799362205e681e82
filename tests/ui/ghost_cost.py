"""Prints what a ghost adds to a frame, for docs/together.md: `python -m tests.ui.ghost_cost`.

One level is played twice at once, in alternate frames: with no race at all, and with its paddle
traced and a ghost drawn. Times are of the processor, the software renderer's threads included.
"""

import os
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

os.environ["ARCADE_HEADLESS"] = "1"

from brickout.core.choose import choose_core
from brickout.games.campaign.bot import HUMAN, CampaignBot
from brickout.storage.folders import Folders
from brickout.ui.app import App
from brickout.ui.backend.window import Window
from brickout.ui.drawing.canvas import Canvas
from tests.storage.playing import begin, clear_level
from tests.ui.driver import FRAME, Driver

STAGE = 6
WARM_UP, FRAMES = 120, 600


def racing(window, home, with_ghost):
    app = App(Folders.under(home), choose_core(), sound=False)
    app.open()
    best = begin(app.services.profile, "campaign", stage=STAGE, seed=2)
    clear_level(best, CampaignBot(best.game, HUMAN))
    ui = Driver(window, app)
    play = ui.start("campaign", stage=STAGE)
    play.player = CampaignBot(play.game, HUMAN)
    assert play.session.race.rival.ticks > 2 * (WARM_UP + FRAMES)
    if not with_ghost:
        play.session.race = None
    return ui


def main(folder):
    window = Window(visible=False)
    window.surface = Canvas(window)
    games = {ghost: racing(window, folder / str(ghost), ghost) for ghost in (False, True)}
    times = defaultdict(list)
    for frame in range(WARM_UP + FRAMES):
        for ghost in (False, True) if frame % 2 else (True, False):
            started = process_time()
            games[ghost].app.update(FRAME)
            games[ghost].app.draw(window.surface)  # the driver would colour no pixels
            window.ctx.finish()
            times[ghost].append(1000 * (process_time() - started))
    for ui in games.values():
        assert ui.play.game.state.stage == STAGE
        ui.app.quit()
    bare = median(times[False][WARM_UP:])
    extra = median([on - off for off, on in zip(times[False], times[True], strict=True)][WARM_UP:])
    print(f"a frame takes {bare:.1f} ms, and a ghost adds {extra:.2f} ms ({extra / bare:.1%})")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))

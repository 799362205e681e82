import gc
import mmap
import sys
from pathlib import Path

import pyglet
import pytest

from brickout.ui import typeset
from tests.ui.scenes.campaign.staging import watch_bot

STATM = Path("/proc/self/statm")
MINUTE = 60  # seconds


def megabytes():
    return int(STATM.read_text().split()[1]) * mmap.PAGESIZE / 2**20


def size():
    """Less the caches of measured text, which are bounded but take hours to fill at this rate."""
    for cached in typeset.width_of, typeset.one_line:
        cached.cache_clear()
    gc.collect()
    return round(megabytes()), sys.getallocatedblocks()


@pytest.mark.soak
@pytest.mark.skipif(not STATM.exists(), reason="reads the size of the process as Linux gives it")
def test_an_hour_of_bot_play_does_not_grow(ui):
    """Every frame is updated, with sound, and one a second is drawn."""
    menu, games = ui.screen, 0

    def play_a_second():
        nonlocal games
        if ui.screen is menu:
            games += 1
            watch_bot(ui, seed=games)
        ui.run(1)
        ui.draw()
        pyglet.clock.tick()  # the event loop's own work, which lets finished sounds go
        pyglet.app.platform_event_loop.dispatch_posted_events()
        ui.window.dispatch_events()  # outside the loop, what the clock sends the window is queued

    while games < 2:  # once through the campaign makes every texture and tune
        play_a_second()
    sizes = [size()]
    for _quarter in range(4):
        for _second in range(15 * MINUTE):
            play_a_second()
        sizes.append(size())
    print(f"megabytes and Python blocks, each quarter of an hour: {sizes}")
    (first_size, first_blocks), (last_size, last_blocks) = sizes[0], sizes[-1]
    assert last_size < first_size * 1.05
    assert last_blocks < first_blocks * 1.03

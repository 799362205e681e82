"""The real program, which also writes what it is doing to the file in BRICKOUT_TEST_STATE."""

import json
import os
import sys
from itertools import count
from pathlib import Path

import pyglet

from brickout.cli import main

TARGET = Path(os.environ["BRICKOUT_TEST_STATE"])
REPORTS = count()
AUDIO = ("openal", "pulse", "silent")
TOTALS = {"drawn": 0, "slid": 0}  # frames, and the captured pointer's way across


def keep_totals(events):
    draw, slide = events.draw, events.slide

    def count_frame():
        TOTALS["drawn"] += 1
        draw()

    def add_slide(x, y):
        TOTALS["slid"] += x
        slide(x, y)

    events.draw, events.slide = count_frame, add_slide


def report(_seconds):
    window = next(iter(pyglet.app.windows), None)
    if not window or not window.listener.app.nav.screens:
        return
    from tests.ui.reading import ReadableCanvas, look  # only now may Arcade be imported

    events = window.listener
    if not isinstance(events.canvas, ReadableCanvas):
        events.canvas = ReadableCanvas(window)
        keep_totals(events)
    app = events.app
    if "BRICKOUT_TEST_STAYS_OPEN" in os.environ:
        app.nav.ask_to_quit = lambda: None
    state = {
        **look(app, events.canvas),
        **TOTALS,
        "report": next(REPORTS),
        "core": app.services.core.NAME,
        "size": window.get_size(),
        "place": window.get_location(),
        "drivers": sorted(name for name in AUDIO if f"pyglet.media.drivers.{name}" in sys.modules),
        "text": getattr(app.nav.top, "text", None),
        "down": sorted(app.services.input.down),
    }
    state["selected"] = app.nav.top.menu.selected.label if state["items"] else None
    for screen in app.nav.screens:
        if hasattr(screen, "session"):
            game = screen.game
            state |= game.summary() | game.trace() | {"card": screen.card and screen.card.title}
            state["paddles"] = [each.x for each in getattr(game.state, "paddles", ())]
    draft = TARGET.with_suffix(".part")
    draft.write_text(json.dumps(state))
    draft.replace(TARGET)


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[2]))
    pyglet.clock.schedule_interval(report, 0.03)
    main()

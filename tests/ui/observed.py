"""The real program, which also writes what it is doing to the file in BRICKOUT_TEST_STATE."""

import json
import os
import sys
import time
from itertools import count
from pathlib import Path

import pyglet

from brickout.cli import main

TARGET = Path(os.environ["BRICKOUT_TEST_STATE"])
UNDER_STRESS = "BRICKOUT_TEST_STRESS" in os.environ  # every frame is drawn, and nothing quits
REPORTS = count()
AUDIO = ("openal", "pulse", "silent")
TOTALS = {"drawn": 0, "slid": 0}  # frames that were due, and the captured pointer's way across
RESTING_FRAME = 0.25  # seconds


def count_slides(events):
    slide = events.slide

    def add_slide(x, y):
        TOTALS["slid"] += x
        slide(x, y)

    events.slide = add_slide


def spare_frames(window, rest):
    """Draw after each event and each change of screen, and otherwise only every `rest` seconds.

    A software renderer would take all the processor's time for frames that no test looks at.
    """
    draw, dispatch = window.draw, window.dispatch_event
    shown, due = None, 0.0

    def note_event(*event):
        nonlocal shown
        shown = None
        return dispatch(*event)

    def draw_if_needed(seconds):
        nonlocal shown, due
        TOTALS["drawn"] += 1
        top = window.listener.app.nav.top
        screen = id(top), getattr(top, "card", None)
        if screen != shown or time.monotonic() >= due:
            draw(seconds)
            shown, due = screen, time.monotonic() + rest

    window.draw, window.dispatch_event = draw_if_needed, note_event


def report(_seconds):
    window = next(iter(pyglet.app.windows), None)
    if not window or not window.listener.app.nav.screens:
        return
    from tests.ui.reading import ReadableCanvas, look  # only now may Arcade be imported

    events = window.listener
    if not isinstance(events.canvas, ReadableCanvas):
        events.canvas = ReadableCanvas(window)
        count_slides(events)
        spare_frames(window, 0 if UNDER_STRESS else RESTING_FRAME)
    app = events.app
    if UNDER_STRESS:
        app.nav.ask_to_quit = lambda: None
    state = {
        **look(app, events.canvas),
        **TOTALS,
        "report": next(REPORTS),
        "core": app.services.core.NAME,
        "size": window.get_size(),
        "place": window.get_location(),
        "drivers": sorted(name for name in AUDIO if f"pyglet.media.drivers.{name}" in sys.modules),
        "text": vars(app.nav.top).get("text"),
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

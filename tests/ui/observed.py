"""The real program, which also writes what it is doing to the file in BRICKOUT_TEST_STATE."""

import json
import os
from pathlib import Path

import pyglet

from brickout.cli import main

TARGET = Path(os.environ["BRICKOUT_TEST_STATE"])


def report(_seconds):
    window = next(iter(pyglet.app.windows), None)
    if not window or not window.app.screens:
        return
    app = window.app
    state = {
        "screen": type(app.screen).__name__,
        "core": app.core.NAME,
        "size": window.get_size(),
        "down": sorted(app.input.down),
        "selected": app.screen.menu.selected.label if hasattr(app.screen, "menu") else None,
    }
    for screen in app.screens:
        if hasattr(screen, "session"):
            game = screen.game
            state |= game.summary() | game.trace() | {"card": screen.card and screen.card.title}
    draft = TARGET.with_suffix(".part")
    draft.write_text(json.dumps(state))
    draft.replace(TARGET)


if __name__ == "__main__":
    pyglet.clock.schedule_interval(report, 0.03)
    main()

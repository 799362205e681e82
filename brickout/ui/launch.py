"""Runs the windowed program from start to end."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING

from brickout import __version__
from brickout.core.choose import CoreChoice
from brickout.errors import BrickoutError
from brickout.files import write_atomically
from brickout.storage.folders import Folders
from brickout.ui.graphics import open_window

if TYPE_CHECKING:
    from brickout.ui.app import App


def launch(
    core: CoreChoice, sound: bool = True, then: "Callable[[App], object] | None" = None
) -> None:
    """Open the main menu, and `then` whatever goes over it. Returns when the window closes.

    `then` does its own importing of screens, since a missing library must be reported here.
    """
    window = open_window(sound)

    from brickout.ui.app import App
    from brickout.ui.input.pads import Pads
    from brickout.ui.screens.menu import MainMenu

    app = window.app = App(Folders.of_user(), core, sound)
    try:
        app.push(MainMenu(app))
        if then:
            then(app)
        window.draw(0)
        pads = Pads(app)  # noqa: F841 (pyglet holds its handlers weakly)
        window.run()
    except BrickoutError:
        raise
    except Exception as error:
        app.game_saved = False
        _close_screens(app)
        raise _report_crash(error, app.folders, app.game_saved) from error
    finally:
        _close_screens(app)


def _close_screens(app: "App") -> None:
    while app.screens:  # each stores what it can, whatever becomes of the others
        with suppress(Exception):
            app.quit()


def _report_crash(error: Exception, folders: Folders, game_saved: bool) -> BrickoutError:
    saved = "\nYour game was saved: choose Continue to go on with it." if game_saved else ""
    log = folders.logs / f"crash-{datetime.now():%Y%m%d-%H%M%S}.log"
    report = f"Brickout {__version__}\n{''.join(traceback.format_exception(error))}"
    try:
        write_atomically(log, report.encode(errors="replace"))
    except BrickoutError as failure:
        return BrickoutError(f"{report}{failure}{saved}")
    return BrickoutError(
        f"Brickout met an unexpected error and has closed. The details are in {log}{saved}"
    )

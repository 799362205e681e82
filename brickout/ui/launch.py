"""Runs the windowed program from start to end."""

import gc
import traceback
from datetime import datetime
from typing import TYPE_CHECKING

from brickout import __version__
from brickout.core.choose import CoreChoice
from brickout.errors import BrickoutError
from brickout.files import write_atomically
from brickout.late import late_modules
from brickout.processes import ENDING_SIGNALS, handling
from brickout.storage.folders import Folders
from brickout.ui.backend.startup import open_window
from brickout.ui.requests import Request

if TYPE_CHECKING:
    from brickout.ui import app, splash, window_events
    from brickout.ui.art import icon
    from brickout.ui.backend import pads
else:  # Arcade may load only in `open_window`, and all but the splash loads behind the first frame
    app, splash, window_events, icon, pads = late_modules(
        "brickout.ui", "app splash window_events art.icon backend.pads"
    )


def launch(core: CoreChoice, sound: bool = True, request: Request | None = None) -> None:
    """Open the main menu, and over it what was requested. Return when the window closes."""
    window = open_window(sound)
    canvas = splash.show_splash(window)
    program = app.App(Folders.of_user(), core, sound)
    events = window.listener = window_events.WindowEvents(window, program, canvas)
    gc.freeze()  # all that is loaded so far stays, so no later collection need look through it
    with handling(ENDING_SIGNALS, lambda *_: window.end_soon()):
        try:
            program.open(request)
            window.draw(0)
            window.use_icon(icon.icon_images())
            _pads = pads.Pads(events)  # pyglet holds its handlers weakly
            window.run()
        except BrickoutError:
            raise
        except Exception as error:
            program.services.game_saved = False
            events.quit()
            raise _report_crash(
                error, program.services.folders, program.services.game_saved
            ) from error
        finally:
            events.quit()


def _report_crash(error: Exception, folders: Folders, game_saved: bool) -> BrickoutError:
    """Write the crash log, and return what to tell the player."""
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

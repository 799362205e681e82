"""Finds the key presses and frames that hold up the window longest, on a tour of every screen.

Run it with `python -m tests.ui.stalls`. It is a benchmark, and no test. Each tour is a new process
under Xvfb, so that no art is cached. A step is a key press or a tick, with the frame that follows.
Its wall time is what a player feels; its thread's processor time is steadier on a busy machine.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ui.desktop import Desktop
from tests.ui.memory import SAVE

PROGRAM = """
import sys
from brickout.cli import main
from brickout.ui.backend import startup

def open_window(*arguments, open_window=startup.open_window):
    window = open_window(*arguments)
    window.run = lambda: run(window)
    return window

def run(window):
    from tests.ui.stall_tours import walk
    walk(window, *told)

startup.open_window, told, sys.argv[1:] = open_window, sys.argv[1:], []
main()
"""

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tours", nargs="*", default=["every_screen", "late_stages", "large_set"])
    parser.add_argument("--profile", action="store_true", help="show where slow steps spend time")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, Desktop(folder) as desktop:
        for name in options.tours:
            home = Path(folder, name)
            environment = desktop.environment | {"BRICKOUT_HOME": str(home), "LANGUAGE": "en"}
            environment["ALSOFT_DRIVERS"] = "null"  # sound is made, and goes nowhere
            for program in SAVE, PROGRAM:
                command = [sys.executable, "-c", program, name, "yes" * options.profile]
                if subprocess.run(command, env=environment, check=False).returncode:
                    sys.exit("".join(log.read_text() for log in home.rglob("crash-*.log")) or 1)

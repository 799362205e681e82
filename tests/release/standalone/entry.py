"""Starts the stand-alone game. After a double click there is no console, so a dialog speaks."""

import ctypes
import io
import os
import subprocess
import sys

from brickout.cli import main

ALERT = 'on run {message}\ndisplay alert "Brickout" message message\nend run'


def show(message):
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, "Brickout", 0)
    else:
        subprocess.run(["osascript", "-e", ALERT, message])


def main_without_a_console():
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):  # C libraries and child processes expect these to be open
        os.dup2(nowhere, descriptor)
    sys.stdout, sys.stderr = printed, errors = io.StringIO(), io.StringIO()
    try:
        main()
    except SystemExit as ending:
        if message := (errors if ending.code else printed).getvalue():
            show(message)
        raise


started_by_finder = sys.platform == "darwin" and os.getppid() == 1
if started_by_finder or sys.stdout is sys.stderr is None:
    main_without_a_console()
else:
    main()

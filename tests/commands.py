"""Runs the real command line, in this process where that proves as much."""

import io
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

from brickout.cli import main


def brickout(*arguments, apart=False, timeout=120, cwd=None, **variables):
    """Run a command. A variable that is given as None is taken out of the environment.

    With `apart` or any variable it gets a process of its own, which costs half a second. A command
    that opens a window or forks needs one.
    """
    words = list(map(str, arguments))
    if apart or variables:
        return subprocess.run(
            [sys.executable, "-m", "brickout", *words],
            capture_output=True,
            encoding="utf-8",
            env={name: value for name, value in (os.environ | variables).items() if value},
            cwd=cwd,
            timeout=timeout,
        )
    out, err = (io.TextIOWrapper(io.BytesIO(), newline="\n", write_through=True) for _ in range(2))
    with (
        chdir(cwd or "."),
        patch.object(sys, "argv", ["brickout", *words]),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as ending:
            printed = (each.buffer.getvalue().decode() for each in (out, err))
            return subprocess.CompletedProcess(words, ending.code, *printed)

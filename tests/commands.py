"""Runs the real command line in a process of its own."""

import os
import subprocess
import sys


def brickout(*arguments, timeout=120, cwd=None, **environment):
    """A variable given as None is taken out of the environment."""
    variables = {name: value for name, value in (os.environ | environment).items() if value}
    return subprocess.run(
        [sys.executable, "-m", "brickout", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=variables,
        cwd=cwd,
        timeout=timeout,
    )

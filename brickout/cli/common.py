"""The options that several commands take, and what several of them print."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from brickout.core.choose import CoreName
from brickout.files import backup_notice
from brickout.text import plain

CoreOption = Annotated[CoreName | None, typer.Option(help="By default compiled, if it is built.")]
MuteOption = Annotated[bool, typer.Option("--mute", help="Never open the audio driver.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def tell(message: object) -> None:
    """Print a message on standard error, with nothing in it that a terminal would obey."""
    print(*map(plain, str(message).split("\n")), sep="\n", file=sys.stderr)


def tell_of_backup(path: Path, backup: Path | None) -> None:
    """Say where a file went, if one was replaced."""
    if backup:
        tell(plain(backup_notice(path, backup)))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"

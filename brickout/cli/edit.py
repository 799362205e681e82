"""`brickout edit`: open the window in the level editor."""

from pathlib import Path
from typing import Annotated

import typer

from brickout.cli.common import CoreOption, MuteOption
from brickout.core.choose import choose_core
from brickout.storage.set_file import SetFile
from brickout.ui import requests
from brickout.ui.launch import launch

FileArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="FILE",
        readable=False,  # the reader says why it cannot, and that is no wrong usage
        help="A .toml file or an LBreakout set. One that does not exist yet starts a new set.",
    ),
]


def edit(file: FileArgument = None, core: CoreOption = None, mute: MuteOption = False) -> None:
    """Open the level editor."""
    work = SetFile.open(file) if file else None
    launch(choose_core(core), not mute, requests.Edit(work))

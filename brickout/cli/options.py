"""Options that several commands take."""

from typing import Annotated

import typer

from brickout.core.choose import CoreName

CoreOption = Annotated[CoreName | None, typer.Option(help="By default compiled, if it is built.")]
MuteOption = Annotated[bool, typer.Option("--mute", help="Never open the audio driver.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]

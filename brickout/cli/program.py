"""Builds the command line, runs it, and turns an expected failure into a message."""

import io
import os
import sys
from collections.abc import Callable, Iterable
from multiprocessing import freeze_support
from typing import TYPE_CHECKING, Annotated

import typer

from brickout import __version__
from brickout.cli.common import CoreOption, MuteOption, tell
from brickout.core.choose import CoreName, choose_core
from brickout.errors import BrickoutError
from brickout.late import LateModule, late_modules

if TYPE_CHECKING:
    from brickout.cli import bench, doctor, edit, levels, play, replay, scores, sim
    from brickout.ui import launch
else:  # loading them all would delay the first frame
    bench, doctor, edit, levels, play, replay, scores, sim = late_modules(
        "brickout.cli", "bench doctor edit levels play replay scores sim"
    )
    launch = LateModule("brickout.ui.launch")

# How each command is added to the command line.
COMMANDS: dict[str, Callable[[typer.Typer], object]] = {
    "play": lambda app: app.command()(play.play),
    "sim": lambda app: app.command()(sim.sim),
    "bench": lambda app: app.command()(bench.bench),
    "levels": lambda app: app.add_typer(levels.levels, name="levels"),
    "edit": lambda app: app.command()(edit.edit),
    "replay": lambda app: app.command()(replay.replay),
    "scores": lambda app: app.command()(scores.scores),
    "doctor": lambda app: app.command()(doctor.doctor),
}


def command_line(wanted: Iterable[str] = COMMANDS) -> typer.Typer:
    """Make the command line with these commands."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(menu)
    for name in wanted:
        COMMANDS[name](app)
    return app


def _commands_needed(arguments: list[str]) -> Iterable[str]:
    """Name the command that is asked for: none for the menu, and all for help or a mistake."""
    if arguments and arguments[0] in COMMANDS:
        return arguments[:1]
    return () if set(arguments) <= {"--version", "--mute", "--core", *CoreName} else COMMANDS


def menu(
    context: typer.Context,
    core: CoreOption = None,
    mute: MuteOption = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A brick game with a compiled core. Without a command, opens the main menu."""
    if version:
        print(f"Brickout {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        launch.launch(choose_core(core), not mute)
    elif core or mute:
        raise typer.BadParameter("--core and --mute go after the command.")


def main() -> None:
    """Run a command, and report an expected failure as a message with exit status 1."""
    freeze_support()  # in a frozen program, child processes start here too
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads only cost time and memory
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8 everywhere. A terminal gets escapes for what it lacks.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        try:
            command_line(_commands_needed(sys.argv[1:]))(prog_name="brickout")
        finally:
            print(end="", flush=True)
    except OSError as error:  # our own files raise BrickoutError, so this is most likely the output
        if not isinstance(error, BrokenPipeError):
            tell(f"Brickout has stopped: {error}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try it again as it exits
        sys.exit(1)
    except BrickoutError as error:
        tell(error)
        sys.exit(1)

"""The command line has one module a command, and loads only the one that is asked for."""

import io
import os
import sys
from collections.abc import Container
from multiprocessing import freeze_support
from typing import Annotated

import typer

from brickout import __version__
from brickout.cli.options import CoreOption, MuteOption
from brickout.core.choose import CoreName, choose_core
from brickout.errors import BrickoutError
from brickout.text import plain

COMMANDS = ("play", "sim", "bench", "levels", "edit", "replay", "scores", "doctor")


def command_line(wanted: Container[str] = COMMANDS) -> typer.Typer:
    """Make the command line with these commands. Loading all would delay the first frame."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(menu)
    if "play" in wanted:
        from brickout.cli.play import play

        app.command()(play)
    if "sim" in wanted:
        from brickout.cli.sim import sim

        app.command()(sim)
    if "bench" in wanted:
        from brickout.cli.bench import bench

        app.command()(bench)
    if "levels" in wanted:
        from brickout.cli.levels import levels

        app.add_typer(levels, name="levels")
    if "edit" in wanted:
        from brickout.cli.edit import edit

        app.command()(edit)
    if "replay" in wanted:
        from brickout.cli.replay import replay

        app.command()(replay)
    if "scores" in wanted:
        from brickout.cli.scores import scores

        app.command()(scores)
    if "doctor" in wanted:
        from brickout.cli.doctor import doctor

        app.command()(doctor)
    return app


def _commands_needed(arguments: list[str]) -> Container[str]:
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
        from brickout.ui.launch import launch

        launch(choose_core(core), not mute)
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
            print(f"Brickout has stopped: {error}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try it again as it exits
        sys.exit(1)
    except BrickoutError as error:
        print(*map(plain, str(error).split("\n")), sep="\n", file=sys.stderr)
        sys.exit(1)

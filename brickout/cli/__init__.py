"""The command line has one module a command. Only commands that open a window import it."""

import io
import os
import sys
from multiprocessing import freeze_support
from typing import Annotated

import typer

from brickout import __version__
from brickout.cli import bench, doctor, edit, levels, play, replay, scores, sim
from brickout.cli.options import CoreOption, MuteOption
from brickout.core.choose import choose_core
from brickout.errors import BrickoutError
from brickout.levels.source import plain

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

app.command()(play.play)
app.command()(sim.sim)
app.command()(bench.bench)
app.add_typer(levels.levels, name="levels")
app.command()(edit.edit)
app.command()(replay.replay)
app.command()(scores.scores)
app.command()(doctor.doctor)


@app.callback(invoke_without_command=True)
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
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8 everywhere. A terminal gets escapes for what it lacks.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        try:
            app(prog_name="brickout")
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

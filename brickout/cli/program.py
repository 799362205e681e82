"""Builds the command line, runs it, and turns an expected failure into a message."""

import io
import os
import sys
from collections.abc import Callable, Container
from multiprocessing import freeze_support
from typing import TYPE_CHECKING, Annotated

import typer

from brickout import __version__
from brickout.cli.common import CoreOption, MuteOption, tell
from brickout.core.choose import choose_core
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

# Each command's line in the help, and how to load it. A test holds the line to its docstring.
COMMANDS: dict[str, tuple[str, Callable[[], Callable[..., None] | typer.Typer]]] = {
    "play": ("Open the window in a game.", lambda: play.play),
    "sim": ("Play a game without a window, and print how it ended.", lambda: sim.sim),
    "bench": ("Compare the speed of the compiled core and the pure one.", lambda: bench.bench),
    "edit": ("Open the level editor.", lambda: edit.edit),
    "replay": ("Watch a replay, check it without a window, or render it.", lambda: replay.replay),
    "scores": ("List the scores, saved games and stars.", lambda: scores.scores),
    "doctor": ("Report on the version, core, OpenGL, sound and folders.", lambda: doctor.doctor),
    "levels": ("Check and convert level files.", lambda: levels.levels),
}


def command_line(words: Container[str] = COMMANDS) -> typer.Typer:
    """Make the command line. A command that the words do not name is only listed."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(menu)
    for name, (summary, load) in COMMANDS.items():
        if name not in words:
            app.command(name, help=summary)(lambda: None)
        elif isinstance(command := load(), typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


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
            command_line(sys.argv[1:])(prog_name="brickout")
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

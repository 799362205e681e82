"""The command line, one module a command. Each imports what is slow to load only when it runs."""

import io
import sys

import typer

from brickout.cli import bench, doctor, edit, levels, play, replay, sim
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
app.command()(doctor.doctor)


@app.callback(invoke_without_command=True)
def menu(context: typer.Context, core: CoreOption = None, mute: MuteOption = False) -> None:
    """A brick game with a compiled core. Without a command, opens the main menu."""
    if context.invoked_subcommand is None:
        from brickout.ui.launch import launch

        launch(choose_core(core), not mute)
    elif core or mute:
        raise typer.BadParameter("--core and --mute go after the command.")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # for a name in a script that the terminal lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="brickout")
    except BrickoutError as error:
        print(*map(plain, str(error).split("\n")), sep="\n", file=sys.stderr)
        sys.exit(1)

"""The command line, one module a command. Each imports what is slow to load only when it runs."""

import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from brickout.cli.options import CoreOption, MuteOption
from brickout.core.choose import choose_core
from brickout.errors import BrickoutError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

for _name in ("play", "sim", "bench", "levels", "edit", "replay", "doctor"):
    if find_spec(f"brickout.cli.{_name}"):
        _command = getattr(import_module(f"brickout.cli.{_name}"), _name)
        if isinstance(_command, typer.Typer):
            app.add_typer(_command, name=_name)
        else:
            app.command()(_command)


@app.callback(invoke_without_command=True)
def menu(context: typer.Context, core: CoreOption = None, mute: MuteOption = False) -> None:
    """A brick game with a compiled core. Without a command, opens the main menu."""
    if context.invoked_subcommand is None:
        from brickout.ui.launch import launch

        launch(choose_core(core), not mute)
    elif core or mute:
        raise typer.BadParameter("--core and --mute go after the command.")


def main() -> None:
    try:
        app(prog_name="brickout")
    except BrickoutError as error:
        print(error, file=sys.stderr)
        sys.exit(1)

"""`brickout replay`: watch a replay, check it without a window, or render it."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from brickout.cli.options import CoreOption, MuteOption
from brickout.cli.progress import progress_bar
from brickout.core.choose import CoreChoice, choose_core
from brickout.games.catalogue import GAMES
from brickout.levels.source import plain

if TYPE_CHECKING:
    from brickout.replay.file import Replay
    from brickout.ui.app import App

GIF_SECONDS = 15
LONGEST_GIF = 600  # seconds
GIF_WIDTH = 640


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A replay.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Recompute the game from its inputs, with no window.")
    ] = False,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE.gif", help="Render it as an animated GIF.")
    ] = None,
    start: Annotated[float, typer.Option(min=0, help="Where the GIF starts, in seconds.")] = 0,
    length: Annotated[
        float, typer.Option(min=0.1, max=LONGEST_GIF, help="Of the GIF, in seconds.")
    ] = GIF_SECONDS,
    width: Annotated[int, typer.Option(min=64, max=1280, help="Of the GIF.")] = GIF_WIDTH,
    core: CoreOption = None,
    mute: MuteOption = False,
) -> None:
    """Watch a replay, check it without a window, or render it."""
    from brickout.replay.file import naming, read_replay

    if export and export.suffix.lower() != ".gif":
        raise typer.BadParameter("the name must end in .gif.", param_hint="--export")
    if not export and (start, length, width) != (0, GIF_SECONDS, GIF_WIDTH):
        raise typer.BadParameter("--start, --length and --width go with --export.")
    choice, recorded = choose_core(core), read_replay(file)
    with naming(file):
        if verify:
            _verify(recorded, choice)
        if export:
            _export(recorded, choice, export, _stretch(recorded, start, length), width)
        if not verify and not export:
            _watch(recorded, choice, mute)


def _verify(recorded: "Replay", choice: CoreChoice) -> None:
    from brickout.replay.playback import verify

    with _progress("Verifying", recorded.ticks) as report:
        game, retuned = verify(recorded, choice.core, report)
    setup = recorded.setup
    for applies, note in (
        (retuned, "It was played with other tuning or levels than this version's."),
        (setup.levels or setup.picture, "It was played on levels of its own."),
        (setup.stage > 1, f"It began at stage {setup.stage}."),
        (recorded.rewound, "It was helped by rewind."),
        (recorded.slowed, "It was helped by a slower speed."),
    ):
        if applies:
            print(note, file=sys.stderr)
    print(json.dumps(game.summary() | ({"retuned": True} if retuned else {})))


def _stretch(recorded: "Replay", start: float, length: float) -> range:
    rate = GAMES[recorded.game].rules.tick_rate
    if not start * rate <= recorded.ticks:
        lasts = f"the replay lasts {recorded.ticks / rate:.1f} seconds."
        raise typer.BadParameter(lasts, param_hint="--start")
    return range(int(start * rate), round(min(recorded.ticks, (start + length) * rate)))


def _export(recorded: "Replay", choice: CoreChoice, path: Path, ticks: range, width: int) -> None:
    from brickout.ui.backend.startup import open_window

    window = open_window(sound=False, visible=False, offscreen=True)

    from brickout.ui.export import Film, export_gif

    film = Film(window, recorded, choice, ticks, width)
    with _progress("Rendering", film.count) as report:
        export_gif(film, path, report)
    print(f"{plain(str(path))}: {film.count} frames, {path.stat().st_size:,} bytes")


def _watch(recorded: "Replay", choice: CoreChoice, mute: bool) -> None:
    from brickout.ui.launch import launch

    def start(app: "App") -> None:
        from brickout.ui.screens.viewer import watch

        watch(app, recorded)

    launch(choice, not mute, start)


@contextmanager
def _progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    with progress_bar() as progress:
        task = progress.add_task(label, total=total)
        yield lambda done: progress.update(task, completed=done)

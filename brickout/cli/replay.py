"""`brickout replay`: watch a replay, check it without a window, or render it."""

import json
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from brickout.cli.common import CoreOption, MuteOption, counted, tell, tell_of_backup
from brickout.cli.progress import progress_bar
from brickout.core.choose import CoreChoice, choose_core
from brickout.files import back_up, writing_atomically
from brickout.late import LateModule
from brickout.replay.file import Replay, naming, read_replay
from brickout.replay.verification import opening, verifying
from brickout.replay.worker import Worker
from brickout.text import plain
from brickout.ui import requests
from brickout.ui.backend.startup import open_hidden_window
from brickout.ui.launch import launch

if TYPE_CHECKING:
    from brickout.ui.offscreen import export as offscreen_export
else:
    offscreen_export = LateModule("brickout.ui.offscreen.export")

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
        float, typer.Option(min=0.1, max=LONGEST_GIF, help="The GIF's length, in seconds.")
    ] = GIF_SECONDS,
    width: Annotated[int, typer.Option(min=64, max=1280, help="The GIF's width.")] = GIF_WIDTH,
    core: CoreOption = None,
    mute: MuteOption = False,
) -> None:
    """Watch a replay, check it without a window, or render it."""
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


def _verify(recorded: Replay, choice: CoreChoice) -> None:
    with (
        _progress("Verifying", recorded.ticks) as report,
        Worker(verifying, recorded, choice.core.NAME, on_progress=report) as worker,
    ):
        facts = worker.first_answer.result()
    for applies, note in (
        ("retuned" in facts, "It was played with other tuning or levels than this version's."),
        (facts["own_levels"], "It was played on levels of its own."),
        (facts["first_stage"] > 1, f"It began at stage {facts['first_stage']}."),
        (facts["rewound"], "It was helped by rewind."),
        (facts["slowed"], "It was helped by a slower speed."),
    ):
        if applies:
            tell(note)
    print(json.dumps(facts))


def _stretch(recorded: Replay, start: float, length: float) -> range:
    """Convert --start and --length to ticks of the replay."""
    rate = recorded.tick_rate
    if not start * rate <= recorded.ticks:
        lasts = f"the replay lasts {recorded.ticks / rate:.1f} seconds."
        raise typer.BadParameter(lasts, param_hint="--start")
    return range(int(start * rate), round(min(recorded.ticks, (start + length) * rate)))


def _export(recorded: Replay, choice: CoreChoice, path: Path, ticks: range, width: int) -> None:
    arguments = recorded, choice.core.NAME, ticks, width
    with (
        writing_atomically(path) as file,
        Worker(_exporting, *arguments, prepare=open_hidden_window) as worker,
    ):
        piece, done, count = worker.first_answer.result()
        file.write(piece)
        with _progress("Rendering", count) as report:
            while done < count:
                piece, done, count = worker.ask().result()
                file.write(piece)
                report(done)
        backup = back_up(path)
    tell_of_backup(path, backup)
    print(f"{plain(str(path))}: {counted(count, 'frame')}, {path.stat().st_size:,} bytes")


def _exporting(*arguments: Any) -> Generator[Any, Any, None]:
    """Start the export in the worker, so that only that process loads the graphics."""
    return offscreen_export.exporting(*arguments)


def _watch(recorded: Replay, choice: CoreChoice, mute: bool) -> None:
    with Worker(opening, recorded, choice.core.NAME) as worker:
        worker.first_answer.result()  # a replay that cannot begin is refused with no window
    launch(choice, not mute, requests.Watch(recorded))


@contextmanager
def _progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    with progress_bar() as progress:
        task = progress.add_task(label, total=total)
        yield lambda done: progress.update(task, completed=done)

"""`brickout levels`: checking and converting level files."""

import json
import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from charset_normalizer.utils import iana_name

from brickout.cli.common import CoreOption, JsonOption, clock, counted, tell, tell_of_backup
from brickout.cli.game_options import SeedOption
from brickout.cli.progress import progress_bar
from brickout.core.choose import choose_core
from brickout.errors import BrickoutError
from brickout.games.campaign.trial import Trial, play_level
from brickout.levels import checker, formats
from brickout.levels.document import Content
from brickout.levels.model import STANDARD_GRID, Grid, Level, fewest_columns, most_columns
from brickout.levels.mosaic import read_mosaic
from brickout.levels.picture import has_picture_name, is_picture
from brickout.levels.source import FileWarning
from brickout.processes import ENDING_SIGNALS, follow_parent, handling
from brickout.text import plain

levels = typer.Typer(help="Check and convert level files.", no_args_is_help=True)

Report = dict[str, Any]  # of a file or of a level, as `--json` prints it


@levels.command()
def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="TOML or LBreakout sets.")],
    play: Annotated[bool, typer.Option("--play", help="Have the bot play each level.")] = False,
    as_json: JsonOption = False,
    seed: SeedOption = 1,
    core: CoreOption = None,
) -> None:
    """Read level files and warn of what cannot be broken or caught."""
    read = [_read(file) for file in files]
    reports = (report for report, _levels in read)
    if play:
        reports = _with_trials(read, seed or 0, choose_core(core).core.NAME)
    played = []
    with closing(reports):
        for report in reports:
            played += report.get("levels", [])
            if as_json:
                print(json.dumps(report), flush=True)
            if "error" in report:
                tell(report["error"])
            elif not as_json:
                print(*_describe(report), sep="\n", flush=True)
    if len(files) > 1 and not as_json:
        print(f"In all: {_totals(played)}")
    if any("error" in report for report, _levels in read):
        raise typer.Exit(1)


def _read(file: str) -> tuple[Report, tuple[Level, ...]]:
    try:
        level_set, warnings = formats.read_with_warnings(Path(file))
    except BrickoutError as error:
        return {"file": file, "error": plain(str(error))}, ()
    reports: list[Report] = [
        {
            "name": level.name,
            "author": level.author,
            "to_break": level.to_break,
            "warnings": [finding.message for finding in checker.check(level)],
        }
        for level in level_set.levels
    ]
    for warning in warnings:
        reports[warning.level]["warnings"].append(plain(warning.message))
    return {"file": file, "levels": reports}, level_set.levels


def _with_trials(
    read: list[tuple[Report, tuple[Level, ...]]], seed: int, core: str
) -> Generator[Report, None, None]:
    """Play the levels on every processor core, and yield each file's report when it is ready."""
    every = [level for _report, file_levels in read for level in file_levels]
    progress = progress_bar()
    task = progress.add_task("Playing", total=len(every))
    with _in_workers(partial(_play, seed=seed, core=core), every) as trials:
        for report, _levels in read:
            with progress:  # taken down while the report is printed
                for level, trial in zip(report.get("levels", []), trials, strict=False):
                    level["cleared"], level["seconds"] = trial.cleared, trial.seconds
                    level["lives_lost"], level["restarts"] = trial.misses, trial.restarts
                    level["bricks_left"], level["in_field"] = trial.remaining, trial.in_field
                    progress.advance(task)
            yield report


@contextmanager
def _in_workers(play: Callable[[Level], Trial], every: list[Level]) -> Iterator[Iterator[Trial]]:
    """Play levels in other processes, which end with this one however it ends, even mid-level."""
    signals = [signal.SIGINT, *ENDING_SIGNALS]

    def stop(number: int, _frame: object) -> None:
        raise SystemExit(128 + number)  # which takes the progress bar down on its way

    with handling(signals, signal.SIG_DFL):  # an exception would leave a starting pool stuck
        pool = ProcessPoolExecutor(initializer=follow_parent)
        try:
            futures = [pool.submit(play, level) for level in every]
            with handling(signals, stop):
                yield (future.result() for future in futures)
        except BrokenExecutor:
            raise BrickoutError("A process that was playing the levels has been killed.") from None
        finally:
            for worker in multiprocessing.active_children():
                worker.kill()
            pool.shutdown()


def _play(level: Level, seed: int, core: str) -> Trial:
    return play_level(level, choose_core(core).core, seed=seed)


def _describe(report: Report) -> Iterator[str]:
    yield f"{plain(report['file'])}: {_totals(report['levels'])}"
    for number, level in enumerate(report["levels"], 1):
        lines = list(level["warnings"])
        if level.get("cleared"):
            lines.insert(0, f"Cleared in {clock(level['seconds'])}.")
        elif "cleared" in level:
            lines.insert(0, f"Not cleared: {counted(level['bricks_left'], 'brick')} left.")
        if not level.get("in_field", True):
            lines.append("A ball left the field. This is a fault in Brickout: please report it.")
        title = f"{number} {level['name']}".rstrip()
        yield from (f"  {title}: {line}" for line in lines)


def _totals(reports: list[Report]) -> str:
    parts = [
        counted(len(reports), "level"),
        counted(sum(level["to_break"] for level in reports), "brick") + " to break",
        counted(sum(len(level["warnings"]) for level in reports), "warning"),
    ]
    if reports and "cleared" in reports[0]:
        parts.append(f"{sum(level['cleared'] for level in reports):,} cleared")
    return ", ".join(parts)


@levels.command()
def convert(
    source: Annotated[
        Path, typer.Argument(metavar="SOURCE", help="An LBreakout set, TOML or a picture.")
    ],
    target: Annotated[
        Path, typer.Argument(metavar="TARGET", help="TOML if it ends in .toml, or else LBreakout.")
    ],
    lossy: Annotated[
        bool, typer.Option("--lossy", help="Leave out what an LBreakout set cannot hold.")
    ] = False,
    encoding: Annotated[
        str | None, typer.Option(help="Of a source that is not Unicode, such as cp949 or cp1251.")
    ] = None,
    wide: Annotated[
        bool, typer.Option("--wide", help="Make a picture's level as wide as the window.")
    ] = False,
    cell: Annotated[
        str | None,
        typer.Option(metavar="WxH", help="Of a picture's bricks, from 40x20 down to 10x10 pixels."),
    ] = None,
) -> None:
    """Convert a set to the other format, or a picture to a level."""
    if has_picture_name(target):
        raise typer.BadParameter("a level cannot be written as a picture.", param_hint="TARGET")
    try:
        encoding = encoding and iana_name(encoding)
    except ValueError:
        raise typer.BadParameter(f"{encoding!r} is not known.", param_hint="--encoding") from None
    if is_picture(source):
        content = Content.of(read_mosaic(source, _mosaic_grid(wide, cell or "40x20")))
        warnings: list[FileWarning] = []
    elif wide or cell:
        raise typer.BadParameter("only a picture takes --wide and --cell.", param_hint="SOURCE")
    else:
        content, warnings = formats.read_content(source, encoding)
    if os.path.exists(target) and target.samefile(source):  # noqa: PTH110 (never raises)
        raise typer.BadParameter("it would replace the source.", param_hint="TARGET")
    holds_all = formats.has_toml_name(target)
    count = sum(holds_all or page.level.grid == STANDARD_GRID for page in content.pages)
    try:
        backup = formats.write_content(target, content, lossy=lossy)
    except formats.CannotHoldError as error:
        advice = "" if holds_all else "\nA .toml file holds everything."
        if count and not holds_all:
            advice += " Or use --lossy to leave such things out."
        raise BrickoutError(f"{target}: is not written. {error}{advice}") from None
    for warning in warnings:
        tell(plain(warning.message))
    tell_of_backup(target, backup)
    print(f"{plain(str(target))}: {counted(count, 'level')}")


def _mosaic_grid(wide: bool, cell: str) -> Grid:
    try:
        width, height = map(int, cell.lower().replace("×", "x").split("x"))
        return Grid((most_columns if wide else fewest_columns)(width), width, height)
    except ValueError:
        raise typer.BadParameter("give a size from 10x10 to 40x20.", param_hint="--cell") from None

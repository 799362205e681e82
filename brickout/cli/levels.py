"""`brickout levels`: checking and converting level files."""

import json
import os
import signal
import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from brickout.cli.options import CoreOption, JsonOption, SeedOption
from brickout.cli.progress import progress_bar
from brickout.core.choose import choose_core
from brickout.errors import BrickoutError
from brickout.levels.source import plain

if TYPE_CHECKING:
    from brickout.games.campaign.trial import Trial
    from brickout.levels.model import Level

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
                print(report["error"], file=sys.stderr)
            elif not as_json:
                print(*_describe(report), sep="\n", flush=True)
    if len(files) > 1 and not as_json:
        print(f"In all: {_totals(played)}")
    if any("error" in report for report, _levels in read):
        raise typer.Exit(1)


def _read(file: str) -> tuple[Report, tuple["Level", ...]]:
    from brickout.levels import checker
    from brickout.levels.reader import read_with_warnings

    try:
        level_set, warnings = read_with_warnings(Path(file))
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
    read: list[tuple[Report, tuple["Level", ...]]], seed: int, core: str
) -> Generator[Report, None, None]:
    """Each file's report as soon as its levels have been played, on every processor core."""
    from concurrent.futures import ProcessPoolExecutor
    from functools import partial

    every = [level for _report, file_levels in read for level in file_levels]
    progress = progress_bar()
    task = progress.add_task("Playing", total=len(every))
    usual = signal.signal(signal.SIGINT, _interrupt_once)
    pool = ProcessPoolExecutor(initializer=_ignore_interrupts)
    try:
        trials = pool.map(partial(_play, seed=seed, core=core), every)
        for report, _levels in read:
            with progress:  # taken down while the report is printed
                for level, trial in zip(report.get("levels", []), trials, strict=False):
                    level["cleared"], level["seconds"] = trial.cleared, trial.seconds
                    level["lives_lost"], level["restarts"] = trial.misses, trial.restarts
                    level["bricks_left"], level["in_field"] = trial.remaining, trial.in_field
                    progress.advance(task)
            yield report
    finally:
        pool.shutdown(cancel_futures=True)
        signal.signal(signal.SIGINT, usual)


def _interrupt_once(_number: int, _frame: object) -> None:
    """A second Ctrl-C while the pool shuts down would leave it waiting for ever."""
    _ignore_interrupts()
    raise KeyboardInterrupt


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play(level: "Level", seed: int, core: str) -> "Trial":
    from brickout.games.campaign.trial import play_level

    return play_level(level, choose_core(core).core, seed=seed)


def _describe(report: Report) -> Iterator[str]:
    yield f"{plain(report['file'])}: {_totals(report['levels'])}"
    for number, level in enumerate(report["levels"], 1):
        lines = list(level["warnings"])
        if level.get("cleared"):
            lines.insert(0, "Cleared in {}:{:02}.".format(*divmod(level["seconds"], 60)))
        elif "cleared" in level:
            lines.insert(0, f"Not cleared: {_count(level['bricks_left'], 'brick')} left.")
        if not level.get("in_field", True):
            lines.append("A ball left the field. This is a fault in Brickout: please report it.")
        title = f"{number} {level['name']}".rstrip()
        yield from (f"  {title}: {line}" for line in lines)


def _totals(reports: list[Report]) -> str:
    parts = [
        _count(len(reports), "level"),
        _count(sum(level["to_break"] for level in reports), "brick") + " to break",
        _count(sum(len(level["warnings"]) for level in reports), "warning"),
    ]
    if reports and "cleared" in reports[0]:
        parts.append(f"{sum(level['cleared'] for level in reports):,} cleared")
    return ", ".join(parts)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


@levels.command()
def convert(
    source: Annotated[
        Path, typer.Argument(metavar="SOURCE", help="An LBreakout set, TOML, PNG or JPEG.")
    ],
    target: Annotated[
        Path, typer.Argument(metavar="TARGET", help="TOML if it ends in .toml, or else LBreakout.")
    ],
    lossy: Annotated[
        bool, typer.Option("--lossy", help="Leave out what an LBreakout set cannot hold.")
    ] = False,
) -> None:
    """Convert a set to the other format, or make a mosaic level of a picture."""
    from brickout.levels.mosaic import read_mosaic
    from brickout.levels.reader import is_picture, read_with_warnings
    from brickout.levels.writer import CannotHoldError, write_set

    if is_picture(target):
        raise typer.BadParameter("a level cannot be written as a picture.", param_hint="TARGET")
    level_set, warnings = (
        (read_mosaic(source), []) if is_picture(source) else read_with_warnings(source)
    )
    if os.path.exists(target) and target.samefile(source):  # noqa: PTH110 (never raises)
        raise typer.BadParameter("it would replace the source.", param_hint="TARGET")
    for warning in warnings:
        print(plain(warning.message), file=sys.stderr)
    try:
        write_set(target, level_set, lossy=lossy, back_up=True)
    except CannotHoldError as error:
        raise BrickoutError(f"{error}\nOr use --lossy to leave such things out.") from None
    print(f"{plain(str(target))}: {_count(len(level_set.levels), 'level')}")

"""`brickout bench`: the cores side by side."""

import json
from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer
from rich.console import Console

from brickout.cli.common import JsonOption, tell_of_backup
from brickout.cli.progress import progress_bar
from brickout.core.choose import choose_core
from brickout.errors import BrickoutError
from brickout.late import late_modules

if TYPE_CHECKING:
    from brickout.bench import chart, frames, report, suite
else:  # `--help` needs none of them, and only the chart needs matplotlib
    chart, frames, report, suite = late_modules("brickout.bench", "chart frames report suite")

CHART_SUFFIXES = (".png", ".svg", ".pdf")

Step = TypeVar("Step")


class SceneName(StrEnum):
    """These name the scenes, so that the command can offer them without loading the benchmark."""

    STORM_EARLY = "storm-early"
    STORM_MIDWAY = "storm-midway"
    STORM_LATE = "storm-late"
    CLASSIC = "classic"
    STAGE = "stage"
    MULTIBALL = "multiball"
    STORM = "storm"


def bench(
    scene: Annotated[
        list[SceneName] | None, typer.Option(help="Time only this scene. May be repeated.")
    ] = None,
    peers: Annotated[
        bool, typer.Option("--peers", help="Also time pymunk and Arcade's collision.")
    ] = False,
    with_frames: Annotated[
        bool, typer.Option("--frames", help="Time each game's frames; alone, only those.")
    ] = False,
    as_json: JsonOption = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Draw a chart: PNG, SVG or PDF."),
    ] = None,
) -> None:
    """Compare the speed of the compiled core and the pure one."""
    if plot and plot.suffix.lower() not in CHART_SUFFIXES:
        endings = ", ".join(CHART_SUFFIXES)
        raise typer.BadParameter(f"the name must end in one of {endings}.", param_hint="--plot")
    results: dict[str, Any] = {}
    if scene or peers or plot or not with_frames:
        results |= _time_cores([name.value for name in scene or ()], peers, plot, as_json)
    if with_frames:
        results["frames"] = _time_frames(as_json)
    if as_json:
        print(json.dumps(results))
    races = [race for part in ("play", "scenes", "games") for race in results.get(part, ())]
    if not all(race["cores_agree"] for race in races):
        raise BrickoutError("The cores disagree, so these times mean nothing. Please report this.")


def _time_cores(scenes: list[str], peers: bool, plot: Path | None, quiet: bool) -> dict[str, Any]:
    draw = chart.plot if plot else None  # before the work, in case matplotlib is missing
    measured = suite.Suite(scenes, peers, suite.Effort())
    for measure in _with_progress(measured.steps):
        measure()
    for part in report.as_tables(measured.results):
        Console(quiet=quiet).print(part)
    if plot and draw:
        tell_of_backup(plot, draw(measured.results, plot))
    return report.as_json(measured.results)


def _time_frames(quiet: bool) -> dict[str, Any]:
    core = choose_core()
    names = _with_progress([(f"frames: {name}", name) for name in frames.row_names(core)])
    timed = frames.measure_frames(core, names)
    Console(quiet=quiet).print(timed.table())
    return timed.as_json()


def _with_progress(steps: Sequence[tuple[str, Step]]) -> Iterator[Step]:
    """Yield each of the labelled steps. A thread that refreshed the bar would disturb timing."""
    with progress_bar(auto_refresh=False) as progress:
        task = progress.add_task("", total=len(steps))
        for done, (label, step) in enumerate(steps):
            progress.update(task, description=f"{label:16}", completed=done, refresh=True)
            yield step

"""`brickout bench`: the cores side by side."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from brickout.cli.options import JsonOption
from brickout.errors import BrickoutError

CHART_SUFFIXES = (".png", ".svg", ".pdf")


class SceneName(StrEnum):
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
    as_json: JsonOption = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Draw a chart: PNG, SVG or PDF."),
    ] = None,
) -> None:
    """Compare the speed of the compiled core and the pure one."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    from brickout.bench import report
    from brickout.bench.suite import Effort, Suite

    if plot:
        if plot.suffix.lower() not in CHART_SUFFIXES:
            endings = ", ".join(CHART_SUFFIXES)
            raise typer.BadParameter(f"the name must end in one of {endings}.", param_hint="--plot")
        from brickout.bench import chart  # before the work, in case matplotlib is missing

    suite = Suite([name.value for name in scene or ()], peers, Effort())
    errors = Console(stderr=True)
    # No refresh from another thread, which would disturb the timing.
    with Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        console=errors,
        auto_refresh=False,
        transient=True,
        disable=not errors.is_terminal,
    ) as progress:
        task = progress.add_task("", total=len(suite.steps))
        for done, (label, measure) in enumerate(suite.steps):
            progress.update(task, description=f"{label:16}", completed=done, refresh=True)
            measure()

    if as_json:
        print(json.dumps(report.as_json(suite.results)))
    else:
        console = Console()
        for part in report.as_tables(suite.results):
            console.print(part)
    if plot:
        chart.plot(suite.results, plot)
    if not suite.results.cores_agree:
        raise BrickoutError("The cores disagree, so these times mean nothing. Please report this.")

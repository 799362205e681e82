"""The benchmark's results as a picture. This needs matplotlib, which is an extra."""

from io import BytesIO
from pathlib import Path

from brickout.bench.report import figure, in_order, label, machine_line
from brickout.bench.scenes import Scene
from brickout.bench.suite import Results
from brickout.bench.timing import Race
from brickout.errors import BrickoutError
from brickout.files import write_with_backup

try:
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import NullLocator
except ImportError as error:
    raise BrickoutError("--plot needs matplotlib: pip install 'brickout[plot]'") from error

COLOURS = {"compiled": "#7cc0e6", "stepped": "#0a84c6", "pure": "#e69f00", "floor": "#c9ccd6"}
PEER = "#7d8396"
STYLE = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
}
SERIES_LABELS = {
    "balls": "balls, on 100,000 bricks",
    "bricks": "bricks, under 10,000 balls",
    "hits": "hits in 100 ball-ticks",
}


def plot(results: Results, path: Path) -> Path | None:
    """Draw a chart in the format of the name's suffix, and return the old file's backup."""
    columns = min(len(results.scenes), 2)
    rows = -(-len(results.scenes) // columns)
    heights = [2.3 * rows + 0.5] + [2.4] * bool(results.scaling)
    with rc_context(STYLE):  # type: ignore[arg-type]
        sheet = Figure(figsize=(10, sum(heights)), layout="constrained")
        sheet.suptitle(
            "Nanoseconds to move one ball for one tick (bars are on a log scale)\n"
            + machine_line(results)
        )
        parts = sheet.subfigures(len(heights), squeeze=False, height_ratios=heights)[:, 0]
        for index, (scene, race) in enumerate(results.scenes.items()):
            _bars(parts[0].add_subplot(rows, columns, index + 1), scene, race)
        if results.scaling:
            panels = parts[1].subplots(1, len(results.scaling), sharey=True)
            for axes, (name, series) in zip(panels, results.scaling.items(), strict=True):
                _line(axes, name, series)
            panels[0].set_yscale("log")
            panels[0].set_ylabel("ns, compiled core")
        picture = BytesIO()
        sheet.savefig(picture, format=path.suffix[1:].lower(), dpi=110)
    return write_with_backup(path, picture.getvalue())


def _bars(axes: Axes, scene: Scene, race: Race) -> None:
    timings = in_order(race)
    bars = axes.barh(
        range(len(timings)),
        [timing.ns for timing in timings.values()],
        color=[COLOURS.get(name.partition("_")[0], PEER) for name in timings],
        tick_label=[label(race, name) for name in timings],
        log=True,
    )
    ratios = {name: race.like_for_like(name) for name in timings}
    labels = [
        figure(timing.ns) + (f"  ({figure(ratios[name])}x)" if ratios[name] > 1 else "")
        for name, timing in timings.items()
    ]
    axes.bar_label(bars, labels, padding=3)
    axes.set_title(f"{scene.name}: {scene.sizes}")
    axes.set_xlim(0.05, 2e6)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.invert_yaxis()


def _line(axes: Axes, name: str, series: dict[Scene, Race]) -> None:
    places = [
        100 * race.timings["stepped"].hit_rate if name == "hits" else getattr(scene, name)
        for scene, race in series.items()
    ]
    for runner, text in ("compiled", "by round"), ("stepped", "by tick"):
        times = [race.timings[runner].ns for race in series.values()]
        axes.plot(places, times, "o-", color=COLOURS[runner], label=text)
    axes.legend(frameon=False)
    for place, time in zip(places, times, strict=True):
        axes.annotate(figure(time), (place, time), (0, 6), textcoords="offset points", ha="center")
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:,.10g}")
    axes.margins(0.1, 0.2)
    axes.set_xlabel(SERIES_LABELS[name])
    axes.set_title(f"More {name}")

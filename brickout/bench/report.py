"""The benchmark's results, as JSON and as tables."""

from collections.abc import Iterator
from math import floor, log10
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from brickout.bench import bodies
from brickout.bench.scenes import SWARM, PlayScene, Scene
from brickout.bench.suite import Results
from brickout.bench.timing import Race, Timing
from brickout.core.world import Balls

RUNNERS = {
    "stepped": "compiled core",
    "stepped_no_look_ahead": "  no look-ahead",
    "pure_stepped": "pure core",
    "pure_stepped_no_look_ahead": "  no look-ahead",
    "pymunk": "pymunk",
    "arcade": "Arcade",
    "compiled": "compiled, by round",
    "pure": "pure, by round",
    "floor": "floor: x += dx",
}

BYTES_A_BALL = sum(memoryview(column).nbytes for column in Balls.empty(1).columns())


def figure(value: float) -> str:
    """Write a number to three significant figures."""
    places = 2 - floor(log10(value))
    return f"{round(value, places):,.{max(places, 0)}f}"


def in_order(race: Race) -> dict[str, Timing]:
    return {name: race.timings[name] for name in RUNNERS if name in race.timings}


def label(race: Race, name: str) -> str:
    """Name a runner. Classic's stepper has no rounds: both cores are called for every step."""
    text = RUNNERS[name]
    return text if "stepped" in race.timings else text.replace(", by round", " core")


def as_json(results: Results) -> dict[str, Any]:
    def each(race: Race, field: str) -> dict[str, float]:
        return {name: getattr(timing, field) for name, timing in in_order(race).items()}

    def of_bodies(field: str) -> dict[str, float]:
        timings = results.bodies.timings if results.bodies else {}
        return {name: getattr(timing, field) for name, timing in timings.items()}

    def sizes(scene: Scene) -> dict[str, int]:
        return {"balls": scene.balls, "bricks": scene.bricks}

    def verdict(race: Race) -> dict[str, Any]:
        spread = each(race, "spread")
        speed_up = race.like_for_like("pure" if "pure" in race.timings else "pure_stepped")
        return {"cores_agree": race.cores_agree, "speed_up": speed_up, "spread": spread}

    def scene_row(scene: Scene, race: Race) -> dict[str, Any]:
        return (
            {"name": scene.name, **sizes(scene), "ns_per_ball_tick": each(race, "ns")}
            | verdict(race)
            | {"ball_ticks": each(race, "work"), "hits": each(race, "hits")}
            | {"balls_at_60_ticks_a_second": each(race, "balls_in_real_time")}
        )

    def scaling_row(scene: Scene, race: Race) -> dict[str, Any]:
        timing = race.timings["compiled"]
        return (
            sizes(scene)
            | {"hit_rate": timing.hit_rate, "ns_per_ball_tick": timing.ns, "spread": timing.spread}
            | {"stepped_ns_per_ball_tick": race.timings["stepped"].ns}
        )

    rows = {scene: scene_row(scene, race) for scene, race in results.scenes.items()}
    games = [
        {"name": name, "balls": game.balls, "ns_per_tick": each(game.race, "ns")}
        | verdict(game.race)
        for name, game in results.games.items()
    ]
    scaling = {
        name: [scaling_row(scene, race) for scene, race in series.items()]
        for name, series in results.scaling.items()
    }
    return {
        "machine": results.machine,
        "rounds": results.rounds,
        "bytes_per_ball": BYTES_A_BALL,
        "play": [row for scene, row in rows.items() if isinstance(scene, PlayScene)],
        "scenes": [row for scene, row in rows.items() if not isinstance(scene, PlayScene)],
        "games": games,
        "scaling": scaling,
        "bodies": results.bodies
        and {"balls": bodies.BALLS, "bricks": bodies.BRICKS}
        | {"ns_per_ball_tick": of_bodies("ns"), "spread": of_bodies("spread")}
        | {"hit_rate": of_bodies("hit_rate")},
    }


def machine_line(results: Results) -> str:
    return "{processor} {architecture}, {cores} cores, {system}, {python}".format(
        **results.machine
    ).strip()


def as_tables(results: Results) -> Iterator[RenderableType]:
    yield Text(f"Brickout {results.machine['brickout']} on {machine_line(results)}\n")
    yield _scenes(results)
    if results.games:
        yield _games(results)
    if results.scaling:
        yield _scaling(results)
    if results.bodies:
        yield _bodies(results.bodies)
    yield Text(
        f"Times are medians of {results.rounds} interleaved rounds, and spreads are between "
        "quartiles.\nRunners are called once a tick, or by round once for many ticks. Each is set\n"
        "against the compiled core called the same way.\n"
        f"A ball's state takes {BYTES_A_BALL} bytes."
    )
    if results.cores_agree:
        yield Text("The cores were in the same state after every round.", style="green")


def _table(title: str, words: int, *headers: str) -> Table:
    """Start a table whose first `words` columns hold text, and the rest numbers."""
    table = Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    table.collapse_padding, table.pad_edge = True, False
    for index, header in enumerate(headers):
        table.add_column(header, justify="left" if index < words else "right", overflow="fold")
    return table


def _scenes(results: Results) -> Table:
    headers = "scene", "runner", "ns", "spread", "ratio", "hit\nrate", "balls at\n60 ticks/s"
    table = _table("The core alone, in nanoseconds a ball-tick", 2, *headers)
    for scene, race in results.scenes.items():
        notes = iter([f"[bold]{scene.name}[/]", *scene.sizes.split(", ")])
        for name, timing in in_order(race).items():
            ratio, balls = race.like_for_like(name), timing.balls_in_real_time
            table.add_row(
                next(notes, ""),
                label(race, name),
                figure(timing.ns),
                f"{timing.spread:.0%}",
                f"{figure(ratio)}x" if ratio >= 1 else f"1/{figure(1 / ratio)}",
                "" if name == "floor" else f"{timing.hit_rate:.1%}",
                figure(balls) if scene.balls >= SWARM and name != "floor" and balls else "",
            )
        table.add_section()
    return table


def _games(results: Results) -> Table:
    headers = "game", "compiled,\nµs a tick", "spread", "pure,\nµs a tick", "spread", "speed-up"
    table = _table("Whole games: rules included, one call a tick", 1, *headers)
    for name, game in results.games.items():
        cells = [f"{name}, {game.balls:,} balls" if game.balls else name]
        for timing in game.race.timings.values():
            cells += figure(timing.ns / 1000), f"{timing.spread:.0%}"
        table.add_row(*cells, f"{figure(game.race.ratio('pure'))}x")
    return table


def _bodies(race: Race) -> Table:
    title = f"{bodies.BRICKS} bricks among {bodies.BALLS:,} balls: compiled core, by tick"
    table = _table(title, 1, "the bricks are", "ns a ball-tick", "spread", "ratio", "hit rate")
    labels = {"grid": "in the grid", "resting": "bodies at rest", "moving": "moving bodies"}
    for name, timing in race.timings.items():
        ratio = f"{figure(race.ratio(name, 'grid'))}x"
        table.add_row(
            labels[name], figure(timing.ns), f"{timing.spread:.0%}", ratio, f"{timing.hit_rate:.1%}"
        )
    return table


def _scaling(results: Results) -> Table:
    headers = (
        "more",
        "balls",
        "bricks",
        "hit rate",
        "ns a ball-tick,\nby round",
        "spread",
        "by tick",
    )
    table = _table("How the compiled core's cost grows", 1, *headers)
    for name, series in results.scaling.items():
        notes = iter([f"[bold]{name}[/]"])
        for scene, race in series.items():
            timing = race.timings["compiled"]
            table.add_row(
                next(notes, ""),
                f"{scene.balls:,}",
                f"{scene.bricks:,}",
                f"{timing.hit_rate:.1%}",
                figure(timing.ns),
                f"{timing.spread:.0%}",
                figure(race.timings["stepped"].ns),
            )
        table.add_section()
    return table

"""The benchmark does the work that it says. No test here asserts a speed."""

import json
from dataclasses import replace
from io import StringIO
from types import SimpleNamespace

import pytest
from PIL import Image
from rich.console import Console
from typer.testing import CliRunner

from brickout.bench import chart, report, suite, timing
from brickout.bench.peers import ArcadeRunner, PymunkRunner
from brickout.bench.runners import Layout, SweptRunner
from brickout.bench.scenes import MOMENTS, SCENES, Scene, play_scene
from brickout.bench.suite import Effort, Suite, time_scene
from brickout.cli import command_line
from brickout.cli.bench import SceneName
from brickout.core.arrays import Ints
from brickout.core.world import GONE
from brickout.errors import BrickoutError
from tests.commands import brickout
from tests.core.worlds import is_inside_something

QUICK = Effort(rounds=2, work=10_000)


@pytest.fixture(scope="module")
def results():
    everything = Suite([], peers=False, effort=QUICK)
    for _label, measure in everything.steps:
        measure()
    return everything.results


@pytest.fixture
def bench(monkeypatch):
    """The command, in this process and with little effort."""
    monkeypatch.setattr(suite, "Effort", lambda: QUICK)
    return lambda *arguments: CliRunner().invoke(command_line(), ["bench", *map(str, arguments)])


def test_the_command_offers_every_scene():
    assert list(SceneName) == [*MOMENTS, *SCENES]


@pytest.mark.parametrize("name", ["stage", "multiball", "storm"])
def test_a_scene_has_the_bricks_and_balls_that_it_claims(name):
    scene = SCENES[name]
    world, layout = scene.world(), scene.layout()
    assert world.bricks.count() == len(layout.bricks) == scene.bricks
    assert world.balls.count == len(layout.balls) == scene.balls
    assert world.bricks.cell_width == 4 * world.radius == 3 * world.balls.speed[0]


def test_no_ball_starts_inside_a_brick():
    world = SCENES["multiball"].world()
    places = zip(world.balls.x, world.balls.y, strict=True)
    assert not any(is_inside_something(world, x, y) for x, y in places)


@pytest.mark.parametrize("name", ["stage", "multiball", "storm"])
def test_balls_hit_bricks_as_often_in_the_last_round_as_in_the_first(compiled, name):
    scene, effort = SCENES[name], Effort()
    runner, rates = SweptRunner(compiled, scene.world(), effort.ticks(scene)), []
    for _ in range(effort.rounds):
        runner.prepare()
        work = runner.run()
        rates.append(runner.hits / work)
    assert 0.01 < min(rates) <= max(rates) < 1.2 * min(rates)


@pytest.mark.parametrize("peer", [PymunkRunner, ArcadeRunner])
def test_a_peer_hits_about_as_many_bricks_as_the_core(compiled, peer):
    scene = SCENES["multiball"]
    ours, theirs = SweptRunner(compiled, scene.world(), 200), peer(scene.layout(), 200)
    assert ours.run() == theirs.run()
    assert 0.7 < theirs.hits / ours.hits < 1.4


def test_the_floor_adds_each_velocity_once_a_tick(compiled):
    x, y = Ints([0, 2**31 - 1]), Ints([10, 0])
    compiled.floor(x, y, Ints([2, 1]), Ints([-3, 0]), 5)
    assert (list(x), list(y)) == ([10, -(2**31) + 4], [-5, 0])


def test_a_race_interleaves_and_gives_the_median_and_the_spread(monkeypatch):
    order, now = [], [0]
    monkeypatch.setattr(timing, "clock_ns", lambda: now[0])

    def runner(name, costs):
        def prepare():
            now[0] += 10**6

        def run():
            order.append(name)
            now[0] += costs.pop()
            return 10

        return SimpleNamespace(prepare=prepare, run=run, hits=1)

    runners = {"compiled": runner("c", [10, 20, 20, 30, 900]), "pure": runner("p", [600] * 5)}
    race = timing.race(runners, 5)
    assert "".join(order) == "cp" * 5
    assert race.timings["compiled"] == timing.Timing(ns=2, spread=0.5, work=50, hits=5)
    assert race.ratio("pure") == 30


def test_the_json_has_every_scene_game_and_series(results):
    data = json.loads(json.dumps(report.as_json(results)))
    assert [scene["name"] for scene in data["scenes"]] == list(SCENES)
    for scene in data["scenes"]:
        assert scene["cores_agree"] is True
        assert {"compiled", "pure", "floor"} <= set(scene["ns_per_ball_tick"])
        assert scene["hits"]["compiled"] == scene["hits"]["pure"] > 0
        assert scene["ball_ticks"]["compiled"] == scene["ball_ticks"]["pure"]
    assert (data["scenes"][-1]["balls"], data["scenes"][-1]["bricks"]) == (10_000, 100_000)
    games = {game["name"]: game for game in data["games"]}
    assert set(games) == {"classic", "pong", "campaign", "storm", "cascade", "cascade-blasts"}
    assert all(game["cores_agree"] for game in games.values())
    assert games["storm"]["balls"] >= 10_000
    assert games["cascade"]["balls"] >= 2000
    assert [point["balls"] for point in data["scaling"]["balls"]][-2:] == [10**4, 10**5]
    assert [point["bricks"] for point in data["scaling"]["bricks"]][-2:] == [10**5, 10**6]


def test_the_same_bricks_are_timed_in_the_grid_at_rest_and_moving(results):
    rates = report.as_json(results)["bodies"]["hit_rate"]
    assert rates["grid"] == rates["resting"] > 0.01
    assert rates["grid"] != rates["moving"] > 0.01


def test_real_play_is_timed_on_both_cores_with_and_without_look_ahead(results):
    early, midway, late = play = report.as_json(results)["play"]
    assert early["bricks"] > 1.3 * midway["bricks"] > 1.3**2 * late["bricks"]
    for scene in play:
        times, hits = scene["ns_per_ball_tick"], scene["hits"]
        assert scene["cores_agree"] is True
        assert scene["balls"] >= 5000
        assert hits["stepped"] == hits["stepped_no_look_ahead"] == hits["pure_stepped"] > 0
        assert scene["speed_up"] == times["pure_stepped"] / times["stepped"]
        slowest = "pure_stepped_no_look_ahead"
        second = 60 * scene["balls_at_60_ticks_a_second"][slowest] * times[slowest]
        assert second == pytest.approx(1e9, rel=0.01)


def test_the_paddle_moves_and_bricks_break_in_real_play(compiled, pure):
    scene = play_scene("storm-midway", compiled)
    runner = scene.runners(compiled, pure, 60)["stepped"]
    runner.run()
    world, _hits = runner.state()
    assert world.boxes.left[0] == scene.track[59][0] != scene.track[0][0]
    assert world.bricks.count() < scene.bricks
    assert GONE not in world.balls.status


@pytest.mark.parametrize("peer", [PymunkRunner, ArcadeRunner])
def test_a_peer_has_a_paddle_and_bricks_that_break(peer):
    ball, paddle = (50, 50, 0, 2), [(30, 70, 40, 10)]
    runner = peer(Layout(100, 1000, 10, 4, [(50, 20, 2)], [ball], paddle), 200)
    runner.run()
    assert runner.hits == 2  # the floor is too far away to have sent the ball back


def test_the_tables_fit_a_terminal_of_80_columns(results):
    def text(width):
        console = Console(width=width, record=True, file=StringIO())
        for part in report.as_tables(results):
            console.print(part)
        lines = [line.rstrip() for line in console.export_text().splitlines()]
        return lines[lines.index("") :]  # the machine's name may take any number of lines

    assert text(80) == text(200)
    assert "The cores were in the same state after every round." in text(80)


@pytest.mark.parametrize(
    ("value", "text"), [(0.2346, "0.235"), (2.5, "2.50"), (187.4, "187"), (8234, "8,230")]
)
def test_figures_have_three_digits(value, text):
    assert report.figure(value) == text


def test_the_chart_is_a_picture_and_the_file_that_it_replaces_is_kept(results, tmp_path):
    (tmp_path / "chart.PNG").write_text("mine")
    assert chart.plot(results, tmp_path / "chart.PNG").read_text() == "mine"
    with Image.open(tmp_path / "chart.PNG") as picture:
        assert picture.format == "PNG"
        assert len(picture.getcolors(10**6)) > 50


def test_one_scene_with_peers_prints_only_json_and_draws_its_chart(bench, tmp_path):
    run = bench("--scene", "classic", "--peers", "--json", "--plot", tmp_path / "chart.svg")
    data = json.loads(run.stdout)
    (scene,) = data["scenes"]
    assert {"compiled", "pure", "pymunk", "arcade"} <= set(scene["ns_per_ball_tick"])
    assert (data["games"], run.exit_code) == ([], 0)
    assert b"<svg" in (tmp_path / "chart.svg").read_bytes()


@pytest.mark.parametrize("arguments", [("--scene", "hail"), ("--plot", "chart.docx")])
def test_wrong_usage_is_refused_before_any_work(arguments):
    run = brickout("bench", *arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert arguments[0] in run.stderr


def test_cores_that_disagree_fail_the_benchmark(bench, monkeypatch, compiled):
    def other_ticks(scene, compiled, pure, ticks):
        cores = {"compiled": (compiled, ticks), "pure": (pure, ticks + 1)}
        return {name: SweptRunner(core, scene.world(), n) for name, (core, n) in cores.items()}

    assert time_scene(replace(SCENES["stage"], balls=2), compiled, QUICK, False).cores_agree
    monkeypatch.setattr(Scene, "runners", other_ticks)
    run = bench("--scene", "stage", "--json")
    assert json.loads(run.stdout)["scenes"][0]["cores_agree"] is False
    assert isinstance(run.exception, BrickoutError)

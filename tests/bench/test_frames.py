import json
import subprocess
import sys

import pytest
from rich.console import Console

from brickout.bench.frame_moments import STORM_BALLS, boss_moment, busy_moment
from brickout.bench.frames import FrameReport, GameFrames, Times, row_names
from brickout.core.choose import choose_core
from brickout.games.catalogue import GAMES
from brickout.games.players import play

# In a process of its own, since it opens and closes a window.
MEASURE = """
import json
from brickout.bench import frame_loop
from brickout.bench.frames import measure_frames
from brickout.core.choose import choose_core
frame_loop.SPREADING_TICKS, frame_loop.WARM_UP = 2, 4
print(json.dumps(measure_frames(choose_core(), ["classic", "sandbox"], frames=4).as_json()))
"""


def test_times_are_the_median_and_the_frame_that_only_one_in_a_hundred_exceeds():
    seconds = [milliseconds / 1000 for milliseconds in range(200, 0, -1)]
    assert Times.of(seconds) == pytest.approx((100.5, 198))
    assert Times.of([0.002]) == (2, 2)


def test_the_table_and_the_json_give_the_same_ratio():
    row = GameFrames("storm", "10,000 balls", Times(30, 41), Times(12, 13))
    report = FrameReport("llvmpipe [bold]", "compiled", 240, (row,))
    console = Console(width=100)
    with console.capture() as shown:
        console.print(report.table())
    assert "storm 10,000 balls 30.0 41.0 12.0 2.50x" in " ".join(shown.get().split())
    assert "[bold]" in shown.get()
    assert report.as_json()["games"] == [
        {
            "name": "storm",
            "moment": "10,000 balls",
            "frame_ms": {"median": 30, "p99": 41},
            "sprite_list_ms": {"median": 12, "p99": 13},
            "ratio": 2.5,
        }
    ]


@pytest.mark.parametrize("entry", GAMES.values(), ids=GAMES)
def test_the_bot_plays_right_through_each_games_busy_moment(entry, compiled):
    ticks = 5 * entry.rules.tick_rate
    moment = busy_moment(entry, compiled, ticks)
    game = entry.rules.start(moment.setup, compiled)
    moment.prepare(game)
    bot, stage = entry.bot(game), game.state.stage
    list(play(game, bot, moment.tick))
    events = 0
    for _ in play(game, bot, ticks):
        events += len(game.events)
        assert entry.name != "storm" or game.state.balls.count >= STORM_BALLS
        assert entry.name != "cascade" or game.state.sparks.count >= 2000
    assert events
    assert (game.state.stage, game.over) == (stage, False)


def test_the_boss_is_still_fighting_at_the_end_of_its_moment(compiled):
    entry = GAMES["campaign"]
    moment = boss_moment(entry, compiled, 500)
    game = entry.rules.start(moment.setup, compiled)
    list(play(game, entry.bot(game), moment.tick + 500))
    assert game.state.fight.health


def test_frames_are_measured_in_a_window_and_no_file_of_the_players_is_touched(home, compiled):
    result = subprocess.run([sys.executable, "-c", MEASURE], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout)
    assert [game["name"] for game in report["games"]] == ["classic", "sandbox"]
    assert report["games"][1]["moment"] == "1,048,576 balls"
    for game in report["games"]:
        for times in game["frame_ms"], game["sprite_list_ms"]:
            assert 0 < times["median"] <= times["p99"]
    assert not home.exists()


def test_the_sandbox_is_timed_only_on_the_compiled_core(compiled):
    assert row_names(choose_core("compiled")) == [*GAMES, "boss", "sandbox"]
    assert row_names(choose_core("pure")) == [*GAMES, "boss"]

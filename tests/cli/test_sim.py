import json

import pytest

from tests.commands import brickout


def lines(*arguments):
    result = brickout("sim", *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_an_idle_player_loses_classic_on_time():
    (summary,) = lines("classic", "--player", "idle", "--seed", 7)
    assert summary.pop("digest")
    assert summary == {
        "game": "classic",
        "core": "compiled",
        "seed": 7,
        "ticks": 9000,
        "status": "lost",
        "stage": 1,
        "score": 0,
        "lives": 3,
    }


@pytest.mark.parametrize(
    ("game", "paddle", "x", "y"), [("classic", 30, 32, 19), ("practice", None, 38, 12)]
)
def test_a_trace_has_the_starting_state_and_each_tick(game, paddle, x, y):
    *trace, summary = lines(game, "--ticks", 20, "--trace")
    assert [line["tick"] for line in trace] == list(range(21))
    assert trace[0].keys() == {"tick", "stage", "lives", "paddle", "bricks", "ball"}
    assert trace[0]["paddle"] == paddle
    assert trace[0]["ball"] == {"x": x, "y": y, "direction": 0, "moving": False}
    assert summary["ticks"] == 20


def test_the_digest_follows_the_seed_and_not_the_core():
    def digest(*options):
        return lines("classic", "--ticks", 900, "--stage", 4, *options)[0]["digest"]

    assert digest() == digest("--core", "pure") != digest("--seed", 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "none of cascade, campaign"),
        (["best.replay"], "brickout replay"),
        (["classic", "--stage", 11], "the last stage of classic is 10"),
        (["classic", "--ticks", -1], "--ticks"),
        (["pong", "--player", "novice"], "pong has no novice player"),
    ],
)
def test_wrong_usage_exits_with_2_and_names_the_cause(arguments, cause):
    result = brickout("sim", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_sim_loads_no_graphics_and_stores_nothing(home):
    imports = brickout("sim", "classic", "--ticks", 10, PYTHONPROFILEIMPORTTIME="1").stderr
    assert "brickout.core.grid" in imports
    assert "arcade" not in imports
    assert "pyglet" not in imports
    assert not home.exists()


def test_recording_over_a_replay_keeps_each_old_one_and_says_where(tmp_path):
    path, kept = tmp_path / "game.replay", {}
    lines("pong", "--ticks", 5, "--record", path)
    for ticks, backup in (6, "game.replay.bak"), (7, "game.replay.2.bak"):
        kept[backup] = path.read_bytes()
        assert backup in brickout("sim", "pong", "--ticks", ticks, "--record", path).stderr
    assert {name: (tmp_path / name).read_bytes() for name in kept} == kept


def test_each_player_of_the_campaign_plays_a_game_of_its_own():
    arguments = "sim", "campaign", "--ticks", 900, "--player"
    ends = [json.loads(brickout(*arguments, name).stdout) for name in ("bot", "human", "novice")]
    assert all(end["score"] for end in ends)
    assert len({end["digest"] for end in ends}) == 3


def test_two_players_fill_both_seats_and_their_replay_verifies(tmp_path):
    path = tmp_path / "two.replay"
    played = brickout("sim", "campaign", "--players", 2, "--ticks", 1500, "--record", path)
    checked = json.loads(brickout("replay", path, "--verify").stdout)
    assert (checked["players"], checked["digest"]) == (2, json.loads(played.stdout)["digest"])


def test_a_game_for_one_refuses_two_players_and_names_those_that_take_them():
    result = brickout("sim", "classic", "--players", 2)
    assert (result.returncode, "campaign" in result.stderr) == (2, True)

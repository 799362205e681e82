"""Snapshots of version 1 open as the same moment, and today's do not freeze the code."""

import lzma
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import msgpack

from brickout.core.headings import PIXEL
from brickout.games import pong
from brickout.games.breakout import level_round
from brickout.games.breakout.contacts import mode_of
from brickout.games.campaign import Campaign, CampaignBot, playlist
from brickout.games.campaign.tuning import TUNINGS
from brickout.games.catalogue import GAMES
from brickout.games.command import IDLE
from brickout.games.players import play
from brickout.games.protocol import Setup, SnapshotError
from brickout.games.storm import Storm
from brickout.levels.bundled import campaign_set
from brickout.levels.kinds import BONUSES
from brickout.replay.file import read_replay
from brickout.replay.verification import verify
from tests.games.campaign.stage import start
from tests.games.stepping import edited, run
from tests.levels.samples import level

DATA = Path(__file__).parents[1] / "data"
# Written by version 1: each moment's snapshot, its line of `sim --trace`, and its shots.
MOMENTS = msgpack.decode(lzma.decompress((DATA / "campaign-moments-1.xz").read_bytes()))
BUNDLED_SAVES = [
    read_replay(DATA / "version-1" / "campaign.replay").last,
    MOMENTS["last level"]["snapshot"],
]


@pytest.mark.parametrize("name", MOMENTS)
def test_a_moment_of_the_campaign_opens_as_it_was_and_plays_on(name, core):
    moment = MOMENTS[name]
    game, old = Campaign.from_snapshot(moment["snapshot"], core), moment["trace"]
    state, trace = game.state, msgpack.decode(msgpack.encode(game.trace()))
    assert {key: trace[key] for key in old} == old | {
        "capsules": [[BONUSES[char], x, y] for char, x, y in old["capsules"]],
        "effects": {BONUSES[char]: left for char, left in old["effects"].items()},
    }
    shots = list(map(list, zip(state.shots.x, state.shots.y, strict=True)))[: state.shots.count]
    assert shots == moment["shots"]
    hidden = msgpack.decode(moment["snapshot"])["bonuses"].decode()
    assert state.hidden == {cell: BONUSES[char] for cell, char in enumerate(hidden) if char != "."}
    assert set(state.world.balls.mode[: state.world.balls.count]) == {mode_of(game.round.stats)}
    assert state.tuning == TUNINGS[state.difficulty]
    list(play(game, CampaignBot(game), 600))
    assert Campaign.from_snapshot(game.snapshot(), core).digest() == game.digest()


@pytest.mark.parametrize("name", MOMENTS)
def test_only_a_game_of_the_bundled_levels_is_given_todays_and_keeps_the_one_in_play(
    name, compiled
):
    old = msgpack.decode(snapshot := MOMENTS[name]["snapshot"])
    game, carried = Campaign.from_snapshot(snapshot, compiled), playlist.unpack(old["levels"])
    assert game.level == carried.levels[old["stage"] - 1]
    assert game.level_set == (campaign_set() if len(carried.levels) == 40 else carried)


def test_forty_levels_that_differ_from_the_bundled_in_one_brick_are_kept(compiled):
    old = msgpack.decode(BUNDLED_SAVES[0])
    own = playlist.unzip(old["levels"]).replace(b"ddhhhhdd", b"ddhhhhdh", 1)
    game = Campaign.from_snapshot(msgpack.encode(old | {"levels": zlib.compress(own)}), compiled)
    assert game.last_stage == 40


@pytest.mark.parametrize("save", BUNDLED_SAVES, ids=["second level", "fortieth level"])
def test_a_saved_campaign_finishes_its_old_level_and_goes_on_into_todays_next(save, compiled):
    game = Campaign.from_snapshot(save, compiled)
    stage, today = game.state.stage, campaign_set().levels
    for _ in play(game, CampaignBot(game), 300 * game.tick_rate):
        if game.state.stage > stage:
            break
    assert game.level == today[stage]


def test_a_bonus_round_opens_with_its_guest_and_its_time(compiled):
    chapters = read_replay(DATA / "version-1" / "level-set.replay").chapters
    saved = [each.snapshot for each in chapters if msgpack.decode(each.snapshot)["bonus_round"]]
    assert saved
    for snapshot in saved:
        old = msgpack.decode(snapshot)["bonus_round"]
        [new] = Campaign.from_snapshot(snapshot, compiled).state.bonus_rounds
        assert {key: getattr(new, key) for key in old} == old


def test_a_storm_opens_with_its_paddle_capsules_and_timers(compiled):
    for chapter in read_replay(DATA / "version-1" / "storm.replay").chapters:
        old, state = (
            msgpack.decode(chapter.snapshot),
            Storm.from_snapshot(chapter.snapshot, compiled).state,
        )
        assert (state.paddle.x, state.paddle.width) == (
            old["paddle"] * PIXEL,
            old["paddle_width"] * PIXEL,
        )
        assert {name: timer.left for name, timer in state.running.items()} == old["running"]
        assert [(each.effect, each.x // PIXEL, each.y, each.amount) for each in state.capsules] == [
            tuple(each.values()) for each in old["capsules"]
        ]


@pytest.mark.parametrize(
    "name", ["classic", "practice", "fighter", "sortie", "pong", "maze", "storm", "storm-picture"]
)
def test_a_replay_of_rules_that_have_not_changed_still_verifies(name, compiled):
    replay = read_replay(DATA / "version-1" / f"{name}.replay")
    verdict = verify(replay, compiled)
    assert (verdict.game.state.score, verdict.retuned) == (replay.score, False)


@pytest.mark.fuzz
def test_an_old_snapshot_with_any_part_missing_or_wrong_is_refused_or_opens(compiled):
    old, refused = msgpack.decode(MOMENTS["busy"]["snapshot"]), 0
    for key in old:
        for value in None, -1, "text", b"bytes", [], [1], {}, {"1": 1}:
            try:
                Campaign.from_snapshot(msgpack.encode(old | {key: value}), compiled).step(IDLE)
            except SnapshotError:
                refused += 1
    assert refused > 6 * len(old)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("path", "value"), [(["version"], 99), (["stage"], 10**7)])
def test_a_refused_snapshot_leaves_the_game_as_it_was(name, path, value, compiled):
    game = GAMES[name].rules.start(Setup(), compiled)
    state = game.state
    with pytest.raises(SnapshotError):
        game.restore(edited(game, path, value))
    assert game.state is state


def test_a_snapshot_that_is_refused_only_on_binding_leaves_the_game_as_it_was(compiled):
    game, twin = (start(level("ddd")) for _ in range(2))
    with pytest.raises(SnapshotError):
        game.restore(edited(game, ["remaining"], 1))
    for command in play(twin, CampaignBot(twin), 300):
        game.step(command)
    assert game.digest() == twin.digest()


def test_a_save_opens_after_the_most_balls_have_been_raised(compiled, monkeypatch):
    saved = start(level("E"), level("d")).snapshot()
    roomier = replace(level_round.STANDARD_FIELD, most_balls=25)
    monkeypatch.setattr(level_round, "STANDARD_FIELD", roomier)
    for snapshot in saved, MOMENTS["bonus round ended"]["snapshot"]:
        game = Campaign.from_snapshot(snapshot, compiled)
        assert game.state.world.balls.capacity == 24
        run(game, 2)
        assert game.state.world.balls.capacity == 25


def test_a_campaign_starts_its_bonus_games_from_the_numbers_that_it_carries(compiled):
    game = start(level("E", bonus_round="pong"))
    carried = edited(game, ["tuning", "bonus", "pong_tuning", "gain"], 7)
    game.restore(carried)
    run(game, 2)
    assert game.guest.state.tuning.gain == 7 != pong.rules.BONUS_TUNING.gain

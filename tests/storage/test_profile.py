"""Scores, stars, and which replays are kept."""

import os
import time
from dataclasses import replace

import pytest

from brickout.games.classic import Classic
from brickout.games.protocol import Difficulty
from brickout.levels.model import Level, LevelSet, grid_of
from brickout.storage import replay_folder
from brickout.storage.records import TABLE_LENGTH, Help, Result
from tests.storage.playing import advance, begin, best, lose, put_aside, resume, score


def kept_scores(folders, profile):
    profile.wait()
    return {int(path.name.split("-")[1]) for path in folders.replays.glob("classic-*")}


def test_reading_an_empty_profile_makes_no_file(profile, home):
    assert (profile.saves(), profile.all_scores(), profile.progress()) == ([], {}, {})
    assert not home.exists()


def test_a_table_holds_the_ten_best_and_the_earlier_wins_a_tie(profile):
    records = [score(profile, points) for points in (5, 90, 90, *range(10, 20))]
    table = best(profile)
    assert [each.score for each in table] == [90, 90, *range(19, 11, -1)]
    assert [each.id for each in table[:2]] == [records[1].id, records[2].id]


def test_each_difficulty_and_each_set_has_its_table(profile):
    levels = LevelSet("Mine", (Level("", "", grid_of(["d"])),))
    score(profile, 1, "campaign")
    score(profile, 2, "campaign", difficulty=Difficulty.HARD)
    score(profile, 3, "campaign", levels=levels)
    score(profile, 4, "classic", difficulty=Difficulty.HARD)  # which Classic does not have
    score(profile, 5, "classic")
    tables = profile.all_scores().values()
    assert sorted([each.score for each in table] for table in tables) == [[1], [2], [3], [5, 4]]


def test_practice_and_a_score_of_nothing_are_recorded_but_not_entered(profile):
    score(profile, 100, "practice")
    score(profile, 0)
    assert profile.all_scores() == {}
    assert [each.game for each in profile.latest()] == ["classic", "practice"]


def test_a_name_is_only_text_and_is_offered_again(profile):
    name = "'); DROP--김%"
    profile.rename(score(profile, 10), name)
    score(profile, 20)
    assert [each.name for each in best(profile)] == [name, name]


def test_closing_a_finished_game_enters_its_score_once(profile):
    session = begin(profile)
    advance(session, 1500)
    session.game.state.ticks_left = 1
    advance(session, 5)
    assert not session.close()
    session.finish()
    assert [each.score for each in best(profile)] == [session.game.state.score]
    assert profile.saves() == []


def test_a_level_keeps_its_most_stars_and_its_shortest_time(profile):
    for result in ("a", 3, 80), ("a", 1, 50), ("a", 2, 99), ("b", 1, 7):
        profile.add_result(Result(*result))
    assert profile.progress() == {"a": (3, 3, 50, Help()), "b": (1, 1, 7, Help())}


def test_the_best_and_the_latest_replays_are_kept_and_a_players_own_copies_too(
    profile, folders, monkeypatch
):
    monkeypatch.setattr(replay_folder, "LATEST_KEPT", 3)
    folders.replays.mkdir(parents=True)
    own, stale, fresh = (folders.replays / name for name in ("own.replay", ".a.part", ".b.part"))
    for path in own, stale, fresh:
        path.touch()
    os.utime(stale, (0, 0))
    top = range(100, 100 + TABLE_LENGTH)
    for points in (50, *top, 1, 2, 3, 4):
        score(profile, points)
    assert kept_scores(folders, profile) == {*top, 2, 3, 4}
    assert (own.exists(), stale.exists(), fresh.exists()) == (True, False, True)


def test_when_room_is_short_the_newest_and_the_best_stay_and_so_does_every_score(
    profile, folders, monkeypatch
):
    first = score(profile, 900)
    profile.wait()
    monkeypatch.setattr(
        replay_folder, "LARGEST_FOLDER", profile.replay_path(first).stat().st_size * 2.5
    )
    for points in 500, 700, 600, 100:
        score(profile, points)
    assert kept_scores(folders, profile) == {900, 100}
    assert len(best(profile)) == 5


def test_stars_won_with_help_never_pass_for_others(profile):
    easy, both = Help(easy=True), Help(easy=True, rewound=True)
    profile.add_result(Result("a", 3, 20, both))
    assert profile.progress()["a"] == (3, 0, 20, both)
    profile.add_result(Result("a", 3, 30, easy))
    profile.add_result(Result("a", 2, 50))
    assert profile.progress()["a"] == (3, 2, 50, easy)
    profile.add_result(Result("a", 3, 60))
    assert profile.wait()
    assert profile.progress()["a"] == (3, 3, 50, Help())


@pytest.mark.parametrize("change", [{"par": 3600}, {"bonus_round": "pong"}])
def test_sets_that_differ_only_in_par_or_in_a_bonus_round_have_separate_tables(change, profile):
    level = Level("", "", grid_of(["d"]))
    for each in level, replace(level, **change), replace(level, name="Renamed"):
        score(profile, 10, "campaign", levels=LevelSet("Mine", (each,)))
    assert sorted(map(len, profile.all_scores().values())) == [1, 2]


def test_scores_of_older_rules_stay_apart_and_so_does_a_game_begun_under_them(profile, monkeypatch):
    old = Classic.rules_version
    score(profile, 10)
    put_aside(profile, ticks=1500)
    monkeypatch.setattr(Classic, "rules_version", old + 1)
    lose(resume(profile))
    score(profile, 20)
    tables = {table.rules_version: len(rows) for table, rows in profile.all_scores().items()}
    assert tables == {old: 2, old + 1: 1}


def test_games_played_with_the_clock_set_ahead_do_not_pass_for_the_latest(profile, monkeypatch):
    monkeypatch.setattr(replay_folder, "LATEST_KEPT", 3)
    next_year = time.time() + 365 * 86_400
    with monkeypatch.context() as ahead:
        ahead.setattr(time, "time", lambda: next_year)
        put_aside(profile, "maze")
        for _ in range(3):
            profile.rename(score(profile, 10), "Early")
    profile.rename(score(profile, 5), "Late")
    put_aside(profile)
    assert [each.game for each in profile.saves()] == ["classic", "maze"]
    assert profile.latest()[0].id == profile.saves()[0].id
    assert profile.replay_path(profile.saves()[0])
    assert score(profile, 1).name == "Late"

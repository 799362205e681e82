"""Scores, stars, and which replays are kept."""

import os

from brickout.games.protocol import Difficulty, LevelResult
from brickout.levels.model import BLANK, Level, LevelSet, grid_of
from brickout.storage import shelf
from brickout.storage.records import TABLE_LENGTH, Table
from tests.storage.playing import advance, begin, score

CLASSIC = Table("classic", "", Difficulty.NORMAL)


def kept_scores(folders, profile):
    profile.wait()
    return {int(path.name.split("-")[1]) for path in folders.replays.glob("classic-*")}


def test_reading_an_empty_profile_makes_no_file(profile, home):
    assert (profile.saves(), profile.all_scores(), profile.progress()) == ([], {}, {})
    assert not home.exists()


def test_a_table_holds_the_ten_best_and_the_earlier_wins_a_tie(profile):
    records = [score(profile, points) for points in (5, 90, 90, *range(10, 20))]
    table = profile.scores(CLASSIC)
    assert [each.score for each in table] == [90, 90, *range(19, 11, -1)]
    assert [each.id for each in table[:2]] == [records[1].id, records[2].id]


def test_each_difficulty_and_each_set_has_its_table(profile):
    levels = LevelSet("Mine", (Level("", "", grid_of(["d"]), BLANK),))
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
    assert [each.name for each in profile.scores(CLASSIC)] == [name, name]


def test_closing_a_finished_game_enters_its_score_once(profile):
    session = begin(profile)
    advance(session, 1500)
    session.game.state.ticks_left = 1
    advance(session, 5)
    assert not session.close()
    session.finish()
    assert [each.score for each in profile.scores(CLASSIC)] == [session.game.state.score]
    assert profile.saves() == []


def test_a_level_keeps_its_most_stars_and_its_shortest_time(profile):
    for result in ("a", 3, 80), ("a", 1, 50), ("a", 2, 99), ("b", 1, 7):
        profile.add_result(LevelResult(*result))
    assert profile.progress() == {"a": (3, 50), "b": (1, 7)}


def test_the_best_and_the_latest_replays_are_kept_and_a_players_own_copies_too(
    profile, folders, monkeypatch
):
    monkeypatch.setattr(shelf, "LATEST_KEPT", 3)
    folders.replays.mkdir(parents=True)
    own, stale, fresh = (folders.replays / name for name in ("own.replay", ".a.part", ".b.part"))
    for path in own, stale, fresh:
        path.touch()
    os.utime(stale, (0, 0))
    best = range(100, 100 + TABLE_LENGTH)
    for points in (50, *best, 1, 2, 3, 4):
        score(profile, points)
    assert kept_scores(folders, profile) == {*best, 2, 3, 4}
    assert (own.exists(), stale.exists(), fresh.exists()) == (True, False, True)


def test_when_room_is_short_the_newest_and_the_best_stay_and_so_does_every_score(
    profile, folders, monkeypatch
):
    first = score(profile, 900)
    profile.wait()
    monkeypatch.setattr(shelf, "LARGEST_SHELF", profile.replay_path(first).stat().st_size * 2.5)
    for points in 500, 700, 600, 100:
        score(profile, points)
    assert kept_scores(folders, profile) == {900, 100}
    assert len(profile.scores(CLASSIC)) == 5

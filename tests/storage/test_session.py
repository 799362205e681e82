"""Resuming and rewinding, for every game."""

import threading
from dataclasses import replace

import pytest

from brickout.games.campaign import Campaign
from brickout.games.catalogue import GAMES
from brickout.games.classic import Classic
from brickout.games.command import IDLE, Button, hold
from brickout.games.protocol import Difficulty
from brickout.levels import model
from brickout.levels.model import BLANK, BONUS_ROUNDS, Level, LevelSet, grid_of
from brickout.levels.picture import read_picture
from brickout.replay import recording
from brickout.replay.file import read_replay
from brickout.replay.guard import ReplayError
from brickout.replay.playback import Playback
from brickout.replay.verification import verify
from brickout.storage import queries
from brickout.storage.profile import Profile
from brickout.storage.session import AUTOSAVE_SECONDS, REWIND_SECONDS
from tests.games.storm.situations import rainbow
from tests.levels.samples import level
from tests.storage.playing import LIGHT, TOUR, advance, begin, into_bonus_round, lose, resume

ONE_BRICK = Level("One", "", grid_of(["......d"]), BLANK)


@pytest.mark.parametrize("name", GAMES)
def test_a_resumed_game_goes_on_exactly_as_it_would_have(name, profile, folders):
    first = begin(profile, name)
    advance(first, 333)
    assert first.close()
    second = resume(Profile(folders))
    assert second.game.state.ticks == 333
    for command in advance(second, 200):
        first.game.step(command)
    assert first.game.digest() == second.game.digest()


def test_a_game_played_in_three_sittings_on_both_cores_has_one_whole_replay(profile, pure):
    session = begin(profile)
    for core in None, pure:
        advance(session, 1234)
        session.close()
        session = resume(profile, core)
    lose(session)
    record = session.finish()
    assert [each.id for each in profile.latest()] == [record.id]
    replay = read_replay(profile.replay_path(record))
    assert verify(replay, pure).game.digest() == session.game.digest()
    assert replay.ticks == session.game.state.ticks
    assert profile.saves() == []


def test_each_game_and_each_set_has_its_own_save_whatever_the_set_is_called(profile):
    other = replace(ONE_BRICK, bricks=grid_of(["d"]))
    renamed = LevelSet("Renamed", (replace(ONE_BRICK, name="Uno"),))
    for name, levels in (
        ("pong", None),
        ("campaign", None),
        ("campaign", LevelSet("Mine", (ONE_BRICK,))),
        ("campaign", LevelSet("Other", (other,))),
        ("campaign", renamed),
    ):
        session = begin(profile, name, levels=levels)
        advance(session, 3)
        session.close()
    assert [(each.game, each.title) for each in profile.saves()] == [
        ("campaign", "Renamed"),
        ("campaign", "Other"),
        ("campaign", ""),
        ("pong", ""),
    ]
    assert resume(profile).setup.levels == renamed


def test_a_game_that_never_moved_replaces_no_save(profile):
    session = begin(profile)
    advance(session, 50)
    session.close()
    assert not begin(profile, seed=9).close()
    assert resume(profile).game.digest() == session.game.digest()


def test_a_game_is_saved_every_few_seconds(profile):
    session = begin(profile)
    for _frame in range(40):
        advance(session, 25)
        session.autosave(0.25)
        saved = resume(profile).game.state.ticks if profile.saves() else 0
        assert session.game.state.ticks - saved < AUTOSAVE_SECONDS * Classic.tick_rate


def test_play_neither_waits_for_a_slow_disk_nor_queues_up_behind_it(profile, monkeypatch):
    released, written, put_save = threading.Event(), [], queries.put_save

    def slowly(db, save):
        assert released.wait(30)
        written.append(save.replay.ticks)
        put_save(db, save)

    monkeypatch.setattr(queries, "put_save", slowly)
    session = begin(profile)
    for _ in range(10):
        advance(session, 10)
        session.autosave(AUTOSAVE_SECONDS)
    assert written == []
    released.set()
    assert session.close()
    assert written == [10, 100]


def test_an_autosave_writes_only_the_latest_chapter(profile, monkeypatch):
    session = begin(profile)
    advance(session, 5500)
    session.save()
    profile.wait()
    packed, compress = [], queries.zlib.compress
    monkeypatch.setattr(queries.zlib, "compress", lambda *a: packed.append(a) or compress(*a))
    advance(session, 300)
    session.save()
    profile.wait()
    assert len(packed) == 2  # the state, and one chapter of six


def test_a_crash_half_way_through_a_tick_saves_the_tick_before(profile, monkeypatch):
    session = begin(profile)
    advance(session, 457)
    whole = session.game.digest()

    def fail(game, command):
        if game.state.ticks == 458:
            game.state.score += 1
            raise ZeroDivisionError
        tick(game, command)

    tick = Classic.tick
    monkeypatch.setattr(Classic, "tick", fail)
    with pytest.raises(ZeroDivisionError):
        session.step(IDLE)
    assert session.close()
    assert resume(profile).game.digest() == whole


def test_a_save_of_older_rules_goes_on_under_the_new_ones(profile, monkeypatch, compiled):
    session = begin(profile)
    advance(session, 500)
    session.close()
    monkeypatch.setattr(Classic, "rules_version", Classic.rules_version + 1)
    session = resume(profile)
    advance(session, 200)
    replay = session.replay()
    assert [chapter.ticks for chapter in replay.chapters] == [500, 200]
    assert Playback(replay, compiled).rules_changed


def test_a_save_of_newer_rules_is_refused_and_kept(profile, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(Classic, "rules_version", Classic.rules_version + 1)
        session = begin(profile)
        advance(session, 5)
        session.close()
    with pytest.raises(ReplayError, match="newer Brickout"):
        resume(profile)
    assert len(profile.saves()) == 1


def test_a_game_with_a_later_releases_bonus_is_refused_as_newer_and_kept(profile, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(Campaign, "rules_version", Campaign.rules_version + 1)
        session = begin(profile, "campaign", levels=LevelSet("Later", (level("d", "W"),)))
        advance(session, 5)
        session.close()
        profile.wait()
    monkeypatch.setattr(model, "BONUS_CHARS", model.BONUS_CHARS - {"W"})
    with pytest.raises(ReplayError, match="newer Brickout"):
        resume(profile)
    with pytest.raises(ReplayError, match="newer Brickout"):
        read_replay(profile.replay_path(profile.latest()[0]))
    assert (len(profile.saves()), list(profile.news())) == (1, [])


@pytest.mark.parametrize("name", LIGHT)
def test_rewinding_passes_through_the_very_same_states_and_the_replay_verifies(
    name, profile, compiled
):
    session = begin(profile, name)
    bot, seen = session.entry.bot(session.game), [session.game.digest()]
    for _ in range(10 * session.game.tick_rate + 40):  # into a second chapter
        advance(session, 1, bot)
        seen.append(session.game.digest())
    for ticks in 1, 2, 3, 34, 1, 150:
        session.rewind(ticks)
        del seen[-ticks:]
        assert session.game.digest() == seen[-1]
    session.step(hold(Button.LEFT | Button.UP))
    advance(session, 300)
    replay = session.replay()
    assert replay.rewound
    assert verify(replay, compiled).game.digest() == session.game.digest()


@pytest.mark.parametrize("guest", BONUS_ROUNDS)
def test_a_bonus_round_is_rewound_out_of_and_resumed_in_and_its_replay_verifies(
    guest, profile, pure
):
    session = begin(profile, "campaign", levels=TOUR, stage=BONUS_ROUNDS.index(guest) + 1)
    into_bonus_round(session)
    at_its_start = session.game.digest()
    advance(session, 301)
    session.rewind(301)
    assert session.game.digest() == at_its_start
    session.rewind(5)
    assert session.game.guest is None
    into_bonus_round(session)
    advance(session, 201)
    session.close()
    resumed = resume(profile)
    assert resumed.game.guest.name == guest
    for command in advance(resumed, 300):
        session.game.step(command)
    assert verify(resumed.replay(), pure).game.digest() == session.game.digest()


def test_a_storm_picture_has_its_own_save_which_needs_the_file_no_more(profile, tmp_path, compiled):
    path = rainbow(tmp_path)
    own = begin(profile, "storm", record=True, picture=read_picture(path))
    for session in begin(profile, "storm"), own:
        advance(session, 150)
        session.close()
    path.unlink()
    assert len(profile.saves()) == 2
    assert verify(resume(profile).replay(), compiled).game.digest() == own.game.digest()


def test_rewinding_reaches_ten_seconds_back_however_often_it_is_asked(profile):
    session = begin(profile)
    advance(session, 3000)
    for _ in range(3):
        session.rewind(10**6)
        assert session.game.state.ticks == 3000 - REWIND_SECONDS * Classic.tick_rate
        advance(session, 100)


def test_the_last_ball_can_be_rewound_until_the_result_is_entered(profile):
    session = begin(profile)
    lose(session)
    session.rewind(20)
    assert not session.game.over
    lose(session)
    assert session.finish().rewound
    session.rewind(20)
    assert session.game.over


def test_marks_outlast_a_sitting(profile):
    session = begin(profile)
    advance(session, 20)
    session.rewind(1)
    session.slowed = True
    session.close()
    session = resume(profile)
    lose(session)
    record = session.finish()
    assert (record.rewound, record.slowed) == (True, True)


@pytest.mark.parametrize("asked", [False, True])
def test_storm_has_no_rewind_and_is_recorded_only_on_request(asked, profile):
    session = begin(profile, "storm", record=asked)
    advance(session, 30)
    session.rewind(10)
    assert (session.game.state.ticks, session.rewound) == (30, False)
    session.close()
    assert resume(profile).recorded == asked
    assert len(profile.latest()) == asked


def test_a_cleared_level_keeps_its_stars_at_once(profile):
    session = begin(
        profile, "campaign", levels=LevelSet("Mine", (ONE_BRICK,)), difficulty=Difficulty.EASY
    )
    advance(session, 20_000)
    assert session.game.over
    assert profile.progress()[ONE_BRICK.identity].stars >= 1


def test_a_long_recording_thins_its_snapshots_and_still_verifies(profile, monkeypatch, compiled):
    session = begin(profile)
    monkeypatch.setattr(recording, "SNAPSHOT_BUDGET", len(session.game.snapshot()) * 3.5)
    advance(session, 9010)
    session.rewind(500)
    replay = session.replay()
    assert len(replay.chapters) <= 4
    assert verify(replay, compiled).game.digest() == session.game.digest()


def test_a_game_too_long_for_a_replay_keeps_its_end(profile, monkeypatch, compiled):
    monkeypatch.setattr(recording, "MOST_TICKS", 2500)
    session = begin(profile)
    advance(session, 4200)
    playback = Playback(session.replay(), compiled)
    assert (playback.game.state.ticks, playback.length) == (2000, 2200)

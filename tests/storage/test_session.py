"""Resuming and rewinding, for every game."""

import threading
from dataclasses import replace

import pytest

from brickout.games.campaign import Campaign
from brickout.games.catalogue import GAMES
from brickout.games.classic import Classic
from brickout.games.command import IDLE, Button, hold, tap
from brickout.games.protocol import Difficulty, Setup
from brickout.levels.kinds import BONUSES
from brickout.levels.model import BONUS_ROUNDS, Level, LevelSet, grid_of
from brickout.levels.picture import read_picture
from brickout.replay import recording
from brickout.replay.file import read_replay
from brickout.replay.guard import ReplayError
from brickout.replay.playback import Playback
from brickout.replay.verification import verify
from brickout.storage import queries
from brickout.storage.profile import Profile
from brickout.storage.records import Help, save_for
from brickout.storage.session import AUTOSAVE_SECONDS, REWIND_SECONDS, Attempt
from tests.games.storm.situations import rainbow
from tests.levels.samples import level
from tests.storage.playing import (
    LIGHT,
    TOUR,
    advance,
    begin,
    best,
    into_bonus_round,
    lose,
    put_aside,
    resume,
)

ONE_BRICK = Level("One", "", grid_of(["......d"]))


@pytest.mark.parametrize("name", GAMES)
def test_a_resumed_game_goes_on_exactly_as_it_would_have(name, profile, folders):
    first = begin(profile, name)
    advance(first, 333)
    assert first.close()
    profile.wait()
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
    profile.wait()
    assert [each.id for each in profile.latest()] == [record.id]
    replay = read_replay(profile.replay_path(record))
    assert verify(replay, pure).game.digest() == session.game.digest()
    assert replay.ticks == session.game.state.ticks
    assert profile.saves() == []


def test_a_sets_save_is_found_by_its_cells_or_else_by_its_name(profile):
    mine, edited = LevelSet("Mine", (ONE_BRICK,)), (replace(ONE_BRICK, bricks=grid_of(["d"])),)
    saved = put_aside(profile, "campaign", levels=mine).saved
    bundled = put_aside(profile, "campaign").saved
    for game, levels, found in (
        ("campaign", None, bundled),
        ("endless", None, None),
        ("campaign", LevelSet("Renamed", (replace(ONE_BRICK, name="Uno"),)), saved),
        ("campaign", LevelSet("Mine", edited), saved),
        ("campaign", LevelSet("Other", edited), None),
    ):
        assert save_for(profile.saves(), game, Setup(levels=levels)) == found


@pytest.mark.parametrize("name", ["classic", "campaign"])
def test_a_game_in_which_nothing_was_served_replaces_no_save_and_keeps_no_replay(name, profile):
    saved, session = put_aside(profile, name).saved, begin(profile, name, seed=9)
    session.saved = saved
    for _ in range(400):
        session.step(hold(Button.LEFT))
        session.autosave(0.1)
    assert not session.close()
    assert (profile.saves(), len(profile.latest())) == ([saved], 1)
    advance(session, 150)
    assert session.close()
    assert profile.saves() == [session.saved] != [saved]


def test_a_game_is_saved_every_few_seconds(profile):
    session = begin(profile)
    for _frame in range(40):
        advance(session, 25)
        session.autosave(0.25)
        saved = resume(profile).game.state.ticks if profile.saves() else 0
        assert session.game.state.ticks - saved < AUTOSAVE_SECONDS * Classic.tick_rate


def test_play_neither_waits_for_a_slow_disk_nor_queues_up_behind_it(profile, monkeypatch):
    released, written, put_parts = threading.Event(), [], queries.put_parts

    def slowly(db, save):
        assert released.wait(30)
        written.append(save.replay.ticks)
        put_parts(db, save)

    monkeypatch.setattr(queries, "put_parts", slowly)
    session = begin(profile)
    for _ in range(10):
        advance(session, 50)
        session.autosave(AUTOSAVE_SECONDS)
    assert session.close()
    assert (resume(profile).game.state.ticks, written) == (500, [])
    released.set()
    assert profile.wait()
    assert written[1:] in ([], [500])
    assert written[-1] == 500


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
        advance(session, 150)
        session.close()
    with pytest.raises(ReplayError, match="newer Brickout"):
        resume(profile)
    assert len(profile.saves()) == 1


def test_a_game_with_a_later_releases_bonus_is_refused_as_newer_and_kept(profile, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(Campaign, "rules_version", Campaign.rules_version + 1)
        session = begin(profile, "campaign", levels=LevelSet("Later", (level("d", "W"),)))
        advance(session, 150)
        session.close()
        profile.wait()
    monkeypatch.delitem(BONUSES, "W")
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


def test_a_score_is_entered_in_the_tick_that_ends_the_game(profile, folders):
    session = begin(profile)
    advance(session, 1500)
    session.save()
    lose(session)
    profile.wait()
    after_a_kill = Profile(folders)
    [record] = best(after_a_kill)
    assert (record.score, after_a_kill.saves()) == (session.game.state.score, [])
    assert after_a_kill.replay_path(record)


def test_rewinding_out_of_game_over_turns_the_score_back_into_a_save(profile, folders):
    session = begin(profile)
    advance(session, 1500)
    lose(session)
    profile.wait()
    session.rewind(20)
    profile.wait()
    assert (best(profile), list(folders.replays.iterdir())) == ([], [])
    assert resume(Profile(folders)).game.digest() == session.game.digest()
    lose(session)
    assert ([each.rewound for each in best(profile)], profile.saves()) == ([True], [])


@pytest.mark.parametrize("name", ["classic", "campaign"])
def test_a_miss_can_be_undone_after_any_wait_at_the_serve(name, profile, compiled):
    session = begin(profile, name)
    game, lives = session.game, session.game.state.lives
    while game.state.lives == lives:
        session.step(tap(Button.FIRE) if game.waiting else hold(Button.LEFT))
    for _ in range(40 * game.tick_rate):
        session.step(hold(Button.RIGHT))
    assert game.waiting
    for _ in range(4 * game.tick_rate):
        session.rewind(1)
    assert game.state.lives == lives
    advance(session, 50)
    assert verify(session.replay(), compiled).game.digest() == game.digest()


def clear_level(session):
    stage, bot = session.game.state.stage, session.entry.bot(session.game)
    while not session.over and session.game.state.stage == stage:
        session.step(bot.command())


def test_help_marks_only_the_level_that_had_it_and_outlasts_a_sitting(profile):
    levels = tuple(level("*" * width) for width in (14, 13, 12))
    session = begin(profile, "campaign", levels=LevelSet("Mine", levels))
    advance(session, 100)
    session.rewind(5)
    session.close()
    session = resume(profile)
    clear_level(session)
    clear_level(session)
    session.mark_slowed()
    clear_level(session)
    helps = [profile.progress()[each.identity].help for each in levels]
    assert helps == [Help(rewound=True), Help(), Help(slowed=True)]


def test_an_attempt_ends_with_its_level_and_keeps_only_the_stars(profile, compiled):
    before = put_aside(profile, "campaign", stage=5).saved
    attempt = Attempt(profile, Campaign.start(Setup(stage=2), compiled), Setup(stage=2))
    clear_level(attempt)
    attempt.step(IDLE)
    assert (attempt.over, attempt.game.state.stage) == (True, 2)
    assert list(profile.progress()) == ["campaign/2"]
    assert (profile.saves(), best(profile), len(profile.latest())) == ([before], [], 1)


def test_marks_outlast_a_sitting(profile):
    session = begin(profile)
    advance(session, 150)
    session.rewind(1)
    session.mark_slowed()
    session.close()
    session = resume(profile)
    lose(session)
    record = session.finish()
    assert (record.rewound, record.slowed) == (True, True)


@pytest.mark.parametrize("asked", [False, True])
def test_storm_has_no_rewind_and_is_recorded_only_on_request(asked, profile):
    session = begin(profile, "storm", record=asked)
    advance(session, 150)
    session.rewind(10)
    assert (session.game.state.ticks, session.rewound) == (150, False)
    session.close()
    assert resume(profile).recorded == asked
    assert len(profile.latest()) == asked


def test_a_cleared_level_keeps_its_stars_at_once(profile):
    session = begin(
        profile, "campaign", levels=LevelSet("Mine", (ONE_BRICK,)), difficulty=Difficulty.EASY
    )
    advance(session, 20_000)
    assert session.game.over
    won = profile.progress()[ONE_BRICK.identity]
    assert (won.stars >= 1, won.unaided, won.help) == (True, 0, Help(easy=True))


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

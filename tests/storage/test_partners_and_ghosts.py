"""Games for two in the store and in replays, and the ghosts of a player's best."""

from dataclasses import replace

import msgspec
import pytest

from brickout.core.headings import PIXEL
from brickout.games.campaign import CampaignBot
from brickout.games.campaign.bot import HUMAN
from brickout.games.catalogue import GAMES
from brickout.games.players import RandomPlayer, fill_seats
from brickout.games.protocol import Difficulty, Status
from brickout.replay import ghost
from brickout.replay.file import decode_replay, encode_replay
from brickout.replay.ghost import PERIOD, SAMPLE, Track, tracing
from brickout.replay.guard import ReplayError
from brickout.replay.playback import Playback
from brickout.replay.verification import verify
from brickout.storage import queries, replay_folder
from brickout.storage.profile import Profile
from brickout.storage.records import Ghost, Party
from tests.storage.playing import (
    advance,
    begin,
    clear_level,
    record,
    resume,
    score,
    with_chapter,
)


def advance_both(session, ticks):
    """The bot keeps the game going, whatever its partner does."""
    players = session.entry.bot(session.game), RandomPlayer(session.game, seat=1)
    for _ in range(ticks):
        session.step(*(player.command() for player in players))


def track_of(*remaining):
    packed = b"".join(SAMPLE.pack(10 * at, 90, left) for at, left in enumerate(remaining))
    return Track(len(remaining) * PERIOD - 1, packed)


@pytest.mark.parametrize("name", [name for name in GAMES if GAMES[name].for_two])
def test_a_game_for_two_verifies_after_a_rewind_a_save_and_a_resume(profile, compiled, name):
    session = begin(profile, name, players=2)
    advance_both(session, 1100)
    digest = session.game.digest()
    if session.entry.rewindable:
        clock = session._clock
        advance_both(session, 200)
        session.rewind(session._clock - clock)
        assert session.game.digest() == digest
    session.close()
    session = resume(profile)
    assert session.game.digest() == digest
    advance_both(session, 200)
    verdict = verify(decode_replay(encode_replay(session.replay())), compiled)
    assert (verdict.game.digest(), verdict.players) == (session.game.digest(), 2)


def test_a_replay_cannot_pass_two_players_off_as_one(profile, compiled):
    session = begin(profile, "campaign", players=2)
    advance_both(session, 100)
    replay = session.replay()
    as_one = msgspec.structs.replace(replay, setup=replace(replay.setup, players=1))
    for forged in as_one, with_chapter(replay, 0, seats=1):
        with pytest.raises(ReplayError):
            Playback(forged, compiled)


def test_each_party_has_a_score_table_of_its_own(profile):
    for setup in {}, {"players": 2}, {"players": 2, "bot_partner": True}:
        session = begin(profile, "campaign", **setup)
        session.game.state.score, session.game.state.status = 100, Status.LOST
        session.finish()
    assert {
        table.party: len(rows) for table, rows in profile.all_scores().items()
    } == dict.fromkeys(Party, 1)


def test_stars_won_with_a_partner_are_silver_and_leave_no_ghost(profile):
    session = begin(profile, "campaign", players=2)
    bots = fill_seats(session.game, CampaignBot)
    while not session.game.cleared_levels():
        session.step(*(bot.command() for bot in bots))
    [progress] = profile.progress().values()
    assert (progress.stars > 0, progress.unaided, progress.help.partner) == (True, 0, True)
    assert profile.ghost_on(session.game.course()) is None


@pytest.mark.parametrize(
    ("clock", "remaining", "lead"),
    [(4, 9, 0), (4, 7, 12), (20, 7, 0), (28, 9, -12), (4, 8, 12), (10, 0, 21), (50, 3, -19)],
)
def test_the_lead_is_how_much_later_the_ghost_had_as_few_bricks(clock, remaining, lead):
    assert track_of(9, 9, 7, 4).lead(clock, remaining) == lead


def test_a_game_played_again_is_level_with_its_ghost_and_is_not_changed_by_it(profile):
    first = begin(profile, "campaign")
    assert first.race.rival is None
    clear_level(first)
    second = begin(profile, "campaign")
    state, bot, race = second.game.state, CampaignBot(second.game), second.race
    while state.remaining:
        advance(second, 1, bot)
        assert abs(race.lead) <= PERIOD / second.game.tick_rate
        if state.clock and state.clock % PERIOD == 0:
            assert race.rival.at(state.clock).x == state.paddle.x // PIXEL
    assert (race.lead, second.game.digest()) == (0, first.game.digest())


def test_the_fastest_clear_is_kept_for_each_difficulty_and_outlives_its_replay(
    profile, folders, monkeypatch
):
    monkeypatch.setattr(replay_folder, "LARGEST_FOLDER", 0)
    clocks = []
    for seed in 1, 2, 3:
        session = begin(profile, "campaign", seed=seed)
        clocks.append(clear_level(session, CampaignBot(session.game, HUMAN)))
        session.close()
    score(profile, 5)
    assert list(folders.replays.iterdir()) == []
    later = Profile(folders)
    assert begin(later, "campaign", seed=9).race.rival.ticks == min(clocks) < max(clocks)
    assert begin(later, "campaign", difficulty=Difficulty.HARD).race.rival is None


def test_a_ghost_that_had_help_never_replaces_one_that_had_none(profile):
    quick, slow = track_of(1), track_of(2, 1)
    for aided, track, kept in (True, quick, quick), (False, slow, slow), (True, quick, slow):
        profile.add_ghost(Ghost("level", aided, track))
        assert profile.ghost_on("level") == kept


def test_a_rewind_or_a_resume_leaves_the_ghost_that_the_replay_gives(profile):
    session = begin(profile, "campaign")
    advance(session, 400)
    session.rewind(150)
    advance(session, 50, RandomPlayer(session.game))
    traced = session.race.track()
    session.close()
    session = resume(profile)
    clear_level(session)
    kept = profile.ghost_on(session.game.course())
    assert next(tracing(int, session.replay(), "compiled", 1)) == {session.game.course(): kept}
    assert kept.packed.startswith(traced.packed)


def test_a_replay_gives_few_tracks_and_none_of_a_level_that_took_too_long(monkeypatch):
    _game, replay = record("campaign", 9000)
    tracks = next(tracing(int, replay, "compiled", 1))
    assert len(tracks) > 2
    monkeypatch.setattr(ghost, "MOST_TRACKS", 1)
    assert list(next(tracing(int, replay, "compiled", 2))) == list(tracks)[1:2]
    monkeypatch.setattr(ghost, "MOST_SAMPLES", 10)
    assert next(tracing(int, replay, "compiled", 1)) == {}


def test_a_daily_run_races_its_best_and_other_runs_leave_no_ghost(profile, compiled):
    daily = {"daily": "2027-01-01"}
    for setup in daily, {"seed": 5}:
        session = begin(profile, "cascade", **setup)
        bot = session.entry.bot(session.game)
        while session.game.work_left():
            assert advance(session, 1, bot)
        rival = begin(profile, "cascade", **setup).race.rival
        assert (rival and rival.ticks) == (session.game.state.clock if setup is daily else None)


def test_old_daily_ghosts_go_and_the_campaigns_stay(profile, monkeypatch):
    monkeypatch.setattr(queries, "DAILY_GHOSTS", 2)
    courses = ["level", *(f"cascade/{seed}/1/1" for seed in range(3))]
    for course in courses:
        profile.add_ghost(Ghost(course, False, track_of(1)))
    assert [bool(profile.ghost_on(each)) for each in courses] == [True, False, True, True]

"""The replay file, seeking in it, verifying it, and what becomes of it in later versions."""

import lzma
import os
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from msgspec.structs import replace as changed

from brickout.errors import BrickoutError
from brickout.games.catalogue import GAMES
from brickout.games.classic import Classic, rules
from brickout.games.command import Button
from brickout.games.protocol import Difficulty, Setup
from brickout.levels.model import Level, LevelSet, grid_of
from brickout.replay import file as files
from brickout.replay.file import decode_replay, read_replay, write_replay
from brickout.replay.guard import ReplayError
from brickout.replay.playback import Playback
from brickout.replay.recording import COMMAND, MOST_TICKS
from brickout.replay.verification import verify
from tests.storage.playing import Unsteady, edited, file_of, many_lives, record, with_chapter

SAMPLES = Path(__file__).parents[1] / "data" / "version-1"


@pytest.fixture(scope="module")
def classic():
    return record()[1]


def watched(replay, core):
    playback = Playback(replay, core)
    while not playback.ended:
        playback.step()
    return playback


@pytest.mark.parametrize("name", GAMES)
def test_every_game_verifies_on_either_core(name, core, tmp_path):
    game, replay = record(name, 1300 if GAMES[name].rewindable else 150, seed=4)
    write_replay(tmp_path / "game.replay", replay)
    verdict = verify(read_replay(tmp_path / "game.replay"), core)
    assert verdict.game.summary() == game.summary() | {"core": core.NAME}
    assert not verdict.retuned


def test_a_replay_of_no_ticks_verifies(compiled):
    game, replay = record(ticks=0)
    assert verify(decode_replay(file_of(replay)), compiled).game.digest() == game.digest()


def test_seeking_either_way_arrives_at_the_state_that_watching_does(classic, core):
    playback = Playback(classic, core)
    seen = [playback.game.digest()]
    while not playback.ended:
        playback.step()
        seen.append(playback.game.digest())
    for tick in 1000, 999, 2500, 0, 1700, 1701, 2499, 3:
        assert sum(1 for _ in playback.seek(tick)) < 1000
        assert playback.game.digest() == seen[tick]


def test_an_input_that_changes_nothing_in_the_game_is_still_noticed(classic):
    commands = COMMAND.pack(0, 0, 7) + classic.chapters[1].commands[COMMAND.size :]
    forged = with_chapter(classic, 1, commands=commands)
    with pytest.raises(ReplayError, match="inputs have been changed"):
        decode_replay(file_of(forged, classic.inputs_hash()))


def test_changed_inputs_fail_even_with_their_hash_made_good(classic, core):
    forged = with_chapter(classic, 1, commands=COMMAND.pack(Button.LEFT, 0, 0) * 1000)
    with pytest.raises(ReplayError, match="another game"):
        verify(decode_replay(file_of(forged)), core)


def test_a_changed_score_fails_wherever_it_is_changed(classic, compiled):
    with pytest.raises(ReplayError, match="score has been changed"):
        verify(changed(classic, score=99_999), compiled)
    with pytest.raises(ReplayError, match="another game"):
        verify(changed(classic, score=99_999, last=edited(classic.last, score=99_999)), compiled)
    middle = edited(classic.chapters[1].snapshot, score=99_999)
    with pytest.raises(ReplayError, match="another game"):
        verify(with_chapter(classic, 1, snapshot=middle), compiled)


@pytest.mark.parametrize(
    ("name", "head_start"),
    [
        ("classic", {"score": 5000}),
        ("classic", {"score": 5000, "tuning": replace(rules.TUNING, brick_points=1)}),
        ("classic", {"lives": 99}),
        ("classic", {"ticks_left": 10**6}),  # which the first stage's bonus would pay for
        ("classic", {"flight_bricks": 10**4}),
        ("campaign", {"score": 5000}),
        ("campaign", {"combo": 500}),
    ],
)
def test_a_game_played_faithfully_from_a_forged_first_state_fails(name, head_start, compiled):
    def forge(game):
        for field, value in head_start.items():
            setattr(game.state, field, value)

    replay = record(name, 300, prepare=forge)[1]
    assert watched(replay, compiled).game.state.score == replay.score
    with pytest.raises(ReplayError, match="head start"):
        verify(replay, compiled)


FORTY_EASY = LevelSet("Campaign", (Level("Two", "", grid_of([""] * 9 + ["......**"])),) * 40)


@pytest.mark.parametrize(
    ("name", "setup", "facts"),
    [
        ("campaign", {}, ("normal", False, 1)),
        ("campaign", {"difficulty": Difficulty.HARD, "stage": 7}, ("hard", False, 7)),
        ("campaign", {"levels": FORTY_EASY}, ("normal", True, 1)),
        ("endless", {"levels": FORTY_EASY, "difficulty": Difficulty.EASY}, ("easy", False, 1)),
        ("classic", {"stage": 3, "difficulty": Difficulty.HARD}, ("", False, 3)),
        ("pong", {"stage": 3}, ("", False, 1)),
    ],
)
def test_a_verdict_tells_what_was_played_and_not_what_a_game_ignored(name, setup, facts, compiled):
    verdict = verify(record(name, 20, **setup)[1], compiled)
    assert (verdict.difficulty, verdict.own_levels, verdict.first_stage) == facts


@pytest.mark.parametrize(
    ("name", "played", "claimed"),
    [
        ("campaign", {"difficulty": Difficulty.EASY}, {"difficulty": Difficulty.HARD}),
        ("endless", {"difficulty": Difficulty.EASY}, {}),
        ("campaign", {"stage": 9}, {}),
        ("classic", {}, {"stage": 2}),
    ],
)
def test_a_setup_that_is_not_the_first_states_is_refused(name, played, claimed, compiled):
    forged = changed(record(name, 20, **played)[1], setup=Setup(**claimed))
    with pytest.raises(ReplayError, match="settings that it claims"):
        verify(forged, compiled)


def test_an_easy_game_renamed_hard_in_every_snapshot_is_refused(compiled):
    def rename(game):
        game.state.difficulty = Difficulty.HARD

    replay = record("campaign", 20, prepare=rename, difficulty=Difficulty.EASY)[1]
    with pytest.raises(ReplayError, match="settings that it claims"):
        verify(changed(replay, setup=Setup(difficulty=Difficulty.HARD)), compiled)


def test_own_levels_are_found_in_the_snapshots_when_the_setup_hides_them(compiled):
    replay = record("campaign", 20, levels=FORTY_EASY)[1]
    assert verify(changed(replay, setup=Setup()), compiled).own_levels


def test_an_own_picture_is_reported_and_cannot_be_hidden(compiled):
    picture = read_replay(SAMPLES / "storm-picture.replay").setup.picture
    replay = record("storm", 5, picture=picture)[1]
    assert verify(replay, compiled).own_levels
    with pytest.raises(ReplayError, match="settings that it claims"):
        verify(changed(replay, setup=Setup()), compiled)


def test_levels_packed_by_another_zlib_are_neither_a_forgery_nor_an_excuse_for_one(compiled):
    def repack(game, lives=0):
        game.state.levels = zlib.compress(zlib.decompress(game.state.levels), 1)
        game.state.lives += lives

    assert not verify(record("campaign", 50, prepare=repack)[1], compiled).retuned
    with pytest.raises(ReplayError, match="head start"):
        verify(record("campaign", 50, prepare=lambda game: repack(game, 9))[1], compiled)


def test_retuning_leaves_an_old_replay_exact_and_says_so(classic, compiled, monkeypatch):
    monkeypatch.setattr(rules, "TUNING", replace(rules.TUNING, brick_points=7))
    verdict = verify(classic, compiled)
    assert (verdict.game.snapshot(), verdict.retuned) == (classic.last, True)


def test_a_field_added_to_a_state_leaves_old_replays_verifying(classic, compiled, monkeypatch):
    @dataclass(slots=True, kw_only=True)
    class LaterState(rules.ClassicState):
        shields: int = 0

    monkeypatch.setattr(Classic, "state_type", LaterState)
    monkeypatch.setattr(rules, "ClassicState", LaterState)
    verdict = verify(classic, compiled)
    assert (verdict.game.state.shields, verdict.game.state.score) == (0, classic.score)


def test_after_a_change_of_logic_a_replay_plays_to_its_end_and_only_verify_declines(
    classic, compiled, monkeypatch
):
    monkeypatch.setattr(Classic, "rules_version", Classic.rules_version + 1)
    monkeypatch.setattr(Classic, "_try_catch", lambda game: False)
    playback = Playback(decode_replay(file_of(classic)), compiled)
    rejoined = [playback.position for _ in range(playback.length) if playback.step()]
    assert rejoined == [1000, 2000, 2500]
    assert (playback.rules_changed, playback.game.snapshot()) == (True, classic.last)
    with pytest.raises(ReplayError, match="rules have changed"):
        verify(classic, compiled)


def test_a_replay_from_a_newer_version_is_refused_as_such(classic):
    for content in (
        file_of(classic, version=files.VERSION + 1),
        file_of(changed(classic, game="pinball")),
        file_of(with_chapter(classic, 2, rules_version=Classic.rules_version + 1)),
    ):
        with pytest.raises(ReplayError, match="newer Brickout"):
            decode_replay(content)


def test_a_replay_cut_short_anywhere_is_refused(classic):
    content = file_of(classic)
    for length in range(len(files.MAGIC), len(content), 7):
        with pytest.raises(ReplayError, match="cut short"):
            decode_replay(content[:length])


@pytest.mark.parametrize(
    ("mangle", "cause"),
    [
        (lambda content: content.replace(b"\n", b"\r\n"), "not a Brickout replay"),
        (lambda content: content.decode("latin-1").encode("utf-8"), "damaged"),
        (lambda content: content + b"\n", "more after its end"),
        (lambda content: b"", "not a Brickout replay"),
    ],
)
def test_a_replay_that_was_sent_as_text_is_refused(mangle, cause, classic):
    with pytest.raises(ReplayError, match=cause):
        decode_replay(mangle(file_of(classic)))


def test_a_replay_is_refused_by_size_by_what_it_unpacks_to_and_by_its_ticks(classic, tmp_path):
    path = tmp_path / "large.replay"
    with path.open("wb") as file:
        file.truncate(files.LARGEST_FILE + 1)
    with pytest.raises(BrickoutError, match="larger than the limit"):
        read_replay(path)
    bomb = lzma.compress(bytes(files.LARGEST_UNPACKED + 1), preset=0)
    with pytest.raises(ReplayError, match="unpacks to more"):
        decode_replay(file_of(classic)[: files.HEADER.size] + bomb)
    endless = with_chapter(classic, 0, commands=bytes(COMMAND.size * MOST_TICKS))
    with pytest.raises(ReplayError, match="longer than the limit"):
        decode_replay(file_of(endless))


def test_a_refusal_quotes_nothing_that_would_drive_a_terminal(classic, compiled, tmp_path):
    path = tmp_path / "\x1b]0;title\x07.replay" if os.name == "posix" else tmp_path / "a.replay"
    path.write_bytes(b"?")
    with pytest.raises(ReplayError, match="not a Brickout replay") as by_name:
        read_replay(path)
    forged = changed(classic, last=edited(classic.last, status="\x1b[2J" * 999))
    with pytest.raises(ReplayError, match="damaged") as by_content:
        verify(forged, compiled)
    assert str(by_name.value).isprintable()
    assert str(by_content.value).isprintable()
    assert len(str(by_content.value)) < 250


def test_ten_minutes_of_campaign_by_mouse_take_under_300_kb(compiled, tmp_path):
    replay = record("campaign", 72_000, compiled, many_lives, Unsteady)[1]
    assert replay.ticks == 72_000
    write_replay(tmp_path / "mouse.replay", replay)
    assert (tmp_path / "mouse.replay").stat().st_size < 300_000

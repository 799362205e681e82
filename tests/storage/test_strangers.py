"""Whatever a replay holds, it plays or is refused.

The fuzzers belong on the sanitized build too. The test of the memory cap does not: ASan aborts
where an allocation fails.
"""

import lzma
import random
import sys
import time
from collections import Counter

import msgspec
import pytest

from brickout.games.catalogue import GAMES
from brickout.games.classic import Classic
from brickout.replay import guard
from brickout.replay.file import HEADER, decode_replay
from brickout.replay.guard import Guard, ReplayError
from brickout.replay.playback import Playback, verify
from tests.games.storm.situations import fill_with_balls
from tests.storage.mutation import forged, mutated
from tests.storage.playing import TOUR, file_of, record

linux = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
# For each game, and for the states that its first seconds do not reach.
RECORDED = {name: {"name": name} for name in GAMES} | {
    "bonus round": {"name": "campaign", "levels": TOUR, "ticks": 1300},
    "swarm": {"name": "storm", "prepare": lambda game: fill_with_balls(game, 500), "ticks": 10},
}


@pytest.mark.fuzz
@pytest.mark.parametrize("rounds", [30, pytest.param(3000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("kind", RECORDED)
def test_an_edited_snapshot_plays_or_is_refused(kind, rounds, compiled):
    replay = record(**{"ticks": 900 if rounds < 100 else 12_000} | RECORDED[kind])[1]
    chance, outcomes = random.Random(kind), Counter()
    for _round in range(rounds):
        edited = forged(replay, chance, 120 if GAMES[replay.game].light else 10)
        try:
            with Guard().watch():
                playback = Playback(edited, compiled)
                while not playback.ended:
                    playback.step()
            outcomes["played"] += 1
        except ReplayError:
            outcomes["refused"] += 1
    assert outcomes.keys() == {"played", "refused"}


@pytest.mark.fuzz
@pytest.mark.parametrize("rounds", [150, pytest.param(20_000, marks=pytest.mark.soak)])
def test_an_edited_file_verifies_as_the_same_game_or_is_refused(rounds, compiled):
    game, replay = record(ticks=1100)
    content, body = file_of(replay), msgspec.msgpack.encode(replay)
    chance = random.Random(3)
    for _round in range(rounds):
        bodies = (
            mutated(body, chance),
            msgspec.msgpack.encode(mutated(msgspec.msgpack.decode(body), chance)),
        )
        repacked = content[: HEADER.size] + lzma.compress(chance.choice(bodies), preset=0)
        try:
            edited = decode_replay(chance.choice((repacked, repacked, mutated(content, chance))))
            verdict = verify(edited, compiled)
        except ReplayError:
            continue
        assert verdict.game.digest() == game.digest()


@pytest.mark.fuzz
@pytest.mark.parametrize(
    "body", [b"\x81\xa1x" + b"\x91" * 10**6, b"\x81\xa8chapters\xdd\xff\xff\xff\xff"], ids=len
)
def test_deep_nesting_and_a_vast_count_are_refused(body):
    header = file_of(record(ticks=0)[1])[: HEADER.size]
    with pytest.raises(ReplayError, match="damaged"):
        decode_replay(header + lzma.compress(body, preset=0))


def loop(game, command):
    while True:
        pass


def hoard(game, command):
    vars(game).setdefault("hoard", []).append(bytearray(1 << 20))  # a little in every tick


def fail(game, command):
    game.state.tuning.stages[99]


@linux
@pytest.mark.parametrize(
    ("tick", "cause"), [(loop, "does not end"), (hoard, "too much memory"), (fail, "out of range")]
)
def test_rules_that_loop_hoard_or_fail_on_a_state_end_in_a_refusal(
    tick, cause, compiled, monkeypatch
):
    import resource

    replay, limit = record(ticks=900)[1], resource.getrlimit(resource.RLIMIT_DATA)
    monkeypatch.setattr(guard, "SECONDS_ALLOWED", 0.2)
    monkeypatch.setattr(guard, "MEMORY_ALLOWED", 64 << 20)
    monkeypatch.setattr(Classic, "tick", tick)
    with pytest.raises(ReplayError, match=cause):
        verify(replay, compiled)
    assert resource.getrlimit(resource.RLIMIT_DATA) == limit


def test_long_work_that_makes_progress_is_not_refused(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS_ALLOWED", 0.05)
    turns, until = 0, time.thread_time() + 0.2
    with Guard().watch(lambda: turns):
        while time.thread_time() < until:
            turns += sum(range(1000))
    assert turns

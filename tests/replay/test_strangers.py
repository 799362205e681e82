"""Whatever a replay holds, it plays or is refused."""

import lzma
import os
import random
import subprocess
import sys
from collections import Counter
from functools import partial
from multiprocessing.connection import Connection

import msgspec
import psutil
import pytest

from brickout.games.catalogue import GAMES
from brickout.games.protocol import encode
from brickout.replay import worker
from brickout.replay.file import HEADER, decode_replay
from brickout.replay.guard import ReplayError, blaming_the_replay
from brickout.replay.playback import Playback
from brickout.replay.verification import verify, verifying
from brickout.replay.worker import Worker
from tests.games.storm.situations import fill_with_balls
from tests.replay import sabotage
from tests.replay.mutation import forged, mutated
from tests.storage.playing import TOUR, file_of, record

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
        edited = forged(replay, chance, 120 if GAMES[replay.game].rewindable else 10)
        try:
            with blaming_the_replay():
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
    content, body = file_of(replay), encode(replay)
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


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (sabotage.loop, "does not end"),
        (sabotage.loop_in_c, "does not end"),
        (sabotage.hoard, "too much memory"),
        (sabotage.fail, "out of range"),
        (sabotage.die, "stopped the process"),
    ],
)
def test_rules_that_loop_hoard_fail_or_crash_end_in_a_refusal(fault, cause, monkeypatch):
    monkeypatch.setattr(worker, "SECONDS_ALLOWED", 0.2)
    monkeypatch.setattr(worker, "MEMORY_ALLOWED", 64 << 20)
    prepare = partial(sabotage.sabotage, sabotage.RULES, fault)
    with Worker(verifying, record(ticks=900)[1], "compiled", prepare=prepare) as child:
        for answer in child.first_answer, child.ask():
            with pytest.raises(ReplayError, match=cause):
                answer.result(60)


class Fatal:
    def __reduce__(self):  # the child ends as it reads its arguments
        return os._exit, (1,)


def test_a_child_that_dies_while_starting_is_noticed_though_its_pipe_stays_open(monkeypatch):
    kept = []
    with monkeypatch.context() as starting:  # as on Windows, until the child takes its end over
        starting.setattr(Connection, "close", lambda end: kept.append(end))
        child = Worker(verifying, record(ticks=9)[1], "compiled", prepare=Fatal())
    try:
        with pytest.raises(ReplayError, match="stopped the process"):
            child.first_answer.result(30)
    finally:
        kept.clear()
        child.stop()


def test_long_work_that_makes_progress_is_not_refused(monkeypatch):
    monkeypatch.setattr(worker, "SECONDS_ALLOWED", 0.15)
    prepare, seen = partial(sabotage.sabotage, sabotage.RULES, sabotage.dawdle), []
    replay = record(ticks=20)[1]
    with Worker(verifying, replay, "compiled", prepare=prepare, on_progress=seen.append) as child:
        assert child.first_answer.result(60)["ticks"] == 20
    assert seen == sorted(seen)
    assert len(seen) > 5


def test_a_looping_worker_ends_when_its_parent_is_killed():
    script = """
from functools import partial
from brickout.replay.verification import verifying
from brickout.replay.worker import Worker
from tests.replay.sabotage import RULES, loop, sabotage
from tests.storage.playing import record
prepare, started = partial(sabotage, RULES, loop), partial(print, flush=True)
Worker(verifying, record(ticks=9)[1], "compiled", prepare=prepare, on_progress=started)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        assert parent.stdout.readline().strip() == b"0"
        children = psutil.Process(parent.pid).children()
        parent.kill()
        try:
            parent.communicate(timeout=20)  # which returns when no child holds the output open
        except subprocess.TimeoutExpired:
            for child in children:
                child.kill()
            raise

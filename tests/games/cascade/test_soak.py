"""Long runs of Cascade, left to `make soak`."""

from collections import Counter
from itertools import combinations

import pytest

from brickout.games.breakout.round import MOST_ANSWERED
from brickout.games.breakout.state import Phase
from brickout.games.cascade import Cascade, CascadeBot
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.tuning import SECOND
from brickout.games.players import play
from brickout.games.protocol import Setup
from brickout.replay.file import encode_replay, replay_of
from brickout.replay.recording import Recording
from brickout.replay.verification import verify
from tests.games.cascade.balance import play_run, sensible, still_paddle_wins
from tests.games.cascade.staging import play_round, staged

pytestmark = pytest.mark.soak
PAIRS = list(combinations(PERKS, 2))
SHARES = 8
STAGES = 1, 2, 3, 5, 2, 9, 1, 4, 3, 6, 2  # mostly the early ones, which two perks can clear
LONGEST = 6 * 60 * SECOND
SWARM_SEED = 7  # its player favours the swarm, whose snapshots are the largest


@pytest.mark.parametrize("share", range(SHARES))
def test_every_pair_of_perks_ends_a_round_with_bounded_ticks_and_score(share):
    most = Counter()
    for number in range(share, len(PAIRS), SHARES):
        pair = PAIRS[number]
        game = staged(STAGES[number % len(STAGES)], pair, seed=number)
        state, events, lull = game.state, 0, 0
        for _command in play_round(game, LONGEST, sensible(game)):
            events, lull = max(events, len(game.events)), max(lull, state.quiet)
        assert game.over or state.phase is Phase.COLLAPSING, pair
        assert events < MOST_ANSWERED // 16, pair
        assert lull < 15 * SECOND, pair
        assert state.score < 100_000, pair
        assert state.remaining == state.world.bricks.count(), pair
        most |= Counter(events=events, score=state.score, seconds=state.clock // SECOND, lull=lull)
    print(dict(most))


@pytest.mark.parametrize("seed", [SWARM_SEED, 2 * SWARM_SEED])
def test_a_whole_run_s_replay_is_small_and_verifies(seed, compiled):
    game = Cascade.start(Setup(seed), compiled)
    recording = Recording(game)
    for command in play(game, sensible(game), 10**6):
        recording.add(command)
    replay = replay_of(game, Setup(seed), recording)
    print(size := len(encode_replay(replay)), game.summary())
    assert size < 2_000_000
    assert verify(replay, compiled).game.digest() == game.digest()


def test_the_cores_agree_on_a_whole_run(compiled, pure):
    fast, slow = (Cascade.start(Setup(2), core) for core in (compiled, pure))
    for command in play(fast, CascadeBot(fast), 10**6):
        slow.step(command)
    print(fast.summary())
    assert slow.state.stage > 8
    assert slow.digest() == fast.digest()


def test_winning_builds_lose_the_last_act_with_a_still_paddle(compiled):
    runs = [play_run(sensible, Setup(seed), compiled) for seed in range(1, 15)]
    assert {still_paddle_wins(run.state, compiled) for run in runs if run.won} == {False}

import numpy as np
import pytest

from brickout.core import pure
from brickout.core.headings import PIXEL
from brickout.core.world import FLYING, MAX_BALLS
from brickout.games.storm import sandbox as rules
from brickout.games.storm.field import FIELD
from brickout.games.storm.gallery import painted
from brickout.games.storm.sandbox import Sandbox


def filled(core, doublings):
    sandbox = Sandbox(core)
    for _ in range(doublings):
        sandbox.double()
    return sandbox


def play(sandbox, ticks):
    for _ in range(ticks):
        assert sum(sandbox.tick()) == sandbox.count


def columns(sandbox):
    parts = zip(*(batch.columns() for batch in sandbox.batches), strict=True)
    return np.array([np.concatenate(part) for part in parts])


def standing(sandbox):
    return np.array(sandbox.strength).reshape(FIELD.rows, FIELD.columns) > 0


def test_the_balls_double_from_one_to_a_million_and_halve_back_and_no_further(compiled):
    sandbox, counts = Sandbox(compiled), []
    for change in [sandbox.double] * 21 + [sandbox.halve] * 21:
        change()
        counts.append(sum(batch.balls.count for batch in sandbox.batches))
    powers = [1 << power for power in range(21)]
    assert counts == [*powers[1:], MAX_BALLS, *powers[-2::-1], 1]


def test_the_two_halves_of_a_split_ball_part(compiled):
    sandbox = filled(compiled, 1)
    play(sandbox, 10)
    assert len(set(columns(sandbox)[0])) == 2


@pytest.mark.parametrize("paddle", [-500, 600, 5000])
def test_no_ball_is_lost_for_good_wherever_the_paddle_is(compiled, paddle):
    sandbox = filled(compiled, 8)
    sandbox.steer(paddle)
    play(sandbox, 400)
    x, y, *_rest, status = columns(sandbox)
    assert (status == FLYING).all()
    assert ((x > 0) & (x < FIELD.width * PIXEL) & (y < FIELD.height * PIXEL)).all()


def test_both_cores_play_one_batch_alike(compiled):
    sandboxes = filled(compiled, 6), filled(pure, 6)
    for sandbox in sandboxes:
        play(sandbox, 120)
    assert sandboxes[0].brick_hits
    assert (columns(sandboxes[0]) == columns(sandboxes[1])).all()
    assert sandboxes[0].strength == sandboxes[1].strength


def test_another_core_takes_over_every_ball_and_a_pure_tick_comes_in_small_parts(compiled):
    sandbox = filled(compiled, 18)
    before = columns(sandbox)
    sandbox.use_core(pure)
    assert (columns(sandbox) == before).all()
    moved = next(sandbox.tick())
    assert moved == (columns(sandbox)[1] != before[1]).sum() == rules.BATCH["pure"]


def test_the_many_batches_of_the_pure_core_keep_no_room_for_events():
    assert len(Sandbox(pure).batches[0].sweeper.events) < 1000


def test_a_worn_picture_gives_way_to_the_next(compiled):
    sandbox = Sandbox(compiled, stage=6)
    sandbox.strength[20_000:] = bytes(FIELD.cells - 20_000)
    play(sandbox, FIELD.rows // rules.GROWTH_ROWS)
    assert sandbox.stage == 1
    assert (standing(sandbox) == (painted(1).hardness > 0)).all()


def test_a_picture_that_is_only_nibbled_heals(compiled):
    sandbox = Sandbox(compiled)
    play(sandbox, rules.HEALING_TICKS - 1)
    assert standing(sandbox).sum() < (painted(1).hardness > 0).sum()
    play(sandbox, FIELD.rows // rules.GROWTH_ROWS)
    assert (standing(sandbox) == (painted(1).hardness > 0)).all()


def test_a_growing_picture_walls_no_ball_up(compiled):
    sandbox = filled(compiled, 13)
    sandbox.strength[:] = bytes(FIELD.cells)
    sandbox.grown_rows, (x, y, *_rest) = 0, sandbox.batches[0].columns()
    x[:], y[:] = np.random.default_rng(0).integers(100 * PIXEL, 400 * PIXEL, (2, len(x)))
    play(sandbox, FIELD.rows // rules.GROWTH_ROWS)
    assert standing(sandbox)[30:170, 30:-30].all()

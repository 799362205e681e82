"""The bosses of Cascade."""

import pytest

from brickout.core.headings import PIXEL
from brickout.games.breakout.events import BossRoared, PaddleHarmed
from brickout.games.breakout.state import Phase
from brickout.games.cascade import Cascade, duel
from brickout.games.cascade.tuning import HEIGHT, PULSE, SECOND, WIDTH
from brickout.games.command import IDLE
from brickout.games.protocol import SnapshotError
from brickout.levels.model import WorldName
from tests.games.cascade.staging import parked, play_round, served, staged, wait

STRONG = "firecracker", "live_wire", "fountain", "lance", "torch"


def seed_for(world):
    return next(seed for seed in range(99) if duel.bosses_of(seed)[0].world is world)


def test_a_run_meets_three_different_bosses_and_the_seed_varies_them():
    runs = [duel.bosses_of(seed) for seed in range(40)]
    assert all(len({level.world for level in bosses}) == 3 for bosses in runs)
    owls = {level.boss for bosses in runs for level in bosses if level.world is WorldName.MEADOW}
    assert len(owls) > 2


@pytest.mark.parametrize("world", WorldName)
def test_each_boss_stays_in_the_field_goes_through_its_phases_and_is_beaten(world):
    game, roars = staged(4, STRONG, seed=seed_for(world)), 0
    bodies = game.state.world.bodies
    for _command in play_round(game):
        roars += sum(type(event) is BossRoared for event in game.round.duel.events)
        assert 0 <= min(bodies.left) <= max(bodies.left) < WIDTH * PIXEL
        assert 0 <= min(bodies.top) <= max(bodies.top) < HEIGHT * PIXEL
    assert (game.state.phase, roars) == (Phase.COLLAPSING, 2)
    lives = game.state.lives
    wait(game, 300)
    assert (game.state.phase, bodies.count(), game.state.lives) == (Phase.PICKING, 0, lives + 1)


def test_a_fight_goes_on_from_a_snapshot_on_the_other_core(compiled, pure):
    game = staged(4, STRONG, compiled)
    list(play_round(game, 400))
    copy = Cascade.from_snapshot(game.snapshot(), pure)
    before = game.round.to_break
    for command in play_round(game, 400):
        copy.step(command)
    assert game.round.to_break < before
    assert copy.digest() == game.digest()


def test_a_boss_that_hits_the_paddle_narrows_it_for_a_time():
    game = parked(served(4, seed=seed_for(WorldName.FOUNDRY)))
    width = game.state.paddle.width
    while not any(type(event) is PaddleHarmed for event in game.round.duel.events):
        game.step(IDLE)
        assert game.state.clock < 900
    wait(game, 30)
    assert game.state.paddle.width < width
    game.state.paddle.x = 100 * PIXEL
    game.state.arena.fight.grace = 10_000
    wait(game, 300)
    assert game.state.paddle.width == width


@pytest.mark.parametrize("by_ball", [False, True])
def test_a_boss_that_has_tired_takes_double_damage(by_ball):
    def damage(clock):
        game = parked(served(4, seed=seed_for(WorldName.FOUNDRY)))
        wait(game, PULSE)
        fight, boss = game.state.arena.fight, game.round.duel
        game.state.clock, before = clock, fight.health
        place, row = boss.weak_spots().popitem()
        boss.hurt_near(*place, 10, 1 if by_ball else 40)
        if by_ball:
            boss.strike(row)
        wait(game, PULSE)
        return before - fight.health

    assert damage(75 * SECOND) // damage(70 * SECOND) == 2


def test_a_state_with_a_weaker_boss_than_its_round_s_is_refused(compiled):
    game = staged(4)
    game.state.arena.level = duel.level_of(game.state, 1)
    with pytest.raises(SnapshotError, match="boss"):
        Cascade.from_snapshot(game.snapshot(), compiled)

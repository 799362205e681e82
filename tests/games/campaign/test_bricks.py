import pytest

from brickout.games.breakout.bricks import brick_at
from brickout.games.breakout.events import (
    Blast,
    BrickBroken,
    BrickGrew,
    BrickHealed,
    BrickHit,
    Cause,
    LevelFinished,
)
from brickout.levels.kinds import BRICKS
from tests.games.campaign.stage import (
    SECOND,
    catch,
    cell,
    char_at,
    heading,
    hit,
    only,
    put_ball,
    rally,
    start,
    wait,
)
from tests.games.stepping import run
from tests.levels.samples import level

# What each hit leaves, and the points at the last.
WEAR = dict.fromkeys("adefghijkFGHIJK", (".", 100)) | {
    "b": ("a.", 200),
    "c": ("ba.", 300),
    "v": ("cba.", 400),
    "x": (".", 200),
    "y": ("x.", 400),
    "z": ("yx.", 600),
    "*": (".", 200),
    "!": (".", 200),
}
WALLS = "E#@"


def test_these_tests_know_every_kind():
    assert {*WEAR, *WALLS} == set(BRICKS)


@pytest.mark.parametrize("char", WEAR)
def test_a_brick_wears_down_and_pays_its_first_value_once(char):
    game = rally(f"..{char}")
    forms, points = WEAR[char]
    for form in forms:
        assert game.state.score == 0
        hit(game, 2, 1)
        assert char_at(game, 2, 1) == form
        assert abs(heading(game)) > 90
    assert game.state.score == points


@pytest.mark.parametrize("char", WALLS)
def test_a_wall_stands_and_need_not_be_broken(char):
    game = rally(f"..{char}")
    for _ in range(5):
        assert only(BrickHit, hit(game, 2, 1))[0].damaged is False
    assert (char_at(game, 2, 1), game.state.score) == (char, 0)
    assert only(LevelFinished, hit(game, 13, 0))


@pytest.mark.parametrize(("char", "many"), [("#", False), ("E", False), ("@", True)])
def test_only_a_chaos_wall_scatters_the_ball(char, many):
    game = rally(f"..{char}")
    headings = {(hit(game, 2, 1), heading(game))[1] for _ in range(20)}
    assert len(headings) > 10 if many else len(headings) == 1
    assert all(abs(each) >= 110 for each in headings)


def test_regenerating_bricks_heal_every_four_seconds_even_before_the_serve():
    game = start(level("xyz"))
    for ticks, forms in (4 * SECOND - 1, "xyz"), (1, "yzz"), (4 * SECOND, "zzz"):
        run(game, ticks)
        assert "".join(char_at(game, column, 0) for column in range(3)) == forms
    assert not run(game, 5 * SECOND)


def test_a_hit_restarts_the_wait_to_heal_and_a_healed_brick_pays_no_more():
    game = rally("..y")
    wait(game, 3 * SECOND)
    hit(game, 2, 1)
    assert not only(BrickHealed, wait(game, 4 * SECOND - 1))
    wait(game, 4 * SECOND + 1)
    assert char_at(game, 2, 1) == "z"
    for _ in range(3):
        hit(game, 2, 1)
    wait(game, 5 * SECOND)
    assert (char_at(game, 2, 1), game.state.score) == (".", 400)


def test_a_blast_takes_its_breakable_neighbours_after_150_ms_and_spares_walls():
    game = rally(".vz#d .@*cd .E.kd", ".l")
    hit(game, 2, 2)
    assert not only(Blast, wait(game, 17))
    broken = only(BrickBroken, wait(game, 1))
    assert [(each.brick.char, each.cause) for each in broken] == [(c, Cause.BLAST) for c in "vzck"]
    assert [char_at(game, *at) for at in ((3, 1), (1, 2), (1, 3), (4, 2))] == list("#@Ed")
    assert [capsule.effect for capsule in game.state.capsules] == ["extra_life"]


def test_blasts_chain_diagonally_between_walls():
    game = rally("dE E*E .E*")
    hit(game, 2, 3)
    assert len(only(Blast, wait(game, 2 * 18))) == 2
    assert char_at(game, 0, 1) == "."


def test_a_growing_brick_fills_the_cells_around_it_that_no_ball_is_in():
    game = rally(". .#! .", ". ...l")
    grew = {event.cell for event in only(BrickGrew, hit(game, 2, 2))}
    assert grew == {cell(*at) for at in ((1, 1), (2, 1), (3, 1), (3, 2), (1, 3), (3, 3))}
    assert all(brick_at(game.state, each).char in "FGHIJK" for each in grew)
    assert game.state.remaining == 7
    assert not game.state.capsules
    game.state.world.bricks.strength[cell(3, 3)] = 0
    hit(game, 3, 2)
    assert [capsule.effect for capsule in game.state.capsules] == [
        "extra_life"
    ]  # dormant until then


def test_growth_reaches_one_row_below_the_grid_and_keeps_the_level_going():
    game = rally(". " * 16 + "..!", top=".")
    assert not only(LevelFinished, hit(game, 2, 17))
    assert char_at(game, 1, 18) != "."


def test_a_growing_brick_grows_when_a_blast_takes_it():
    game = rally(". ..!. ...*")
    hit(game, 3, 3)
    assert len(only(BrickGrew, wait(game, 18))) == 8
    assert game.state.remaining == 9


def test_two_bricks_at_a_seam_both_break_and_turn_the_ball_once(core):
    game = rally("..d!", core=core)
    put_ball(game, 120, 47, 0)
    assert [each.brick.char for each in only(BrickBroken, run(game, 1))] == ["d", "!"]
    assert abs(heading(game)) > 90
    game.restore(game.snapshot())  # the count of bricks is still right


@pytest.mark.parametrize(("char", "drops"), [("d", True), ("#", True), ("@", True), ("E", False)])
def test_an_energy_ball_frees_the_capsule_in_any_brick_but_a_solid_wall(char, drops):
    game = rally(f"..{char}", "..l")
    catch(game, "m")
    hit(game, 2, 1)
    assert len(game.state.capsules) == drops
    assert game.state.score == {"d": 100, "E": 0}.get(char, 1000)

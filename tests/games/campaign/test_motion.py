from dataclasses import replace

import pytest

from brickout.core.choose import choose_core
from brickout.core.headings import PIXEL
from brickout.games.breakout import bricks
from brickout.games.breakout.events import (
    BrickBroken,
    BrickGrew,
    BrickHealed,
    BrickHit,
    Cause,
    Lightning,
)
from brickout.games.breakout.state import FULL_CHARGE, Offer
from brickout.games.campaign import Campaign
from brickout.games.campaign.bot import CampaignBot
from brickout.games.command import Button, Command, tap
from brickout.levels.course import course_of
from tests.games.campaign.stage import SECOND, SPARE, catch, put_ball, start, until, wait
from tests.games.stepping import only, run
from tests.levels.samples import group, level

DRIFT = "shuttle right 40 in 8s"


def moving(*groups, top=SPARE, **options):
    game = start(level(top, groups=groups), level("d"), **options)
    game.step(tap(Button.FIRE))
    return game


def strike(game, row=0):
    """Let the ball rise into a moving brick, and give the events."""
    x, y = bricks.centre_of(game.state, game.state.field.cells + row)
    put_ball(game, x, y + 20, 0)
    return run(game, 4)


def test_groups_follow_their_course_even_before_the_serve():
    game = start(level(".", groups=(group("dd", "spin in 4s", ring=60),)))
    run(game, 100)
    left, top = course_of(game.level).places(100) // PIXEL
    assert game.trace()["bodies"] == [[x + 20, y + 10] for x, y in zip(left, top, strict=True)]


def test_a_moving_brick_pays_and_drops_its_capsule_where_it_is():
    game = moving(group("d", DRIFT, bonuses="+"))
    wait(game, 4 * SECOND)
    [broken] = only(BrickBroken, strike(game))
    assert (broken.points, broken.combo, game.state.remaining) == (100, 1, 1)
    assert abs(broken.x - 320) <= 1
    assert [(each.effect, each.x // PIXEL) for each in game.state.capsules] == [("widen", broken.x)]
    assert game.trace()["bodies"] == []


def test_a_moving_brick_wears_and_heals():
    game = moving(group("z", DRIFT))
    assert only(BrickHit, strike(game))
    assert game.state.world.bodies.strength[0] == 2
    assert only(BrickHealed, wait(game, 4 * SECOND))
    assert game.state.world.bodies.strength[0] == 3


def test_a_blast_takes_what_is_near_whether_it_moves_or_not():
    game = moving(group("d*.d", DRIFT, at=(280, 50)), top=f"{SPARE} .....d..d")
    events = strike(game, 1) + wait(game, SECOND // 4)
    blasted = {each.cell for each in only(BrickBroken, events) if each.cause is Cause.BLAST}
    assert blasted == {14 + 5, game.state.field.cells}


def test_a_moving_brick_grows_into_the_grid():
    assert len(only(BrickGrew, strike(moving(group("!", DRIFT))))) >= 5


def test_shots_and_sparks_break_moving_bricks():
    game = moving(group("dddddddddddd", "shuttle down 40 in 4s"))
    catch(game, "p")
    shot = wait(game, SECOND, Command(Button.FIRE))
    game.state.charge = FULL_CHARGE
    game.step(tap(Button.SURGE))
    causes = {each.cause for each in only(BrickBroken, shot + wait(game, SECOND * 3 // 2))}
    assert causes == {Cause.SHOT, Cause.SPARK}


def test_lightning_finds_a_last_brick_that_moves():
    game = moving(group("d", DRIFT), top="d" * 14, lightning_after=20)
    for cell in range(14):
        bricks.smash(game.round, cell, Cause.BLAST)
    assert until(game, Lightning).cell == game.state.field.cells


def test_a_level_is_impossible_only_if_a_moving_brick_never_comes_within_reach():
    def offer(motion):
        caged = level(". . . " + "E" * 14, groups=(group("d", motion, at=(100, 20)),))
        return start(caged).state.offer

    assert offer(DRIFT) is Offer.IMPOSSIBLE
    assert offer("shuttle down 100 in 4s") is None


def test_a_snapshot_goes_on_alike_in_the_other_core():
    game = moving(group("db*dzd", "spin in 4s;" + DRIFT, ring=70))
    bot = CampaignBot(game)
    for _ in range(300):
        game.step(bot.command())
    twin = Campaign.from_snapshot(game.snapshot(), choose_core("pure").core)
    for _ in range(900):
        game.step(command := bot.command())
        twin.step(command)
    assert game.state.score > 0
    assert twin.snapshot() == game.snapshot()


@pytest.mark.parametrize("column", ["left", "width", "group", "kind", "strength"])
def test_a_snapshot_with_a_tampered_body_is_refused(column):
    game = moving(group("d", DRIFT))
    getattr(game.state.world.bodies, column)[0] += 40
    with pytest.raises(Exception, match=r"brick|snapshot|damaged"):
        Campaign.from_snapshot(game.snapshot(), game.core)


def test_a_snapshot_whose_motion_leaves_the_field_is_refused():
    game = moving(group("d", DRIFT))
    game.state.level = replace(game.level, groups=(group("d", "shuttle right 800 in 9s"),))
    with pytest.raises(ValueError, match="motion"):
        game.bind()

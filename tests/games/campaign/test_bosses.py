from dataclasses import replace

import pytest

from brickout.core.choose import choose_core
from brickout.core.headings import PIXEL
from brickout.core.rng import Rng
from brickout.games.breakout import attacks, boss, bricks, events
from brickout.games.breakout.state import DEATH, REST, Offer
from brickout.games.campaign import Campaign, CampaignBot
from brickout.games.campaign.bot import HUMAN
from brickout.games.command import IDLE, Button, tap
from brickout.games.protocol import Status
from brickout.levels.boss import HIT, Boss, BossPhase, Look
from brickout.levels.bundled import boss_of
from brickout.levels.model import WorldName
from brickout.levels.script import read_script
from tests.games.campaign.stage import (
    SECOND,
    catch,
    lose_ball,
    put_ball,
    put_paddle,
    start,
    wait,
)
from tests.games.stepping import only, run
from tests.levels.samples import group, level

each_boss = pytest.mark.parametrize("world", WorldName)
EYE = group("E", at=(280, 100), name="eye", look=Look.EYE)
TAIL = group("EEEE", at=(460, 40), name="tail", look=Look.COIL)


def phase(script="", hits=2, **more):
    steps = tuple(step for _row, step in read_script(script.replace(";", "\n")))
    return BossPhase(hits, ("eye",), script=steps, **more)


def fight(*phases, top="."):
    game = start(level(top, groups=(EYE, TAIL), boss=Boss(phases)), level("d"))
    game.step(tap(Button.FIRE))
    return game


def strike(game):
    """Let the ball rise into the eye, and the boss get over it."""
    x, y = bricks.centre_of(game.state, game.state.field.cells)
    put_ball(game, x, y + 34, 0)
    return run(game, 4) + wait(game, boss.FLINCH)


def health(game):
    return boss.health(game.level.boss, game.state.fight)


def width(game):
    return game.state.paddle.wanted_width // PIXEL


@pytest.mark.parametrize("capsule", ["", "m", "*"])
def test_any_ball_does_one_hit(capsule):
    game = fight(phase(hits=3))
    catch(game, capsule)
    [hurt] = only(events.BossHurt, strike(game))
    assert (hurt.blow, hurt.points, health(game), game.state.remaining) == (True, 500, 2 * HIT, 2)


def test_damage_that_no_event_reports_counts():
    game = fight(phase(hits=40))
    game.state.world.bodies.strength[0] = 0
    wait(game, 1)
    assert health(game) == 40 * HIT - 255
    assert boss.weak_spots(game.state) == [0]


def test_a_shut_target_is_armour_but_only_after_its_warning():
    game = fight(phase("shut for 2s; wait 1s", hits=5))
    assert only(events.BossHurt, strike(game))
    wait(game, SECOND // 2)
    assert not only(events.BossHurt, strike(game))
    wait(game, 3 * SECOND // 2)
    assert only(events.BossHurt, strike(game))


def test_a_boss_closes_to_a_still_paddle_until_it_moves():
    game = fight(phase())
    wait(game, boss.PATIENCE)
    assert not only(events.BossHurt, strike(game))
    game.step(tap(Button.LEFT))
    assert only(events.BossHurt, strike(game))


def test_a_limb_is_shed_from_its_end_and_the_boss_roars_unhurt_between_phases():
    game = fight(phase(sheds=("tail",)), phase())
    strike(game)
    assert list(game.state.world.bodies.strength[1:]) == [1, 1, 0, 0]
    assert only(events.BossRoared, strike(game))
    assert game.state.world.bodies.count() == 1
    assert not only(events.BossHurt, strike(game))
    wait(game, REST)
    assert only(events.BossHurt, strike(game))


def test_its_death_takes_every_brick_and_no_life():
    game = fight(phase(hits=1), top="dc!*z")
    happened = strike(game) + run(game, DEATH - boss.FLINCH)
    order = events.BossBeaten, events.BossGone, events.LevelFinished
    assert [type(each) for each in happened if isinstance(each, order)] == list(order)
    assert only(events.LevelFinished, happened)[0].flawless


def test_bricks_that_go_up_with_it_earn_no_combo():
    game = fight(phase(hits=1), top="d" * 14)
    game.state.combo = 30
    happened = strike(game) + run(game, DEATH - boss.FLINCH)
    assert sum(each.points for each in only(events.BrickBroken, happened)) == 14 * 100
    assert only(events.LevelFinished, happened)[0].best_combo == 31


@pytest.mark.parametrize("button", [Button.SKIP, Button.RESTART])
def test_an_offer_to_give_up_ends_when_it_is_beaten(button):
    game = fight(phase(hits=1))
    game.state.offer = Offer.STALLED
    strike(game)
    game.step(tap(button))
    assert [each.cleared for each in only(events.LevelFinished, run(game, DEATH))] == [True]


def test_a_phase_that_sheds_its_only_target_keeps_it_until_the_last_hit():
    game = fight(phase(hits=3, sheds=("eye", "tail")))
    assert [len(only(events.BossHurt, strike(game))) for _ in range(3)] == [1, 1, 1]
    assert boss.is_beaten(game.state)


@pytest.mark.parametrize("attack", ["throw from eye", "beam from eye for 0.5s"])
def test_an_attack_is_marked_long_before_it_lands_and_narrows_for_a_time(attack):
    game = fight(phase(f"{attack}; wait 20s"))
    [danger] = attacks.dangers(game.state)
    assert danger.x == 280
    assert danger.ticks > SECOND
    assert not only(events.PaddleHarmed, wait(game, danger.ticks - 1))
    assert len(only(events.PaddleHarmed, wait(game, SECOND))) == 1
    assert width(game) == 90 - attacks.PINCH
    wait(game, attacks.HARM_TIME)
    assert width(game) == 90


def test_there_is_room_for_a_paddle_between_the_marks():
    game = fight(phase("beam 7 from eye for 1s; wait 20s"))
    put_paddle(game, 280 + attacks.SPACING // 2)
    assert not only(events.PaddleHarmed, wait(game, 3 * SECOND))


def test_a_harm_lasts_less_than_its_capsule():
    game = fight(phase("beam from eye for 0.1s, darkness; wait 20s"))
    wait(game, 2 * SECOND)
    assert game.round.stats.dark
    wait(game, attacks.HARM_TIME)
    assert not game.round.stats.dark


@pytest.mark.parametrize(("act", "end"), [("pull", 280), ("blow", 80)])
def test_a_gust_moves_the_paddle(act, end):
    game = fight(phase(f"wait 0.1s; {act} from eye for 1s; wait 20s"))
    put_paddle(game, 200)
    wait(game, 3 * SECOND)
    assert game.state.paddle.x == end * PIXEL


def test_a_lost_life_calls_off_the_attack_and_heals_nothing():
    game = fight(phase("throw from eye"))
    strike(game)
    wait(game, SECOND // 2)
    assert game.state.fight.missiles
    lose_ball(game)
    run(game, 2 * SECOND)
    assert (attacks.dangers(game.state), health(game)) == ([], HIT)


def test_a_guard_follows_the_ball_slowly():
    game = fight(phase(guard=("tail",)))
    before = game.state.world.bodies.left[1]
    wait(game, SECOND)
    assert (before - game.state.world.bodies.left[1]) / PIXEL == pytest.approx(110, abs=1)


@pytest.mark.parametrize(
    "change", [{"phase": 1}, {"health": 999}, {"step": 1}, {"struck": 5}, {"shift": 99 * PIXEL}]
)
def test_a_snapshot_of_a_fight_that_cannot_be_is_refused(change):
    game = fight(phase(guard=("tail",)))
    game.state.fight = replace(game.state.fight, **change)
    with pytest.raises(ValueError, match=r"boss|course"):
        game.bind()


def test_a_varied_boss_may_be_mirrored_quicker_and_in_another_order():
    plain = boss_of(WorldName.NEBULA)
    found = [boss.varied(plain, Rng.seeded(seed)) for seed in range(12)]
    assert {each.boss.mirrored for each in found} == {False, True}
    assert {each.boss.phases[0].target for each in found} == {("guns",), ("dome",)}
    assert {each.boss.phases[-1].hint for each in found} == {plain.boss.phases[-1].hint}
    mirrored = start(next(each for each in found if each.boss.mirrored))
    assert health(mirrored) == HIT * plain.boss.hits
    world = start(plain).state.world
    rights = [world.bodies.edges(row)[2] for row in range(len(world.bodies.kind))]
    assert list(mirrored.state.world.bodies.left) == [world.width - x for x in rights]


@each_boss
def test_both_cores_and_a_snapshot_agree_on_every_phase_and_the_death(world):
    game = start(boss_of(world))
    bot, twin = CampaignBot(game), Campaign.from_snapshot(game.snapshot(), choose_core("pure").core)
    for tick in range(1, 1600):
        for each in game, twin:  # a swarm's worth of damage, to hurry it on
            for row in boss.weak_spots(each.state) if tick % 150 == 0 else ():
                each.state.world.bodies.strength[row] = 100
        game.step(command := bot.command())
        twin.step(command)
        if tick % 50 == 0:
            twin.restore(twin.snapshot())
    assert boss.is_beaten(game.state)
    assert twin.snapshot() == game.snapshot()


@pytest.mark.soak
@each_boss
def test_both_cores_agree_on_a_whole_fight(world):
    game, twin = (
        start(boss_of(world), core=choose_core(name).core) for name in ("compiled", "pure")
    )
    bot = CampaignBot(game, HUMAN)
    while not game.over:
        game.step(command := bot.command())
        twin.step(command)
    assert twin.snapshot() == game.snapshot()


@pytest.mark.soak
@each_boss
def test_a_paddle_that_only_serves_loses(world):
    for seed in range(1, 6):
        game = start(boss_of(world), seed=seed)
        while not game.over:
            assert game.state.ticks < 600 * SECOND
            game.step(IDLE if game.state.ticks % SECOND else tap(Button.FIRE))
        assert game.state.status is Status.LOST

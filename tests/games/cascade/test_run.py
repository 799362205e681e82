"""The rules of a run of Cascade: walls, lives, picks, tiers and what opens."""

import json
from dataclasses import replace

import numpy as np
import pytest

from brickout.core.headings import PIXEL
from brickout.core.world import FLYING, HELD
from brickout.games.breakout.state import FULL_CHARGE, Phase
from brickout.games.cascade import Cascade, CascadeBot, duel, rules, unlocks
from brickout.games.cascade.bot import HUMAN
from brickout.games.cascade.events import CollapseBegan, Crushed
from brickout.games.cascade.offers import can_offer, draw_offers
from brickout.games.cascade.perks import FUSIONS, PERKS, partners
from brickout.games.cascade.pictures import picture_of
from brickout.games.cascade.rules import PICK_BUTTONS, TUNING
from brickout.games.cascade.state import Medal, Prize, RoundResult
from brickout.games.cascade.table import Mode
from brickout.games.cascade.tuning import DEADLINE, ROUNDS, SECOND, STARTERS, TIERS, PerkNumbers
from brickout.games.command import IDLE, Button, Command, tap
from brickout.games.players import play
from brickout.games.protocol import MAX_TIER, Setup, SnapshotError, Status
from brickout.replay.file import replay_of
from brickout.replay.recording import Recording
from brickout.replay.verification import verify
from tests.commands import brickout
from tests.games.cascade.staging import (
    at_full_rank,
    finish_round,
    of_type,
    parked,
    play_round,
    served,
    staged,
    wait,
)

STATE = staged().state
FLOOD = "fountain", "split", "avalanche", "nests", "wings", "hive", "torch", "poppers"


def offers_for(perks, seed, opened=tuple(PERKS)):
    state = replace(STATE, seed=seed, open_perks=opened)
    state.perks, state.pickers, state.results = perks, [0], [RoundResult(1, 1, [])]
    return draw_offers(state)


@pytest.mark.parametrize(("stage", "about"), [(2, 200), (6, 2000), (10, 20_000)])
def test_walls_grow_finer_and_follow_the_seed(stage, about):
    pictures = [picture_of(seed, stage) for seed in range(6)]
    assert all(0.9 < np.count_nonzero(each.hardness) / about < 1.25 for each in pictures)
    assert len({each.colours.tobytes() for each in pictures}) > 4


def test_the_rest_of_the_wall_collapses_at_four_fifths_and_every_brick_is_credited():
    game = staged(1, ["firecracker", "fountain"])
    state = game.state
    for _command in play_round(game):
        assert (5 * state.remaining <= state.laid) == bool(of_type(CollapseBegan, game.events))
    wait(game, 2 * SECOND)
    assert (state.phase, state.world.bricks.count()) == (Phase.PICKING, 0)
    assert sum(state.broke.values()) == state.laid


def test_a_wall_at_the_deadline_costs_a_life_and_goes_back():
    game = parked(served(5))
    game.round.move_wall((DEADLINE - game.round.wall.bottom()) // 9 - 1)
    assert not of_type(Crushed, wait(game, 3 * SECOND))
    assert of_type(Crushed, wait(game, 2 * SECOND))
    standing = game.state.laid - game.state.broke["flare"]
    assert (game.state.lives, game.state.world.bricks.count()) == (2, standing)
    assert game.round.wall.bottom() < DEADLINE - 100


def test_the_wall_stands_still_until_the_serve():
    game = staged(5)
    wait(game, 5 * SECOND)
    assert (game.state.sunk, game.state.clock, game.waiting) == (3, 0, True)


def test_a_creeping_wall_carries_a_ball_that_it_would_bury():
    game = served(1)
    wall, lead = game.round.wall, game.state.world.balls
    wall.strength[wall.band] = 9
    lead.y[0] = (wall.bottom() + 10) * PIXEL
    game.round.move_wall(1)
    assert lead.y[0] == (wall.bottom() + 10) * PIXEL


def test_a_caught_ball_cannot_be_kept_while_the_build_does_the_work():
    game = served(5)
    lead = game.state.world.balls
    lead.status[0], game.state.paddle.holding = HELD, True
    wait(game, 3 * SECOND)
    assert lead.status[0] == HELD
    wait(game, 1)
    assert lead.status[0] == FLYING


def test_sparks_cost_nothing_when_they_fall():
    game = parked(served(5))
    game.round.swarm.add(Mode.SURGE, 100, 500, 50, 180, 5)
    wait(game, SECOND)
    assert (game.state.sparks.count, game.state.lives, game.state.most_balls) == (0, 3, 51)


@pytest.mark.parametrize("stage", [1, 5, 9, 12])
def test_a_flare_ends_a_lull_within_three_seconds_and_not_before_two(stage):
    game = parked(served(stage))
    wait(game, 2 * SECOND)
    assert not game.state.broke
    wait(game, SECOND)
    assert game.state.broke.keys() == {"flare"}


def test_a_quick_round_makes_the_next_tougher_and_worth_more_and_a_slow_one_undoes_that():
    def after(seconds, toughness=100):
        game = staged()
        game.state.clock, game.state.toughness, game.state.open_perks = (
            seconds * SECOND,
            toughness,
            (),
        )
        game.step(tap(Button.FIRE))
        game.state.remaining = 0
        wait(game, 3 * SECOND)
        return game

    quick, slow = after(20), after(60)
    assert quick.round.stats.score_percent == quick.state.toughness == 150
    assert quick.round.wall.crater(624, 160, 90) < slow.round.wall.crater(624, 160, 90)
    assert slow.state.toughness == 100 < after(60, 200).state.toughness < 200
    assert after(1, 250).state.toughness == TUNING.toughest


def test_a_retune_leaves_an_old_replay_exact_and_says_so(compiled, monkeypatch):
    game = Cascade.start(setup := Setup(3, tier=2, starter="anvil"), compiled)
    recording = Recording(game)
    for command in play(game, CascadeBot(game), 3600):
        recording.add(command)
    replay = replay_of(game, setup, recording)
    retuned = replace(
        TUNING,
        acts=tuple(replace(each, creep=400, might=20) for each in TUNING.acts),
        stages=TUNING.stages[::-1],
        perks=TUNING.perks | {"firecracker": PerkNumbers((30, 40), 0, 6)},
        tiers=(150,) * MAX_TIER,
    )
    monkeypatch.setattr(rules, "TUNING", retuned)
    monkeypatch.setattr(duel, "WORLDS", duel.WORLDS[::-1])
    verdict = verify(replay, compiled)
    assert game.state.stage > 1
    assert (verdict.game.digest(), verdict.retuned) == (game.digest(), True)
    assert Cascade.start(setup, compiled).round.stats.might == 20


def test_after_a_retune_the_hardest_run_still_opens_with_its_own_numbers(compiled, monkeypatch):
    game = staged(12, PERKS, tier=MAX_TIER, starter="hearth", players=2)
    monkeypatch.setattr(rules, "TUNING", replace(TUNING, pace=50))
    assert Cascade.from_snapshot(game.snapshot(), compiled).round.stats == game.round.stats


def test_gems_charge_the_surge_which_goes_only_when_it_is_full():
    game = parked(served(5))
    for caught in range(8):
        game.step(tap(Button.SURGE))
        assert (game.state.surges, game.state.gems) == (0, caught)
        game.round.drop("gem", game.state.paddle.x // PIXEL, 560)
        wait(game, 2)
    assert game.state.charge == FULL_CHARGE
    game.step(tap(Button.SURGE))
    assert (game.state.surges, game.state.charge) == (1, 0)


@pytest.mark.parametrize(
    ("faults", "offers", "picks"),
    [({}, 4, 2), ({"misses": 1}, 4, 1), ({"empty_trips": 2, "clock": 99 * SECOND}, 3, 1)],
)
def test_medals_earn_a_fourth_offer_and_a_second_pick(faults, offers, picks):
    game = staged()
    for name, value in faults.items():
        setattr(game.state, name, value)
    finish_round(game)
    assert (len(game.state.offers), len(game.state.pickers)) == (offers, picks)
    for _ in range(picks):
        game.step(tap(PICK_BUTTONS[1]))
    game.step(IDLE)
    assert (game.state.stage, sum(game.state.perks.values())) == (2, picks)


def test_fire_picks_at_the_cursor_but_not_in_the_first_moment():
    game = staged()
    finish_round(game)
    offers = game.state.offers
    game.step(tap(Button.FIRE))
    game.step(tap(Button.LEFT))
    wait(game, SECOND)
    assert not game.state.perks
    game.step(tap(Button.FIRE))
    assert game.state.perks == {offers[-1]: 1}


def test_each_of_two_players_picks_with_their_own_command():
    game = staged(players=2)
    game.step(tap(Button.FIRE), IDLE)
    game.state.remaining, game.state.misses = 0, 1
    while game.state.phase is not Phase.PICKING:
        game.step(IDLE, IDLE)
    pick = tap(PICK_BUTTONS[0])
    for commands, ranks in (
        ((IDLE, pick), 0),
        ((pick, IDLE), 1),
        ((pick, IDLE), 1),
        ((IDLE, pick), 2),
    ):
        game.step(*commands)
        assert sum(game.state.perks.values()) == ranks


def test_neither_a_reload_nor_other_play_changes_an_offer(compiled):
    game, other = staged(seed=5), staged(seed=5)
    other.state.rng.below(9)
    finish_round(game)
    finish_round(other)
    copy = Cascade.from_snapshot(game.snapshot(), compiled)
    assert game.state.offers == other.state.offers == copy.state.offers


def test_no_offer_is_useless_clashing_full_or_locked_and_one_fits():
    held = at_full_rank("sweet_spot") | {"lance": 1}
    draws = [offers_for(held, seed) for seed in range(60)]
    offered = {name for offers in draws for name in offers}
    assert offered.isdisjoint({"sweet_spot", "razor_tips", "wind", "copper", "split", *FUSIONS})
    assert all("lance" in offers and len(set(offers)) == 3 for offers in draws)
    assert all(any(partners(name, held) for name in offers) for offers in draws)
    few = {name for seed in range(20) for name in offers_for({}, seed, unlocks.FIRST_PERKS)}
    assert few <= set(unlocks.FIRST_PERKS)


@pytest.mark.parametrize("name", FUSIONS)
def test_a_fusion_is_offered_once_both_halves_are_at_full_rank(name):
    halves = at_full_rank(*FUSIONS[name].parents)
    assert name in offers_for(halves, 1)
    assert not can_offer(FUSIONS[name], halves | {FUSIONS[name].parents[0]: 1})


def test_a_run_with_nothing_left_to_offer_goes_on():
    game = served()
    game.state.open_perks, game.state.remaining = (), 0
    wait(game, 3 * SECOND)
    assert (game.state.stage, game.state.phase) == (2, Phase.SERVE)


def test_each_tier_and_each_paddle_changes_the_round(compiled):
    def numbers(**setup):
        game = Cascade.start(Setup(**setup), compiled)
        return repr(replace(game.round.stats, score_percent=0))

    assert len({numbers(tier=tier) for tier in range(1, MAX_TIER + 1)}) == len(TIERS) == MAX_TIER
    assert len({numbers(starter=name) for name in STARTERS}) == 5


@pytest.mark.parametrize("stage", [1, 11])
def test_tougher_bricks_are_tougher_even_in_the_toughest_wall(stage):
    def share_lost(tier):
        wall = staged(stage, tier=tier).round.wall
        before = int(wall.strength.sum())
        for x in range(100, 1200, 200):
            wall.crater(x, 160, 60)
        return 1 - int(wall.strength.sum()) / before

    assert share_lost(10) < share_lost(2) < share_lost(1)


@pytest.mark.parametrize("stage", [3, 7, 11])
def test_a_blast_and_a_beam_leave_a_hole_in_each_act_s_toughest_wall(stage):
    wall = staged(stage).round.wall
    wall.strength[wall.band] = TUNING.stages[stage - 1].strength
    cell = wall.strength.size / (1248 * 540)
    assert wall.crater(300, 160, 60) > 1000 * cell
    assert wall.cut((916, 572), 0, 600, 38, 0) > 6 * 270 * cell


def test_deeds_and_stars_open_every_perk_and_paddle_once():
    opened = [perk for deed in unlocks.DEEDS.values() for perk in deed.perks]
    opened += [*unlocks.FIRST_PERKS, *unlocks.STAR_PERKS.values()]
    assert sorted(opened) == sorted(PERKS.keys() - FUSIONS.keys())
    assert (len(unlocks.open_perks([], 0)), unlocks.open_starters([])) == (20, ["plain"])
    assert set(unlocks.open_perks(unlocks.DEEDS, 150)) == set(opened)
    assert unlocks.open_starters(unlocks.DEEDS) == list(STARTERS)


def test_a_deed_is_done_only_by_what_it_names():
    state = staged().state
    assert unlocks.deeds_done(state) == []
    state.broke = {"torch": 600, "oil": 400, "kegs": 999, "lead": 5000}
    state.results = [RoundResult(1, 1, [Medal.QUICK])] * 2
    assert unlocks.deeds_done(state) == ["two_walls", "fire"]


def test_a_daily_run_is_set_by_its_date_alone(compiled):
    mine = Setup(7, tier=9, perks=("torch",), starter="anvil", daily="2027-03-04")
    setups = mine, Setup(daily="2027-03-04"), Setup(daily="2027-03-05")
    first, same, later = (Cascade.start(setup, compiled).digest() for setup in setups)
    assert first == same != later
    assert Cascade.start(replace(mine, players=2), compiled).seats == 2


def test_sim_takes_a_date_and_ends_with_the_build():
    lines = brickout("sim", "cascade", "--daily", "2027-03-04", "--ticks", 1, "--trace").stdout
    first, _second, last = map(json.loads, lines.splitlines())
    assert {"phase", "to_break", "balls", "bricks"} <= first.keys()
    daily = unlocks.daily_setup("2027-03-04")
    assert (last["seed"], last["tier"], last["most_balls"]) == (daily.seed, daily.tier, 1)
    assert isinstance(last["perks"], dict)


@pytest.mark.parametrize(
    "options",
    ["cascade --daily 2027-02-30", "cascade --daily 2027-02-03 --seed 0", "pong --tier 2"],
)
def test_sim_refuses(options):
    assert brickout("sim", *options.split()).returncode == 2


@pytest.mark.parametrize(
    "change",
    [
        {"perks": {"torch": 3}},
        {"perks": {"cheat": 1}},
        {"stage": ROUNDS + 1},
        {"stage": 5},
        {"phase": Phase.PICKING},
        {"prizes": [Prize("kegs", 10**6)]},
        {"heat": bytearray(3)},
        {"pourer": 1},
        {"starter": "golden"},
        {"offers": ["torch"]},
        {"tuning": replace(TUNING, perks={"torch": PerkNumbers((30,), 0, 6)})},
        {"tuning": replace(TUNING, perks={"tempest": PerkNumbers((999,), 1, 6)})},
        {"tuning": replace(TUNING, perks={"echo": PerkNumbers((70, 90), 0, 0)})},
        {"tuning": replace(TUNING, perks={"avalanche": PerkNumbers((101,), 0, 6)})},
        {"tuning": replace(TUNING, acts=(replace(TUNING.acts[0], top_speed=2000),) * 3)},
        {"tuning": replace(TUNING, bosses={})},
    ],
)
def test_a_state_that_play_cannot_reach_is_refused(change, compiled):
    game = staged()
    game.state = replace(game.state, **change)
    with pytest.raises(SnapshotError):
        Cascade.from_snapshot(game.snapshot(), compiled)


def test_the_cores_agree_on_a_flood_that_is_restored_midway(compiled, pure):
    game = staged(6, FLOOD, compiled)
    list(play_round(game, 500))
    copy = Cascade.from_snapshot(game.snapshot(), pure)
    assert game.state.sparks.count > 100
    for command in play_round(game, 120):
        copy.step(command)
    assert copy.digest() == game.digest()


def test_a_build_that_wins_the_last_act_loses_it_with_a_still_paddle():
    build = *FLOOD, "firecracker", "echo", "chain_reaction", "live_wire", "copper"
    played, still = staged(10, build, seed=3), staged(10, build, seed=3)
    list(play(played, CascadeBot(played, HUMAN), 20 * 60 * SECOND))
    while not still.over:
        still.step(Command(pressed=Button.FIRE | Button.SURGE))
    assert (played.state.status, still.state.status) == (Status.WON, Status.LOST)

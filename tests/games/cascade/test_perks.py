"""Each perk does what its card says. A test sets one off, and looks at the field."""

from collections import Counter

import numpy as np
import pytest

from brickout.core.headings import PIXEL, Side
from brickout.games.breakout.events import CapsuleCaught, SurgeReleased, WallHit
from brickout.games.breakout.state import FULL_CHARGE, Phase
from brickout.games.cascade import Cascade
from brickout.games.cascade.events import (
    BeamCut,
    Beat,
    BoltStruck,
    Exploded,
    Ignited,
    PerkActed,
    Rescued,
    Returned,
    Served,
    Sprayed,
    Struck,
    Unearthed,
)
from brickout.games.cascade.perk import Family
from brickout.games.cascade.perks import FUSIONS, PERKS
from brickout.games.cascade.round import GEMS
from brickout.games.cascade.state import Tally
from brickout.games.cascade.table import SOURCES, Kind, Mode
from brickout.games.cascade.tuning import DEADLINE, ROOF, SECOND
from brickout.games.command import Button, Command, tap
from tests.games.cascade.staging import of_type, parked, play_round, served, staged, wait

STAGE, X, Y, FLOOR = 5, 606, 274, 572  # the place is a brick on the wall's underside
STRIKE, SECOND_STRIKE = Struck(X, Y, 1, False, False), Struck(X, Y, 2, False, False)
BANKED = Struck(X, Y, 1, True, False)
RETURN, TIP_RETURN = Returned(X, FLOOR, 0, 0, 0), Returned(X, FLOOR, 0, 80, 30)
SIDE_WALL, CEILING = WallHit(9, 330, Side.LEFT), WallHit(X, 9, Side.TOP)
GEM, SURGE = CapsuleCaught(X, FLOOR, 0, GEMS["gem"]), SurgeReleased(X, FLOOR, 0, 1)
BEAT, BLAST = Beat(X, 330, Tally()), Exploded(X, Y, "test", 50)
BOLT = BoltStruck(X, Y, "test", [])
TESTED = set()


def about(*names):
    TESTED.update(names)
    return lambda test: test


def solid(*perks, strength=60, **fields):
    """Start a rally under a plain wall that fills its band."""
    game = parked(served(STAGE, perks))
    state, wall = game.state, game.round.wall
    wall.strength[wall.band] = strength
    state.laid = state.remaining = state.world.bricks.count()
    state.rested, state.broke = {}, {}
    for name, value in fields.items():
        setattr(state, name, value)
    return game


def provoke(game, event):
    game.events[:] = [event]
    game.round.answer_events()
    return game.events[1:]


def standing(game):
    return int(game.round.wall.strength.sum())


def harm(game, event=None, ticks=0):
    before = standing(game)
    if event:
        provoke(game, event)
    wait(game, ticks)
    return before - standing(game)


def shower(game, x=X, y=330, heading=0, spread=40, count=300):
    game.round.swarm.add(Mode.FOUNTAIN, x, y, count, heading, spread)
    return game


def drop_the_ball(game, y=595):
    lead = game.state.world.balls
    lead.status[0], lead.x[0], lead.y[0], lead.heading[0] = 0, 30 * PIXEL, y * PIXEL, 170
    return wait(game, 5)


# What sets a perk off, what it then makes, and something like it that does not set it off.
MAKERS = {
    "fountain": (RETURN, Sprayed, STRIKE),
    "splinters": (SECOND_STRIKE, Sprayed, RETURN),
    "nests": (Unearthed(X, 330, "nests"), Sprayed, Unearthed(X, Y, "kegs")),
    "firecracker": (STRIKE, Exploded, SECOND_STRIKE),
    "kegs": (Unearthed(X, Y, "kegs"), Exploded, Unearthed(X, Y, "oil")),
    "shrapnel": (Exploded(X, 330, "test", 50), Sprayed, STRIKE),
    "mortar": (GEM, Exploded, RETURN),
    "echo": (BLAST, Exploded, STRIKE),
    "lance": (RETURN, BeamCut, RETURN, {"trips": 1}, {"trips": 2}),
    "crosscut": (STRIKE, BeamCut, SECOND_STRIKE),
    "needles": (RETURN, Sprayed, STRIKE),
    "spearhead": (SURGE, BeamCut, RETURN),
    "torch": (STRIKE, Ignited, SECOND_STRIKE),
    "embers": (SIDE_WALL, Sprayed, CEILING),
    "oil": (Unearthed(X, Y, "oil"), Ignited, Unearthed(X, Y, "nests")),
    "live_wire": (STRIKE, BoltStruck, SECOND_STRIKE),
    "thundercloud": (BEAT, BoltStruck, STRIKE),
    "coils": (SIDE_WALL, BoltStruck, STRIKE),
    "sweet_spot": (STRIKE, Exploded, STRIKE, {"streak": 1}, {"streak": 0}),
    "razor_tips": (TIP_RETURN, BeamCut, RETURN),
    "bank_shot": (BANKED, Exploded, STRIKE),
    "bullseye": (STRIKE, Exploded, STRIKE, {"target": 30 * 104 + 50}, {"target": 30 * 104 + 80}),
    "rooftop": (Beat(X, ROOF, Tally()), Sprayed, BEAT),
    "slingshot": (Served(X, FLOOR, 0, 10, True), BeamCut, RETURN),
    "gem_gun": (GEM, Sprayed, RETURN),
    "jackpot": (GEM, Exploded, GEM, {"gems": 12}, {"gems": 13}),
    "hive": (BEAT, Sprayed, STRIKE),
    "chain_reaction": (STRIKE, Exploded, SECOND_STRIKE),
    "volcano": (BLAST, Ignited, STRIKE),
    "railgun": (RETURN, BeamCut, STRIKE),
    "prism": (STRIKE, BeamCut, SECOND_STRIKE),
    "wildfire": (BOLT, Ignited, BLAST),
    "dragon": (RETURN, Sprayed, STRIKE),
    "ball_lightning": (BEAT, BoltStruck, STRIKE),
    "tempest": (SURGE, BoltStruck, RETURN),
    "supernova": (RETURN, Exploded, RETURN, {"streak": 2}, {"streak": 1}),
    "gold_rain": (GEM, Sprayed, RETURN),
}


@about(*MAKERS)
@pytest.mark.parametrize("name", MAKERS)
def test_a_maker_breaks_bricks_in_its_own_name_and_only_on_its_own_terms(name):
    trigger, made, other, met, unmet = (*MAKERS[name], {}, {})[:5]
    assert provoke(solid(name, **unmet), other) == []
    game = solid(name, strength=8, **met)
    events = provoke(game, trigger) + wait(game, SECOND)
    assert of_type(PerkActed, events)[0].perk == of_type(made, events)[0].perk == name
    state = game.state
    assert state.broke[name] == state.laid - state.world.bricks.count() > 0
    assert state.remaining == state.world.bricks.count()


# A build that a perk feeds on, and what sets that off.
AMPLIFIERS = {
    "black_powder": ("firecracker", STRIKE),
    "broad_blade": ("crosscut", STRIKE),
    "wind": ("torch", STRIKE),
    "white_heat": ("torch", STRIKE),
    "copper": ("live_wire", STRIKE),
    "fork": ("live_wire", STRIKE),
}


@about(*AMPLIFIERS)
@pytest.mark.parametrize("name", AMPLIFIERS)
def test_an_amplifier_makes_its_maker_do_far_more(name):
    maker, trigger = AMPLIFIERS[name]
    alone, helped = (solid(maker, *more, strength=255) for more in ((), (name,)))
    assert harm(helped, trigger, 4 * SECOND) > 1.4 * harm(alone, trigger, 4 * SECOND) > 0
    assert helped.state.acts[name]


@about("split", "poppers")
@pytest.mark.parametrize("name", ["split", "poppers"])
def test_a_shower_of_sparks_does_more_with(name):
    alone, helped = (shower(solid("fountain", *more)) for more in ((), (name,)))
    assert harm(helped, ticks=SECOND) > harm(alone, ticks=SECOND)
    assert helped.state.acts[name]
    assert (helped.state.most_balls > 301) == (name == "split")


@about("flashpoint", "overload", "hairline")
@pytest.mark.parametrize(
    ("name", "maker", "kind"),
    [
        ("flashpoint", "torch", Kind.BURNING),
        ("overload", "live_wire", Kind.CHARGED),
        ("hairline", "crosscut", Kind.CRACKED),
    ],
)
def test_marked_bricks_give_way_to_sparks(name, maker, kind):
    alone, helped = (solid("fountain", maker, *more, strength=200) for more in ((), (name,)))
    for game in alone, helped:
        provoke(game, STRIKE)
    row, column = divmod(helped.state.world.bricks.kind.rindex(kind, 0, 32 * 104), 104)
    for game in alone, helped:
        game.round.wall.strength[row + 1 :] = 0  # lay the marked brick bare
        shower(game, 12 * column + 6, 9 * row + 15, spread=0, count=1)
    assert harm(helped, ticks=2) > 1.5 * harm(alone, ticks=2) > 0


@about("wings", "shepherd", "trampoline", "avalanche")
@pytest.mark.parametrize(
    ("name", "x", "least"),
    [("wings", X + 200, 290), ("shepherd", X + 130, 100), ("trampoline", 200, 290)],
)
def test_falling_sparks_that_would_miss_the_paddle_come_back_with(name, x, least):
    alone, helped = (solid("fountain", *more) for more in ((), (name,)))
    for game in alone, helped:
        provoke(game, RETURN)
        game.state.sparks.count = 0
        wait(shower(game, x, 310, 180, 5), 55)
    assert (alone.state.sparks.count, helped.state.sparks.count > least) == (0, True)


def test_an_avalanche_doubles_the_sparks_that_the_paddle_returns():
    game = shower(solid("fountain", "avalanche"), X, 540, 180, 5)
    wait(game, 15)
    assert game.state.sparks.count == 600


def test_needles_reach_bricks_that_other_sparks_cannot():
    depths = []
    for name in "fountain", "needles":
        game = solid(name, strength=255)
        game.round.swarm.add(SOURCES.index(name), X, 330, 50, 0, 10)
        wait(game, 9)
        depths.append((game.round.wall.strength[game.round.wall.band] < 255).any(axis=1).sum())
    assert depths[1] >= depths[0] + 2


@pytest.mark.parametrize("name", ["embers", "dragon"])
def test_fiery_sparks_set_bricks_alight(name):
    game = solid(name, strength=255)
    game.round.swarm.add(SOURCES.index(name), X, 330, 50, 0, 30)
    wait(game, 26)
    assert game.round.wall.heat.any()


def test_what_burns_is_credited_to_the_perk_that_last_brought_fire():
    game = solid("torch", "dragon", strength=30)
    provoke(game, STRIKE)
    provoke(game, RETURN)
    game.state.sparks.count = 0
    wait(game, 2 * SECOND)
    assert game.state.broke.keys() == {"dragon"}


@about("cinders")
def test_cinders_fly_only_from_a_fire():
    game = solid("torch", "cinders")
    assert not of_type(Sprayed, wait(game, SECOND))
    provoke(game, STRIKE)
    assert of_type(Sprayed, wait(game, SECOND))[0].perk == "cinders"


@about("drill", "wrecking_ball")
def test_a_drill_digs_deeper_and_a_wrecking_ball_wider():
    holes = {}
    for perks in (), ("drill",), ("wrecking_ball",):
        game = solid(*perks)
        lead = game.state.world.balls
        lead.status[0], lead.y[0], lead.heading[0] = 0, 550 * PIXEL, 180
        while not of_type(Struck, wait(game, 1)):
            pass
        wait(game, 12)
        gone = game.round.wall.strength[game.round.wall.band] == 0
        holes[perks] = gone.any(axis=1).sum(), gone.any(axis=0).sum()
        assert lead.mode[0] == Mode.LEAD
    assert holes["drill",][0] >= holes[()][0] + 4
    assert holes["wrecking_ball",][1] > holes[()][1]


@about("twins")
def test_with_twins_only_the_last_ball_costs_a_life():
    game = served(STAGE, ["twins"])
    assert game.state.world.balls.count == 3
    drop_the_ball(game)
    assert (game.state.world.balls.count, game.state.misses) == (2, 0)


@about("phoenix", "jump_start")
@pytest.mark.parametrize("name", ["phoenix", "jump_start"])
def test_a_second_chance_saves_one_ball_and_then_rests(name):
    game = solid(name, charge=FULL_CHARGE // 2)
    assert of_type(Rescued, drop_the_ball(game))
    assert (game.state.misses, game.state.phase) == (0, Phase.RALLY)
    game.state.charge = FULL_CHARGE
    drop_the_ball(game)
    assert game.state.misses == 1


def test_a_jump_start_fills_the_surge_at_a_serve_and_saves_nothing_without_half_a_charge():
    game = served(STAGE, ["jump_start"])
    assert (game.state.charge, game.state.acts) == (FULL_CHARGE, {"jump_start": 1})
    game.state.charge = FULL_CHARGE // 2 - 1
    provoke(game, Served(X, FLOOR, 0, 10, caught=True))
    drop_the_ball(game)
    assert game.state.misses == 1


def test_a_phoenix_lights_a_fire_at_a_serve_and_at_a_rescue():
    game = served(STAGE, ["phoenix"])
    assert of_type(Ignited, game.events)
    assert of_type(Ignited, drop_the_ball(game))


def test_a_bank_shot_is_carried_past_the_paddle_and_spent_by_one_hit():
    game, strikes = served(STAGE, ["bank_shot"]), []
    lead = game.state.world.balls
    lead.x[0], lead.y[0], lead.heading[0] = 20 * PIXEL, 480 * PIXEL, 220
    game.step(Command(slide=-X))
    for _command in play_round(game, 6 * SECOND):
        strikes += [each.banked for each in of_type(Struck, game.events)]
    assert strikes[:2] == [True, False]


def test_a_target_whose_brick_is_gone_stays_in_its_column():
    game = solid("bullseye")
    game.state.target = 32 * 104 + 50
    game.round.wall.strength[30:] = 0
    provoke(game, BEAT)
    assert game.state.target == 29 * 104 + 50


@about("shockwave")
def test_a_shockwave_holds_the_wall_but_not_for_ever():
    free, held = solid(), solid("shockwave")
    for _ in range(12):
        for game in free, held:
            provoke(game, BLAST)
            wait(game, SECOND)
    assert 3 < held.state.sunk < free.state.sunk


@about("guillotine")
def test_the_guillotine_falls_only_on_a_wall_that_is_close():
    game = solid("guillotine")
    assert harm(game, BEAT) == 0
    game.round.move_wall((DEADLINE - 40 - game.round.wall.bottom()) // 9)
    bottom = game.round.wall.bottom()
    assert harm(game, BEAT)
    assert game.round.wall.bottom() <= bottom - 27


def test_the_guillotine_slows_the_wall_but_cannot_hold_it_off():
    game = solid("guillotine")
    while not game.state.misses:
        wait(game, SECOND)
        assert game.round.to_break > game.state.laid // 10
    assert game.state.acts["guillotine"] > 1


@about("high_tide")
def test_a_high_tide_sends_ball_and_sparks_back_until_it_goes_out(compiled):
    game = solid("high_tide")
    provoke(game, SURGE)
    game.state.world.balls.status[0] = 0
    game = shower(Cascade.from_snapshot(game.snapshot(), compiled), 200, 540, 180, 5)
    drop_the_ball(game, 570)
    wait(game, 15)
    assert (game.state.misses, game.state.sparks.count) == (0, 300)
    wait(parked(game), 6 * SECOND)
    drop_the_ball(game, 570)
    wait(game, 15)
    assert game.state.misses == 1


@about("dynamo")
def test_a_dynamo_charges_the_surge():
    game = solid("dynamo")
    provoke(game, BOLT)
    assert game.state.charge == FULL_CHARGE * 16 // 100


@about("long_paddle")
def test_a_long_paddle_is_wider():
    plain, long = (staged(STAGE, perks).state.paddle.width for perks in ((), ["long_paddle"]))
    assert long // PIXEL == plain // PIXEL * 13 // 10


@about("floodgate")
def test_a_floodgate_pours_more_sparks():
    poured = []
    for perks in (), ["floodgate"]:
        game = solid(*perks, charge=FULL_CHARGE)
        game.step(tap(Button.SURGE))
        wait(game, 20)
        poured.append(game.state.sparks.count)
    assert poured[1] > 2 * poured[0] > 0


@about("chests", "lucky_strike", "magnet")
def test_treasure_brings_more_gems_and_brings_them_nearer():
    plain, lucky, chests, magnet = solid(), solid("lucky_strike"), solid("chests"), solid("magnet")
    for game in plain, lucky:
        game.round.loot.credit("lead", game.state.laid // 24, X, Y)
    provoke(chests, Unearthed(X, Y, "chests"))
    assert [len(each.state.capsules) for each in (plain, lucky, chests)] == [2, 4, 5]
    for game in (plain := solid()), magnet:
        game.round.drop("gem", X + 250, Y)
        wait(game, 2 * SECOND)
    assert (plain.state.gems, magnet.state.gems) == (0, 1)


def test_each_of_the_gems_that_land_together_counts():
    game = solid("jackpot", "gem_gun", gems=4)
    for _ in range(3):
        game.round.drop("gem", game.state.paddle.x // PIXEL, 562)
    wait(game, 1)
    assert game.state.acts == {"gem_gun": 3, "jackpot": 1}


@about("piggy_bank")
def test_a_piggy_bank_pays_a_life_for_its_price():
    game = solid("piggy_bank")
    for _ in range(49):
        provoke(game, GEM)
    assert game.state.lives == 3
    provoke(game, GEM)
    assert (game.state.lives, game.state.saved) == (4, 0)


@pytest.mark.parametrize("name", ["nests", "kegs", "oil", "chests"])
def test_prizes_lie_in_bricks_creep_with_them_and_go_off_once(name):
    game = solid(name)
    state, count = game.state, PERKS[name].values[-1]
    laid = staged(STAGE, [name]).state
    assert [bool(laid.world.bricks.strength[each.cell]) for each in laid.prizes] == [True] * count
    state.world.bricks.strength[state.prizes[0].cell] = 0
    game.round.move_wall(2)
    assert len(of_type(Unearthed, wait(game, 6))) == state.acts[name] == 1
    assert len(state.prizes) == count - 1


def test_the_sweet_spot_s_blast_grows_with_the_streak_up_to_a_limit():
    radii = [provoke(solid("sweet_spot", streak=n), STRIKE)[1].radius for n in (1, 2, 5, 50)]
    assert radii[0] < radii[1] < radii[2] == radii[3]


def test_a_fire_spreads_only_through_bricks_and_goes_out():
    game = solid("torch", "wind", strength=255)
    wall = game.round.wall
    wall.strength[:, 54] = 0
    provoke(game, Struck(X - 36, Y, 1, False, False))
    wait(game, 5 * SECOND)
    burnt = np.flatnonzero((wall.strength[wall.band] < 255).any(axis=0))
    assert (burnt[0] < 44, burnt[-1]) == (True, 54)
    assert (wall.heat.any(), game.state.kindler) == (False, "")


@pytest.mark.parametrize(("x", "far_side"), [(6, -1), (1242, 0)])
def test_a_fire_at_one_side_never_jumps_to_the_other(x, far_side):
    game = solid("torch", "wind", strength=255)
    provoke(game, Struck(x, Y, 1, False, False))
    wait(game, 2 * SECOND)
    hurt = (game.round.wall.strength[game.round.wall.band] < 255).any(axis=0)
    assert (hurt[-1 - far_side], hurt[far_side]) == (True, False)


def test_every_perk_has_a_test():
    assert set(PERKS) == TESTED


def test_the_table_is_as_broad_as_promised():
    sizes = Counter(perk.family for perk in PERKS.values() if not perk.parents)
    assert (len(PERKS) >= 60, len(FUSIONS), sizes.keys()) == (True, 12, set(Family))
    assert 3 * sum(perk.is_only_a_number for perk in PERKS.values()) <= len(PERKS)
    assert all(len(set(perk.values)) == perk.ranks for perk in PERKS.values())

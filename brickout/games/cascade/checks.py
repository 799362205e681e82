"""Refuses a state that play cannot lead to, since a save or a replay may be a stranger's."""

import msgspec

from brickout.games.breakout.effects import fold
from brickout.games.breakout.level_round import check_balls
from brickout.games.breakout.state import Phase
from brickout.games.cascade import tuning
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.state import CascadeState
from brickout.games.cascade.tuning import ROUNDS, STARTERS, Build, Tuning, act_of, field_of
from brickout.games.protocol import Status

LEEWAY = 4  # times today's, the most that a perk's number can be in a run's own tuning


def check_run(state: CascadeState) -> None:
    """Raise ValueError for a state that play cannot lead to. The core checks its own arrays."""
    field, phase = state.field, state.phase
    if state.stage > ROUNDS or field != field_of(act_of(state.stage), field.seats):
        raise ValueError("the field is not that of any round")
    check_balls(state)
    if state.starter not in STARTERS.keys() & state.tuning.starters.keys():
        raise ValueError("the starting paddle is of no known kind")
    if not PERKS.keys() & state.tuning.perks.keys() >= {*state.perks, *state.offers}:
        raise ValueError("a perk is of no known kind")
    wanted = state.perks | {name: state.perks.get(name, 0) + 1 for name in state.offers}
    if not all(
        0 < rank <= PERKS[name].ranks for name, rank in [*state.perks.items(), *wanted.items()]
    ):
        raise ValueError("a perk has no such rank")
    cells = [state.sunk * field.columns, state.target or 0, *(each.cell for each in state.prizes)]
    if len(state.heat) != field.cells or max(cells) >= field.cells:
        raise ValueError("something is outside the grid")
    if tuning.has_boss(state.stage) != bool(state.arena) or (
        not state.arena and state.world.bodies.kind
    ):
        raise ValueError("the boss is not that of the round")
    if max([state.pourer, *state.pickers]) >= field.seats:
        raise ValueError("there is no such seat")
    cleared = phase in (Phase.COLLAPSING, Phase.PICKING, Phase.FINISHED)
    past_the_end = state.stage == ROUNDS and cleared and phase is not Phase.COLLAPSING
    if (
        len(state.results) != state.stage - 1 + cleared
        or (past_the_end and state.status is Status.PLAYING)
        or (phase is Phase.PICKING) != bool(state.offers)
        or (phase is Phase.PICKING and not (state.pickers and state.cursor < len(state.offers)))
    ):
        raise ValueError("the run is at no point that it can reach")


def check_tuning(state: CascadeState, current: Tuning) -> None:
    """Raise ValueError for numbers that could stall a tick, or break a later round."""
    own = state.tuning
    if own == current:
        return
    for name, numbers in own.perks.items():
        today = current.perks.get(name)
        if not (today and len(numbers.values) == len(today.values)):
            raise ValueError("a perk has no such rank")
        if max(numbers.values) > LEEWAY * max(today.values) or numbers.size > LEEWAY * today.size:
            raise ValueError("a perk is far too strong")
        if LEEWAY * numbers.rest < today.rest:
            raise ValueError("a perk rests far too little")
    perks = (PERKS[name].tuned(own) for name in own.perks)
    strongest = [perk.at(perk.values.index(max(perk.values)) + 1) for perk in perks]
    for stage in range(tuning.ROUNDS_AN_ACT, ROUNDS + 1, tuning.ROUNDS_AN_ACT):
        hardships = own.hardships(stage, state.tier, state.starter, state.field.seats)
        for effects in hardships, hardships + strongest:
            build = fold(own.base(stage, state.tier, own.toughest), effects)
            msgspec.convert(msgspec.to_builtins(build), Build)  # this checks every range
            speeds = build.top_speed, build.turbo_speed, build.spark_speed, build.flare_speed
            if max(speeds) > tuning.FASTEST:
                raise ValueError("a ball is too fast")

"""No dull endings: lightning for the last bricks, and a way past a level that cannot be won."""

from brickout.games.campaign import bricks
from brickout.games.campaign.events import Events, SkipOffered
from brickout.games.campaign.state import CampaignState, Offer, Timer
from brickout.levels.checker import removable


def _tail(state: CampaignState) -> int:
    return state.to_break * state.tuning.last_percent // 100


def _last_bricks(state: CampaignState) -> int:
    """None in a level of a few bricks, where reaching them is the whole puzzle."""
    return min(state.tuning.last_bricks, _tail(state))


def lightning(state: CampaignState) -> Timer | None:
    """The wait for the next strike, once only the last bricks are left."""
    if state.remaining > state.tuning.last_bricks or not 0 < state.remaining <= _last_bricks(state):
        return None
    wait = state.tuning.lightning_after
    return Timer(max(wait - state.quiet, 0), wait)


def watch(state: CampaignState, events: Events) -> None:
    """One more tick in which the player is trying, and perhaps getting nowhere."""
    tuning = state.tuning
    state.quiet += 1
    if wait := lightning(state):
        if not wait.left:
            bricks.lightning(state, events)
        return
    if state.quiet % tuning.examine_after == 0:
        examine(state, events)
    if state.quiet < tuning.skip_tail_after or state.offer:
        return
    if state.quiet >= tuning.skip_after or state.remaining <= _tail(state):
        _offer(state, events, Offer.STALLED)


def examine(state: CampaignState, events: Events) -> None:
    """Offer a way on if more bricks are out of reach than lightning will take."""
    if state.offer is Offer.IMPOSSIBLE or state.fuses:
        return
    in_play = "".join([*state.running, *(capsule.char for capsule in state.capsules)])
    can_go = removable(bricks.picture(state), state.bonuses.decode(), in_play)
    if len(set(bricks.standing(state)) - can_go) > _last_bricks(state):
        _offer(state, events, Offer.IMPOSSIBLE)


def _offer(state: CampaignState, events: Events, offer: Offer) -> None:
    state.offer = offer
    events.append(SkipOffered(offer))

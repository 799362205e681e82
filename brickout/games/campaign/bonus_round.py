"""A guest game inside the campaign, stepped at its own rate."""

from brickout.core.interface import Core
from brickout.games.campaign.field import TICK_RATE
from brickout.games.campaign.state import BonusRound, CampaignState
from brickout.games.catalogue import GAMES
from brickout.games.command import MAX_SLIDE, Button, Command
from brickout.games.protocol import MAX_SEED, AnyGame, Setup


def start(state: CampaignState, name: str, core: Core) -> AnyGame:
    state.bonus_round = BonusRound(name, state.tuning.bonus_round)
    setup = Setup(state.rng.below(MAX_SEED), difficulty=state.difficulty, bonus_round=True)
    return GAMES[name].rules.start(setup, core)


def resume(round_: BonusRound, guest: AnyGame | None, core: Core) -> AnyGame:
    """The guest as it was saved. It stays the same object if it can, since a scene holds it."""
    if guest is None or guest.name != round_.name:
        return GAMES[round_.name].rules.from_snapshot(round_.snapshot, core)
    guest.core = core
    guest.restore(round_.snapshot)
    return guest


def is_due(round_: BonusRound, guest: AnyGame) -> bool:
    """Whether the guest steps in the campaign's next tick."""
    return round_.clock + guest.tick_rate >= TICK_RATE


def step(round_: BonusRound, guest: AnyGame, command: Command) -> None:
    """No guest is faster than the campaign. A slower one is told all since its last tick."""
    round_.left -= 1
    round_.pressed |= int(command.pressed & guest.buttons)
    round_.slide = min(max(round_.slide + command.slide, -MAX_SLIDE), MAX_SLIDE)
    if is_due(round_, guest):
        guest.step(Command(command.held & guest.buttons, Button(round_.pressed), round_.slide))
        round_.pressed = round_.slide = 0
    else:
        guest.events.clear()
    round_.clock = (round_.clock + guest.tick_rate) % TICK_RATE


def points(state: CampaignState, guest: AnyGame) -> int:
    """What the round is worth so far, before the difficulty's rate."""
    score: int = guest.state.score
    return score * state.tuning.bonus_rates[guest.name]

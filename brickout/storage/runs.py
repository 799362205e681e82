"""The history of a player's runs of Cascade, what it has opened, and the codes that share a run."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import Annotated, NamedTuple, Self
from unicodedata import normalize

import msgspec
from msgspec import Meta

from brickout.arithmetic import divide_up
from brickout.errors import BrickoutError
from brickout.games.cascade import Cascade, unlocks
from brickout.games.cascade.state import ByName, CascadeState
from brickout.games.cascade.tuning import STARTERS
from brickout.games.protocol import MAX_SEED, MAX_TIER, Count, Day, Name, Names, Setup, Status, Tier
from brickout.i18n import _
from brickout.storage.records import Party, Progress, Record, bundled_number

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # none is easily taken for another
CHECK_DIGITS = 3
CHECK = 32_749  # a prime, so that any one wrong digit, or two that are swapped, is noticed
REMAINDER = 1  # of a code divided by it; with 0, two codes pasted together would pass as one
DAILY_DIGITS = 4
FIRST_DAY = date(2000, 1, 1)
_MISREAD = str.maketrans("OIL", "011")
# Perks open in these groups, so a code needs only a bit for each.
_GROUPS = (
    *(deed.perks for deed in unlocks.DEEDS.values()),
    *((perk,) for perk in unlocks.STAR_PERKS.values()),
)
_RUN_DIGITS = divide_up(((MAX_SEED + 1) * MAX_TIER * len(STARTERS) << len(_GROUPS)).bit_length(), 5)


class Run(msgspec.Struct, frozen=True, kw_only=True):
    """A run is kept from its first save on, so that one which is given up counts too."""

    id: str  # of its latest sitting
    played_at: Annotated[float, Meta(ge=0, lt=2**34)]  # seconds since 1970
    party: Party
    status: Status
    stage: Count
    score: Count
    seconds: Count
    slowed: bool
    code: str  # see `code_of`
    seed: Count
    tier: Tier
    starter: Name
    daily: Day | None
    perks: ByName  # ranks
    broke: ByName  # see `CascadeState.broke`
    most_balls: Count
    deeds: Names

    @classmethod
    def of(cls, record: Record, state: CascadeState) -> Self:
        setup = Setup(
            state.seed,
            tier=state.tier,
            starter=state.starter,
            perks=state.open_perks,
            daily=state.daily,
        )
        return cls(
            id=record.id,
            played_at=record.played_at,
            party=record.party,
            status=record.status,
            stage=record.stage,
            score=record.score,
            seconds=record.seconds,
            slowed=record.slowed,
            code=code_of(setup, record.rules_version),
            seed=state.seed,
            tier=state.tier,
            starter=state.starter,
            daily=state.daily,
            perks=dict(state.perks),
            broke=dict(state.broke),
            most_balls=state.most_balls,
            deeds=tuple(unlocks.deeds_done(state)),
        )


class Unlocked(NamedTuple):
    """This is what a history has earned. It is worked out afresh, so it cannot drift from that."""

    deeds: frozenset[str]
    stars: int  # on the campaign's own levels
    found: frozenset[str]  # the perks that have been held
    perks: tuple[str, ...]  # that can be offered
    starters: list[str]
    tiers: int

    @classmethod
    def by(cls, runs: Sequence[Run], progress: Mapping[str, Progress]) -> Self:
        deeds = frozenset(deed for run in runs for deed in run.deeds)
        stars = sum(each.stars for key, each in progress.items() if bundled_number(key))
        won = max((run.tier for run in runs if run.status is Status.WON), default=0)
        found = frozenset(perk for run in runs for perk in run.perks)
        perks, starters = unlocks.open_perks(deeds, stars), unlocks.open_starters(deeds)
        return cls(deeds, stars, found, perks, starters, unlocks.open_tiers(won))


class DailyResult(NamedTuple):
    """This sums up one player's attempts at the run of one date."""

    first: Run
    best: Run
    attempts: int


def daily_results(runs: Iterable[Run]) -> dict[str, DailyResult]:
    """Sum up the daily runs, by date, of a history that lists the latest first."""
    days: dict[str, list[Run]] = {}
    for run in runs:
        if run.daily and run.party is Party.ALONE:
            days.setdefault(run.daily, []).insert(0, run)
    return {
        day: DailyResult(tries[0], max(tries, key=lambda run: run.score), len(tries))
        for day, tries in days.items()
    }


# A code is one digit for the rules' version, those of the run or of its date, and three of check.


def code_of(setup: Setup, rules_version: int = Cascade.rules_version) -> str:
    """Write the code of a run, or nothing if its open perks are not any that a profile can have."""
    if setup.daily:
        number, length = (date.fromisoformat(setup.daily) - FIRST_DAY).days, DAILY_DIGITS
    else:
        groups = [setup.perks is None or set(group) <= set(setup.perks) for group in _GROUPS]
        number, length = sum(is_open << bit for bit, is_open in enumerate(groups)), _RUN_DIGITS
        if setup.perks is not None and {*_perks_of(number)} != {*setup.perks} & {*_perks_of(-1)}:
            return ""
        number = (number * len(STARTERS) + list(STARTERS).index(setup.starter)) * MAX_TIER
        number = (number + setup.tier - 1) * (MAX_SEED + 1) + setup.seed
    if not 0 <= number < 32**length:
        return ""
    body = (rules_version % 32 * 32**length + number) * 32**CHECK_DIGITS
    whole, count = body + (REMAINDER - body) % CHECK, 1 + length + CHECK_DIGITS
    digits = "".join(DIGITS[whole >> 5 * place & 31] for place in reversed(range(count)))
    return "-".join(digits[start : start + 4] for start in range(0, count, 4))


def setup_of(code: str) -> Setup:
    """Read a code, in either case and with any spacing, or say what is wrong with it."""
    digits = "".join(filter(str.isalnum, normalize("NFKC", code))).upper().translate(_MISREAD)
    whole = sum(DIGITS.find(digit) << 5 * place for place, digit in enumerate(reversed(digits)))
    mistyped = BrickoutError(_("That code is mistyped. Check each letter and digit."))
    if len(digits) <= CHECK_DIGITS + 1 or set(digits) - set(DIGITS) or whole % CHECK != REMAINDER:
        raise mistyped
    length = len(digits) - 1 - CHECK_DIGITS
    version, number = divmod(whole // 32**CHECK_DIGITS, 32**length)
    if version != Cascade.rules_version % 32:
        raise BrickoutError(_("That code is from a Brickout with other rules."))
    if length == DAILY_DIGITS:
        return unlocks.daily_setup((FIRST_DAY + timedelta(number)).isoformat())
    number, seed = divmod(number, MAX_SEED + 1)
    number, tier = divmod(number, MAX_TIER)
    groups, starter = divmod(number, len(STARTERS))
    if length != _RUN_DIGITS or groups >> len(_GROUPS):
        raise mistyped
    return Setup(seed, tier=tier + 1, starter=list(STARTERS)[starter], perks=_perks_of(groups))


def _perks_of(groups: int) -> tuple[str, ...]:
    opened = (perk for bit, group in enumerate(_GROUPS) if groups >> bit & 1 for perk in group)
    return (*unlocks.FIRST_PERKS, *opened)

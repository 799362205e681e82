"""Recomputes a replay from its first state and its inputs, and says what game it really was."""

from collections.abc import Callable, Generator
from dataclasses import replace
from typing import Any, NamedTuple

from brickout.core.choose import choose_core
from brickout.core.interface import Core
from brickout.games.catalogue import GAMES
from brickout.games.protocol import AnyGame, Difficulty, Setup
from brickout.i18n import _
from brickout.replay.file import Replay
from brickout.replay.guard import ReplayError, blaming_the_replay
from brickout.replay.playback import Playback
from brickout.replay.worker import Report

# Fields of a first state that must be a new game's, whatever its tuning.
ALWAYS_FRESH = ("seed", "ticks", "status", "score")
# Fields of a first state that must be what the replay's setup says.
CHOSEN = ("stage", "difficulty", "picture")


class Verdict(NamedTuple):
    """A verdict has a recomputed game and how it began, by its first state and not by claims."""

    game: AnyGame
    retuned: bool  # it began with other numbers or levels than its setup gives today
    difficulty: str  # empty for a game that has none
    own_levels: bool
    first_stage: int
    players: int


def verify(
    replay: Replay, core: Core, report: Report = int, watch: Callable[[AnyGame], object] = id
) -> Verdict:
    """Recompute the game in this process, or raise ReplayError.

    After each tick `report` is given its number, and `watch` the game.
    """
    with blaming_the_replay():
        playback = Playback(replay, core)
        if playback.rules_changed:
            raise ReplayError(
                _("The rules have changed since this replay. It can be watched, but not verified.")
            )
        verdict = _check_start(playback.game, replace(replay.setup, bonus_round=False))
        while not playback.ended:
            playback.step()
            report(playback.position)
            watch(playback.game)
    return verdict


def verifying(report: Report, replay: Replay, core: str) -> Generator[dict[str, Any], None, None]:
    """As a `Worker`'s job, verify a replay and answer with the fields of `replay --verify`."""
    report(0)
    facts = verify(replay, choose_core(core).core, report)._asdict()
    summary = facts.pop("game").summary()
    if not facts["retuned"]:
        del facts["retuned"]
    marks = {"by_person": replay.by_person, "rewound": replay.rewound, "slowed": replay.slowed}
    yield summary | facts | marks | {"bot_partner": replay.setup.bot_partner}


def opening(report: Report, replay: Replay, core: str) -> Generator[None, None, None]:
    """As a `Worker`'s job, only check that a replay's first and last states can be restored."""
    report(0)
    Playback(replay, choose_core(core).core)
    yield


def _check_start(game: AnyGame, setup: Setup) -> Verdict:
    """Refuse a first state that is not a new game's. Only other tuning excuses a difference."""
    fresh = game.start(setup, game.core)
    retuned = fresh.digest() != game.digest()
    if retuned:
        chosen = game.seats == fresh.seats and not _differences(game, fresh, CHOSEN)
        if not chosen or _has_other_difficulty(game, fresh, setup):
            raise ReplayError(_("The replay was not played with the settings that it claims."))
        # Packed levels may differ and yet be the same, so the digest says whether they matter.
        probe = game.from_snapshot(fresh.snapshot(), game.core)
        for name in _differences(game, fresh, game.tuned_fields):
            setattr(probe.state, name, getattr(game.state, name))
        if _differences(game, fresh, ALWAYS_FRESH) or probe.digest() == fresh.digest():
            message = _("The replay does not begin as a new game does: it has a head start.")
            raise ReplayError(message)
    difficulty = setup.difficulty.value if GAMES[game.name].difficulties else ""
    own_levels = _has_own_levels(game, setup, retuned)
    return Verdict(game, retuned, difficulty, own_levels, game.state.stage, game.seats)


def _differences(game: AnyGame, other: AnyGame, fields: tuple[str, ...]) -> list[str]:
    return [
        name
        for name in fields
        if getattr(game.state, name, None) != getattr(other.state, name, None)
    ]


def _has_other_difficulty(game: AnyGame, fresh: AnyGame, setup: Setup) -> bool:
    """Tell whether the game has another difficulty's numbers under the name of its own."""
    others = (game.start(replace(setup, difficulty=each), game.core) for each in Difficulty)
    return bool(_differences(game, fresh, ("tuning",))) and any(
        not _differences(game, other, ("tuning",)) for other in others
    )


def _has_own_levels(game: AnyGame, setup: Setup, retuned: bool) -> bool:
    """Tell whether a first state holds other levels, or another picture, than the bundled ones."""
    if not (retuned or setup.levels or setup.picture):
        return False
    first = replace(setup, stage=1)  # an own set may be longer than the bundled one
    bundled = game.start(replace(first, levels=None, picture=None), game.core)
    if not retuned:
        return game.start(first, game.core).digest() != bundled.digest()
    if _differences(game, bundled, ("picture",)):
        return True
    if not _differences(game, bundled, ("levels",)):
        return False
    # An earlier release may have had fewer levels, or other names and pars, but the same cells.
    played, today = _level_identities(game), _level_identities(bundled)
    return played != today[: len(played)]


def _level_identities(game: Any) -> list[str]:
    return [level.identity for level in game.level_set.levels]

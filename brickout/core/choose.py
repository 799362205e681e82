"""Chooses the core that runs, and says why."""

import os
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import cast

from brickout.core import pure
from brickout.core.interface import Core
from brickout.core.sources import fingerprint
from brickout.errors import BrickoutError
from brickout.i18n import N_

SOURCES = Path(__file__).parents[2] / "ext"  # there in a checkout, not beside an installed wheel

NOT_BUILT = N_("The compiled core is not built. Install a C compiler, then install Brickout again.")
BROKEN = N_("The compiled core does not load. Install Brickout again to rebuild it.")
STALE = N_("The compiled core is older than its sources. Run `make build` to rebuild it.")


class CoreName(StrEnum):
    """This enum names the two cores, as options and settings do."""

    COMPILED = "compiled"
    PURE = "pure"


class CoreUnavailableError(BrickoutError):
    """The compiled core cannot be used. The message is one of the three above."""


@dataclass(frozen=True)
class CoreChoice:
    """This holds the core that will run, and a sentence for the player on why."""

    core: Core
    reason: str
    fell_back: bool = False


@cache
def compiled_core() -> Core:
    """Load the compiled core, or raise `CoreUnavailableError`."""
    try:
        module = import_module("brickout.core._compiled")
    except ModuleNotFoundError:
        raise CoreUnavailableError(NOT_BUILT) from None
    except Exception as error:  # an old binary fails in any way as it reads today's tables
        raise CoreUnavailableError(BROKEN) from error
    if (SOURCES / "compiled.pyx").exists() and fingerprint(SOURCES) != module.FINGERPRINT:
        raise CoreUnavailableError(STALE)
    return cast(Core, module)


def choose_core(asked: str | None = None) -> CoreChoice:
    """Choose the core asked for, here or in BRICKOUT_CORE; otherwise the fastest that works."""
    match asked or os.environ.get("BRICKOUT_CORE", "").strip().lower():
        case CoreName.PURE:
            return CoreChoice(pure, N_("It was asked for."))
        case CoreName.COMPILED:
            return CoreChoice(compiled_core(), N_("It was asked for."))
        case "":
            try:
                return CoreChoice(compiled_core(), N_("It is built and up to date."))
            except CoreUnavailableError as error:
                return CoreChoice(pure, str(error), fell_back=True)
        case other:
            raise BrickoutError(f"There is no core called {other!r}: use compiled or pure.")


def without_look_ahead(core: Core) -> Core:
    """Make a form of a core that sweeps every ball in every tick. Its results are the same."""
    sweeper = partial(core.Sweeper, look_ahead=False)
    return cast(Core, SimpleNamespace(**vars(core) | {"Sweeper": sweeper}))

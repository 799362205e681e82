"""A control ties actions to what they do. Screens and scenes get all their keys through these."""

from collections.abc import Callable
from dataclasses import dataclass

from brickout.ui.input.actions import InputAction

Handler = Callable[[], object]
Handlers = dict[InputAction, Handler | None]  # None for an action that is read from `Input`


@dataclass(frozen=True)
class Control:
    """These actions share one label on the hint bar, where they can also be clicked."""

    label: str  # empty for none on the bar: only for keys that the screen shows in another way
    handlers: Handlers
    repeats: bool = False  # while its key is held

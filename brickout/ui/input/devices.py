"""What each of two players can hold: the mouse, a pad, or a half of the keyboard."""

from enum import StrEnum
from typing import NamedTuple

from brickout.games.command import Button
from brickout.i18n import N_, _
from brickout.storage.settings import Settings
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction


class Kind(StrEnum):
    """This is a kind of device. A half of the keyboard has the name of its table of settings."""

    MOUSE = "mouse"
    LEFT_KEYS = "left_keys"
    RIGHT_KEYS = "right_keys"
    PAD = "pad"


class Device(NamedTuple):
    """A device is what one seat is played with."""

    kind: Kind
    pad: int = 0  # its number, which an unplugged pad gets back


HALVES = Kind.LEFT_KEYS, Kind.RIGHT_KEYS
# The usual key on the left half, and on the right. Actions that share a key are meant to.
HALF_KEYS = {
    actions.LEFT: ("A", "LEFT"),
    actions.RIGHT: ("D", "RIGHT"),
    actions.UP: ("W", "UP"),
    actions.DOWN: ("S", "DOWN"),
    actions.FIRE: ("SPACE", "ENTER"),
    actions.STEER: ("SPACE", "ENTER"),
    actions.SURGE: ("E", "RSHIFT"),
    actions.CATCH: ("S", "DOWN"),
    actions.AIM_LEFT: ("1", "8"),
    actions.AIM_UP: ("2", "9"),
    actions.AIM_RIGHT: ("3", "0"),
    actions.TURBO: ("W", "UP"),
}
OWN_ACTIONS: dict[Button, InputAction] = {action.button: action for action in HALF_KEYS}
# These keep their one set of keys, which either player may press.
SHARED_ACTIONS = tuple(action for action in actions.REBINDABLE if action not in HALF_KEYS)
TITLES = {
    Kind.MOUSE: N_("Mouse"),
    Kind.LEFT_KEYS: N_("Keys on the left"),
    Kind.RIGHT_KEYS: N_("Keys on the right"),
    Kind.PAD: N_("Gamepad {number}"),
}


def title(device: Device) -> str:
    return _(TITLES[device.kind]).format(number=device.pad + 1)


def half_keys(action: InputAction, half: Kind, settings: Settings) -> tuple[str, ...]:
    """Return the keys that an action has on one half of a shared keyboard."""
    chosen = getattr(settings, half).get(action.name) or [HALF_KEYS[action][HALVES.index(half)]]
    return tuple(key.upper() for key in chosen)


def all_half_keys(half: Kind, settings: Settings) -> set[str]:
    return {key for action in HALF_KEYS for key in half_keys(action, half, settings)}


def rebound_half(
    settings: Settings, half: Kind, action: InputAction, key: str
) -> dict[str, tuple[str, ...]]:
    """Return a half's bindings with `key` for `action`. An unrelated action with that key swaps."""
    old = half_keys(action, half, settings)
    swapped = {
        other.name: old
        for other in HALF_KEYS
        if key in half_keys(other, half, settings) and HALF_KEYS[other] != HALF_KEYS[action]
    }
    return {**getattr(settings, half), **swapped, action.name: (key,)}

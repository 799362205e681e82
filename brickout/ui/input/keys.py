"""Says which keys an action has, and what the screen calls them."""

import sys
import unicodedata

from brickout.i18n import N_, _
from brickout.storage.settings import Settings
from brickout.ui.backend.keyboard import NAMES
from brickout.ui.input.actions import REBINDABLE, RESERVED_KEYS, YIELDING, InputAction

BINDABLE = {action.name: frozenset(NAMES.values()) - RESERVED_KEYS for action in REBINDABLE}
ON_A_MAC = sys.platform == "darwin"

_CAPTIONS = {
    "LEFT": "←", "RIGHT": "→", "UP": "↑", "DOWN": "↓", "ESCAPE": "Esc", "DELETE": "Del",
    "PAGEUP": "PgUp", "PAGEDOWN": "PgDn", "PERIOD": ".", "COMMA": ",", "MINUS": "-", "EQUAL": "=",
    "BRACKETLEFT": "[", "BRACKETRIGHT": "]", "SLASH": "/", "LSHIFT": "Shift", "LCTRL": "Ctrl",
    "RSHIFT": "Right Shift", "LB": "LB", "RB": "RB",
}  # fmt: skip
_MAC_CAPTIONS = _CAPTIONS | {
    "CTRL": "Cmd", "ENTER": "Return", "BACKSPACE": "Delete", "DELETE": "Fn+Del",
    "HOME": "Fn+←", "END": "Fn+→", "PAGEUP": "Fn+↑", "PAGEDOWN": "Fn+↓",
    "LCOMMAND": "Cmd", "LOPTION": "Option",
}  # fmt: skip
_NOT_ON_A_MAC = ("INSERT", "CTRL+INSERT", "PAUSE")
_MOUSE_CAPTIONS = {
    "MOUSE_MOVE": N_("Mouse"),
    "MOUSE_LEFT": N_("Click"),
    "MOUSE_MIDDLE": N_("Middle click"),
    "MOUSE_RIGHT": N_("Right click"),
    "WHEEL_UP": N_("Wheel ↑"),
    "WHEEL_DOWN": N_("Wheel ↓"),
}


def is_pad(key: str) -> bool:
    return key.startswith(("PAD_", "STICK_"))


def is_mouse(key: str) -> bool:
    return key.startswith(("MOUSE_", "WHEEL_"))


def is_keyboard(key: str) -> bool:
    return not is_pad(key) and not is_mouse(key)


def is_text(typed: str) -> bool:
    """Tell whether a key typed text, and not a control character as Enter and Esc do."""
    return bool(typed) and not any(unicodedata.category(each) in ("Cc", "Cs") for each in typed)


def caption(key: str) -> str:
    """Return what is printed on a key of this platform's keyboard, or on a pad's button."""
    if key in _MOUSE_CAPTIONS:
        return _(_MOUSE_CAPTIONS[key])
    parts = key.removeprefix("PAD_").split("+")
    captions = _MAC_CAPTIONS if ON_A_MAC else _CAPTIONS
    return "+".join(captions.get(part, part.title()) for part in parts)


def keys_of(action: InputAction, settings: Settings) -> tuple[str, ...]:
    """Return an action's keys. Rebinding replaces those of the keyboard, and leaves the rest."""
    if action.name not in settings.keys:
        usual = action.keys
        if ON_A_MAC:
            usual = tuple(key for key in usual if key not in _NOT_ON_A_MAC)
        of_one_game = action.button and action.name not in BINDABLE
        if not (settings.keys and (of_one_game or action in YIELDING)):
            return usual
        free = _not_chosen(usual, settings)
        # A game's own action cannot be given another key, so it must keep one.
        return usual if of_one_game and not any(map(is_keyboard, free)) else free
    chosen = (key.upper() for key in settings.keys[action.name])
    return (*chosen, *(key for key in action.keys if not is_keyboard(key)))


def _not_chosen(own: tuple[str, ...], settings: Settings) -> tuple[str, ...]:
    """Drop the keys that the player has bound to something else."""
    bound = (each for each in REBINDABLE if each.name in settings.keys)
    chosen = {key for each in bound for key in keys_of(each, settings) if key not in each.keys}
    return tuple(key for key in own if key not in chosen)


def rebound(settings: Settings, action: InputAction, key: str) -> dict[str, tuple[str, ...]]:
    """Return the bindings with `key` as the first of `action`, whose usual keys stay if free.

    Other actions give the key up; one that has no other is given the first that `action` had.
    """

    def keyboard(of: InputAction) -> list[str]:
        return [each for each in keys_of(of, settings) if is_keyboard(each)]

    bindings = dict(settings.keys)
    if key not in keyboard(action):
        for other in REBINDABLE:
            if key in keyboard(other):
                left = tuple(each for each in keyboard(other) if each != key)
                if left or other not in YIELDING or other.name in bindings:
                    bindings[other.name] = left or (*keyboard(action), *action.keys)[:1]
    taken = {each for name, keys in bindings.items() if name != action.name for each in keys}
    usual = (each for each in action.keys if is_keyboard(each) and each not in {key, *taken})
    return bindings | {action.name: (key, *usual)}

"""Names of keys: from pyglet's symbols, to captions on screen, and as bound to actions."""

import sys

from pyglet.window import key as symbols

from brickout.i18n import N_, _
from brickout.storage.settings import Settings
from brickout.ui.input.actions import REBINDABLE, RESERVED_KEYS, Action

# Without Num Lock the keypad sends these in place of 0 to 9.
_KEYPAD = ("INSERT", "END", "DOWN", "PAGE_DOWN", "LEFT", "BEGIN", "RIGHT", "HOME", "UP", "PAGE_UP")
_SAME_AS = (
    {"RETURN": "ENTER", "NUM_ENTER": "ENTER", "NUM_NEXT": "3", "NUM_PRIOR": "9"}
    | {f"NUM_{name}": str(digit) for digit, name in enumerate(_KEYPAD)}
    | {f"{prefix}_{digit}": str(digit) for prefix in ("", "NUM") for digit in range(10)}
)
_NAMES = {
    symbol: _SAME_AS.get(name, name)
    for name, symbol in vars(symbols).items()
    if isinstance(symbol, int) and name == symbols.symbol_string(symbol)
}
BINDABLE = {action.name: frozenset(_NAMES.values()) - RESERVED_KEYS for action in REBINDABLE}

_CAPTIONS = {
    "LEFT": "←", "RIGHT": "→", "UP": "↑", "DOWN": "↓", "ESCAPE": "Esc", "DELETE": "Del",
    "PAGEUP": "PgUp", "PAGEDOWN": "PgDn", "PERIOD": ".", "COMMA": ",", "MINUS": "-", "EQUAL": "=",
    "BRACKETLEFT": "[", "BRACKETRIGHT": "]", "SLASH": "/", "LSHIFT": "Shift", "LCTRL": "Ctrl",
    "LB": "LB", "RB": "RB",
}  # fmt: skip
_MOUSE_CAPTIONS = {
    "MOUSE_LEFT": N_("Click"),
    "MOUSE_MIDDLE": N_("Middle click"),
    "MOUSE_RIGHT": N_("Right click"),
}
_CONTROL = symbols.MOD_COMMAND if sys.platform == "darwin" else symbols.MOD_CTRL


def name_of(symbol: int, modifiers: int = 0) -> str:
    name = _NAMES.get(symbol, f"KEY_{symbol}")
    chord = modifiers & _CONTROL and not modifiers & symbols.MOD_ALT
    return f"CTRL+{name}" if chord else name


def is_pad(key: str) -> bool:
    return key.startswith(("PAD_", "STICK_"))


def is_keyboard(key: str) -> bool:
    return not is_pad(key) and not key.startswith(("MOUSE_", "WHEEL_"))


def caption(key: str) -> str:
    if key in _MOUSE_CAPTIONS:
        return _(_MOUSE_CAPTIONS[key])
    parts = key.removeprefix("PAD_").split("+")
    return "+".join(_CAPTIONS.get(part, part.title()) for part in parts)


def keys_of(action: Action, settings: Settings) -> tuple[str, ...]:
    """Rebinding replaces an action's keyboard keys; its mouse and pad buttons stay."""
    if action.name not in settings.keys:
        own = settings.keys and action.button and action.name not in BINDABLE
        return _not_chosen(action.keys, settings) if own else action.keys
    chosen = (key.upper() for key in settings.keys[action.name])
    return (*chosen, *(key for key in action.keys if not is_keyboard(key)))


def _not_chosen(own: tuple[str, ...], settings: Settings) -> tuple[str, ...]:
    """One game's own keys give way to those that the player chose, unless none would be left."""
    chosen = {key for each in REBINDABLE for key in keys_of(each, settings) if key not in each.keys}
    free = tuple(key for key in own if key not in chosen)
    return free if any(map(is_keyboard, free)) else own


def rebound(settings: Settings, action: Action, key: str) -> dict[str, tuple[str, ...]]:
    """The bindings once `key` is the first of `action`. Its usual keys stay, where they are free.

    Other actions give the key up; one that has no other is given the first that `action` had.
    """

    def keyboard(of: Action) -> list[str]:
        return [each for each in keys_of(of, settings) if is_keyboard(each)]

    bindings = dict(settings.keys)
    if key not in keyboard(action):
        for other in REBINDABLE:
            if key in keyboard(other):
                left = tuple(each for each in keyboard(other) if each != key)
                bindings[other.name] = left or (keyboard(action)[0],)
    taken = {each for name, keys in bindings.items() if name != action.name for each in keys}
    usual = (each for each in action.keys if is_keyboard(each) and each not in {key, *taken})
    return bindings | {action.name: (key, *usual)}

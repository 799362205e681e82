"""Gives pyglet's key symbols the names that actions and the settings file use."""

import sys

from pyglet.window import key as symbols

# Without Num Lock the keypad moves the cursor; with it, it types digits.
_KEYPAD = {
    **{f"NUM_{name}": name for name in ("LEFT", "RIGHT", "UP", "DOWN", "HOME", "END", "INSERT")},
    **dict.fromkeys(("NUM_PRIOR", "NUM_PAGE_UP"), "PAGEUP"),
    **dict.fromkeys(("NUM_NEXT", "NUM_PAGE_DOWN"), "PAGEDOWN"),
    **{f"NUM_{digit}": str(digit) for digit in range(10)},
    "NUM_BEGIN": "5",
    "NUM_ENTER": "ENTER",
}
_SAME_AS = _KEYPAD | {"RETURN": "ENTER"} | {f"_{digit}": str(digit) for digit in range(10)}
NAMES = {
    symbol: _SAME_AS.get(name, name)
    for name, symbol in vars(symbols).items()
    if isinstance(symbol, int) and name == symbols.symbol_string(symbol)
}


def name_of(symbol: int, modifiers: int = 0) -> str:
    """Name a key, with CTRL+ before it if the shortcut key is held: on a Mac that is Command."""
    name = NAMES.get(symbol, f"KEY_{symbol}")
    shortcut = symbols.MOD_COMMAND if sys.platform == "darwin" else symbols.MOD_CTRL
    chord = modifiers & shortcut and not modifiers & symbols.MOD_ALT  # Windows' AltGr is both
    return f"CTRL+{name}" if chord else name

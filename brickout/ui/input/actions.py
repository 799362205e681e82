"""What a player can ask for, by name, and the keys that ask for it unless they are rebound.

A key is a name: one of pyglet's (LEFT, SPACE, K, 1), with CTRL+ before it if need be, or that of a
mouse button (MOUSE_...), a pad's button (PAD_...) or a direction of its stick (STICK_...).
"""

from dataclasses import dataclass

from brickout.games.command import Button
from brickout.i18n import N_


@dataclass(frozen=True)
class InputAction:
    """An action is something that a player can ask for, with its usual keys."""

    name: str
    label: str
    keys: tuple[str, ...]  # one at least is no letter, since letters move with the layout
    button: Button = Button.NONE  # what it sends to a game


def _arrow(way: str) -> tuple[str, ...]:
    return way, f"PAD_{way}", f"STICK_{way}"


LEFT = InputAction("left", N_("Left"), (*_arrow("LEFT"), "J"), Button.LEFT)
RIGHT = InputAction("right", N_("Right"), (*_arrow("RIGHT"), "L"), Button.RIGHT)
UP = InputAction("up", N_("Up"), _arrow("UP"), Button.UP)
DOWN = InputAction("down", N_("Down"), _arrow("DOWN"), Button.DOWN)
FIRE = InputAction(
    "fire", N_("Launch or fire"), ("SPACE", "K", "F", "Q", "MOUSE_LEFT", "PAD_A"), Button.FIRE
)
CATCH = InputAction("catch", N_("Catch"), ("DOWN", "I", "MOUSE_MIDDLE", "PAD_LB"), Button.CATCH)
AIM_LEFT = InputAction("aim_left", N_("Aim left"), ("1", "WHEEL_UP", "PAD_X"), Button.AIM_LEFT)
AIM_UP = InputAction("aim_up", N_("Aim up"), ("2", "PAD_Y"), Button.AIM_UP)
AIM_RIGHT = InputAction(
    "aim_right", N_("Aim right"), ("3", "WHEEL_DOWN", "PAD_B"), Button.AIM_RIGHT
)
TURBO = InputAction("turbo", N_("Speed up"), ("UP", "WHEEL_DOWN", "PAD_RB"), Button.TURBO)
# Steer shares Fire's main buttons. The wheel and the pad's Y aim while a ball is on the paddle.
STEER = InputAction("steer", N_("Steer"), ("SPACE", "S", "MOUSE_LEFT", "PAD_A"), Button.STEER)
SURGE = InputAction(
    "surge", N_("Surge"), ("LSHIFT", "RSHIFT", "D", "WHEEL_UP", "PAD_Y"), Button.SURGE
)
SKIP = InputAction("skip", N_("Skip level"), ("TAB", "PAD_UP"), Button.SKIP)
REWIND = InputAction("rewind", N_("Rewind"), ("BACKSPACE", "PAD_BACK"))
PAUSE = InputAction("pause", N_("Pause"), ("P", "PAUSE", "PAD_START"))
REBINDABLE = (
    LEFT, RIGHT, UP, DOWN, FIRE, STEER, SURGE, CATCH, AIM_LEFT, AIM_UP, AIM_RIGHT, TURBO, SKIP,
    REWIND, PAUSE,
)  # fmt: skip
# A player may have bound these actions' usual keys before they existed, and then keeps those keys.
YIELDING = (STEER, SURGE)

# These keep their keys, so that no binding can lock a player out.
MENU_LEFT = InputAction("menu_left", N_("Left"), _arrow("LEFT"))
MENU_RIGHT = InputAction("menu_right", N_("Right"), _arrow("RIGHT"))
MENU_UP = InputAction("menu_up", N_("Up"), (*_arrow("UP"), "WHEEL_UP"))
MENU_DOWN = InputAction("menu_down", N_("Down"), (*_arrow("DOWN"), "WHEEL_DOWN"))
CONFIRM = InputAction("confirm", N_("Choose"), ("ENTER", "SPACE", "PAD_A"))
BACK = InputAction("back", N_("Back"), ("ESCAPE", "MOUSE_RIGHT", "PAD_B"))
LEAVE_PLAY = InputAction("leave_play", N_("Pause"), ("ESCAPE", "MOUSE_RIGHT"))
NEXT_TAB = InputAction("next_tab", N_("Next"), ("TAB", "PAD_RB"))
PREVIOUS_PAGE = InputAction("previous_page", N_("Previous page"), ("PAGEUP", "PAD_LB"))
NEXT_PAGE = InputAction("next_page", N_("Next page"), ("PAGEDOWN", "PAD_RB"))
FIRST = InputAction("first_level", N_("First"), ("HOME",))
LAST = InputAction("last_level", N_("Last"), ("END",))
GRAPH = InputAction("graph", N_("Timing graph"), ("F3",))
SWITCH_CORE = InputAction("switch_core", N_("Switch core"), ("F4",))
MUTE = InputAction("mute", N_("Mute"), ("F9", "M"))
FULL_SCREEN = InputAction("full_screen", N_("Full screen"), ("F11",))
RESERVED_KEYS = frozenset(
    key for action in (LEAVE_PLAY, GRAPH, SWITCH_CORE, MUTE, FULL_SCREEN) for key in action.keys
)

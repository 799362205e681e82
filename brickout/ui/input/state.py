"""What is held and what was pressed, gathered into one `Command` a tick for each seat."""

import math
from collections.abc import Iterable, Sequence

from brickout.games.command import MAX_SLIDE, Button, Command
from brickout.games.protocol import MAX_SEATS
from brickout.storage.settings import SettingsFile
from brickout.ui.input import keys
from brickout.ui.input.actions import InputAction
from brickout.ui.input.devices import (
    HALVES,
    OWN_ACTIONS,
    SHARED_ACTIONS,
    Device,
    Kind,
    all_half_keys,
    half_keys,
)

Tilt = tuple[float, float]  # from -1 to 1, y down, without its dead zone
Press = tuple[str, int | None]  # a key, and the number of the pad that it is on


class Input:
    """This knows which keys are down, and what was pressed and moved since the last tick.

    Menus, and a player who is alone, get every device as one. With `seats`, each gets its own.
    """

    def __init__(self, settings: SettingsFile) -> None:
        self.down: set[str] = set()
        self.sticks: dict[int, Tilt] = {}  # by pad
        self.seats: tuple[Device, ...] = ()  # while two people play the game on screen
        self.last_seats: tuple[Device, ...] = ()  # as they were last taken
        self.unplugged: set[int] = set()  # pads
        self.last_pad: int | None = None  # that the latest key was on
        self.using_pad = False  # decides which keys the screens name
        self.using_mouse = False  # to steer, in the game on screen
        self._settings = settings
        self._held_on_pads: set[Press] = set()
        self._pressed: set[Press] = set()
        self._slides = [0.0] * MAX_SEATS

    @property
    def stick(self) -> Tilt:
        """Give the stick that is tilted furthest."""
        return max(self.sticks.values(), key=lambda tilt: math.hypot(*tilt), default=(0, 0))

    @property
    def mouse_seat(self) -> int | None:
        """Find the seat that the mouse plays, if any does."""
        kinds = [device.kind for device in self.seats] or [Kind.MOUSE]
        return kinds.index(Kind.MOUSE) if Kind.MOUSE in kinds else None

    @property
    def clicked(self) -> bool:
        """Tell whether the left button went down since the last command."""
        return ("MOUSE_LEFT", None) in self._pressed

    def stick_of(self, seat: int) -> Tilt:
        if not self.seats:
            return self.stick
        kind, pad = self.seats[seat]
        return self.sticks.get(pad, (0, 0)) if kind is Kind.PAD else (0, 0)

    def keys_of(self, action: InputAction) -> tuple[str, ...]:
        """List every key of an action, whoever's it is."""
        settings = self._settings.values
        bound = keys.keys_of(action, settings)
        if not _share_keyboard(self.seats):
            return bound
        if action in OWN_ACTIONS.values():
            halves = (key for half in HALVES for key in half_keys(action, half, settings))
            return (*halves, *(key for key in bound if not keys.is_keyboard(key)))
        if any(action.name == each.name for each in SHARED_ACTIONS):
            taken = {key for half in HALVES for key in all_half_keys(half, settings)}
            return tuple(key for key in dict.fromkeys(bound + action.keys) if key not in taken)
        return bound

    def seat_keys(self, action: InputAction, seats: Sequence[Device], seat: int) -> list[str]:
        """List the keys with which one of two seats does an action.

        One player on the keyboard has all of it. What is not for a paddle, such as skipping a
        level, works from the keyboard whoever sits there.
        """
        kind, own = seats[seat].kind, OWN_ACTIONS.get(action.button)
        if own and _share_keyboard(seats):
            return list(half_keys(own, kind, self._settings.values))
        bound = keys.keys_of(action, self._settings.values) if own else self.keys_of(action)
        on_device = {Kind.MOUSE: keys.is_mouse, Kind.PAD: keys.is_pad}.get(kind, keys.is_keyboard)
        return [key for key in bound if on_device(key) or (not own and keys.is_keyboard(key))]

    def captions(self, action: InputAction, seat: int | None = None) -> list[str]:
        """Name an action's buttons on the device in use, or else its keys, best first.

        With two seats, a button of the game has one name for each seat, or that of `seat`.
        """
        if self.seats and action.button:
            chosen = range(len(self.seats)) if seat is None else [seat]
            names = (self.seat_caption(action, self.seats, each) for each in chosen)
            return list(names)
        bound = self.keys_of(action)
        device = ("MOUSE_", "WHEEL_") if self.using_mouse else ("PAD_",) if self.using_pad else ()
        own = [key for key in bound if key.startswith(device)]
        return [keys.caption(key) for key in own or filter(keys.is_keyboard, bound)]

    def seat_caption(self, action: InputAction, seats: Sequence[Device], seat: int) -> str:
        """Name a seat's best key for an action. The mouse has none for what it does by moving."""
        bound = sorted(self.seat_keys(action, seats, seat), key=keys.is_keyboard)
        return keys.caption(bound[0] if bound else "MOUSE_MOVE")

    def press(self, key: str, pad: int | None = None) -> None:
        self.down.add(key)
        self._pressed.add((key, pad))
        if pad is not None:
            self._held_on_pads.add((key, pad))

    def release(self, key: str, pad: int | None = None) -> None:
        """Let go of a key, which stays down while another pad holds the same."""
        self._held_on_pads.discard((key, pad))
        if all(key != held for held, _pad in self._held_on_pads):
            self.down.discard(key)

    def is_down(self, key: str, pad: int | None) -> bool:
        return key in self.down if pad is None else (key, pad) in self._held_on_pads

    def slide(self, distance: float, seat: int = 0) -> None:
        self._slides[seat] += distance

    def holds(self, action: InputAction, seat: int | None = None) -> bool:
        """Tell whether anyone holds an action's key, or whether one of two seats does."""
        if seat is not None:
            bound = self.seat_keys(action, self.seats, seat)
            return any(self.is_down(key, self._pad_of(key, seat)) for key in bound)
        return not self.down.isdisjoint(self.keys_of(action))

    def forget_presses(self) -> None:
        """Keep what was meant for a menu or a card from reaching the game."""
        self._pressed.clear()
        self._slides = [0.0] * MAX_SEATS

    def release_all(self) -> None:
        self.forget_presses()
        for held in self.down, self._held_on_pads, self.sticks:
            held.clear()

    def commands(self, actions: Iterable[InputAction], analogue: bool = False) -> list[Command]:
        """Gather each seat's input since the last time. An `analogue` stick presses no buttons."""
        listened = list(actions) if self.down or self._pressed else []
        commands = [self._command(listened, analogue, seat) for seat in range(len(self.seats) or 1)]
        self._pressed.clear()
        return commands

    def _pad_of(self, key: str, seat: int) -> int | None:
        """Find the one pad on which a key counts for a seat. None stands for any."""
        return self.seats[seat].pad if self.seats and keys.is_pad(key) else None

    def _command(self, actions: list[InputAction], analogue: bool, seat: int) -> Command:
        seats, held, pressed = self.seats, Button.NONE, Button.NONE
        for action in actions:
            for key in self.seat_keys(action, seats, seat) if seats else self.keys_of(action):
                if analogue and key.startswith("STICK_"):
                    continue
                pad = self._pad_of(key, seat)
                if self.is_down(key, pad):
                    held |= action.button
                if any(key == each and pad in (None, on) for each, on in self._pressed):
                    pressed |= action.button
        whole = int(self._slides[seat])
        self._slides[seat] -= whole
        return Command(held, pressed, min(max(whole, -MAX_SLIDE), MAX_SLIDE))


def _share_keyboard(seats: Sequence[Device]) -> bool:
    return bool(seats) and all(device.kind in HALVES for device in seats)

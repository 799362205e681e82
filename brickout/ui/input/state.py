"""What is held and what was pressed, gathered into one `Command` a tick."""

from collections.abc import Iterable

from brickout.games.command import MAX_SLIDE, Button, Command
from brickout.storage.settings import SettingsFile
from brickout.ui.input import keys
from brickout.ui.input.actions import InputAction


class Input:
    """This knows which keys are down, and what was pressed and moved since the last tick."""

    def __init__(self, settings: SettingsFile) -> None:
        self.down: set[str] = set()
        self.stick = (0.0, 0.0)  # from -1 to 1, y down, without its dead zone
        self.using_pad = False  # decides which keys the screens name
        self.using_mouse = False  # to steer, in the game on screen
        self._settings = settings
        self._pressed: set[str] = set()
        self._slide = 0.0

    def keys_of(self, action: InputAction) -> tuple[str, ...]:
        return keys.keys_of(action, self._settings.values)

    def captions(self, action: InputAction) -> list[str]:
        """Name an action's buttons on the device in use, or else its keys, best first."""
        bound = self.keys_of(action)
        device = ("MOUSE_", "WHEEL_") if self.using_mouse else ("PAD_",) if self.using_pad else ()
        own = [key for key in bound if key.startswith(device)]
        return [keys.caption(key) for key in own or filter(keys.is_keyboard, bound)]

    def press(self, key: str) -> None:
        self.down.add(key)
        self._pressed.add(key)

    def release(self, key: str) -> None:
        self.down.discard(key)

    def slide(self, distance: float) -> None:
        self._slide += distance

    @property
    def clicked(self) -> bool:
        """Tell whether the left button went down since the last command."""
        return "MOUSE_LEFT" in self._pressed

    def holds(self, action: InputAction) -> bool:
        return not self.down.isdisjoint(self.keys_of(action))

    def forget_presses(self) -> None:
        """Keep what was meant for a menu or a card from reaching the game."""
        self._pressed.clear()
        self._slide = 0

    def release_all(self) -> None:
        self.forget_presses()
        self.down.clear()
        self.stick = (0, 0)

    def command(self, actions: Iterable[InputAction], analogue: bool = False) -> Command:
        """Gather all input since the last command. An `analogue` stick presses no buttons."""
        held = pressed = Button.NONE
        for action in actions if self.down or self._pressed else ():
            bound = [k for k in self.keys_of(action) if not (analogue and k.startswith("STICK_"))]
            if not self.down.isdisjoint(bound):
                held |= action.button
            if not self._pressed.isdisjoint(bound):
                pressed |= action.button
        self._pressed.clear()
        whole = int(self._slide)
        self._slide -= whole
        return Command(held, pressed, min(max(whole, -MAX_SLIDE), MAX_SLIDE))

"""Hands keys, text and clicks to the screen on top, and repeats a key that is held."""

from brickout.errors import BrickoutError
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas, Region
from brickout.ui.input import actions, keys
from brickout.ui.input.controls import Control, Handler
from brickout.ui.screens.navigation import Navigator
from brickout.ui.services import Services

REPEAT_DELAY = 0.35  # seconds
REPEAT_INTERVAL = 0.06


class Dispatcher:
    """Keys arrive here by name, from the window, a pad or a test alike."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        self.regions: list[Region] = []  # of the last frame, until something may have changed it
        self._nav = nav
        self._services = services
        self._input = services.input
        self._repeating: tuple[str, float] | None = None  # the key, and when it is next due
        self._clicked_key: str | None = None  # held through its cap on the hint bar
        nav.on_change = self._forget

    def press(self, key: str, pad: int | None = None) -> None:
        self.regions.clear()
        self._input.last_pad = pad
        if not self._nav.screens or self._nav.top.intercept(key):
            return
        if keys.is_pad(key) or keys.is_keyboard(key):
            self._input.using_pad = keys.is_pad(key)
        plain = key.removeprefix("CTRL+")
        self._input.press(plain, pad)
        if not self._handle(key, REPEAT_DELAY) and plain != key:
            self._handle(plain, REPEAT_DELAY)

    def release(self, key: str, pad: int | None = None) -> None:
        self._input.release(key, pad)
        if key == "MOUSE_LEFT" and self._clicked_key:
            self._input.release(self._clicked_key)
            self._clicked_key = None

    def tap(self, key: str) -> None:
        self.press(key)
        self.release(key.removeprefix("CTRL+"))

    def type(self, text: str) -> None:
        if self._nav.screens and self._nav.top.typing and keys.is_text(text):
            self._nav.top.type(text)

    def point(self, canvas: Canvas, x: float, y: float) -> None:
        if self._nav.screens:
            self._nav.top.point(x, y)
            if (region := canvas.region_at(x, y)) and region.hover:
                region.hover()

    def click(self, canvas: Canvas, x: float, y: float) -> None:
        """Handle a press of the left button."""
        region = canvas.region_at(x, y)
        if region and self._nav.screens and not self._nav.top.captures_mouse:
            self.regions.clear()
            self._input.down.add("MOUSE_LEFT")
            self.attempt(region.click)
        else:
            self.press("MOUSE_LEFT")

    def click_action(self, action: actions.InputAction) -> None:
        """Hold an action's key for as long as its cap on the hint bar is clicked."""
        self._input.release("MOUSE_LEFT")  # it is this action now, and not also what a click does
        key = self._input.keys_of(action)[0]
        self._clicked_key = key.removeprefix("CTRL+")
        self.press(key)

    def repeat_held_key(self) -> None:
        if self._repeating and self._nav.screens:
            key, due = self._repeating
            if key.removeprefix("CTRL+") not in self._input.down:
                self._repeating = None
            elif self._services.time >= due:
                self._handle(key, REPEAT_INTERVAL)

    def attempt(self, handler: Handler | None) -> bool:
        """Do what the player asked for, or show why it failed and return False."""
        try:
            if handler:
                handler()
        except BrickoutError as error:
            self._services.notices.notify(str(error), theme.DANGER)
            return False
        return True

    def _handle(self, key: str, repeat_after: float) -> bool:
        """Give the key to the first control that has it, and tell whether there was one."""
        screen, services = self._nav.top, self._services
        if screen.typing and (len(key) == 1 or key == "SPACE"):
            return False
        everywhere = Control(
            "",
            {actions.MUTE: services.toggle_mute, actions.FULL_SCREEN: services.toggle_full_screen},
        )
        for control in *screen.controls(), everywhere:
            for action, handler in control.handlers.items():
                if key in self._input.keys_of(action):
                    repeats = self.attempt(handler) and control.repeats
                    self._repeating = (key, services.time + repeat_after) if repeats else None
                    return True
        return False

    def _forget(self) -> None:
        """Drop what was meant for the screen that is no longer on top."""
        self._input.forget_presses()
        self._input.using_mouse = False
        pages = [screen for screen in self._nav.screens if not screen.overlay]
        self._input.seats = self._input.last_seats if pages and pages[-1].seats_two else ()
        self.regions.clear()
        self._repeating = None

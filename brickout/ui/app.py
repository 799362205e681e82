"""The running program: a stack of screens, and what they share."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from brickout import i18n
from brickout.core.choose import CoreChoice, CoreUnavailableError, choose_core
from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.storage.folders import Folders
from brickout.storage.settings import SettingsFile
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas, Region
from brickout.ui.input import actions, keys
from brickout.ui.input.state import Input
from brickout.ui.parts import chrome
from brickout.ui.parts.graph import TimingGraph
from brickout.ui.screen import Control, Screen
from brickout.ui.sound.audio import Audio
from brickout.ui.theme import Colour

if TYPE_CHECKING:
    from brickout.storage.profile import Profile
    from brickout.storage.records import Record
    from brickout.ui.scene import Surroundings

REPEAT_DELAY = 0.35  # seconds
REPEAT_INTERVAL = 0.06
MOST_NOTICES = 3


@dataclass(frozen=True)
class Notice:
    text: str
    colour: Colour
    until: float


class App:
    """Knows nothing of the window but the canvas, so tests and benchmarks drive it as keys do."""

    def __init__(self, folders: Folders, core: CoreChoice, sound: bool = True) -> None:
        self.folders = folders
        self.core = core.core
        self.settings = SettingsFile(folders.settings, keys.BINDABLE)
        self.input = Input(self.settings)
        self.audio = Audio(self.settings, sound)
        self.graph = TimingGraph()
        self.screens: list[Screen] = []
        self.notices: list[Notice] = []
        self.time = 0.0
        self.game_saved = False  # by the play screen that closed last
        self.has_litter = False  # a screen or a scene was let go, for the window to collect
        self._started = False  # the first frame is over, so the store may be opened
        self._warned: set[str] = set()
        self._repeating: tuple[str, float] | None = None  # the key, and when it is next due
        self._clicked_key: str | None = None  # held through its cap on the hint bar
        self._regions: list[Region] = []  # of the last frame, until something may have changed it
        i18n.set_language(self.settings.values.language)
        if core.fell_back:
            self.warn(_(core.reason))
        if self.settings.fault:
            self._warn_of_settings(self.settings.fault)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @cached_property
    def profile(self) -> "Profile":
        """Saves, scores, stars and replays."""
        from brickout.storage.profile import Profile  # SQLite can wait until after the first frame

        return Profile(self.folders)

    @property
    def hues(self) -> theme.Hues:
        return theme.hues_for(self.settings.values.colour_blind)

    @property
    def saves(self) -> "list[Record]":
        """The saved games, the latest first, or none until the store has been read."""
        return self.profile.saves() if self._started and self.profile.ready else []

    def surroundings(self, silent: bool = False, watched: bool = False) -> "Surroundings":
        from brickout.ui.scene import Surroundings  # NumPy can wait until after the first frame

        return Surroundings(self.settings, self.input, None if silent else self.audio, watched)

    # The stack. When it is empty, the window closes.

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._turn_page()

    def pop(self) -> None:
        self.leave(self.screen)

    def leave(self, screen: Screen, successor: Screen | None = None) -> None:
        """Close a screen and all above it, and perhaps show another in its place."""
        while screen in self.screens:
            self.has_litter |= not self.screen.overlay
            self.screens.pop().close()
        self._turn_page()
        if successor:
            self.push(successor)
        elif self.screens:
            self.screen.resume()

    def ask_to_quit(self) -> None:
        if all(screen.may_close() for screen in self.screens[::-1]):
            self.quit()

    def quit(self) -> None:
        while self.screens:
            self.screens.pop().close()
        self.game_saved &= self.profile.close()
        self.audio.close()

    # Services.

    def notify(self, text: str, colour: Colour = theme.ACCENT) -> None:
        """Show a message over whatever is on screen, for long enough to read it."""
        others = [notice for notice in self.notices if notice.text != text]
        notice = Notice(text, colour, self.time + 1.5 + min(len(text), 200) / 20)
        self.notices = [*others, notice][-MOST_NOTICES:]

    def warn(self, text: str) -> None:
        """A lasting trouble, which is worth saying only once."""
        if text not in self._warned:
            self._warned.add(text)
            self.notify(text, theme.GOLD)

    def change_settings(self, **changes: Any) -> None:
        try:
            self.settings.change(**changes)
        except BrickoutError as error:
            self._warn_of_settings(str(error))
        i18n.set_language(self.settings.values.language)

    def switch_core(self) -> None:
        try:
            self.core = choose_core("pure" if self.core.NAME == "compiled" else "compiled").core
        except CoreUnavailableError as error:
            self.notify(_(str(error)), theme.GOLD)

    # What the window reports.

    def press(self, key: str) -> None:
        self._regions.clear()
        if not self.screens or self.screen.intercept(key):
            return
        if keys.is_pad(key) or keys.is_keyboard(key):
            self.input.using_pad = keys.is_pad(key)
        plain = key.removeprefix("CTRL+")
        self.input.press(plain)
        for meant in dict.fromkeys((key, plain)):
            if not (control := self._handle(meant)):
                continue
            self._repeating = (meant, self.time + REPEAT_DELAY) if control.repeats else None
            return

    def release(self, key: str) -> None:
        self.input.release(key)
        if key == "MOUSE_LEFT" and self._clicked_key:
            self.input.release(self._clicked_key)
            self._clicked_key = None

    def tap(self, key: str) -> None:
        self.press(key)
        self.release(key.removeprefix("CTRL+"))

    def type(self, text: str) -> None:
        if self.screens and self.screen.typing and keys.is_text(text):
            self.screen.type(text)

    def point(self, canvas: Canvas, x: float, y: float) -> None:
        if self.screens:
            self.screen.point(x, y)
            if (region := canvas.region_at(x, y)) and region.hover:
                region.hover()

    def click(self, canvas: Canvas, x: float, y: float) -> None:
        """The left button went down."""
        region = canvas.region_at(x, y)
        if region and self.screens and not self.screen.captures_mouse:
            self._regions.clear()
            self.input.down.add("MOUSE_LEFT")
            try:
                region.click()
            except BrickoutError as error:
                self.notify(str(error), theme.DANGER)
        else:
            self.press("MOUSE_LEFT")

    def drop(self, path: Path) -> None:
        from brickout.ui.screens.dropping import open_dropped  # it leads to most screens

        try:
            if self.screens:
                open_dropped(self, path)
        except BrickoutError as error:
            self.notify(str(error), theme.DANGER)

    def interrupt(self) -> None:
        """Focus or a pad was lost, so no release will come for what is held."""
        self.input.release_all()
        if self.screens:
            self.screen.interrupt()

    def update(self, seconds: float) -> None:
        self.time += min(seconds, 0.25)
        self.graph.frames.append(seconds)
        self.notices = [notice for notice in self.notices if notice.until > self.time]
        self._started |= seconds > 0
        for news in self.profile.news() if self._started else ():
            self.warn(news)
        self._update_screens(seconds)

    def draw(self, canvas: Canvas) -> None:
        with canvas.frame():
            self._regions = canvas.regions
            opaque = [index for index, screen in enumerate(self.screens) if not screen.overlay]
            for screen in self.screens[opaque[-1] if opaque else 0 :]:
                canvas.regions.clear()
                screen.draw(canvas)
            if self.screens:
                self._draw_chrome(canvas)

    def _update_screens(self, seconds: float) -> None:
        if self._repeating and self.screens:
            key, due = self._repeating
            if key.removeprefix("CTRL+") not in self.input.down:
                self._repeating = None
            elif self.time >= due:
                self._repeating = (key, self.time + REPEAT_INTERVAL)
                self._handle(key)
        if self.screens:
            self.screen.update(seconds)
        playing = (screen.music for screen in self.screens[::-1] if screen.music)
        self.audio.update(seconds, next(playing, None))

    def _controls(self) -> list[Control]:
        everywhere = Control(
            "", {actions.MUTE: self._toggle_mute, actions.FULL_SCREEN: self._toggle_full_screen}
        )
        return [*self.screen.controls(), everywhere]

    def _handle(self, key: str) -> Control | None:
        """Give the key to the first control that has it."""
        if self.screen.typing and (len(key) == 1 or key == "SPACE"):
            return None
        for control in self._controls():
            for action, handler in control.handlers.items():
                if key in self.input.keys_of(action):
                    try:
                        if handler:
                            handler()
                    except BrickoutError as error:
                        self.notify(str(error), theme.DANGER)
                        return replace(control, repeats=False)
                    return control
        return None

    def _turn_page(self) -> None:
        self.input.forget_presses()
        self.input.using_mouse = False
        self._regions.clear()
        self._repeating = None

    def _toggle_mute(self) -> None:
        if self.audio.enabled:
            self.change_settings(mute=not self.settings.values.mute)
        else:
            self.notify(_("Sound is off until the game is started again."))

    def _toggle_full_screen(self) -> None:
        self.change_settings(full_screen=not self.settings.values.full_screen)

    def _warn_of_settings(self, fault: str) -> None:
        advice = _("The file is left as it is. Settings last only until you quit.")
        self.warn(f"{fault}\n{advice}")

    def _click_action(self, action: actions.Action) -> None:
        self.input.release("MOUSE_LEFT")  # it is this action now, and not also what a click does
        key = self.input.keys_of(action)[0]
        self._clicked_key = key.removeprefix("CTRL+")
        self.press(key)

    def _draw_chrome(self, canvas: Canvas) -> None:
        canvas.fill(theme.HINT_BAR, theme.BACKGROUND)
        badge = chrome.draw_core(canvas, self.core.NAME, self.settings.values.mute)
        canvas.clickable(badge, partial(self._click_action, actions.SWITCH_CORE))
        chrome.draw_hints(canvas, self.screen.controls(), self.input, badge.x, self._click_action)
        bottom = theme.STAGE.bottom - theme.GAP_S
        for notice in reversed(self.notices):
            opacity = 4 * (notice.until - self.time)
            rect = chrome.draw_notice(canvas, notice.text, notice.colour, bottom, opacity)
            bottom = rect.y - theme.GAP_S

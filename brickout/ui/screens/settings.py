"""Settings, and the keys of play. A change is in force and stored at once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from brickout.arithmetic import clamp
from brickout.i18n import LANGUAGES, N_, _
from brickout.ui import theme
from brickout.ui.art import vignettes
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input import actions, keys
from brickout.ui.input.actions import REBINDABLE, InputAction
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.services import Services
from brickout.ui.theme import GAP_L, GAP_XL
from brickout.ui.widgets import listing, panels
from brickout.ui.widgets.menu import Item, Menu, cycling

LIST_WIDTH = 720
SAMPLE = Rect(834, 410, 372, 232)


class ListPage(Screen):
    """This page has a list, and beside it a note on the selected item and a sample of play."""

    title: str

    def __init__(self, nav: Navigator, services: Services) -> None:
        super().__init__(nav, services)
        self.menu = Menu(services.audio, self.items)

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def controls(self) -> list[Control]:
        return [*self.menu.controls(), self.back_control()]

    def draw(self, canvas: Canvas) -> None:
        page = panels.draw_page(canvas, _(self.title))
        row_height = min(page.height / len(self.items()), 50)
        self.menu.draw(canvas, page._replace(width=LIST_WIDTH), row_height)
        side = Rect(page.x + LIST_WIDTH + GAP_XL, page.y, page.width - LIST_WIDTH - GAP_XL, 280)
        panels.draw_panel(canvas, side)
        inside, item = side.inset(GAP_L), self.menu.selected
        canvas.text(
            item.label, inside.x, inside.y + 12, theme.STRONG, theme.GOLD, width=inside.width
        )
        canvas.paragraph(item.note, inside.x, inside.y + 40, inside.width)
        calm = self.services.settings.values.reduced_motion
        panels.draw_frame(canvas, SAMPLE, theme.RAISED)
        vignettes.draw_rally(canvas, SAMPLE, 0 if calm else canvas.time, self.services.hues)


def choice(
    services: Services, name: str, label: str, options: Mapping[Any, str], note: str
) -> Item:
    """Make an item that takes the setting `name` round its options."""
    value = getattr(services.settings.values, name)
    return cycling(label, options, value, lambda to: services.change_settings(**{name: to}), note)


def difficulty_item(services: Services) -> Item:
    names = {level: _(name) for level, name in listing.DIFFICULTY_NAMES.items()}
    note = _("For the campaign and the endless run. Each difficulty has its own scores.")
    return choice(services, "difficulty", _("Difficulty"), names, note)


class SettingsScreen(ListPage):
    """This page lists every setting."""

    title = N_("Settings")

    def items(self) -> Sequence[Item]:
        nav, services = self.nav, self.services
        languages = {"system": _("As the system"), **LANGUAGES}
        return [
            difficulty_item(services),
            self._percent(
                "game_speed", _("Game speed"), range(50, 151, 10),
                _("Scores that were set at a slower speed are marked."),
            ),
            self._percent(
                "sound_volume", _("Sound volume"), range(0, 101, 10),
                _("Hits, bounces and menus."),
            ),
            self._percent(
                "music_volume", _("Music volume"), range(0, 101, 10),
                _("Each game and each world has its own music."),
            ),
            self._switch("mute", _("Mute"), _("F9 or M does this at any time.")),
            self._switch("full_screen", _("Full screen"), _("F11 does this at any time.")),
            self._switch(
                "colour_blind", _("Colour-blind palette"),
                _("Colours that stay apart under the common kinds of colour blindness."),
            ),
            self._switch(
                "ghosts", _("Ghost of your best"),
                _("A faint paddle replays your fastest clear of a level, to race against."),
            ),
            self._switch("reduced_motion", _("Reduced motion"), _("No shaking and no flashes.")),
            self._percent(
                "mouse_sensitivity", _("Mouse sensitivity"), range(25, 301, 25),
                _("How far the paddle goes for a move of the mouse."),
            ),
            choice(
                services, "language", _("Language"), languages, _("The language of all screens.")
            ),
            Item(
                _("Keys"), lambda: nav.push(KeysScreen(nav, services)),
                note=_("Choose the keys with which you play."),
            ),
        ]  # fmt: skip

    def _switch(self, name: str, label: str, note: str) -> Item:
        return choice(self.services, name, label, {False: _("Off"), True: _("On")}, note)

    def _percent(self, name: str, label: str, steps: range, note: str) -> Item:
        """Make an item that moves a setting through its steps, and stops at their ends."""
        value = getattr(self.services.settings.values, name)

        def adjust(way: int) -> None:
            changed = clamp(value + way * steps.step, steps[0], steps[-1])
            self.services.change_settings(**{name: changed})

        return Item(
            label, None, f"{value}%", adjust, note, (value - steps[0]) / (steps[-1] - steps[0])
        )


class KeysScreen(ListPage):
    """This page lists the actions of play, and takes a new key for the one that is chosen."""

    title = N_("Keys")
    setting = "keys"
    listed: tuple[InputAction, ...] = REBINDABLE
    note = N_("Choose this, then press a new key. Its usual keys stay, where they are free.")
    _waiting: InputAction | None = None

    def items(self) -> Sequence[Item]:
        reset = Item(
            _("Restore the usual keys"),
            partial(self.services.change_settings, **{self.setting: {}}),
            note=_("Menus always answer to the arrows, Enter and Esc."),
        )
        return [*map(self._item, self.listed), reset]

    def keys_of(self, action: InputAction) -> tuple[str, ...]:
        return self.services.input.keys_of(action)

    def rebound(self, action: InputAction, key: str) -> dict[str, tuple[str, ...]] | None:
        """Return the bindings with a new key for an action, or None if it cannot have that key."""
        return keys.rebound(self.services.settings.values, action, key)

    def controls(self) -> list[Control]:
        if self._waiting:
            return [Control(_("Cancel"), {actions.BACK: partial(self._wait_for, None)})]
        return super().controls()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._waiting:
            canvas.clickable(theme.STAGE, partial(self._wait_for, None))

    def intercept(self, key: str) -> bool:
        action, key = self._waiting, key.removeprefix("CTRL+")
        if not action or key in actions.BACK.keys:
            return False
        if key in keys.BINDABLE[action.name] and (bindings := self.rebound(action, key)):
            before = {other: self._keys(other) for other in self.listed if other is not action}
            self.services.change_settings(**{self.setting: bindings})
            self._waiting = None
            for other in (each for each in before if self._keys(each) != before[each]):
                text = _("“{action}” had that key, and now has: {keys}")
                text = text.format(action=_(other.label), keys="   ".join(self._keys(other)))
                self.services.notices.notify(text, theme.GOLD)
        else:
            self.services.notices.notify(_("That key cannot be used. Press another."), theme.GOLD)
        return True

    def _item(self, action: InputAction) -> Item:
        item = Item(_(action.label), partial(self._wait_for, action))
        if action is self._waiting:
            note = _("Press the key that you want for this.")
            return replace(item, value=_("Press a key…"), note=note)
        return replace(item, keys=self._keys(action), note=_(self.note))

    def _keys(self, action: InputAction) -> tuple[str, ...]:
        return tuple(map(keys.caption, filter(keys.is_keyboard, self.keys_of(action))))

    def _wait_for(self, action: InputAction | None) -> None:
        self._waiting = action

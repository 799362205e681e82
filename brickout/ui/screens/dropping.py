"""A file that is dropped on the window: a replay, a picture for Storm, or a level set."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from brickout.games.catalogue import GAMES
from brickout.i18n import _
from brickout.levels import picture
from brickout.levels.formats import Reading, read_with_warnings
from brickout.levels.library import is_slow_to_read
from brickout.replay.file import is_replay
from brickout.ui import theme
from brickout.ui.screens.navigation import Navigator
from brickout.ui.screens.picker import LevelPicker
from brickout.ui.screens.play import PlayScreen, new_setup, start_game
from brickout.ui.screens.viewer import Viewer, watch
from brickout.ui.screens.waiting import wait_for
from brickout.ui.services import Services


def open_dropped(nav: Navigator, services: Services, path: Path) -> None:
    """Open a replay, a picture or a level set, and raise BrickoutError for any other file."""
    if is_replay(path):
        nav.interrupt()
        watch(nav, services, path)
    elif picture.is_picture(path):
        setup = replace(new_setup(services), picture=picture.read_picture(path))
        _make_way_for_a_game(nav)
        start_game(nav, services, GAMES["storm"], setup)
    else:
        title = _("Reading…") if is_slow_to_read(path) else None
        read = partial(read_with_warnings, path)
        if title:
            nav.interrupt()
        wait_for(nav, services, title, read, partial(_pick_from, nav, services))


def _pick_from(nav: Navigator, services: Services, read: Callable[[], Reading]) -> None:
    level_set, warnings = read()
    for warning in warnings[:1]:
        services.notices.notify(warning.message, theme.GOLD)
    _make_way_for_a_game(nav)
    nav.push(LevelPicker(nav, services, level_set))


def _make_way_for_a_game(nav: Navigator) -> None:
    """Close what a new game cannot go over. An editor stays, and keeps its draft.

    A game in play is saved and left, or it might later be saved over the new one. A replay is
    left so that the process that rehearses it ends.
    """
    if screen := next((s for s in nav.screens if isinstance(s, PlayScreen | Viewer)), None):
        nav.leave(screen)
    nav.interrupt()

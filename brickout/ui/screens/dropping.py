"""A file that is dropped on the window: a replay, a picture for Storm, or a level set."""

from dataclasses import replace
from pathlib import Path

from brickout.games.catalogue import GAMES
from brickout.levels import picture
from brickout.levels.formats import read_with_warnings
from brickout.replay.file import is_replay
from brickout.ui import theme
from brickout.ui.screens.navigation import Navigator
from brickout.ui.screens.picker import LevelPicker
from brickout.ui.screens.play import PlayScreen, new_setup, start_game
from brickout.ui.screens.viewer import Viewer, watch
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
        level_set, warnings = read_with_warnings(path)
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

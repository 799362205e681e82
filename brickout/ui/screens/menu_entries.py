"""The table of the main menu. To offer a game or a screen, give it a row here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from brickout.games.catalogue import GAMES, Entry
from brickout.i18n import N_, _
from brickout.levels.bundled import campaign_set
from brickout.storage.records import CAMPAIGN
from brickout.ui import theme
from brickout.ui.art import vignettes
from brickout.ui.art.thumbnail import draw_thumbnail
from brickout.ui.art.vignettes import Vignette
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect
from brickout.ui.screens.browser import BrowserScreen
from brickout.ui.screens.cascade.lobby import Lobby
from brickout.ui.screens.credits import CreditsScreen
from brickout.ui.screens.dialog import Answers, Question
from brickout.ui.screens.editor.screen import open_editor
from brickout.ui.screens.guide import GuideScreen
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.picker import LevelPicker
from brickout.ui.screens.play import new_setup, start_game
from brickout.ui.screens.sandbox import SandboxScreen
from brickout.ui.screens.scores import ScoresScreen
from brickout.ui.screens.settings import SettingsScreen
from brickout.ui.services import Services

Opener = Callable[[Navigator, Services], object]
Picture = Entry | Vignette  # a game is played by its bot

SHELF_COLUMN = 250  # pixels from one column of levels to the next
SHELF_SPEED = 30  # pixels a second


@dataclass(frozen=True)
class MenuEntry:
    """An entry is a row of the main menu, which opens something or lists further entries."""

    label: str
    note: str
    picture: Picture | None = None  # none for a list, which shows those of its entries in turn
    open: Opener | None = None
    entries: tuple["MenuEntry", ...] = ()


def game(name: str, opener: Opener | None = None) -> MenuEntry:
    """Make the entry of a game in the catalogue. Without an opener, it starts the game."""
    entry = GAMES[name]
    return MenuEntry(entry.title, entry.blurb, entry, opener or partial(start_game, entry=entry))


def show(screen: type[Screen]) -> Opener:
    return lambda nav, services: nav.push(screen(nav, services))


def _choose_game_for_two(nav: Navigator, services: Services) -> None:
    def start(entry: Entry) -> None:
        if entry.name == CAMPAIGN:
            nav.push(LevelPicker(nav, services, players=2))
        elif entry.name == "cascade":
            nav.push(Lobby(nav, services, players=2))
        else:
            start_game(nav, services, entry, replace(new_setup(services), players=2))

    games: Answers = {
        _(each.title): partial(start, each) for each in GAMES.values() if each.for_two
    }
    text = _("Any level set can be played by two as well.")
    nav.push(Question(nav, services, _("Two players"), text, games | {_("Back"): None}))


def _draw_shelf(canvas: Canvas, rect: Rect, time: float, hues: theme.Hues) -> None:
    """Draw two rows of levels that slide past."""
    levels = campaign_set().levels
    first, slid = divmod(time * SHELF_SPEED, SHELF_COLUMN)
    with canvas.view(0, 0, clip=rect):
        for column in range(int(rect.width / SHELF_COLUMN) + 2):
            strip = rect._replace(x=rect.x + column * SHELF_COLUMN - slid, width=SHELF_COLUMN)
            for row, place in enumerate(strip.inset(6, 12).rows(2, 12)):
                index = 7 * (2 * (int(first) + column) + row) % len(levels)  # across the worlds
                draw_thumbnail(canvas, levels[index], place, hues, index + 1)


MORE_GAMES = (
    MenuEntry(
        N_("Two players"),
        N_("Two paddles on one screen, with a friend or with the bot."),
        vignettes.draw_passing,
        _choose_game_for_two,
    ),
    game("endless"),
    MenuEntry(
        N_("Sandbox"),
        N_("Up to a million balls, moved by either core. No clock and no score."),
        GAMES["storm"],
        show(SandboxScreen),
    ),
    *map(game, ("practice", "fighter", "sortie", "pong", "maze")),
)
EXTRAS = (
    MenuEntry(
        N_("Level sets"),
        N_("Play your own levels, and those of LBreakout."),
        _draw_shelf,
        show(BrowserScreen),
    ),
    MenuEntry(
        N_("Editor"),
        N_("Paint levels, and try them at one key."),
        vignettes.draw_painting,
        open_editor,
    ),
    MenuEntry(
        N_("Scores"),
        N_("The best and the latest games, with their replays."),
        vignettes.draw_podium,
        show(ScoresScreen),
    ),
    MenuEntry(
        N_("Guide"),
        N_("How to play, and every brick, capsule and craft."),
        vignettes.draw_question,
        show(GuideScreen),
    ),
    MenuEntry(
        N_("Credits"), N_("Who and what made the game."), vignettes.draw_heart, show(CreditsScreen)
    ),
)
# The first is what a new player plays. Continue comes before it, once a game is saved.
# Keep this list to about seven: other ways to play belong in MORE_GAMES.
TOP_LEVEL = (
    game("cascade", show(Lobby)),
    game("campaign", show(LevelPicker)),
    game("classic"),
    game("storm"),
    MenuEntry(
        N_("More games"),
        N_("Two players, an endless run, the sandbox and the bonus games."),
        entries=MORE_GAMES,
    ),
    MenuEntry(
        N_("Extras"), N_("Level sets, the editor, scores, the guide and credits."), entries=EXTRAS
    ),
    MenuEntry(
        N_("Settings"),
        N_("Difficulty, sound, keys, colours and language."),
        vignettes.draw_sliders,
        show(SettingsScreen),
    ),
    MenuEntry(
        N_("Quit"),
        N_("A game that you leave is saved, and waits here."),
        vignettes.draw_sleep,
        lambda nav, _services: nav.ask_to_quit(),
    ),
)

"""Choosing a level to start from: of the campaign, a world to a page, or of any set."""

from dataclasses import replace
from functools import partial

from brickout.games.catalogue import GAMES
from brickout.games.protocol import MAX_SEATS
from brickout.i18n import N_, _
from brickout.levels.bundled import WORLD_TITLES, campaign_set
from brickout.levels.model import LevelSet, WorldName
from brickout.storage.records import CAMPAIGN, level_key, progress_on
from brickout.ui import theme
from brickout.ui.art.palettes import Palette, palette_of, world_of
from brickout.ui.art.stars import STAR_RULES, star_texture
from brickout.ui.art.thumbnail import draw_thumbnail
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.input import actions
from brickout.ui.input.actions import FIRST, LAST, NEXT_PAGE, PREVIOUS_PAGE, InputAction
from brickout.ui.input.controls import Control, Handler, Handlers
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.setting import Setting
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.play import new_setup, start_game
from brickout.ui.screens.settings import difficulty_item
from brickout.ui.services import Services
from brickout.ui.sound import sounds
from brickout.ui.sound.music import Intensity, Music, Piece
from brickout.ui.theme import CAPTION, GAP, GAP_L, GAP_S, MUTED, SMALL, STRONG, Colour
from brickout.ui.widgets import hud, listing, panels
from brickout.ui.widgets.menu import move_cursor

DIFFICULTY = InputAction("difficulty", N_("Difficulty"), ("D", "F2", "PAD_Y"))
PLAYERS = InputAction("players", N_("Players"), ("T", "F5", "PAD_X"))

COLUMNS, ROWS = 5, 2
A_PAGE = COLUMNS * ROWS
TABS = Rect(64, 96, 1152, 36)
GRID = Rect(64, 148, 1152, 412)
TILES = GRID.grid(COLUMNS, A_PAGE, GAP)
DETAILS = Rect(64, 576, 840, 88)
CHOICE = Rect(920, 576, 296, 88)
THUMBNAIL_HEIGHT = 132
STAR_SIZE = 20


class LevelPicker(Screen):
    """This screen offers every level, and opens on the first that has not been cleared."""

    def __init__(
        self,
        nav: Navigator,
        services: Services,
        level_set: LevelSet | None = None,
        players: int = 1,
    ) -> None:
        super().__init__(nav, services)
        self._given = level_set
        self.players = players
        self.levels = (level_set or campaign_set()).levels
        self.index = 0
        self._stamps = Stamps()
        self._read_progress()
        self.index = self._first_unfinished(0)
        self._setting = Setting(self.world)

    @property
    def world(self) -> WorldName:
        return world_of(self.levels[self.index], self.index + 1)

    @property
    def music(self) -> Music | None:
        return None if self._given else Music(Piece(self.world), Intensity.CALM)

    def resume(self) -> None:
        """Show new stars, and move the cursor on past the levels that were cleared."""
        before = self._stars.count(0)
        self._read_progress()
        if self._stars.count(0) < before:
            self.index = self._first_unfinished(self.index)

    def update(self, seconds: float) -> None:
        self._setting.update(seconds, self.services.settings.values.reduced_motion)
        if self.services.profile.progress() is not self._progress:  # a locked store arrives late
            self.resume()

    def controls(self) -> list[Control]:
        def by(step: int) -> Handler:
            return partial(self.select, self.index + step)

        moves: Handlers = {
            actions.MENU_LEFT: by(-1),
            actions.MENU_RIGHT: by(1),
            actions.MENU_UP: by(-COLUMNS if self.index >= COLUMNS else 0),
            actions.MENU_DOWN: by(COLUMNS),
        }
        pages = Control(
            (_("Page") if self._given else _("World")) if self._pages > 1 else "",
            {PREVIOUS_PAGE: partial(self._turn, -1), NEXT_PAGE: partial(self._turn, 1)},
            repeats=True,
        )
        jumps: Handlers = {
            actions.NEXT_TAB: partial(self._turn, 1),
            FIRST: by(-len(self.levels)),
            LAST: by(len(self.levels)),
        }
        return [
            Control(_("Play"), {actions.CONFIRM: partial(self.play, self.index)}),
            Control(_("Move"), moves, repeats=True),
            pages,
            Control("", jumps),
            Control(_("Difficulty"), {DIFFICULTY: partial(self._change_difficulty, 1)}),
            Control(_("Players"), {PLAYERS: self._change_players}),
            self.back_control(),
        ]

    def select(self, index: int) -> None:
        self.index = move_cursor(self.services.audio, self.index, index, len(self.levels))

    def play(self, index: int) -> None:
        self.index = index
        self.services.audio.play(sounds.CHOOSE)
        setup = replace(new_setup(self.services), stage=index + 1, levels=self._given)
        setup = replace(setup, players=self.players)
        start_game(self.nav, self.services, GAMES[CAMPAIGN], setup, cleared=self._stars[index] > 0)

    def draw(self, canvas: Canvas) -> None:
        first = self._page * A_PAGE
        world = world_of(self.levels[first], first + 1)
        accent = palette_of(world).accent
        self._setting.show(world)
        with canvas.filling() as area:
            self._setting.draw(canvas, area, area)
        for pane in DETAILS, CHOICE, *TILES[: len(self.levels) - first]:
            _draw_pane(canvas, pane, palette_of(world))
        panels.draw_heading(canvas, self._given.name if self._given else _("Campaign"))
        total = f"{sum(self._stars)} / {len(STAR_RULES) * len(self.levels)}"
        count = canvas.text(total, GRID.right, 56, STRONG, theme.GOLD, Align.RIGHT)
        self._stamps.put(star_texture(28, True), count.x - GAP_L, 55)
        self._draw_players(canvas, Rect(GRID.right - 380, 38, 200, 36))
        if self._given:
            self._draw_pager(canvas, accent)
        else:
            self._draw_worlds(canvas)
        for index, tile in zip(range(first, len(self.levels)), TILES, strict=False):
            self._draw_tile(canvas, index, tile, accent)
        self._draw_details(canvas, DETAILS.inset(GAP_L, GAP), accent)
        self._draw_difficulty(canvas, accent)
        self._stamps.draw(canvas)

    @property
    def _page(self) -> int:
        return self.index // A_PAGE

    @property
    def _pages(self) -> int:
        return -(-len(self.levels) // A_PAGE)

    def _read_progress(self) -> None:
        progress = self._progress = self.services.profile.progress()
        self._best = [
            progress_on(progress, level) if self._given else progress.get(level_key(number))
            for number, level in enumerate(self.levels, 1)
        ]
        self._stars = [best.stars if best else 0 for best in self._best]

    def _first_unfinished(self, start: int) -> int:
        """Find the first level from `start` on that has no star, or else return `start`."""
        return next((at for at in range(start, len(self.levels)) if not self._stars[at]), start)

    def _turn(self, way: int) -> None:
        self._turn_to((self._page + way) % self._pages)

    def _turn_to(self, page: int) -> None:
        self.select(page * A_PAGE + self.index % A_PAGE)

    def _change_difficulty(self, way: int) -> None:
        if adjust := difficulty_item(self.services).adjust:
            adjust(way)
            self.services.audio.play(sounds.MOVE)

    def _change_players(self) -> None:
        self.players = self.players % MAX_SEATS + 1
        self.services.audio.play(sounds.MOVE)

    def _words(self, text: str) -> str:
        """Translate the campaign's text, but never an author's own."""
        return text if self._given else _(text)

    def _name(self, index: int) -> str:
        return listing.level_name(self._words(self.levels[index].name), index + 1)

    def _draw_players(self, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.FIELD.faded(0.7), rect.height)
        canvas.clickable(rect, self._change_players)
        for seat, colour in enumerate(theme.SEAT_COLOURS):
            paddle = Rect(rect.x + GAP + 26 * seat, rect.centre_y - 4, 22, 8)
            canvas.box(paddle, colour if seat < self.players else theme.LINE, 4)
        label = _("Two players") if self.players > 1 else _("One player")
        canvas.text(label, rect.x + 76, rect.centre_y, CAPTION, width=rect.width - 84)

    def _draw_worlds(self, canvas: Canvas) -> None:
        labels = [
            _(WORLD_TITLES[world_of(self.levels[first], first + 1)])
            for first in range(0, len(self.levels), A_PAGE)
        ]
        panels.draw_tabs(canvas, TABS, labels, self._page, self._turn_to)

    def _draw_pager(self, canvas: Canvas, accent: Colour) -> None:
        """Draw the page's place in the set, on a bar that has a part to click for every page."""
        first, count = self._page * A_PAGE, len(self.levels)
        text = _("Levels {first} to {last} of {count}").format(
            first=first + 1, last=min(first + A_PAGE, count), count=count
        )
        canvas.text(text, TABS.x, TABS.centre_y, SMALL, MUTED)
        track = Rect(TABS.x + 280, TABS.y, TABS.width - 280, TABS.height)
        gap = min(track.width / self._pages / 5, 6)
        for page, part in enumerate(track.columns(self._pages) if self._pages > 1 else ()):
            colour = accent if page == self._page else theme.LINE
            canvas.box(part.inset(gap / 2, 14), colour, 4)
            canvas.clickable(part, partial(self._turn_to, page))

    def _draw_tile(self, canvas: Canvas, index: int, tile: Rect, accent: Colour) -> None:
        chosen, inside = index == self.index, tile.inset(GAP_S)
        canvas.clickable(tile, partial(self.play, index), partial(self.select, index))
        if chosen:
            canvas.box(tile, accent.faded(0.2), theme.RADIUS)
            canvas.box(tile.inset(-2), accent, theme.RADIUS + 2, outline=3.5)
        picture = inside._replace(height=THUMBNAIL_HEIGHT)
        draw_thumbnail(canvas, self.levels[index], picture, self.services.hues, index + 1)
        x, y, ink = inside.x + 4, picture.bottom, theme.TEXT if chosen else MUTED
        canvas.text(self._name(index), x, y + 17, CAPTION, theme.TEXT, width=inside.width - 8)
        canvas.text(f"{index + 1}", x, y + 41, SMALL, ink)
        unaided = best.unaided if (best := self._best[index]) else 0
        for star in range(len(STAR_RULES)):
            texture = star_texture(STAR_SIZE, star < self._stars[index], star >= unaided)
            self._stamps.put(texture, inside.right - 60 + 23 * star, y + 40)

    def _draw_details(self, canvas: Canvas, rect: Rect, accent: Colour) -> None:
        level, room = self.levels[self.index], rect.width - 300
        author = _("By {author}").format(author=level.author) if level.author else ""
        note, best = self._words(level.hint) or author, self._best[self.index]
        if best and best.stars > best.unaided:
            note = _("Silver stars: {help}").format(help=listing.star_marks(best.help))
        canvas.text(self._name(self.index), rect.x, rect.y + 12, STRONG, accent, width=room)
        canvas.text(note, rect.x, rect.y + 43, SMALL, MUTED, width=room)
        stat = partial(hud.draw_stat, canvas, top=rect.y + 4, align=Align.RIGHT, style=STRONG)
        stat(_("Bricks"), f"{level.to_break}", rect.right - 150)
        stat(_("Best time"), hud.clock(best.seconds) if best else "-", rect.right)

    def _draw_difficulty(self, canvas: Canvas, accent: Colour) -> None:
        item, x, y = difficulty_item(self.services), CHOICE.centre_x, CHOICE.y + 55
        hud.draw_stat(canvas, item.label, "", x, CHOICE.y + GAP + 4, align=Align.CENTRE)
        canvas.text(item.value, x, y, STRONG, align=Align.CENTRE)
        for half, way, arrow in zip(CHOICE.columns(2), (-1, 1), "◀▶", strict=True):
            canvas.text(arrow, x + 110 * way, y, CAPTION, accent, Align.CENTRE)
            canvas.clickable(half, partial(self._change_difficulty, way))


def _draw_pane(canvas: Canvas, rect: Rect, palette: Palette) -> None:
    panels.draw_panel(canvas, rect, palette.sky.mixed(theme.BLACK, 0.45))

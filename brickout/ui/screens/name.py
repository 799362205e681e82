"""The name for a score that made the table."""

from unicodedata import normalize

from brickout.i18n import _
from brickout.levels.document import tidy
from brickout.storage.records import LONGEST_NAME, Record
from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.screens.navigation import Navigator
from brickout.ui.screens.text_entry import LETTERS, TextEntry
from brickout.ui.services import Services
from brickout.ui.widgets import listing


class NameScreen(TextEntry):
    """This screen offers the name last used. However it is closed, the name stands as shown."""

    longest = LONGEST_NAME
    heading_height = 136
    accent = theme.GOLD

    def __init__(self, nav: Navigator, services: Services, record: Record, place: int) -> None:
        title = (
            _("A new best score. What is your name?")
            if place == 1
            else _("You made the table. What is your name?")
        )
        super().__init__(nav, services, title, record.name, lambda _name: None)
        self._record = record
        self._place = place
        self._key = len(LETTERS), 1  # on Done, so that one more press of Fire keeps the name

    def way_back(self) -> Control:
        return Control("", {actions.BACK: self.nav.pop})

    def close(self) -> None:
        self.services.profile.rename(self._record, normalize("NFC", tidy(self.text)))

    def draw_heading(self, canvas: Canvas, rect: Rect) -> None:
        kicker = _("{game}: place {place}").format(
            game=listing.title(self._record), place=self._place
        )
        for text, down, style, ink in (
            (kicker.upper(), 4, theme.CAPTION, theme.MUTED),
            (f"{self._record.score:,}", 52, theme.MARQUEE, theme.GOLD),
            (self._title, 106, theme.BODY, theme.TEXT),
        ):
            canvas.text(text, rect.centre_x, rect.y + down, style, ink, Align.CENTRE, rect.width)

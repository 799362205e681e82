"""Reads the screen as a player would: its text, what is wrong with it, and what can be done."""

from itertools import combinations

from brickout.ui import theme, typeset
from brickout.ui.drawing.canvas import Canvas


class ReadableCanvas(Canvas):
    """Notes each line of text and its place. Text under a dialog does not count."""

    lines = cut_short = pictured = ()

    def frame(self, *time):
        self.lines, self.cut_short, self.pictured = [], [], []
        return super().frame(*time)

    def text(self, text, x, y, style=theme.BODY, *arguments, **options):
        rect = super().text(text, x, y, style, *arguments, **options)
        if text.strip():
            self.lines.append((text, self.to_canvas(rect)))
            clip = self._view.clip
            if clip.overlap(theme.CANVAS) != theme.CANVAS:  # in a picture, such as the menu's
                self.pictured.append(self.lines[-1])
            elif rect.width < typeset.width_of(text.strip(), style) * 0.97 - 4:
                self.cut_short.append(text)
        return rect

    def digits(self, text, *arguments):
        before = len(self.lines)
        rect = super().digits(text, *arguments)
        self.lines[before:] = [(text, self.to_canvas(rect))]
        if self._view.clip.overlap(theme.CANVAS) != theme.CANVAS:
            self.pictured.append(self.lines[-1])
        return rect

    def keep(self, key, draw):
        draw()

    def box(self, rect, *arguments, **options):
        if rect.overlap(theme.CANVAS) == theme.CANVAS:
            self.lines, self.cut_short = [], []
        super().box(rect, *arguments, **options)

    def _shows(self, rect):
        return self.window.contains(rect.x, rect.y) and self.window.contains(
            rect.right, rect.bottom
        )

    def faults(self):
        """Text that is cut short, off the canvas or over other text."""
        lines = [
            (text, rect.inset(2)) for text, rect in self.lines if (text, rect) not in self.pictured
        ]
        return [
            *(f"cut short: {text}" for text in self.cut_short),
            *(f"off the canvas: {text}" for text, rect in lines if not self._shows(rect)),
            *(
                f"overlap: {first} / {second}"
                for (first, one), (second, other) in combinations(lines, 2)
                if one.y < other.bottom and other.y < one.bottom and min(one.overlap(other)[2:]) > 0
            ),
        ]


def look(app, canvas):
    """The frame just drawn, as plain data."""
    screen, menu = app.nav.top, getattr(app.nav.top, "menu", None)
    controls = [*screen.controls()][::-1]
    return {
        "screen": type(screen).__name__,
        "captured": screen.captures_mouse,
        "texts": {text: (rect.centre_x, rect.centre_y) for text, rect in canvas.lines},
        "faults": canvas.faults(),
        "items": [item.label for item in menu.items()] if menu else [],
        "index": menu and menu.index,
        "keys": {
            each.label: app.services.input.keys_of([*each.handlers][-1])[0] for each in controls
        },
    }

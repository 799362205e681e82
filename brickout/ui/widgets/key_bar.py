"""The bar of keys along the foot of the canvas, which gets out of the way during play."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from brickout.arithmetic import clamp
from brickout.games.command import Command
from brickout.i18n import _
from brickout.ui import theme, typeset
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.input.devices import OWN_ACTIONS
from brickout.ui.input.state import Input
from brickout.ui.rect import Rect
from brickout.ui.theme import GAP_L, GAP_S, HINT_BAR
from brickout.ui.widgets.chrome import KEY_GAP, KEY_HEIGHT, core_label, draw_key, key_width

CONTROLS_TO_USE = 2  # such as moving and launching, before the player is taken to know the keys
SEAT_HINTS = 4
LINGER_SECONDS = 3.0  # of play after that
FADE_SECONDS = 0.6
BACKING = theme.FIELD.faded(0.8)  # keeps a label readable over any scenery


class Fade:
    """This decides how much of the key bar shows in play."""

    def __init__(self) -> None:
        self._offered: set[str] = set()
        self._used: set[str] = set()
        self.show()

    @property
    def opacity(self) -> float:
        return clamp(self._left / FADE_SECONDS, 0, 1)

    def show(self) -> None:
        """Bring the bar back for a while."""
        self._left = LINGER_SECONDS + FADE_SECONDS

    def follow(self, controls: Sequence[Control], command: Command, seconds: float) -> None:
        """Note one tick's command. A control that was never offered before brings the bar back."""
        labelled = [each for each in controls if each.label]
        if not self._offered.issuperset(labels := [each.label for each in labelled]):
            self._offered.update(labels)
            self.show()
        needed = min(CONTROLS_TO_USE, len(labelled))
        if len(self._used) >= needed:
            self._left -= seconds
            return
        buttons = command.held | command.pressed
        for control in labelled:
            if any(action.button & buttons for action in control.handlers):
                self._used.add(control.label)
        if command.slide and labels:  # the mouse or a stick stands in for the first, which moves
            self._used.add(labels[0])


def draw_status(canvas: Canvas, core: str | None, muted: bool) -> Rect:
    """Name the core, if one is given, and say if sound is off. Return the space that this took."""
    label = " · ".join(filter(None, (core and core_label(core), _("Muted") * muted)))
    width = typeset.width_of(label, theme.SMALL) + 40 if label else 0
    plate = Rect(HINT_BAR.right - GAP_L - width, HINT_BAR.y + GAP_S, width, KEY_HEIGHT)
    if label:
        canvas.box(plate, theme.FIELD, KEY_HEIGHT)
        canvas.disc(
            plate.x + 15, plate.centre_y, 4.5, theme.GOOD if core == "compiled" else theme.GOLD
        )
        canvas.text(label, plate.x + 27, plate.centre_y, theme.SMALL, theme.MUTED)
    return plate


def draw_hints(
    canvas: Canvas,
    controls: list[Control],
    source: Input,
    width: float,
    click: Callable[[InputAction], None],
    opacity: float = 1,
) -> None:
    """Draw each labelled control with its first keys, smaller if need be to fit the width.

    Two players each get their first few, in their colour. The pause menu lists them all.
    """
    labelled = [control for control in controls if control.label]
    played = [
        each for each in labelled if any(action.button in OWN_ACTIONS for action in each.handlers)
    ]
    rows: list[tuple[Control, int | None]] = [(each, None) for each in labelled]
    if source.seats and played:
        rows = [(each, seat) for seat in range(len(source.seats)) for each in played[:SEAT_HINTS]]
        rows += [(each, None) for each in labelled if each not in played]
    hints = tuple(_hint(control, source, seat) for control, seat in rows)
    widths = _widths(hints)

    def draw() -> None:
        x = 0.0
        for (label, ink, caps), across in zip(hints, widths, strict=True):
            whole = Rect(x, -HINT_BAR.height / 2, across - GAP_S, HINT_BAR.height)
            canvas.box(whole.inset(0, GAP_S), BACKING.faded(opacity), 6)
            canvas.clickable(whole, partial(click, caps[-1][0]))
            left = x
            for action, caption, held in caps:
                cap = draw_key(canvas, caption, left, 0, held, opacity)
                canvas.clickable(cap.inset(-KEY_GAP / 2, -GAP_S), partial(click, action))
                left = cap.right + KEY_GAP
            canvas.text(label, left + KEY_GAP, 0, theme.SMALL, ink.faded(opacity))
            x += across

    with canvas.view(GAP_L, HINT_BAR.centre_y, min(1, (width - GAP_L) / max(sum(widths), 1))):
        canvas.keep((hints, opacity, click), draw)


class _Hint(NamedTuple):
    label: str
    ink: theme.Colour
    caps: tuple[tuple[InputAction, str, bool], ...]  # each with its caption, and whether it is held


def _hint(control: Control, source: Input, seat: int | None) -> _Hint:
    """Say how a control is shown. The mouse, which moves both ways, is named once."""
    named = {source.captions(action, seat)[0]: action for action in control.handlers}
    caps = [(action, caption, source.holds(action, seat)) for caption, action in named.items()]
    ink = theme.MUTED if seat is None else theme.SEAT_COLOURS[seat]
    return _Hint(control.label, ink, tuple(caps))


@lru_cache(maxsize=8)
def _widths(hints: tuple[_Hint, ...]) -> list[float]:
    return [
        sum(key_width(caption) + KEY_GAP for _action, caption, _held in caps)
        + typeset.width_of(label, theme.SMALL)
        + GAP_L
        for label, _ink, caps in hints
    ]

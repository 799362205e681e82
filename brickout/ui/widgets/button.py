"""A button that shows its key."""

from typing import NamedTuple

from brickout.i18n import _
from brickout.ui import theme, typeset
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Handler
from brickout.ui.input.state import Input
from brickout.ui.rect import Rect
from brickout.ui.sound import sounds
from brickout.ui.sound.audio import Audio
from brickout.ui.theme import GAP_S
from brickout.ui.widgets import chrome


class Command(NamedTuple):
    """A command is the one definition behind a key, a button and a line in a list of commands."""

    action: InputAction
    run: Handler
    note: str = ""
    enabled: bool = True
    lit: bool = False
    repeats: bool = False


def draw_button(
    canvas: Canvas,
    audio: Audio,
    keys: Input,
    rect: Rect,
    command: Command,
    hovered: bool,
    label: str = "",
) -> None:
    """Draw a command as a button with its key, which runs it when it is clicked."""

    def click() -> None:
        audio.play(sounds.MOVE)
        command.run()

    fill, ink = theme.PANEL, theme.TEXT if command.enabled else theme.LINE
    if command.lit:
        fill, ink = theme.GOLD, theme.FIELD
    elif hovered and command.enabled:
        fill = theme.RAISED
    canvas.box(rect, fill, GAP_S)
    caption = keys.captions(command.action)[0]
    cap_x = rect.right - chrome.key_width(caption) - 4
    chrome.draw_key(canvas, caption, cap_x, rect.centre_y)
    if not command.enabled:
        canvas.box(
            Rect(cap_x, rect.y + 2, rect.right - cap_x - 2, rect.height - 4), fill.faded(0.6)
        )
    label = label or _(command.action.label)
    room = cap_x - rect.x - 14
    scale = min(1, room / (typeset.width_of(label, theme.SMALL) + 1))  # for a long translation
    style = theme.SMALL._replace(size=theme.SMALL.size * scale)
    canvas.text(label, rect.x + 10, rect.centre_y, style, ink)
    if command.enabled:
        canvas.clickable(rect, click)

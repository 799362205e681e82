"""Draws the words over the field: a level's name and hint, and the control that would help now."""

from brickout.core.world import HELD
from brickout.games.breakout.lessons import Lesson, lesson
from brickout.games.breakout.state import Offer
from brickout.games.command import Button
from brickout.i18n import N_, _
from brickout.ui import theme, typeset
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import SceneContext
from brickout.ui.scenes.breakout.hud import Captions
from brickout.ui.scenes.breakout.layout import AnyMoment, Moment
from brickout.ui.scenes.breakout.paddle import SURGE
from brickout.ui.theme import BODY, CAPTION, GAP, GAP_L, GAP_S, HEADING, SMALL
from brickout.ui.widgets import chrome, hud

RESTART = InputAction(
    "restart_level", N_("Restart, for a life"), ("R", "HOME", "PAD_DOWN"), Button.RESTART
)
BANNER_RISE = 69  # from the paddle to its foot
PROMPT_RISE = 45  # below the bricks, and above a ball that rides the paddle
ARRIVAL = 0.35  # seconds
REASONS = {
    Offer.IMPOSSIBLE: N_("Some bricks are out of reach."),
    Offer.STALLED: N_("Getting nowhere?"),
}
LESSONS = {
    Lesson.SURGE: (actions.SURGE, N_("Let the Surge go!")),
    Lesson.STEER: (actions.STEER, N_("Hold to pull the ball your way")),
}


def draw_banner(canvas: Canvas, now: AnyMoment, captions: Captions, age: float) -> None:
    """Name the level, which was laid `age` seconds ago."""
    court, accent = now.layout.court, now.palette.accent
    arrived = 1 if now.calm else min(age / ARRIVAL, 1)
    room, middle, kicker = court.width - 4 * GAP_L, court.centre_x, captions.kicker.upper()
    lines = typeset.wrap(captions.hint, SMALL, room)[:3] if captions.hint else ()
    texts = (kicker, CAPTION), (captions.name, HEADING), *((line, SMALL) for line in lines)
    width = min(max(typeset.width_of(*each) for each in texts), room) + 3 * GAP_L
    height = 80 + len(lines) * SMALL.line_height
    top = now.layout.paddle_top - BANNER_RISE - height + GAP * (1 - arrived) ** 2
    plate = Rect(middle - width / 2, top, width, height)
    canvas.box(plate, theme.FIELD.faded(0.66 * arrived), theme.RADIUS)
    canvas.box(Rect.around(middle, top, 90 * arrived, 3), accent, 2)
    canvas.text(kicker, middle, top + 19, CAPTION, accent.faded(arrived), Align.CENTRE, room)
    ink = theme.TEXT.faded(arrived)
    canvas.text(captions.name, middle, top + 49, HEADING, ink, Align.CENTRE, room)
    canvas.paragraph("\n".join(lines), middle - room / 2, top + 70, room, SMALL, ink, Align.CENTRE)


def draw_prompt(canvas: Canvas, now: Moment, context: SceneContext, paddles: list[float]) -> None:
    """Name, in one line above the paddle, the keys that would help now."""
    state, balls, ink = now.play.state, now.play.world.balls, theme.TEXT
    status = max(balls.status[: balls.count], default=0)
    holder = status - HELD if status >= HELD else None
    if holder and not context.input.seats:  # the bot has it
        holder = None
    paddle_x = sum(paddles) / len(paddles) if holder is None else paddles[holder]
    keys = [(actions.FIRE, N_("Launch"))] * (holder is not None)
    if state.offer:
        keys.append((actions.SKIP, N_("Skip level")))
    if now.play.can_restart:
        keys.append((RESTART, RESTART.label))
    if not keys and (taught := lesson(state)):
        keys, ink = [LESSONS[taught]], SURGE if taught is Lesson.SURGE else ink
    if keys:
        reason = _(REASONS[state.offer]) if state.offer else ""
        draw_keys(canvas, now, context, paddle_x, keys, ink, holder, reason)


def draw_keys(
    canvas: Canvas,
    now: AnyMoment,
    context: SceneContext,
    paddle_x: float,
    keys: list[tuple[InputAction, str]],
    ink: theme.Colour,
    seat: int | None,
    reason: str = "",
) -> None:
    """Draw keys, each with its words still to be translated, in one line above the paddle."""
    hints = [(context.key(action, seat), _(text)) for action, text in keys]
    lead = typeset.width_of(reason, SMALL) + GAP_L if reason else 0
    widths = [chrome.key_width(key) + GAP_S + typeset.width_of(text, BODY) for key, text in hints]
    whole = lead + sum(widths) + GAP_L * (len(keys) - 1)
    scale = min((now.layout.court.width - 2 * GAP_L) / whole, 1)
    middle = now.layout.clear_of_rails(paddle_x, whole * scale + 2 * GAP_L)
    ink = ink.faded(0.7 + 0.3 * hud.pulse(now.time, now.calm))
    with canvas.view(middle, now.layout.paddle_top - PROMPT_RISE, scale):
        x = -whole / 2
        canvas.box(Rect.around(0, 0, whole + 2 * GAP, 34), theme.FIELD.faded(0.7), 17)
        canvas.text(reason, x, 0, SMALL, theme.GOLD)
        x += lead
        for (key, text), width in zip(hints, widths, strict=True):
            cap = chrome.draw_key(canvas, key, x, 0)
            canvas.text(text, cap.right + GAP_S, 0, BODY, ink)
            x += width + GAP_L

"""What is said over the field: a level's name and hint, how to serve, and how to skip."""

from typing import TYPE_CHECKING

from brickout.core.world import HELD
from brickout.games.breakout.state import Offer, Phase
from brickout.games.command import Button
from brickout.i18n import N_, _
from brickout.ui import theme, typeset
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.rect import Rect
from brickout.ui.scenes.campaign.layout import COURT
from brickout.ui.theme import BODY, GAP, GAP_L, GAP_S, SMALL, Colour
from brickout.ui.widgets import chrome, hud

if TYPE_CHECKING:
    from brickout.ui.scenes.campaign.scene import CampaignScene

RESTART = InputAction(
    "restart_level", N_("Restart, for a life"), ("R", "HOME", "PAD_DOWN"), Button.RESTART
)
BANNER_FOOT = 566  # clear of the paddle and the ball on it
PROMPT_LINE = 661
ARRIVAL = 0.35  # seconds
REASONS = {
    Offer.IMPOSSIBLE: N_("Some bricks are out of reach."),
    Offer.STALLED: N_("Getting nowhere?"),
}


def draw_prompts(canvas: Canvas, scene: "CampaignScene") -> None:
    game, state = scene.game, scene.game.state
    if scene.covered or game.over or state.phase is Phase.FINISHED:
        return
    if state.phase is Phase.SERVE and not state.clock:
        arrived = 1 if scene.particles.calm else min((scene.time - scene.began) / ARRIVAL, 1)
        _draw_banner(canvas, scene.level_name, scene.level_hint, scene.palette.accent, arrived)
    balls, key = state.world.balls, scene.context.key
    keys = []
    if HELD in balls.status[: balls.count]:
        keys.append((key(actions.FIRE), _("Launch")))
    if state.offer:
        keys.append((key(actions.SKIP), _("Skip level")))
    if game.round.can_restart:
        keys.append((key(RESTART), _(RESTART.label)))
    if keys and not scene.context.watched:
        reason = _(REASONS[state.offer]) if state.offer else ""
        _draw_keys(canvas, reason, keys, 0.65 + 0.35 * hud.pulse(scene.time, scene.particles.calm))


def _draw_banner(canvas: Canvas, name: str, hint: str, accent: Colour, arrived: float) -> None:
    room, middle = COURT.width - 4 * GAP_L, COURT.centre_x
    lines = typeset.wrap(hint, SMALL, room)[:3] if hint else ()
    widths = typeset.width_of(name, theme.HEADING), *(typeset.width_of(n, SMALL) for n in lines)
    width, height = min(max(widths), room) + 3 * GAP_L, 58 + len(lines) * SMALL.line_height
    top = BANNER_FOOT - height + GAP * (1 - arrived) ** 2
    rect = Rect(middle - width / 2, top, width, height)
    canvas.box(rect, theme.FIELD.faded(0.72 * arrived), theme.RADIUS)
    canvas.box(Rect.around(middle, top, 90 * arrived, 3), accent, 2)
    canvas.text(
        name, middle, top + 28, theme.HEADING, theme.TEXT.faded(arrived), Align.CENTRE, room
    )
    ink = accent.faded(arrived)
    canvas.paragraph("\n".join(lines), middle - room / 2, top + 48, room, SMALL, ink, Align.CENTRE)


def _draw_keys(canvas: Canvas, reason: str, keys: list[tuple[str, str]], glow: float) -> None:
    """In one line under the paddle, where it hides nothing."""
    lead = typeset.width_of(reason, SMALL) + GAP_L if reason else 0
    widths = [chrome.key_width(key) + GAP_S + typeset.width_of(text, BODY) for key, text in keys]
    whole = lead + sum(widths) + GAP_L * (len(keys) - 1)
    with canvas.view(COURT.centre_x, PROMPT_LINE, min((COURT.width - 2 * GAP_L) / whole, 1)):
        x = -whole / 2
        canvas.box(Rect.around(0, 0, whole + 2 * GAP, 32), theme.FIELD.faded(0.75), 16)
        canvas.text(reason, x, 0, SMALL, theme.GOLD)
        x += lead
        for (key, text), width in zip(keys, widths, strict=True):
            cap = chrome.draw_key(canvas, key, x, 0)
            canvas.text(text, cap.right + GAP_S, 0, BODY, theme.TEXT.faded(glow))
            x += width + GAP_L

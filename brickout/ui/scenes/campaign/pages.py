"""Makes the campaign's pages of the guide: how to play, every brick and every capsule."""

from functools import partial

from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.effects import Temper
from brickout.i18n import _
from brickout.levels.kinds import BRICKS, Family
from brickout.ui import theme
from brickout.ui.art import pieces
from brickout.ui.art.bricks import brick_texture
from brickout.ui.art.capsules import POINTS, capsule_texture
from brickout.ui.art.palettes import palette_of
from brickout.ui.art.stars import star_texture
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import polar
from brickout.ui.drawing.stamps import show
from brickout.ui.input import actions
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import SceneContext
from brickout.ui.scenes.common.guide import GuideEntry, GuidePage


def guide_pages(context: SceneContext) -> list[GuidePage]:
    hues = context.hues
    bricks = tuple(
        GuideEntry(_(family.title), _(family.description), partial(_draw_family, family, hues))
        for family in Family
    )
    points = GuideEntry(
        _("Points"),
        _("From 200 to 10,000, added to the score."),
        partial(_draw_capsules, ("points_200", "points_10000"), hues),
    )
    good = (points, *_capsules(hues, Temper.GOOD))
    others = _capsules(hues, Temper.NEUTRAL) + _capsules(hues, Temper.BAD)
    how_to_play = _how_to_play(context)
    return [
        GuidePage(_("Campaign"), how_to_play[:4], picture_width=120),
        GuidePage(_("Scoring"), how_to_play[4:], picture_width=120),
        GuidePage(_("Bricks"), bricks, picture_width=190),
        GuidePage(_("Good capsules"), good, columns=3),
        GuidePage(_("Other capsules"), others, columns=3),
    ]


def _how_to_play(context: SceneContext) -> tuple[GuideEntry, ...]:
    key = context.key
    move = _(
        "Break every brick. Move with the mouse or {left} {right}, and launch with {fire}. The "
        "nearer to a tip the ball lands, the further sideways it goes."
    ).format(left=key(actions.LEFT), right=key(actions.RIGHT), fire=key(actions.FIRE))
    steer = _(
        "Hold {steer} to pull the ball towards the paddle's column. It pulls capsules too, the "
        "bad with the good, and lets go as the ball comes in to land."
    ).format(steer=key(actions.STEER))
    surge = _(
        "Combos charge it, and so does an emptying field. Get under the bricks and press {surge}: "
        "sparks pour from the paddle, and cost nothing when they fall."
    ).format(surge=key(actions.SURGE))
    catch = _(
        "Press {catch} as the ball comes down to catch it, aim with {left} {up} {right}, and let "
        "it go with {fire}. The catch then takes a few seconds to recharge."
    ).format(
        catch=key(actions.CATCH),
        left=key(actions.AIM_LEFT),
        up=key(actions.AIM_UP),
        right=key(actions.AIM_RIGHT),
        fire=key(actions.FIRE),
    )
    combo = _(
        "Every third brick that breaks before the ball is back on the paddle raises the "
        "multiplier of your points, up to eight times."
    )
    stars = _(
        "A level gives one star for clearing it, one for beating par, and one for losing no life."
    )
    capsules = _(
        "Some bricks let a capsule fall. Round ones help and spiked ones hinder; a hexagon may "
        "do either."
    )
    endings = _(
        "Hold {turbo} to speed the ball up. When you are stuck, lightning takes the last few "
        "bricks, or {skip} skips the level."
    ).format(turbo=key(actions.TURBO), skip=key(actions.SKIP))
    return (
        GuideEntry(_("The paddle aims"), move, partial(_draw_aim, {-22: -32, 0: 0, 22: 32}, 36)),
        GuideEntry(_("Steer"), steer, partial(_draw_sign, "→ ←", theme.ACCENT)),
        GuideEntry(_("Surge"), surge, partial(_draw_aim, {-2: -24, 0: 0, 2: 24}, 64)),
        GuideEntry(_("Catch and aim"), catch, partial(_draw_aim, {-10: 30}, 64)),
        GuideEntry(_("Combo"), combo, partial(_draw_sign, "×8", theme.HUES.orange)),
        GuideEntry(_("Stars"), stars, _draw_star),
        GuideEntry(
            _("Capsules"),
            capsules,
            partial(_draw_capsules, ("widen", "random", "narrow"), context.hues),
        ),
        GuideEntry(_("No dull endings"), endings, partial(_draw_sign, "▶▶", theme.ACCENT)),
    )


def _capsules(hues: theme.Hues, temper: Temper) -> tuple[GuideEntry, ...]:
    return tuple(
        GuideEntry(_(effect.title), _(effect.description), partial(_draw_capsules, (name,), hues))
        for name, effect in CAPSULES.items()
        if effect.temper is temper and name not in POINTS
    )


def _draw_capsules(names: tuple[str, ...], hues: theme.Hues, canvas: Canvas, rect: Rect) -> None:
    for index, name in enumerate(names):
        y = rect.centre_y + 36 * (index - (len(names) - 1) / 2)
        show(canvas, capsule_texture(name, hues), rect.centre_x, y)


def _draw_family(family: Family, hues: theme.Hues, canvas: Canvas, rect: Rect) -> None:
    """Draw all of a family's bricks in a row, or smaller in two if there are many."""
    chars = [char for char, brick in BRICKS.items() if brick.family is family]
    down = 1 if len(chars) <= 3 else 2
    across = -(-len(chars) // down)
    width = min(160 / across, 56)
    area = Rect.around(rect.centre_x, rect.centre_y, across * width, down * width / 2)
    for char, cell in zip(chars, area.grid(across, len(chars)), strict=True):
        canvas.picture(brick_texture(char, palette_of(None, hues)), cell)


def _draw_aim(shots: dict[int, int], reach: int, canvas: Canvas, rect: Rect) -> None:
    """Draw balls that leave a paddle, given the angle at each distance from its middle."""
    y = rect.centre_y + 30
    show(canvas, pieces.paddle(76, 12), rect.centre_x, y)
    for offset, angle in shots.items():
        x = rect.centre_x + offset
        for distance in range(12, reach, 9):
            canvas.disc(*polar(x, y - 12, distance, angle), 1.8, theme.ACCENT)
        canvas.disc(x, y - 12, 6, theme.WHITE)


def _draw_sign(text: str, colour: theme.Colour, canvas: Canvas, rect: Rect) -> None:
    canvas.text(text, rect.centre_x, rect.centre_y, theme.HEADING, colour, Align.CENTRE)


def _draw_star(canvas: Canvas, rect: Rect) -> None:
    show(canvas, star_texture(56, True), rect.centre_x, rect.centre_y)

"""The read-outs on both sides of the field."""

import math
from typing import TYPE_CHECKING

from brickout.games.breakout import stall_assist
from brickout.games.breakout.bricks import multiplier
from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.state import Phase
from brickout.games.breakout.stats import TICK_RATE
from brickout.i18n import _, ngettext
from brickout.levels.bundled import WORLD_TITLES
from brickout.ui import theme, typeset
from brickout.ui.art.capsules import capsule_colour, capsule_texture
from brickout.ui.art.stars import STAR_RULES, star_texture
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.input import actions
from brickout.ui.rect import Rect
from brickout.ui.scenes.campaign import layout
from brickout.ui.theme import CAPTION, GAP, GOLD, MUTED, SMALL, STRONG, TEXT, Colour
from brickout.ui.widgets import chrome, hud

if TYPE_CHECKING:
    from brickout.ui.scenes.campaign.scene import CampaignScene

STAR_SIZE = 26
EFFECT_ROW = 46
SOCKETS = 6  # rows that are marked out even while no effect runs
HURRY = 10  # seconds before par at which the clock changes colour
ENDING = 2 * TICK_RATE  # ticks before its end at which an effect's bar blinks
MOST_LIVES_DRAWN = 9


class Panels:
    def __init__(self, scene: "CampaignScene") -> None:
        self._scene = scene
        self._stamps = Stamps()

    def draw(self, canvas: Canvas) -> None:
        self._draw_level(canvas, layout.LEVEL_PANEL.inset(GAP))
        self._draw_time(canvas, layout.TIME_PANEL.inset(GAP))
        self._draw_bricks(canvas, layout.BRICKS_PANEL.inset(GAP))
        self._draw_catch(canvas, layout.CATCH_PANEL.inset(GAP))
        self._draw_score(canvas, layout.SCORE_PANEL.inset(GAP))
        self._draw_combo(canvas, layout.COMBO_PANEL.inset(GAP))
        self._draw_effects(canvas, layout.EFFECTS_PANEL.inset(GAP))
        self._stamps.draw(canvas)

    def _draw_level(self, canvas: Canvas, rect: Rect) -> None:
        scene, accent = self._scene, self._scene.palette.accent
        heading = _(WORLD_TITLES[scene.palette.world]) if scene.own_levels else scene.set_name
        canvas.text(heading.upper(), rect.x, rect.y + 7, CAPTION, accent, width=rect.width)
        title = scene.level_name
        style = theme.HEADING if typeset.width_of(title, theme.HEADING) <= rect.width else STRONG
        first, *rest = typeset.wrap(title, style, rect.width)
        y = rect.y + (38 if rest else 50)
        canvas.text(first, rect.x, y, style)
        canvas.text(" ".join(rest), rect.x, y + 27, style, width=rect.width)
        caption, done, whole = scene.progress()
        canvas.text(caption, rect.x, rect.bottom - 32, SMALL, MUTED, width=rect.width)
        _draw_pips(canvas, Rect(rect.x, rect.bottom - 10, rect.width, 8), done, whole, accent)

    def _draw_time(self, canvas: Canvas, rect: Rect) -> None:
        state = self._scene.game.state
        spare = state.par - state.clock / TICK_RATE
        colour = TEXT if spare > HURRY else GOLD if spare >= 0 else MUTED
        seconds = math.ceil(state.clock / TICK_RATE)
        hud.draw_stat(canvas, _("Time"), hud.clock(seconds), rect.x, rect.y, colour)
        par = hud.clock(state.par)
        hud.draw_stat(canvas, _("Par"), "", rect.right, rect.y, align=Align.RIGHT)
        canvas.text(par, rect.right, rect.y + 39, STRONG, MUTED, Align.RIGHT)
        share = spare / max(state.par, 1)
        hud.draw_meter(canvas, Rect(rect.x, rect.y + 64, rect.width, 8), share, GOLD)
        if (had := self._scene.help) is None:
            return
        for row, (rule, held) in enumerate(
            zip(STAR_RULES, (True, spare >= 0, not state.misses), strict=True)
        ):
            y = rect.y + 107 + 40 * row
            star = star_texture(STAR_SIZE, held, any(had))
            self._stamps.put(star, rect.x + STAR_SIZE / 2, y - 1)
            ink = TEXT if held else MUTED.faded(0.6)
            canvas.text(_(rule), rect.x + 38, y, SMALL, ink, width=rect.width - 34)

    def _draw_bricks(self, canvas: Canvas, rect: Rect) -> None:
        game, state = self._scene.game, self._scene.game.state
        hud.draw_stat(canvas, _("Bricks left"), f"{state.remaining}", rect.x, rect.y)
        share, colour = state.remaining / max(state.to_break, 1), self._scene.palette.accent
        if wait := stall_assist.lightning(game.round):
            share, colour = 1 - wait.left / wait.full, theme.ACCENT
            canvas.text(_("Lightning"), rect.right, rect.y + 58, SMALL, colour, Align.RIGHT)
        hud.draw_meter(canvas, Rect(rect.x, rect.bottom - 14, rect.width, 8), share, colour)

    def _draw_catch(self, canvas: Canvas, rect: Rect) -> None:
        scene, recharge = self._scene, self._scene.game.state.paddle.recharge
        colour = MUTED if recharge else scene.palette.accent
        canvas.text(_("Catch").upper(), rect.x, rect.y + 7, CAPTION, MUTED)
        status = _("Recharging") if recharge else _("Ready")
        canvas.text(status, rect.x, rect.y + 29, SMALL, colour)
        key = scene.context.key(actions.CATCH)
        chrome.draw_key(canvas, key, rect.right - chrome.key_width(key), rect.y + 14)
        share = 1 - recharge / scene.game.round.stats.recharge
        hud.draw_meter(canvas, Rect(rect.x, rect.bottom - 8, rect.width, 8), share, colour)

    def _draw_score(self, canvas: Canvas, rect: Rect) -> None:
        state = self._scene.game.state
        score = f"{state.score:,}"
        style = theme.HEADING if typeset.width_of(score, theme.HEADING) <= rect.width else STRONG
        hud.draw_stat(canvas, _("Score"), score, rect.x, rect.y, GOLD, style=style)
        top = rect.y + 80
        many = state.lives > MOST_LIVES_DRAWN
        hud.draw_stat(canvas, _("Lives"), f"{state.lives}" if many else "", rect.x, top)
        places = min(max(state.lives, state.tuning.lives), MOST_LIVES_DRAWN)
        gap = min(rect.width / places, 28)
        for index in range(0 if many else places):
            x, radius = rect.x + gap * (index + 0.4), gap * 0.38
            if index < state.lives:
                canvas.disc(x, top + 38, radius, MUTED)
                canvas.disc(x - 1, top + 37, radius - 1.6, theme.WHITE)
            else:
                lost = state.phase is Phase.MISSED and index == state.lives
                canvas.disc(x, top + 38, radius, theme.DANGER if lost else theme.LINE, outline=2)

    def _draw_combo(self, canvas: Canvas, rect: Rect) -> None:
        state, heat = self._scene.game.state, self._scene.heat
        factor = multiplier(self._scene.game.round)
        step, top = state.tuning.combo_step, state.tuning.top_multiplier
        canvas.text(_("Combo").upper(), rect.x, rect.y + 7, CAPTION, MUTED)
        count = ngettext("{count} brick", "{count} bricks", state.combo).format(count=state.combo)
        canvas.text(count, rect.x, rect.y + 40, SMALL, TEXT if state.combo else MUTED)
        ink = heat if factor > 1 else MUTED.faded(0.6)
        canvas.text(f"×{factor}", rect.right, rect.y + 26, theme.TITLE, ink, Align.RIGHT)
        pips = Rect(rect.x, rect.bottom - 10, rect.width, 8)
        _draw_pips(canvas, pips, state.combo / step, top - 1, heat)

    def _draw_effects(self, canvas: Canvas, rect: Rect) -> None:
        scene, running = self._scene, self._scene.game.state.running
        canvas.text(_("Effects").upper(), rect.x, rect.y + 7, CAPTION, MUTED)
        height = min((rect.height - 22) / max(len(running), 1), EFFECT_ROW)
        x, width = rect.x + 52, rect.width - 52
        for row, (name, timer) in enumerate(running.items()):
            y = rect.y + 30 + height * (row + 0.5)
            self._stamps.put(capsule_texture(name, scene.hues), rect.x + 21, y, size=0.75)
            canvas.text(_(CAPSULES[name].title), x, y - 6, SMALL, width=width + GAP / 2)
            colour = capsule_colour(name, scene.hues)
            if timer.left < ENDING:
                colour = theme.WHITE.mixed(colour, hud.pulse(3 * scene.time, scene.particles.calm))
            hud.draw_meter(
                canvas, Rect(x, y + 5, width, 5), timer.left / max(timer.full, 1), colour
            )
        for row in range(len(running), SOCKETS):
            y, ghost = rect.y + 30 + height * (row + 0.5), MUTED.faded(0.13)
            canvas.box(Rect.around(rect.x + 21, y, 42, 21), ghost, 11, outline=1.5)
            canvas.box(Rect(x, y - 1, width, 2), ghost)


def _draw_pips(canvas: Canvas, rect: Rect, done: float, whole: int, colour: Colour) -> None:
    """A meter in steps, unless there are too many to tell apart."""
    if not 0 < whole <= rect.width / 12:
        hud.draw_meter(canvas, rect, done / max(whole, 1), colour)
        return
    for index, pip in enumerate(rect.columns(whole, 4)):
        if index + 1 <= done:
            canvas.box(pip, colour, pip.height)
        else:
            hud.draw_meter(canvas, pip, done - index, colour)

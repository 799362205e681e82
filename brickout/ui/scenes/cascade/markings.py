"""Draws the rules on the field: how close the wall is, and where a build's perks want the ball."""

import math

import numpy as np

from brickout.core.headings import PIXEL
from brickout.games.breakout.state import FULL_CHARGE, Phase
from brickout.games.cascade.powers import LONGEST_STREAK, TARGET
from brickout.games.cascade.round import CascadeRound
from brickout.games.cascade.table import Mode
from brickout.games.cascade.tuning import DANGER, DEADLINE, HEIGHT, SWEET_SPOT, TIP, WIDTH
from brickout.ui import theme
from brickout.ui.art.perks import flame_texture, icon, perk_colour
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point, polar
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.drawing.streaks import draw_ring, draw_streaks
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.layout import MomentOf
from brickout.ui.scenes.breakout.paddle import ICE
from brickout.ui.theme import BLACK, WHITE, Colour
from brickout.ui.widgets import hud

Now = MomentOf[CascadeRound]

# These perks act on a trip's first hit, so the ball carries them until then.
CARRIED = ("firecracker", "crosscut", "torch", "live_wire", "chain_reaction", "prism")
SIDE_PERKS, CEILING_PERKS = ("bank_shot", "embers", "coils"), ("coils",)  # they answer to those
CROWD = 150  # sparks, among which the lead ball gets its full sight
MOST_PULLED = 6  # gems that show a magnet's pull
_DASHES, _PULL = np.arange(24, WIDTH, 48), np.arange(10)


def danger_of(play: CascadeRound) -> float:
    """Give 0 until the wall is close, and then up to 1 at the deadline."""
    if play.state.phase is not Phase.RALLY:
        return 0
    return min(max(1 - (DEADLINE - play.wall.bottom()) / DANGER, 0), 1)


def draw_rails(canvas: Canvas, now: Now) -> None:
    """Draw the rails beside the court. Arrows run down them as far as the wall has come."""
    court, state = now.layout.court, now.play.state
    bottom, stalled = now.play.wall.bottom(), state.clock < state.stalled
    near = min(max(2 * bottom / DEADLINE - 1, 0), 1)
    colour = ICE if stalled else now.palette.accent.mixed(now.hues.red, min(1.8 * near, 1))
    moving = state.phase is Phase.RALLY and not stalled
    middles = court.x / 2, court.right + court.x / 2
    for middle in middles:
        canvas.box(Rect(middle - 6, court.y, 12, bottom), colour.mixed(theme.FIELD, 0.7))
        canvas.box(Rect(middle - 6, court.y + bottom, 12, court.height - bottom), theme.PANEL)
    down = np.arange(now.ambient * 24 * moving % 36, bottom - 4, 36).repeat(4) + court.y
    sides = np.resize((-1, 1), len(down))
    across = np.resize(np.repeat(middles, 2), len(down)) + 2.4 * sides
    draw_streaks(canvas, (across, down), (8, 2), -0.8 * sides, colour)
    for middle in middles:
        canvas.box(Rect.around(middle, court.y + bottom, 16, 4), colour.mixed(WHITE, 0.4), 2)
        canvas.box(Rect.around(middle, court.y + DEADLINE, 16, 4), now.hues.red, 2)


def draw_on_wall(canvas: Canvas, now: Now, stamps: Stamps) -> None:
    """Draw, in pixels of the field, the deadline and all that perks have put on the wall."""
    state, hues, danger = now.play.state, now.hues, danger_of(now.play)
    alarm = danger * hud.alarm(now.time, now.calm)
    size = 24 + 16 * danger, 2 + 2 * danger
    draw_streaks(canvas, (_DASHES, DEADLINE), size, 0, hues.red, 0.28 + 1.2 * alarm)
    if danger:
        canvas.box(Rect(-20, DEADLINE - 12, WIDTH + 40, 24), hues.red.faded(alarm), softness=16)
    if "guillotine" in state.perks and _is_ready(now, "guillotine"):
        colour = perk_colour("guillotine", hues)
        draw_streaks(canvas, (_DASHES, DEADLINE - DANGER), (14, 2), -0.4, colour, 0.6)
    if "rooftop" in state.perks:
        for size, colour in ((32, 9), BLACK), ((28, 4), perk_colour("rooftop", hues)):
            draw_streaks(canvas, (_DASHES, now.play.wall.roof), size, 0, colour)
    _draw_edges(canvas, now)
    _draw_floor(canvas, now, stamps)
    for prize in state.prizes:
        x, y = state.field.centre_of(prize.cell)
        stamps.put(icon(prize.perk, hues), x, y, 7 * math.sin(now.ambient * 3 + x), 0.62)
    stamps.draw(canvas)
    for fuse in state.fuses:
        wait = min((fuse.due - state.clock) / now.play.tick_rate, 1)
        canvas.disc(fuse.x, fuse.y, 8 + 24 * wait, perk_colour(fuse.perk, hues), outline=3)
        if fuse.perk == "jackpot":
            meteor = fuse.x - 260 * wait, fuse.y - 520 * wait
            canvas.line(meteor[0] - 36, meteor[1] - 72, *meteor, hues.orange.faded(0.6), 12)
            canvas.disc(*meteor, 10, hues.yellow, softness=3)
    if state.clock < state.stalled:  # icicles hang from a wall that stands still
        place = _DASHES, now.play.wall.bottom() + 10
        draw_streaks(canvas, place, (5, 10 + _DASHES * 7 % 13), 0, ICE, 0.8)
        canvas.box(Rect(0, place[1] - 6, WIDTH, 3), ICE)
    if state.target is not None:
        _draw_target(canvas, now, *state.field.centre_of(state.target))


def draw_by_paddle(canvas: Canvas, now: Now, seat: int, x: float) -> None:
    """Draw, in pixels of the field, what perks add to the paddle that is at `x`."""
    state, hues, held = now.play.state, now.hues, now.play.state.perks
    top, half = state.field.paddle_top, state.paddles[seat].width / PIXEL / 2
    if wings := now.play.stats.wings / 2:
        feathers, colour = np.arange(half + 8, half + wings, 20), perk_colour("wings", hues)
        for side in -1, 1:
            canvas.line(x + side * half, top + 2, x + side * (half + wings), top + 2, colour, 3)
            size = 20 - 12 * (feathers - half) / wings, 3
            draw_streaks(canvas, (x + side * feathers, top + 9), size, side * 0.8, colour, 0.6)
    if "jump_start" in held and _is_ready(now, "jump_start") and 2 * state.charge >= FULL_CHARGE:
        zigzag = np.arange(5)
        for side in -1, 1:
            arc, slant = (x + side * (half + 8 + 8 * zigzag), top + 8), (-1) ** zigzag * 0.9
            draw_streaks(canvas, arc, (14, 2.5), slant, hues.yellow, 1 - zigzag / 6)
    if "magnet" in held:
        _draw_magnet(canvas, now, seat, (x, top))
    if "shepherd" in held and state.sparks.count:
        done = (np.arange(6) / 6 + now.ambient * 0.8) % 1
        for side in -1, 1:
            place = x + side * (half + 170 * (1 - done)), top - 14 - 130 * (1 - done)
            colour = perk_colour("shepherd", hues)
            draw_streaks(canvas, place, (24, 4), -side * 0.65, colour, 1.2 * np.sin(done * math.pi))
    if "sweet_spot" in held:
        colour = perk_colour("sweet_spot", hues).mixed(WHITE, 0.4)
        _draw_zone(canvas, x, top, 2 * half * SWEET_SPOT / 100, colour)
        for pip in range(LONGEST_STREAK):
            ink = theme.GOLD if pip < state.streak else theme.LINE
            canvas.disc(x + 11 * (pip - (LONGEST_STREAK - 1) / 2), top + 26, 4, ink)
    for side in (-1, 1) if "razor_tips" in held else ():
        width = half * (100 - TIP) / 100
        _draw_zone(
            canvas, x + side * (half - width / 2), top, width, hues.magenta.mixed(WHITE, 0.3)
        )
    if "railgun" in held or ("lance" in held and not state.trips % 2):
        along = np.arange(top - 14, top - 110, -16)
        colour = perk_colour("lance", hues)
        draw_streaks(canvas, (0 * along + x, along), (3, 9), 0, colour, (along - top + 120) / 100)
    if "thundercloud" in held:
        wait = max(state.rested.get("thundercloud", 0) - state.played, 0)
        grey = theme.MUTED.mixed(hues.yellow, max(1 - wait / now.play.tick_rate, 0))
        for across, down, radius in (-20, 13, 10), (20, 13, 10), (-7, 9, 14), (8, 11, 12):
            canvas.disc(x + across, down, radius, grey)


def draw_by_balls(canvas: Canvas, now: Now, places: list[Point], glare: float) -> None:
    """Draw, on the canvas, a sight round each lead ball, and the powers that it carries.

    The sight shows in a crowd of sparks, or with the `glare` of other powers, from 0 to 1.
    """
    state, hues = now.play.state, now.hues
    carried = [*CARRIED, *["sweet_spot"] * (state.streak > 0)] * (not state.strikes)
    carried = [name for name in carried + ["bank_shot"] * state.banked if name in state.perks]
    crowd = min(max(state.sparks.count / CROWD, glare), 1)
    for ball, (x, y) in enumerate(places):
        canvas.disc(x, y, 18 + 12 * crowd, BLACK.faded(0.55 + 0.35 * crowd), softness=9)
        canvas.disc(x, y, 19, WHITE.faded(crowd), outline=2.2)
        if state.world.balls.mode[ball] == Mode.DRILL:
            heading, colour = state.world.balls.heading[ball], perk_colour("drill", hues)
            for side in -70, 70:
                ends = polar(x, y, 14, heading + side), polar(x, y, 30, heading)
                canvas.line(*ends[0], *ends[1], colour, 4)
        for index, name in enumerate(carried):
            place = polar(x, y, 19, now.ambient * 420 + 360 * index / len(carried))
            canvas.disc(*place, 5, perk_colour(name, hues))


def _is_ready(now: Now, perk: str) -> bool:
    state = now.play.state
    return state.played >= state.rested.get(perk, 0)


def _draw_edges(canvas: Canvas, now: Now) -> None:
    """Line with dashes the edges that perks answer to, in the colours of those perks in turn."""
    held = now.play.state.perks
    for ceiling in False, True:
        names = [name for name in (CEILING_PERKS if ceiling else SIDE_PERKS) if name in held]
        for index, name in enumerate(names):
            along = np.arange(20 + 40 * index, WIDTH if ceiling else DEADLINE, 40 * len(names))
            colour = perk_colour(name, now.hues)
            glow = 0.75 + 0.25 * np.sin(along / 60 - now.ambient * 4)
            if ceiling:
                draw_streaks(canvas, (along, 2), (32, 5), 0, colour, glow)
            for x in () if ceiling else (2, WIDTH - 2):
                draw_streaks(canvas, (0 * along + x, along), (5, 32), 0, colour, glow)


def _draw_floor(canvas: Canvas, now: Now, stamps: Stamps) -> None:
    """Draw what would send a falling thing back: a phoenix's flames, a trampoline or the tide."""
    state, hues = now.play.state, now.hues
    if "phoenix" in state.perks and _is_ready(now, "phoenix"):
        canvas.fill(Rect(0, HEIGHT - 3, WIDTH, 3), hues.orange)
        flame = flame_texture(hues)
        for x in range(24, WIDTH, 48):
            flicker = math.sin(x * 1.7 + now.ambient * 6)
            stamps.put(flame, x, HEIGHT - 8, 7 * flicker, stretch=1 + 0.2 * flicker)
    if (left := state.trampoline - state.clock) > 0:
        sag = 3 * np.sin(_DASHES / 30 + now.ambient * 20)
        colour = perk_colour("trampoline", hues)
        draw_streaks(canvas, (_DASHES, HEIGHT - 5 + sag), (44, 4), 0, colour, left / 8)
    if state.tide:  # it ebbs in its last second, as a warning
        depth = 6 + 24 * min(max(state.tide - state.clock, 0) / now.play.tick_rate, 1)
        canvas.fill(Rect(0, HEIGHT - depth, WIDTH, depth), hues.blue.mixed(theme.FIELD, 0.35))
        swell = _DASHES / 40 - now.ambient * 5
        place = _DASHES, HEIGHT - depth + 3 * np.sin(swell)
        draw_streaks(canvas, place, (52, 7), 0.08 * np.cos(swell), ICE)


def _draw_magnet(canvas: Canvas, now: Now, seat: int, paddle: Point) -> None:
    """Run dashes to a paddle from each of the gems that it pulls."""
    gems = [
        (gem.x / PIXEL, gem.y / PIXEL)
        for gem in now.play.state.capsules[:MOST_PULLED]
        if gem.y < paddle[1] * PIXEL and now.play.nearest_seat(gem.x // PIXEL) == seat
    ]
    if gems:
        across, down = (np.array(gems) - paddle).repeat(len(_PULL), axis=0).T
        left = np.resize(_PULL + 1 - now.ambient * 3 % 1, len(across)) / len(_PULL)
        place, angle = (
            (paddle[0] + across * left, paddle[1] + down * left),
            np.arctan2(down, across),
        )
        draw_streaks(canvas, place, (12, 3), angle, now.hues.green, 0.55 + 0.35 * left)


def _draw_target(canvas: Canvas, now: Now, x: float, y: float) -> None:
    """Draw Bullseye's target with no white in it, since a white ring marks the lead ball."""
    red = now.hues.red
    for radius, colour, depth in (TARGET, BLACK, 10), (TARGET, red, 4), (32, red, 6):
        draw_ring(canvas, x, y, radius, depth, colour)
    canvas.disc(x, y, 11, BLACK)
    canvas.disc(x, y, 8, red)
    for turn in range(0, 360, 90):
        ends = (polar(x, y, TARGET + out, turn + now.ambient * 40) for out in (-12, 10))
        canvas.line(*next(ends), *next(ends), red, 4)


def _draw_zone(canvas: Canvas, x: float, top: float, width: float, colour: Colour) -> None:
    canvas.box(Rect.around(x, top - 6, width + 14, 26), colour.faded(0.6), 8, softness=12)
    canvas.box(Rect.around(x, top - 2, width, 6), colour, 3)

"""Storm's sandbox, where the two cores move the same swarm and the player sets its size."""

from collections.abc import Iterator
from functools import partial

from brickout.arithmetic import clamp
from brickout.core.world import MAX_BALLS
from brickout.games.storm.field import FIELD
from brickout.games.storm.gallery import painted
from brickout.games.storm.sandbox import PADDLE_WIDTH, Sandbox
from brickout.games.storm.tuning import TICK_RATE
from brickout.i18n import N_, _
from brickout.ui import clock, theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.swarm import Look
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.realtime.pace import LONGEST_FRAME, STEPPING_BUDGET
from brickout.ui.realtime.stopwatch import TimedCore
from brickout.ui.rect import Rect
from brickout.ui.scenes.storm import field
from brickout.ui.scenes.storm.field import ORIGIN, PLACE, FieldView
from brickout.ui.scenes.storm.sound import Rain, pitch_of_swarm
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.services import Services
from brickout.ui.sound import sounds
from brickout.ui.sound.music import Music, Piece, rising_with
from brickout.ui.widgets import chrome, hud
from brickout.ui.widgets.graph import duration

DOUBLE = InputAction("double", N_("Double"), ("UP", "WHEEL_UP", "PAD_UP", "PAD_RB"))
HALVE = InputAction("halve", N_("Halve"), ("DOWN", "WHEEL_DOWN", "PAD_DOWN", "PAD_LB"))
SWITCH_CORE = InputAction("other_core", N_("Switch core"), (*actions.SWITCH_CORE.keys, "PAD_Y"))

MOST_DOUBLINGS = MAX_BALLS.bit_length() - 1
PADDLE_SPEED = 700  # pixels a second, by keys or stick
CATCHING_UP = 0.008  # seconds of a frame, after which no further tick begins
READING_SECONDS = 0.5  # over which each figure is averaged
SLOWED = 0.85  # of full speed, below which the player is told

TOP = 10
LADDER = Rect(222, 22, 294, 36)  # a bar for each number of balls
CORE_FIGURES = {"compiled": Rect(548, 4, 176, 60), "pure": Rect(732, 4, 206, 60)}
SPEED_UP_X = 962


class Readings:
    """These are the figures on show. Each is an average, which changes twice a second."""

    def __init__(self) -> None:
        self.tick_seconds: dict[tuple[str, int], float] = {}  # by core and number of balls
        self.frame_rate = 0.0
        self.speed = 1.0  # the share of the ticks due that were played
        self.restart()

    def restart(self) -> None:
        """Drop what was gathered for the next figures."""
        self._seconds = self._in_core = 0.0
        self._frames = self.moved = self._timed_balls = 0

    def add_batch(self, balls: int, seconds: float) -> None:
        """Note the time that the core took to move some balls."""
        self._timed_balls += balls
        self._in_core += seconds

    def add_frame(self, seconds: float, core: str, count: int) -> None:
        self._seconds += seconds
        self._frames += 1
        if self._seconds < READING_SECONDS or not self._timed_balls:
            return
        self.frame_rate = self._frames / self._seconds
        self.speed = self.moved / count / TICK_RATE / self._seconds
        self.tick_seconds[core, count] = self._in_core / self._timed_balls * count
        self.restart()


class SandboxScreen(Screen):
    """A frame plays only as much of a tick as it has time for, so keys are always answered."""

    def __init__(self, nav: Navigator, services: Services, stage: int = 1) -> None:
        super().__init__(nav, services)
        self._timed = TimedCore(services.core)
        self.sandbox = Sandbox(self._timed, stage)
        self.readings = Readings()
        self.doublings = 0  # that are asked for; the swarm follows by one a frame
        self.budget = STEPPING_BUDGET  # seconds of a frame that moving the balls may take
        self._view = FieldView(painted(stage), self.sandbox.strength)
        self._coloured = stage, FIELD.rows  # the picture that the view has, and its rows so far
        self._colours = self._view.mosaic.colours.copy()
        self._rain = Rain()
        self._owed = 0.0  # ticks
        self._start_afresh()
        field.paint_ahead(self.sandbox.next_stage)

    @property
    def shows_core(self) -> bool:
        return True

    @property
    def music(self) -> Music:
        return Music(Piece.SANDBOX, rising_with(self.sandbox.count, 1 << 6, 1 << 12, 1 << 18))

    def controls(self) -> list[Control]:
        return [
            Control(_("Double"), {DOUBLE: partial(self._change, 1)}, repeats=True),
            Control(_("Halve"), {HALVE: partial(self._change, -1)}, repeats=True),
            Control(_("Switch core"), {SWITCH_CORE: self.services.switch_core}),
            Control(_("Move"), {actions.MENU_LEFT: None, actions.MENU_RIGHT: None}),
            Control(_("Next picture"), {actions.CONFIRM: self._next_picture}),
            self.back_control(),
        ]

    def point(self, x: float, y: float) -> None:
        if PLACE.contains(x, y):
            self.sandbox.steer(x - PLACE.x)

    def update(self, seconds: float) -> None:
        sandbox, source, step = self.sandbox, self.services.input, min(seconds, LONGEST_FRAME)
        way = source.stick[0] or source.holds(actions.MENU_RIGHT) - source.holds(actions.MENU_LEFT)
        sandbox.steer(sandbox.paddle_x + way * PADDLE_SPEED * step)
        hits, changed = sandbox.brick_hits, self._follow_wishes()
        if not changed:  # which is work enough for one frame
            self._play(step)
            self.readings.add_frame(seconds, sandbox.core.NAME, sandbox.count)
        self._follow_picture()
        calm = changed or self.services.settings.values.reduced_motion
        self._view.mosaic.follow(sandbox.strength, step, calm)
        self._rain.add(sandbox.brick_hits - hits)
        if sound := self._rain.due(step):
            self.services.audio.play(sound)

    def draw(self, canvas: Canvas) -> None:
        sandbox, hues = self.sandbox, self.services.hues
        balls = [batch.balls for batch in sandbox.batches]
        look = Look((hues.magenta, hues.blue, theme.ACCENT, hues.yellow, hues.red))
        phase = 1 if self._tick or self.readings.speed < SLOWED else min(self._owed, 1)
        field.draw_walls(canvas)
        with canvas.view(*ORIGIN, clip=PLACE):
            self._view.draw_under_paddle(canvas, balls, look, phase)
            field.draw_paddle(canvas, sandbox.paddle_x, PADDLE_WIDTH, PADDLE_WIDTH, theme.ACCENT)
            self._view.draw_over_paddle(canvas, balls, look, phase)
        hud.draw_stat(canvas, _("Balls"), f"{sandbox.count:,}", PLACE.x, TOP)
        self._draw_ladder(canvas)
        self._draw_figures(canvas)
        if self.readings.speed < SLOWED:
            self._draw_progress(canvas)

    def _change(self, doublings: int) -> None:
        self._ask_for(self.doublings + doublings)

    def _ask_for(self, doublings: int) -> None:
        self.doublings = clamp(doublings, 0, MOST_DOUBLINGS)

    def _next_picture(self) -> None:
        if self.sandbox.grown_rows:
            self.sandbox.grow(self.sandbox.next_stage)

    def _start_afresh(self) -> None:
        self._tick: Iterator[int] | None = None  # that is under way
        self._moved = 0  # balls in it
        self._ticks = 0  # that were finished with these balls on this core
        self.readings.restart()

    def _follow_wishes(self) -> bool:
        """Take one step towards the core and the swarm that are asked for, if any is left."""
        sandbox, wanted = self.sandbox, 1 << self.doublings
        if self._timed.core is not self.services.core:
            self._timed = TimedCore(self.services.core)
            sandbox.use_core(self._timed)
            self.readings.speed = 1
        elif sandbox.count != wanted:
            (sandbox.double if sandbox.count < wanted else sandbox.halve)()
            self.services.audio.play(sounds.PICK_UP, 0, pitch_of_swarm(sandbox.count))
        else:
            return False
        self._start_afresh()
        return True

    def _play(self, seconds: float) -> None:
        """Play the ticks that are due. Those that there is no time for are dropped."""
        self._owed += seconds * TICK_RATE
        started = clock.now()
        while self._tick or self._owed >= 1:
            if not self._tick:
                self._tick, self._moved = self.sandbox.tick(), 0
                self._owed -= 1
            self._timed.seconds = 0
            balls = next(self._tick)
            if self._ticks:  # the first is not typical, since every ball plans its way in it
                self.readings.add_batch(balls, self._timed.seconds)
            self.readings.moved += balls
            self._moved += balls
            if self._moved == self.sandbox.count:
                self._tick, self._ticks = None, self._ticks + 1
            if clock.now() - started > (self.budget if self._tick else CATCHING_UP):
                break
        self._owed = min(self._owed, 1)
        if self._tick and not self._ticks:  # which may take a minute, so one batch runs ahead
            self._timed.seconds = 0
            balls = self.sandbox.move(self.sandbox.batches[0])
            self.readings.add_batch(balls, self._timed.seconds)

    def _follow_picture(self) -> None:
        """Give the rows that have grown their new colours."""
        sandbox, (stage, rows) = self.sandbox, self._coloured
        if stage != sandbox.stage:
            self._colours, rows = field.brick_colours(painted(sandbox.stage)), 0
            field.paint_ahead(sandbox.next_stage)
        cells = slice(rows * FIELD.columns, sandbox.grown_rows * FIELD.columns)
        self._view.mosaic.recolour(cells, self._colours[cells])
        self._coloured = sandbox.stage, sandbox.grown_rows

    def _draw_ladder(self, canvas: Canvas) -> None:
        for doublings, place in enumerate(LADDER.columns(MOST_DOUBLINGS + 1)):
            share = doublings / MOST_DOUBLINGS
            height = 8 + (place.height - 8) * share
            lit = theme.ACCENT.mixed(theme.WHITE, share**2)
            bar = Rect(place.x + 2, place.bottom - height, place.width - 4, height)
            canvas.box(bar, lit if doublings <= self.doublings else theme.RAISED, 2)
            canvas.clickable(place.inset(0, -8), partial(self._ask_for, doublings))

    def _draw_figures(self, canvas: Canvas) -> None:
        """Show each core's time a tick at this number of balls, their ratio and the frame rate."""
        readings, running = self.readings, self.sandbox.core.NAME
        times = [readings.tick_seconds.get((core, self.sandbox.count)) for core in CORE_FIGURES]
        for (core, place), seconds in zip(CORE_FIGURES.items(), times, strict=True):
            figure, colour = duration(seconds) if seconds else "…", theme.MUTED
            if core == running:
                colour = theme.GOOD if core == "compiled" else theme.GOLD
                canvas.box(Rect(place.x, place.y + 6, 4, place.height - 10), colour, 2)
            else:
                canvas.clickable(place, self.services.switch_core)
                figure = (
                    duration(seconds) if seconds else self.services.input.captions(SWITCH_CORE)[0]
                )
            label = _("Compiled, a tick") if core == "compiled" else _("Pure Python, a tick")
            hud.draw_stat(canvas, label, figure, place.x + 14, TOP, colour)
        compiled, pure = times
        if compiled and pure:
            ratio = f"×{pure / compiled:,.{0 if pure > 10 * compiled else 1}f}"
            hud.draw_stat(canvas, _("Speed-up"), ratio, SPEED_UP_X, TOP, theme.ACCENT)
        rate = f"{readings.frame_rate:.0f}" if readings.frame_rate else "…"
        hud.draw_stat(canvas, _("Frame rate"), rate, PLACE.right, TOP, theme.TEXT, Align.RIGHT)

    def _draw_progress(self, canvas: Canvas) -> None:
        """Say how slow the core is, and show how far it is through a tick that takes long."""
        speed, core = self.readings.speed, chrome.core_label(self.sandbox.core.NAME)
        if not self._ticks:
            text = _("The first tick is the slowest, since every ball plans its way.")
        elif 0 < speed < 0.02:
            text = _("{core} cannot keep up: it needs {time} for one second of play.").format(
                core=core, time=hud.clock(round(1 / speed))
            )
        else:
            text = _("{core} cannot keep up: playing at {speed:.0%} speed.").format(
                core=core, speed=speed
            )
        notice = chrome.draw_notice(canvas, text, theme.GOLD, 132, 1)
        if speed < 0.1:
            meter = Rect(notice.x + theme.GAP_L, notice.bottom - 9, notice.width - 48, 3)
            hud.draw_meter(canvas, meter, self._moved / self.sandbox.count, theme.GOLD)

"""The tours that `tests.ui.stalls` times. They run inside the program, in its real window."""

import cProfile
import pstats
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from time import perf_counter, thread_time

from brickout.games.catalogue import GAMES
from brickout.games.protocol import Setup
from brickout.levels.bundled import campaign_set
from brickout.levels.formats import write_set
from brickout.ui.screens.play import PlayScreen
from tests.ui.tour import PATIENCE, InProcess, Visitor, tour

LIMIT = 100  # milliseconds
SHOWN = 8  # steps of each tour
LARGE_SET = 2000  # levels
LATE_STAGES = ("campaign", 40), ("campaign", 48), ("storm", 4), ("maze", 5), ("cascade", 1)


class Stopwatch:
    """This drives the real window like `tour.InProcess`, a frame at a time, and times each."""

    def __init__(self, window, profile):
        self.look, self.app = InProcess(window).look, window.listener.app
        self.steps = []
        self._window, self._profile = window, profile

    def press(self, key):
        self.step(key, lambda: self.app.dispatcher.tap(key))

    def wait(self, frames=4, seconds=0.05):
        for _frame in range(frames):
            self.step("a frame", seconds=seconds)

    def wait_for(self, screen):
        deadline = perf_counter() + PATIENCE
        while type(self.app.nav.top).__name__ != screen:
            assert perf_counter() < deadline, f"{self._screen()} is no {screen}"
            self.wait(1)

    def step(self, name, action=lambda: None, seconds=1 / 60):
        window, before, profile = self._window, self._screen(), cProfile.Profile(thread_time)
        wall, thread = perf_counter(), thread_time()
        if self._profile:
            profile.enable()
        action()
        window.listener.update(seconds)
        window.draw(0)
        window.ctx.finish()
        profile.disable()
        wall, thread = 1000 * (perf_counter() - wall), 1000 * (thread_time() - thread)
        place = " to ".join(dict.fromkeys([before, self._screen()]))
        self.steps.append((thread, wall, f"{name}: {place}", profile))

    def _screen(self):
        screen = self.app.nav.top
        return type(screen).__name__ + (f" ({screen.game.name})" if hasattr(screen, "game") else "")


def every_screen(watch):
    tour(Visitor(watch, False))


def late_stages(watch):
    """Open each straight from the menu, and let the bot play a little of it."""
    nav, services = watch.app.nav, watch.app.services

    def start(entry, setup):
        nav.push(PlayScreen.new(nav, services, entry, setup))

    watch.wait(30)  # as long as it takes to reach an entry of the menu
    for name, stage in LATE_STAGES:
        entry = GAMES[name]
        watch.step(f"stage {stage}", partial(start, entry, Setup(stage=stage)))
        watch.wait()
        nav.top.scene.cards.clear()
        nav.top.player = entry.bot(nav.top.game)
        watch.wait(12)
        watch.step("leave", nav.top.leave)


def large_set(watch):
    """Find a large set in the browser, play it, and change and save it in the editor."""
    visitor, bundled = Visitor(watch, False), campaign_set()
    plain = cycle(level for level in bundled.levels[:9] if not level.groups)
    levels = (replace(each, name=f"No. {n}") for n, each in enumerate(islice(plain, LARGE_SET)))
    path = watch.app.services.folders.levels / "large.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    write_set(path, replace(bundled, name="Large", levels=tuple(levels)))
    visitor.use("Level sets")
    while watch.app.nav.top.library.is_reading:
        watch.wait(1)
    while watch.app.nav.top.selected.path != path:
        watch.press("RIGHT")
    for key, screen in ("ENTER", "LevelPicker"), ("ENTER", "PlayScreen"):
        watch.press(key)
        watch.wait_for(screen)
    watch.press("SPACE")
    watch.wait(20)
    visitor.use("Pause", "Leave the game", "Back")
    watch.press("F2")
    watch.wait_for("EditorScreen")
    watch.press("SPACE")
    watch.wait(30)
    watch.press("F12")
    watch.wait_for("EditorScreen")
    watch.wait()


def walk(window, name, profile):
    """Make one tour, and print its slowest steps."""
    window.set_vsync(False)
    watch = Stopwatch(window, bool(profile))
    globals()[name](watch)
    over = sum(wall > LIMIT for _thread, wall, *_rest in watch.steps)
    print(f"{name}: {over} of {len(watch.steps)} steps took over {LIMIT} ms of wall time")
    for thread, wall, step, calls in sorted(watch.steps, key=lambda step: -step[0])[:SHOWN]:
        print(f"{thread:6.0f} ms of thread {wall:6.0f} of wall  {step}", flush=True)
        if profile and thread > LIMIT * 0.7:
            pstats.Stats(calls).sort_stats("cumulative").print_stats("brickout/", 22)

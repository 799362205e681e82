import weakref

import pyglet
import pytest


@pytest.fixture
def event_loop(monkeypatch):
    """Give pyglet a loop and a clock of the test's own, in which time passes only by waiting."""

    class Loop(pyglet.app.base.EventLoop):
        now = 0.0
        oversleep = 0.0002  # seconds; no system wakes a sleeper on the dot

        def wait(self, seconds):
            assert self.now < 20, "the loop never ended"
            self.now += seconds + self.oversleep if seconds else 0

    monkeypatch.setattr(pyglet.clock, "_default", pyglet.clock.Clock(lambda: 0))
    loop = Loop()
    loop.clock.time = lambda: loop.now
    monkeypatch.setattr("brickout.ui.backend.window.perf_counter", loop.clock.time)
    monkeypatch.setattr(pyglet.app, "event_loop", loop)
    monkeypatch.setattr(pyglet.app, "windows", weakref.WeakSet())
    monkeypatch.setattr(pyglet.app.platform_event_loop, "step", loop.wait)
    monkeypatch.setattr(pyglet.window.Window, "_enable_event_queue", True)  # a run clears it
    return loop

from itertools import count
from types import SimpleNamespace

import pytest

from brickout.ui.backend import software


@pytest.fixture
def renderer_on(monkeypatch):
    """Makes a renderer on a faked machine, with the cores to which each thread is confined."""

    def make(cores, threads, present_core):
        confined = {}
        monkeypatch.setattr(software, "_cores_and_threads", lambda: (cores, threads))
        monkeypatch.setattr(software, "_confine", confined.__setitem__)
        libc = SimpleNamespace(sched_getcpu=lambda: present_core)
        monkeypatch.setattr(software, "_libc", lambda: libc)
        monkeypatch.setattr(software, "perf_counter", count(1).__next__)
        monkeypatch.setattr(software, "gl", SimpleNamespace(glFlush=lambda: None))
        renderer = software.Renderer(SimpleNamespace(info=SimpleNamespace(RENDERER="llvmpipe")))
        renderer.take_cores()
        return renderer, confined

    return make


def test_on_two_cores_the_renderer_leaves_the_games_core_until_the_game_waits(renderer_on):
    renderer, confined = renderer_on({4, 6}, [101, 102], present_core=6)
    assert confined == {101: {4}, 102: {6}}
    renderer.work_ahead()
    assert confined == {101: {4}, 102: {4}}
    renderer.hurry()
    assert confined == {101: {4}, 102: {6}}


@pytest.mark.parametrize(("cores", "threads"), [(1, 0), (2, 0), (2, 8), (8, 8)])
def test_on_any_other_machine_no_thread_is_confined(renderer_on, cores, threads):
    renderer, confined = renderer_on(set(range(cores)), list(range(threads)), present_core=0)
    renderer.work_ahead()
    renderer.hurry()
    assert not confined

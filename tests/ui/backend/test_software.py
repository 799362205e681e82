from functools import partial
from types import SimpleNamespace

import pytest
from pyglet import gl

from brickout.games.catalogue import GAMES
from brickout.ui import clock
from brickout.ui.backend import software
from brickout.ui.backend.software import Renderer, renderer_of


@pytest.fixture
def machine(monkeypatch):
    """Fakes a machine that notes each thread's cores, and draws until `caught_up` is set."""
    faked = SimpleNamespace(confined={}, caught_up=False)

    def ask(*_arguments):
        return gl.GL_ALREADY_SIGNALED if faked.caught_up else gl.GL_TIMEOUT_EXPIRED

    def start(renderer, cores, threads, present_core):
        libc = SimpleNamespace(sched_getcpu=lambda: present_core)
        monkeypatch.setattr(software, "_libc", lambda: libc)
        monkeypatch.setattr(software, "_cores_and_threads", lambda: (cores, threads))
        monkeypatch.setattr(renderer, "in_software", True)
        renderer.take_cores()
        return renderer

    faked.start = start
    monkeypatch.setattr(software, "_confine", faked.confined.__setitem__)
    monkeypatch.setattr(software, "HEAD_START", -1)
    monkeypatch.setattr(gl, "glClientWaitSync", ask)
    return faked


def test_on_two_cores_the_renderer_leaves_the_games_core_until_the_game_waits(window, machine):
    renderer = machine.start(Renderer(window.ctx), {4, 6}, [101, 102], present_core=6)
    assert machine.confined == {101: {4}, 102: {6}}
    renderer.draw(list)
    assert machine.confined == {101: {4}, 102: {4}}
    renderer.finish()
    assert machine.confined == {101: {4}, 102: {6}}


def test_a_copy_and_all_after_it_are_held_until_the_drawing_before_it_is_done(window, machine):
    renderer, taken = machine.start(Renderer(window.ctx), {0, 1}, [101, 102], present_core=0), []
    for number, take in enumerate((renderer.copy, renderer.draw, renderer.copy, renderer.draw)):
        take(partial(taken.append, number))
    assert taken == [0, 1]
    machine.caught_up = True
    renderer.draw(partial(taken.append, 4))
    machine.caught_up = False
    renderer.copy(partial(taken.append, 5))
    assert taken == [0, 1, 2, 3, 4]
    renderer.finish()
    assert taken == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("game", GAMES)
def test_a_frame_looks_the_same_when_its_steps_are_held(ui, machine, monkeypatch, game):
    ui.start(game)
    with clock.counted(0):  # so that all the art is made at once
        ui.run(0.2)
        ui.draw()
        ui.draw()  # a landscape's second half comes a frame late
    usual, renderer = ui.screenshot(), renderer_of(ui.window.ctx)
    monkeypatch.setattr(renderer, "_threads", {})  # so that they are forgotten afterwards
    machine.start(renderer, {0, 1}, [101, 102], present_core=0)
    assert ui.screenshot() == usual


@pytest.mark.parametrize(("cores", "threads"), [(1, 0), (2, 0), (2, 8), (8, 8)])
def test_on_any_other_machine_no_thread_is_confined_and_no_step_is_held(
    window, machine, cores, threads
):
    renderer, taken = Renderer(window.ctx), []
    machine.start(renderer, set(range(cores)), list(range(threads)), present_core=0)
    renderer.draw(list)
    renderer.copy(partial(taken.append, "copy"))
    assert (taken, machine.confined) == (["copy"], {})

"""Finds out what the graphics and sound drivers are, for `brickout doctor`."""

import multiprocessing
import os
from collections.abc import Callable
from multiprocessing.connection import wait

import pyglet

from brickout.ui.backend.startup import GraphicsError, open_window

PATIENCE = 30  # seconds


def probe_devices() -> dict[str, str]:
    """Ask a child process about the drivers, since a bad one can abort whoever loads it."""
    report = dict.fromkeys(("opengl", "sound"), "unknown: a driver crashed or hung")
    context = multiprocessing.get_context("spawn")
    answers, sender = context.Pipe(duplex=False)
    child = context.Process(target=_answer, args=(sender.send,), daemon=True)
    with answers, sender:
        child.start()
        wait([answers, child.sentinel], PATIENCE)
        if answers.poll():
            report = answers.recv()
        child.kill()
        child.join()
    return report


def _answer(send: Callable[[dict[str, str]], None]) -> None:
    for stream in 1, 2:  # drivers print there, which would spoil the report
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    send({"opengl": _describe_opengl(), "sound": _describe_sound()})


def _describe_opengl() -> str:
    try:
        window = open_window(sound=True, visible=False)
    except GraphicsError as error:
        return f"unavailable: {error.cause}"
    info = window.context.get_info()
    return f"{info.get_version_string()}, {info.get_renderer()}"


def _describe_sound() -> str:
    try:  # pyglet imports `media` on first use
        driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
    except ImportError:
        return "unknown: it needs the graphics libraries too"
    name = type(driver).__name__.removesuffix("Driver")
    return "none: the game plays silently" if name == "Silent" else name

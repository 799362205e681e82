"""Prints, as JSON, what the graphics and sound drivers are. `brickout doctor` runs it."""

import json

import pyglet

from brickout.ui.backend.startup import GraphicsError, open_window


def describe_opengl() -> str:
    try:
        window = open_window(sound=True, visible=False)
    except GraphicsError as error:
        return f"unavailable: {error.cause}"
    info = window.context.get_info()
    return f"{info.get_version_string()}, {info.get_renderer()}"


def describe_sound() -> str:
    try:  # pyglet imports `media` on first use
        driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
    except ImportError:
        return "unknown: it needs the graphics libraries too"
    name = type(driver).__name__.removesuffix("Driver")
    return "none: the game plays silently" if name == "Silent" else name


if __name__ == "__main__":
    print(json.dumps({"opengl": describe_opengl(), "sound": describe_sound()}))

"""Prints, as JSON, what the graphics and sound drivers are. `brickout doctor` runs it."""

import json

from brickout.ui.graphics import GraphicsError, open_window


def describe_opengl() -> str:
    try:
        open_window(sound=True, visible=False)
    except GraphicsError as error:
        return f"unavailable: {error.cause}"
    from pyglet.gl import gl_info

    return f"{gl_info.get_version_string()}, {gl_info.get_renderer()}"


def describe_sound() -> str:
    try:
        from pyglet.media import get_audio_driver
    except ImportError:
        return "unknown: it needs the graphics libraries too"
    driver = get_audio_driver()  # type: ignore[no-untyped-call]
    name = type(driver).__name__.removesuffix("Driver")
    return "none: the game plays silently" if name == "Silent" else name


if __name__ == "__main__":
    print(json.dumps({"opengl": describe_opengl(), "sound": describe_sound()}))

"""Plays the installed package, and fails unless the core named as the argument is what runs.

It needs nothing but the package. With --no-window it needs no OpenGL either.
"""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

import brickout

PINNED = Path(__file__).parents[1] / "data" / "digests.json"


def command(*arguments):
    program = Path(sysconfig.get_path("scripts"), "brickout")
    return json.loads(subprocess.check_output([program, *map(str, arguments)]))


def check_commands(core):
    report = command("doctor", "--json")
    assert (report["version"], report["core"]) == (brickout.__version__, core), report
    assert core == "compiled" or "Install a C compiler" in report["core_reason"], report
    for pinned in json.loads(PINNED.read_text()):
        played = command("sim", *pinned["sim"].split())
        assert (played["core"], played["digest"]) == (core, pinned["digest"]), (pinned, played)


def check_window(core):
    from brickout.ui.backend.startup import open_window

    window = open_window(sound=False, offscreen=True)

    import arcade

    from brickout.core.choose import choose_core
    from brickout.games.catalogue import GAMES
    from brickout.i18n import _
    from brickout.storage.folders import Folders
    from brickout.ui import theme
    from brickout.ui.app import App
    from brickout.ui.drawing.canvas import Canvas
    from brickout.ui.screens.play import start_game

    app = App(Folders.of_user(), choose_core())
    assert any("C compiler" in notice.text for notice in app.services.notices.shown) == (
        core == "pure"
    )
    app.services.change_settings(language="ko")
    assert _("Pause") != "Pause", "the translation is missing"
    start_game(app.nav, app.services, GAMES["campaign"])
    heard = False
    for frame in range(120):
        if frame % 20 == 0:
            app.dispatcher.tap("SPACE")
        app.update(1 / 60)
        heard = heard or bool(app.services.audio.voices)
    assert heard, "nothing sounded"
    assert app.nav.top.game.state.ticks > 100, "the level did not play"
    app.dispatcher.tap("F3")  # which keeps the key bar from fading
    app.draw(Canvas(window))
    image = arcade.get_image().convert("RGB").resize((1280, 720))
    assert len(image.getcolors(2**24)) > 300, "no bricks were drawn"
    bar = image.crop((0, theme.HINT_BAR.y, 1280, 720))
    assert theme.MUTED[:3] in {colour for _count, colour in bar.getcolors(2**24)}, "no text"
    app.quit()


def main(core, *options):
    assert Path(brickout.__file__).is_relative_to(sys.prefix), "this is not the installed package"
    with TemporaryDirectory() as home:
        os.environ |= {"BRICKOUT_HOME": home, "LANGUAGE": "en"}
        check_commands(core)
        print(f"the {core} core gives the pinned digests", end="", flush=True)
        if "--no-window" not in options:
            check_window(core)
            print("; a level plays, sounds and is drawn", end="")
    print()


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Runs the release in dist/ on x86-64: Linux's wheel under qemu, and Windows' under Wine.

It also makes the stand-alone game for Windows. Wine runs the whole suite, unless arguments for
pytest name a part of it.
"""

import json
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pefile

from tests.release import emulators, frozen
from tests.release.app import freeze
from tests.release.build import SDIST, unpack_sdist, write_checksums
from tests.release.cross import target_for
from tests.release.tools import DIST, environment, install, need, only, own_python, run, step

# Only the binary differs from this machine's, and Python is slow under qemu.
QEMU_TESTS = ["tests/test_digests.py", "tests/core", "-k", "not pure and not choose and not twins"]
HUNG = 600  # seconds, after which a test is ended and its threads are shown
WINDOWED, CONSOLE = 2, 3  # a Windows program's subsystem


def install_dependencies(site, triple, *groups):
    """Install another platform's packages, and compile them here, where that is quick."""
    where = "--target", site, "--python-platform", triple
    install(own_python(), *where, "--requirements", "pyproject.toml", *groups)


def compile_python(folder):
    run(own_python(), "-m", "compileall", "-q", folder)


def sources_with(wheel, folder):
    """Unpack the sdist for its tests, and the wheel over it. Only the sdist has the .po files."""
    sources = unpack_sdist(only(DIST, SDIST), folder)
    shutil.unpack_archive(wheel, sources, "zip")
    compile_python(sources)
    return sources


def run_tests(python, sources, arguments):
    """Run pytest, with its output in a file: under Wine a pipe can stay open for ever."""
    log = sources / "pytest.log"
    command = [*python, "-m", "pytest", "-q", f"--basetemp={sources.parent / 'tmp'}", *arguments]
    command += ["-o", f"faulthandler_timeout={HUNG}", "-o", "faulthandler_exit_on_timeout=true"]
    with log.open("wb") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        failed = subprocess.run(command, cwd=sources, env=environment(), **streams).returncode
    report = log.read_text(errors="replace")
    if failed:
        sys.exit(report)
    print(report.splitlines()[-1], end="; ")


def try_linux(folder):
    python, wheel = emulators.qemu_python(), target_for("linux", "x86_64").wheel_in(DIST)
    with step("Linux x86-64: installing"):
        site = only(python.parents[1], "lib/python3.??/site-packages")
        install_dependencies(site, "x86_64-manylinux_2_28", "--group", "ports")
        sources = sources_with(wheel, folder)
    with step("Linux x86-64: the pinned digests and the core's tests"):
        run_tests([python], sources, QEMU_TESTS)


def check_windows_window(stage, python, sources):
    """Play with real keys and a real mouse, which goes through ui/backend/windows.py."""
    observed = sources / "tests/ui/observed.py"
    stage.start(*python, "-P", observed, "play", "campaign", "--seed", 1)
    stage.until(stage.state_file.exists, "the first report")
    while stage.settle()["card"]:
        stage.key("Return")
    for way in 1, -1:
        before = stage.settle()["slid"]
        for _ in range(3):
            stage.xdotool("mousemove_relative", "--", 20 * way, 0, "sleep", 0.1)
        stage.wait_for(lambda state, way=way, before=before: (state["slid"] - before) * way > 10)
    stage.key("space")
    stage.wait_for(lambda state: state["score"] > 0)
    stage.key("p")
    windowed = stage.wait_for(screen="PauseScreen")
    assert windowed["size"] != list(stage.size)
    stage.key("F11")
    stage.wait_for(size=list(stage.size))
    stage.settle()  # the window was hidden for a moment, and the window manager has it anew
    stage.focus()
    stage.key("F11")
    stage.wait_for(size=windowed["size"], place=windowed["place"])
    stage.close_window()
    scores = run(*python, "-m", "brickout", "scores", "--json", BRICKOUT_HOME=stage.folder / "home")
    assert [save["score"] for save in json.loads(scores)["saves"]] == [windowed["score"]], scores
    shutil.rmtree(stage.folder / "home")


def try_windows(stage, wine, tests):
    prefix, target = emulators.windows_python(), target_for("win32", "x86_64")
    python, wheel, site = (
        [wine, prefix / "python.exe"],
        target.wheel_in(DIST),
        prefix / "Lib/site-packages",
    )
    with step("Windows: installing"):
        install_dependencies(site, "x86_64-pc-windows-msvc", "--group", "ports", "--group", "app")
        offline = "--isolated", "--no-index", "--no-deps", "--no-compile", "--force-reinstall"
        run(*python, "-m", "pip", "install", *offline, wheel)
        compile_python(site / "brickout")
        sources = sources_with(wheel, stage.folder)
    with step("Windows: the installed check"):
        run(*python, "-I", sources / "tests/release/installed.py", "compiled")
    with step("Windows: the real window"):
        check_windows_window(stage, python, sources)
    with step("Windows: freezing the game"):
        archive = freeze(python, prefix, target, wheel.name.split("-")[1])
    game = frozen.unpack(archive, stage.folder)
    for name, subsystem in ("brickout.exe", WINDOWED), ("brickout.com", CONSOLE):
        assert pefile.PE(game / name).OPTIONAL_HEADER.Subsystem == subsystem, name
    clicked = [wine, "start", "/wait", "/unix", game / "brickout.exe"]  # with no standard streams
    frozen.check_on(stage, [wine, game / "brickout.com"], clicked)
    with step("Trying its dialog for an error"):
        stage.launch(*clicked, "replay", "missing.replay")
        stage.xdotool("windowactivate", "--sync", stage.window)
        stage.close_window(expected=1)
    write_checksums()
    with step("Windows: the tests"):
        run_tests(python, sources, tests)


def main(tests):
    if (sys.platform, platform.machine()) != ("linux", "aarch64"):
        sys.exit("The emulators are set up for Debian on ARM64 alone.")
    need("micromamba", "apt-get", "dpkg-deb", *frozen.X_TOOLS)
    if not list(DIST.glob("*-win_amd64.whl")):
        sys.exit("Run `make release` first.")
    with TemporaryDirectory() as scratch:
        try_linux(Path(scratch))
    with (
        TemporaryDirectory() as scratch,
        frozen.Stage(scratch) as stage,
        emulators.running_wine(stage.display) as wine,
    ):
        try_windows(stage, wine, tests)


if __name__ == "__main__":
    main(sys.argv[1:])

"""Proves that what is in dist/ works, in clean environments outside the checkout.

Takes the Python interpreters to try; by default one of each supported version that is found.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.build import SDIST, build_wheel, check_contents, unpack_sdist
from tests.release.tools import DIST, ROOT, environment, only, run, tool, venv_python

VERSIONS = ("3.11", "3.12", "3.13", "3.14")
INSTALLED = ROOT / "tests/release/installed.py"
NO_COMPILER = {"CC": "false"}


def find_python(version):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for path in (shutil.which(f"python{version}"), *pyenv.glob(f"versions/{version}.*/bin/python")):
        # A pyenv shim may not run, and Debian's Python may lack what venv needs.
        if (
            path
            and subprocess.run([path, "-c", "import ensurepip"], capture_output=True).returncode
            == 0
        ):
            return path
    print(f"Python {version} is not on this machine")
    return None


def check_install(python, source, core):
    print(f"{run(python, '--version').strip()}: {getattr(source, 'name', source)}")
    with TemporaryDirectory() as folder:
        run(python, "-m", "venv", folder)
        installed = venv_python(Path(folder))
        run(installed, "-m", "pip", "install", "--no-compile", source)
        print(" ", run(installed, "-I", INSTALLED, core, cwd=folder), end="")


def check_without_a_compiler(folder, python):
    print("Without a compiler: a release build fails, and an ordinary one gives a pure wheel")
    sdist = only(DIST, SDIST)
    command = [sys.executable, "-m", "build", "--wheel", unpack_sdist(sdist, folder)]
    variables = environment(BRICKOUT_REQUIRE_EXT="1", **NO_COMPILER)
    release = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert release.returncode != 0
    assert "false" in release.stdout + release.stderr, "it failed for another reason"
    fallback = build_wheel(sdist, folder, **NO_COMPILER)
    assert fallback.name.endswith("-py3-none-any.whl"), fallback.name
    check_contents(fallback)
    print(f"{run(python, '--version').strip()}: `uv run` in the sources, without a compiler")
    sources = unpack_sdist(sdist, folder / "uv")
    uv_run = "uv", "run", "--no-editable", "--python", python
    print(" ", tool(*uv_run, "python", INSTALLED, "pure", cwd=sources, **NO_COMPILER), end="")


def main():
    pythons = sys.argv[1:] or list(filter(None, map(find_python, VERSIONS))) or [sys.executable]
    wheels = {"compiled": only(DIST, "*-abi3-*.whl"), "pure": only(DIST, "*-none-any.whl")}
    for core, wheel in wheels.items():
        for python in pythons:
            check_install(python, wheel, core)
    if (ROOT / ".git").exists():
        check_install(pythons[0], f"git+{ROOT.as_uri()}", "compiled")
    if sys.platform != "win32":  # MSVC is not chosen by CC
        with TemporaryDirectory() as folder:
            check_without_a_compiler(Path(folder), pythons[-1])
    print("The release in dist/ works.")


if __name__ == "__main__":
    main()

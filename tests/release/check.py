"""Proves that what is in dist/ works, in clean environments outside the checkout.

Takes the Python interpreters to try; by default one of each supported version that is found.
"""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.build import DIST, ROOT, build_wheel, environment, only, run, unpack_sdist

VERSIONS = ("3.11", "3.12", "3.13")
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


def check_contents(wheel):
    """The tag matches the binaries, and every file of the package is there."""
    names = set(zipfile.ZipFile(wheel).namelist())
    binaries = [name for name in names if name.endswith((".so", ".pyd"))]
    pure = wheel.name.endswith("-py3-none-any.whl")
    assert pure or "-cp311-abi3-" in wheel.name, wheel.name
    assert len(binaries) == (0 if pure else 1), (wheel.name, binaries)
    sources = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "brickout").rglob("*.*")
        if path.suffix not in (".pyc", ".so", ".pyd", ".po")
    }
    assert sources <= names, f"{wheel.name} lacks {sorted(sources - names)}"


def check_install(python, source, core):
    print(f"{run(python, '--version').strip()}: {getattr(source, 'name', source)}")
    with TemporaryDirectory() as folder:
        run(python, "-m", "venv", folder)
        installed = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        run(installed, "-m", "pip", "install", "--no-compile", source)
        print(
            " ", run(installed, "-I", ROOT / "tests/release/installed.py", core, cwd=folder), end=""
        )


def check_without_a_compiler(folder):
    print("Without a compiler: a release build fails, and an ordinary one gives a pure wheel")
    command = [sys.executable, "-m", "build", "--wheel", unpack_sdist(folder / "release")]
    variables = environment(BRICKOUT_REQUIRE_EXT="1", **NO_COMPILER)
    release = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert release.returncode != 0
    assert "false" in release.stdout + release.stderr, "it failed for another reason"
    fallback = build_wheel(folder / "ordinary", **NO_COMPILER)
    assert fallback.name.endswith("-py3-none-any.whl"), fallback.name
    check_contents(fallback)


def main():
    pythons = sys.argv[1:] or list(filter(None, map(find_python, VERSIONS))) or [sys.executable]
    wheels = {"compiled": only(DIST, "*-abi3-*.whl"), "pure": only(DIST, "*-none-any.whl")}
    for core, wheel in wheels.items():
        check_contents(wheel)
        for python in pythons:
            check_install(python, wheel, core)
    if (ROOT / ".git").exists():
        check_install(pythons[0], f"git+{ROOT.as_uri()}", "compiled")
    if sys.platform != "win32":  # MSVC is not chosen by CC
        with TemporaryDirectory() as folder:
            check_without_a_compiler(Path(folder))
    print("The release in dist/ works.")


if __name__ == "__main__":
    main()

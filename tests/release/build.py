"""Leaves a release in dist/: the sdist, and a compiled and a pure wheel built from that sdist."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
DIST = ROOT / "dist"


def environment(**changes):
    """Without any switch of ours that the caller had set, and with this Python's programs."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("BRICKOUT_")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return clean | {"PATH": path} | changes


def run(*command, cwd=None, **variables):
    """Quietly, unless it fails."""
    words = list(map(str, command))
    result = subprocess.run(
        words, cwd=cwd, env=environment(**variables), capture_output=True, text=True
    )
    if result.returncode:
        sys.exit(f"{result.stdout}{result.stderr}\nFAILED: {' '.join(words)}")
    return result.stdout


def tool(*command, **options):
    return run(sys.executable, "-m", *command, **options)


def only(folder, pattern):
    (path,) = folder.glob(pattern)
    return path


def unpack_sdist(folder):
    with tarfile.open(only(DIST, "*.tar.gz")) as archive:
        archive.extractall(folder, filter="data")
    return only(folder, "brickout-*")


def build_wheel(folder, **variables):
    """From a fresh copy of the sdist, so that nothing comes from the checkout."""
    tool("build", "--wheel", "--outdir", folder / "out", unpack_sdist(folder), **variables)
    return only(folder / "out", "*.whl")


def main():
    shutil.rmtree(DIST, ignore_errors=True)
    shutil.rmtree(ROOT / "brickout.egg-info", ignore_errors=True)  # it remembers deleted files
    print("Building the sdist")
    tool("build", "--sdist", "--outdir", DIST, ROOT)
    with TemporaryDirectory() as scratch:
        print("Building the compiled wheel")
        compiled = build_wheel(Path(scratch, "compiled"), BRICKOUT_REQUIRE_EXT="1")
        if sys.platform == "linux":
            tool("auditwheel", "repair", "--strip", "--wheel-dir", DIST, compiled)
        else:
            shutil.copy(compiled, DIST)
        print("Building the pure wheel")
        shutil.copy(build_wheel(Path(scratch, "pure"), BRICKOUT_PURE="1"), DIST)
    tool("abi3audit", "--strict", only(DIST, "*-abi3-*.whl"))
    tool("twine", "check", "--strict", *DIST.iterdir())
    print("abi3audit and twine pass:", *sorted(path.name for path in DIST.iterdir()), sep="\n  ")


if __name__ == "__main__":
    main()

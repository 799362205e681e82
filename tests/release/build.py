"""Builds the sdist, and wheels from it. As a program it is the quick build, for this machine."""

import hashlib
import os
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.tools import DIST, ROOT, only, run, step, tool

CHECKSUMS = "SHA256SUMS"
SDIST = "brickout-*.tar.gz"  # the stand-alone games begin with a capital


def unpack_sdist(sdist, folder):
    with tarfile.open(sdist) as archive:
        archive.extractall(folder, filter="data")
    return only(folder, "brickout-*")


def build_wheel(sdist, out, **variables):
    """Build a wheel from a fresh copy of the sdist, so that nothing comes from the checkout."""
    with TemporaryDirectory() as scratch:
        sources = unpack_sdist(sdist, Path(scratch))
        tool("build", "--no-isolation", "--wheel", sources, **variables)
        return Path(shutil.copy(only(sources / "dist", "*.whl"), out))


def build_sources(out):
    """Put the sdist and the pure wheel in a folder. Wheels are dated by the last commit."""
    if "SOURCE_DATE_EPOCH" not in os.environ and (ROOT / ".git").exists():
        os.environ["SOURCE_DATE_EPOCH"] = run("git", "log", "-1", "--format=%ct", cwd=ROOT).strip()
    with step("Building the sdist and the pure wheel"):
        shutil.rmtree(ROOT / "brickout.egg-info", ignore_errors=True)  # it remembers deleted files
        tool("build", "--no-isolation", "--sdist", "--outdir", out, ROOT, BRICKOUT_PURE=1)
        sdist = only(out, SDIST)
        return sdist, build_wheel(sdist, out, BRICKOUT_PURE=1)


def check_contents(wheel):
    """Fail unless a wheel has every file of the package, and a binary just if its tag says so."""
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


def audit():
    """Check the sdist and the wheels in dist/ without running them."""
    with step("Checking contents, abi3audit and twine"):
        for wheel in DIST.glob("*.whl"):
            check_contents(wheel)
        tool("abi3audit", "--strict", *DIST.glob("*-abi3-*.whl"))
        tool("twine", "check", "--strict", *DIST.iterdir())


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def write_checksums():
    """List dist/ for `sha256sum --check`, and on the screen."""
    paths = sorted(path for path in DIST.iterdir() if path.name != CHECKSUMS)
    lines = (f"{sha256(path)}  {path.name}\n" for path in paths)
    (DIST / CHECKSUMS).write_text("".join(lines), newline="\n")
    for path in paths:
        print(f"{path.stat().st_size / 1e6:6.1f} MB  dist/{path.name}")


def main():
    shutil.rmtree(DIST, ignore_errors=True)
    sdist, _pure = build_sources(DIST)
    with step("Building the compiled wheel"), TemporaryDirectory() as scratch:
        compiled = build_wheel(sdist, scratch, BRICKOUT_REQUIRE_EXT=1)
        if sys.platform == "linux":
            tool("auditwheel", "repair", "--strip", "--wheel-dir", DIST, compiled)
        else:
            shutil.copy(compiled, DIST)
    audit()
    write_checksums()


if __name__ == "__main__":
    main()

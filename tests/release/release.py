"""Leaves a whole release in dist/. With --again, proves that a second build has the same wheels."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release import cross
from tests.release.app import build_app
from tests.release.build import audit, build_sources, sha256, write_checksums
from tests.release.tools import DIST, only


def build_release():
    shutil.rmtree(DIST, ignore_errors=True)
    cross.build_wheels(*build_sources(DIST))
    audit()
    build_app(cross.target_for().wheel_in(DIST))
    write_checksums()


def build_again():
    only(DIST, "*-none-any.whl")
    with TemporaryDirectory() as scratch:
        sdist, pure = build_sources(Path(scratch))
        wheels = [pure, *cross.build_wheels(sdist, pure)]
        if changed := [each.name for each in wheels if sha256(each) != sha256(DIST / each.name)]:
            sys.exit(f"These differ from those in dist/: {changed}")
    print(f"All {len(wheels)} wheels are the same as those in dist/, byte for byte.")


if __name__ == "__main__":
    build_again() if "--again" in sys.argv else build_release()

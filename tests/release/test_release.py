"""The parts of a release that can be tried without building one."""

import json
import os
import subprocess
from pathlib import Path
from shutil import copytree

import pytest

from tests.release import tools
from tests.release.licences import gather_licences


@pytest.fixture
def prefix(tmp_path):
    """Make an environment in which pip installed `paddle`, `ball` and `bare`, and conda `zlib`."""
    root = tmp_path / "env"
    for name, licence in ("paddle", "licenses/TERMS"), ("ball", "LICENSE"), ("bare", "README"):
        info = root / f"lib/python3.11/site-packages/{name}-1.dist-info"
        (info / licence).parent.mkdir(parents=True)
        (info / licence).write_text(f"terms of {name}")
        (info.parent / f"{name}.py").touch()
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
        (info / "RECORD").write_text(f"{name}.py,,\n{info.name}/{licence},,\n")
    (tmp_path / "zlib/info/licenses").mkdir(parents=True)
    (tmp_path / "zlib/info/licenses/LICENSE").write_text("terms of zlib")
    (root / "conda-meta").mkdir()
    record = {"name": "zlib", "version": "2", "files": ["lib/libz.so"]}
    record["extracted_package_dir"] = str(tmp_path / "zlib")
    (root / "conda-meta/zlib.json").write_text(json.dumps(record))
    return root


def test_the_licences_are_those_of_what_is_bundled(prefix, tmp_path):
    out = tmp_path / "out"
    gather_licences(prefix, ["lib/python3.11/site-packages/paddle.py", "lib/libz.so"], out)
    assert {path.relative_to(out).as_posix(): path.read_text() for path in out.glob("*/*")} == {
        "paddle/TERMS": "terms of paddle",
        "zlib/LICENSE": "terms of zlib",
    }
    assert (out / "README.txt").read_text().endswith("paddle 1\nzlib 2\n")


@pytest.mark.parametrize("file", ["lib/python3.11/site-packages/bare.py", "lib/stray.so"])
def test_nothing_is_bundled_without_a_licence(prefix, tmp_path, file):
    with pytest.raises(SystemExit, match=Path(file).stem):
        gather_licences(prefix, [file], tmp_path / "out")


def test_every_missing_tool_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"micromamba is missing.*\nXvfb is missing"):
        tools.need("micromamba", "Xvfb")


def test_the_cache_is_filled_again_after_a_failure_or_a_new_pin(monkeypatch, tmp_path):
    monkeypatch.setattr(tools, "CACHE", tmp_path / "cache")
    fills = []

    def fill(folder):
        folder.mkdir()
        fills.append(folder)
        if len(fills) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tools.cached("tool", "1.0", fill)
    for pin, count in ("1.0", 2), ("1.0", 2), ("1.1", 3):
        tools.cached("tool", pin, fill)
        assert len(fills) == count


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
def test_the_menu_entry_escapes_the_game_s_folder(tmp_path):
    game = copytree(Path(__file__).with_name("standalone"), tmp_path / '100% "$5" games')
    variables = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run(["sh", game / "add-to-menu.sh"], env=variables, check=True)
    lines = (tmp_path / "applications/brickout.desktop").read_text("utf-8").splitlines()
    assert lines[-2:] == [
        rf'Exec="{tmp_path}/100%% \\"\\$5\\" games/brickout"',
        f"Icon={game}/brickout.png",
    ]

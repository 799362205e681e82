import os
from pathlib import Path

from brickout.levels.formats import write_set
from brickout.levels.library import Library, installed_folders
from tests.levels.samples import INSTALLED, SET, needs_installed


def find_sets(*folders):
    found = Library(*folders)
    while found.is_reading:
        found.read_batch()
    return found.sets


def test_only_files_that_changed_are_read_again(tmp_path):
    for name in "ABC":
        write_set(tmp_path / name, SET)
    found = Library(tmp_path, [])
    kept = found.sets[0]
    (tmp_path / "B").write_text("broken")
    (tmp_path / "C").rename(tmp_path / "D")
    assert found.rescan() == tmp_path / "D"
    assert [(each.name, bool(each.error)) for each in found.sets] == [
        ("A", False),
        ("B", True),
        ("D", False),
    ]
    assert found.sets[0] is kept


def test_one_broken_file_is_named_and_kept_and_hides_no_other(tmp_path):
    write_set(tmp_path / "Zebra", SET)
    write_set(tmp_path / "내 것.toml", SET)
    (tmp_path / "broken").write_text("Level:\nme\n")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    (tmp_path / "folder").mkdir()
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
    broken, own, zebra = find_sets(tmp_path, [])
    assert (broken.name, broken.level_set) == ("broken", None)
    assert "line 2" in broken.error
    assert broken.path.read_text() == "Level:\nme\n"
    assert (own.level_set, zebra.name) == (SET, "Zebra")


def test_own_sets_come_first_and_a_set_installed_twice_is_listed_once(tmp_path):
    for path in ("own/Zebra", "hd/Apple", "two/Apple", "two/Pear"):
        write_set(tmp_path / path, SET)
    found = find_sets(tmp_path / "own", [tmp_path / name for name in ("hd", "two", "absent")])
    assert [(f.name, f.own) for f in found] == [("Zebra", True), ("Apple", False), ("Pear", False)]


def test_a_search_looks_at_names_and_authors_in_any_case(tmp_path):
    write_set(tmp_path / "Zebra", SET)
    found = Library(tmp_path, [])
    assert all(map(found.search, ["", "zeb", "ZOË", "last zebra", "grösse"]))
    assert not found.search("zebra horse")


def test_each_platform_has_its_folders():
    assert Path("/usr/share/games/lbreakouthd/levels") in installed_folders("linux", {})
    assert Path("/h/.lbreakouthd/levels") in installed_folders("linux", {"HOME": "/h"})
    assert Path("/opt/homebrew/share/lbreakouthd/levels") in installed_folders("darwin", {})
    assert Path("C:/P/lbreakout2/levels") in installed_folders("win32", {"ProgramFiles": "C:/P"})


@needs_installed
def test_the_installed_sets_are_found(tmp_path):
    found = [each for each in find_sets(tmp_path) if each.path.parent == INSTALLED]
    assert len(found) == 135
    assert not any(each.error or each.own for each in found)

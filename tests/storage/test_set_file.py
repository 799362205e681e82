import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from brickout.errors import BrickoutError
from brickout.levels import bundled, lbreakout
from brickout.levels.document import Brush
from brickout.levels.formats import CannotHoldError, read_set, write_set
from brickout.storage.drafts import DraftKeeper, find_drafts
from brickout.storage.set_file import SetFile, WouldReplaceError, path_for
from tests.levels.samples import INSTALLED, SET, in_code_page, in_code_pages, needs_installed

COMMENTED = """\
# Free to share.
format = 1
name = "It's #1"  # the set

# The opener.
[[level]]  # easy
name = "One"
par = 30  # generous
hint = "Aim \\" # high"
world = "reef"
bonus_round = "pong"
# Walls first.
bricks = '''
#dd#
'''  # after the grid

# The closer.
[[level]]
name = "Two"
bricks = "##e"
# The end.
"""
COMMENTS = ["Free to share.", "the set", "The opener.", "easy", "generous", "Walls first."]
COMMENTS += ["after the grid", "The closer.", "The end."]


def edited(path):
    work = SetFile.open(path)
    work.document.paint([100], Brush("k"))
    return work


@pytest.fixture
def saved(tmp_path):
    write_set(tmp_path / "Sample.toml", SET)
    return tmp_path / "Sample.toml"


@pytest.mark.parametrize(("end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
def test_saving_keeps_every_field_and_each_comment_with_its_level(tmp_path, end, encoding):
    path = tmp_path / "set.toml"
    path.write_text(COMMENTED, encoding, newline=end)
    before, work = read_set(path), SetFile.open(path)
    work.document.describe(par=None)
    work.document.move(1)
    work.save(path)
    text = path.read_text("utf-8")
    assert read_set(path).levels == (before.levels[1], replace(before.levels[0], par=None))
    assert [text.count(f"# {comment}") for comment in COMMENTS] == [1] * len(COMMENTS)
    order = ["Free", "The closer", '"Two"', "The opener", '"One"', "Walls", "The end"]
    assert sorted(order, key=text.index) == order
    SetFile.open(path).save(path)
    assert path.read_text("utf-8") == text


@pytest.mark.parametrize("more", ["", "# And so on.\n" * 200])
def test_saving_changes_nothing_but_the_values_that_were_edited(tmp_path, more):
    path = tmp_path / "set.txt"
    path.write_text(text := COMMENTED.replace(".\n", f".\n{more}"))
    work = SetFile.open(path)
    work.document.describe(par=45, name="Uno")
    work.save(path)
    assert path.read_text() == text.replace("30", "45").replace("One", "Uno")


def test_a_level_may_leave_the_author_and_the_world_of_its_set(tmp_path):
    path = tmp_path / "set.toml"
    levels = "[[level]]\nbricks = '''\n  #d#'''\nbonuses = '   +'\n" * 2
    path.write_text(f'format = 1\nauthor = "Me"\nworld = "reef"  # wet\n{levels}')
    work = edited(path)
    work.document.describe(author="", world=None)
    work.document.duplicate()
    work.save(path)
    assert read_set(path) == work.document.content.level_set
    assert "# wet" in path.read_text()


@in_code_pages
def test_names_in_a_code_page_keep_their_bytes_in_place_and_in_a_copy(tmp_path, title, encoding):
    path = tmp_path / "Sample"
    path.write_bytes(in_code_page(title, encoding))
    work = edited(path)
    work.save(path)
    work.save(work.path_of_copy("Copy", tmp_path), "Copy")
    for each in path, work.path:
        assert f"\n{title}\n" in each.read_text(encoding)
    with pytest.raises(CannotHoldError, match="--encoding"):
        work.save(tmp_path / "Copy.toml")
    work.document.show(1)
    work.document.describe(name="새 이름")
    with pytest.raises(CannotHoldError, match="Level 2 has a name that the file's encoding"):
        work.save(work.path)


def test_a_latin_1_set_stays_so_until_a_name_needs_more(tmp_path):
    path = tmp_path / "Sample"
    path.write_bytes(lbreakout.render(SET).encode("latin-1"))
    work = edited(path)
    work.save(path)
    assert "Größe" in path.read_text("latin-1")
    work.document.describe(author="김철수")
    work.save(path)
    assert read_set(path) == work.document.content.level_set


@pytest.mark.parametrize(
    ("name", "place", "text", "line"),
    [("Tour.toml", "par", "# mine", "# mine"), ("Tour", 0, " mine", "Level: mine")],
)
def test_a_version_1_draft_keeps_its_remarks(tmp_path, name, place, text, line):
    sample = Path(__file__).parents[1] / "data" / "version-1" / "editor.draft"
    fields = msgspec.msgpack.decode(sample.read_bytes())
    fields |= {"source": os.fsencode(tmp_path / name), "in_place": True, "index": 0}
    page = fields["content"]["pages"][0]
    page["remarks"] = [{"place": place, "text": text, "above": False}]
    page["level"]["bonus_round"], fields["content"]["pages"] = None, [page]
    (tmp_path / "old.draft").write_bytes(msgspec.msgpack.encode(fields))
    [draft], _faults = find_drafts(tmp_path)
    draft.work.save(draft.work.path)
    assert line in (tmp_path / name).read_text().splitlines()
    assert read_set(tmp_path / name) == draft.work.document.content.level_set


def test_comments_among_inline_tables_are_kept(tmp_path):
    path = tmp_path / "set.toml"
    path.write_text('format = 1\nlevel = [ # all\n  # first\n  {bricks = "d"}, # one\n]\n')
    edited(path).save(path)
    assert all(f"# {word}" in path.read_text() for word in ("all", "first", "one"))
    assert read_set(path).levels[0].to_break == 2


def test_an_lbreakout_set_stays_one_and_keeps_what_the_games_ignore(tmp_path):
    path = tmp_path / "Sample"
    lines = lbreakout.render(SET).split("\n")
    lines[1] += " the first"
    lines[6] += "d wide"
    path.write_text("\n".join(lines), "utf-8")
    work = edited(path)
    work.document.move(1)
    work.save(path)
    after = path.read_text("utf-8").split("\n")
    assert (after[42], after[47]) == (lines[1], lines[6])
    assert read_set(path) == work.document.content.level_set


@pytest.mark.parametrize("change", [{"par": 60}, {"name": "가" * 11}, None])
def test_what_an_lbreakout_set_cannot_hold_is_refused(tmp_path, change):
    path = tmp_path / "Sample"
    write_set(path, SET)
    work = SetFile.open(path)
    work.document.describe(**change) if change else work.document.rename("Other")
    with pytest.raises(CannotHoldError):
        work.save(path)
    assert read_set(path) == SET
    assert work.unsaved


def test_neither_another_file_nor_a_changed_one_is_replaced_unasked(saved):
    new, old = SetFile.new(), edited(saved)
    with pytest.raises(WouldReplaceError, match="exists already"):
        new.save(saved, "Sample")
    assert (read_set(saved), new.document.content.name) == (SET, "")
    assert read_set(new.save(saved, "Mine", overwrite=True)) == SET
    with pytest.raises(WouldReplaceError, match="changed by something else"):
        old.save(saved)
    assert read_set(saved).name == "Mine"


def test_an_interrupted_write_leaves_the_old_file_and_the_work_unsaved(saved, monkeypatch):
    def full(_file):
        raise OSError(28, "No space left on device")

    work = edited(saved)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BrickoutError, match="No space"):
        work.save(saved)
    assert (read_set(saved), work.unsaved) == (SET, True)
    assert list(saved.parent.iterdir()) == [saved]


def test_a_missing_file_starts_a_set_there_and_is_written_only_on_saving(tmp_path):
    path = tmp_path / "new" / "Fresh.TOML"
    work = edited(path)
    assert not path.parent.exists()
    work.save(work.path)
    assert (read_set(path).name, work.unsaved) == ("Fresh", False)


@pytest.mark.skipif(os.name != "posix", reason="Windows lets few users make links")
def test_bundled_and_installed_sets_open_as_copies_even_through_a_link(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    installed = tmp_path / ".lbreakouthd" / "levels" / "Sample"
    write_set(installed, SET)
    (tmp_path / "link").symlink_to(installed)
    for path in bundled.FOLDER / "meadow.toml", installed, tmp_path / "link":
        assert SetFile.open(path).path is None


@pytest.mark.soak
@needs_installed
def test_every_installed_set_survives_being_saved_as_a_copy(tmp_path):
    for path in sorted(INSTALLED.iterdir()):
        work = SetFile.open(path)
        work.save(path_for(path.name, tmp_path))
        assert read_set(work.path) == read_set(path)


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("../a/b: c?", "_a_b_ c_.toml"),
        ("...", "_.toml"),
        ("con", "_con.toml"),
        ("Mine.toml", "Mine.toml"),
        ("가" * 200, "가" * 60 + ".toml"),
    ],
)
def test_any_name_gives_a_visible_file_in_the_folder(tmp_path, name, file):
    assert path_for(name, tmp_path) == tmp_path / file


def test_a_draft_holds_all_the_work_and_goes_when_it_is_saved(tmp_path):
    path = tmp_path / "set.toml"
    path.write_text(COMMENTED)
    work, keeper = edited(path), DraftKeeper(tmp_path / "drafts")
    keeper.keep(work)
    keeper.path.unlink()  # as by a second editor that took it for a crash's
    keeper.keep(work)
    [draft], _faults = find_drafts(tmp_path / "drafts")
    assert (draft.work.document.content, draft.work.unsaved) == (work.document.content, True)
    draft.work.save(draft.work.path)
    assert "# The opener." in path.read_text()
    work.document.undo()
    keeper.keep(work)
    assert find_drafts(tmp_path / "drafts") == ([], [])


def test_a_damaged_draft_is_named_and_kept_and_hides_no_other(tmp_path, saved):
    keeper = DraftKeeper(tmp_path)
    keeper.keep(edited(saved))
    whole = keeper.path.read_bytes()
    damaged = [b"", whole[:-9], whole.replace(b"dd", b"d?"), whole.replace(b"index\0", b"index\7")]
    for number, content in enumerate(damaged):
        (tmp_path / f"{number}.draft").write_bytes(content)
    drafts, faults = find_drafts(tmp_path)
    assert (len(drafts), len(faults), len(list(tmp_path.glob("*.draft")))) == (1, 4, 5)


ROUND_TRIP = r"""
import sys
from pathlib import Path
from brickout.levels.library import Library
from brickout.storage.drafts import DraftKeeper, find_drafts
from brickout.storage.set_file import SetFile, path_for

folder, name = Path(sys.argv[1]), "\ubcbd\ub3cc \uae68\uae30 \u0416 \u00e9"
work = SetFile.new()
work.save(path_for(name, folder), name)
work.document.describe(name=name)
DraftKeeper(folder / "drafts").keep(work)
work = find_drafts(folder / "drafts")[0][0].work
work.save(work.path)
[found] = Library(folder, []).sets
names = [found.name, SetFile.open(found.path).document.level.name]
print(sys.getfilesystemencoding(), ascii(names))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux names files by the locale")
@pytest.mark.parametrize(
    ("locale", "encoding"), [("C", "utf-8"), ("C", "ascii"), ("ko_KR.EUC-KR", "euc_kr")]
)
def test_a_hangul_name_in_a_hangul_folder_is_saved_and_reopened(tmp_path, locale, encoding):
    environment = os.environ | {"LC_ALL": locale, "LOCPATH": str(tmp_path)}
    if encoding == "ascii":
        environment["PYTHONUTF8"] = "0"
    if locale != "C":
        build = ["localedef", "-i", "ko_KR", "-f", "EUC-KR", tmp_path / locale]
        if not shutil.which("localedef") or subprocess.run(build, capture_output=True).returncode:
            pytest.skip("a Korean locale needs localedef and the package locales")
    folder = os.fsencode(tmp_path) + "/내 레벨".encode("utf-8" if locale == "C" else encoding)
    result = subprocess.run(
        [sys.executable, "-c", ROUND_TRIP, folder], env=environment, capture_output=True, text=True
    )
    assert result.stdout == f"{encoding} {['벽돌 깨기 Ж é'] * 2!a}\n", result.stderr

import pytest

from brickout.levels import lbreakout, library
from brickout.levels.formats import read_set, write_set
from brickout.levels.model import LevelSet
from brickout.storage.records import Result
from brickout.ui.screens.browser import CARDS, BrowserScreen
from brickout.ui.screens.picker import LevelPicker
from tests.levels.samples import INSTALLED, SET, level, needs_installed


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    folders = [tmp_path / "installed"]
    monkeypatch.setattr(library, "installed_folders", lambda: folders)
    return folders


def browse(ui):
    ui.app.nav.push(BrowserScreen(ui.app.nav, ui.app.services))
    return ui.screen


def names(browser):
    return [found.name for found in browser.shown]


def test_with_nothing_installed_it_says_how_to_get_sets_and_where_the_folder_is(ui, home):
    browse(ui)
    text = ui.read()
    assert "lbreakouthd" in text
    assert str(home / "levels") in text.replace(" ", "")
    assert ui.layout_faults() == []
    ui.tap("ENTER", "F2", "DOWN", "END")
    assert isinstance(ui.screen, BrowserScreen)


def test_a_broken_file_is_listed_with_its_message_and_kept_and_hides_no_other(ui, home):
    for name in "A", "C":
        write_set(home / "levels" / name, SET)
    (home / "levels" / "B").write_text("Level:\nme\nmine\nBrix:\n")
    browser = browse(ui)
    assert names(browser) == ["A", "B", "C"]
    ui.tap("RIGHT", "ENTER", "F2")
    assert ui.screen is browser
    assert "line 4: Expected “Bricks:” here" in ui.read()
    assert (home / "levels" / "B").exists()


def test_search_finds_sets_levels_and_authors_in_any_script(ui, home):
    for name, title, author in (
        ("Alpha", "Кирпич", "{0} [b]"),
        ("Кирпичи", "", ""),
        ("벽돌", "Wall", "김"),
    ):
        levels = (level("d", name=title, author=author),)
        write_set(home / "levels" / f"{len(name)}.toml", LevelSet(name, levels))
    browser = browse(ui)
    assert all(text in ui.read() for text in ("Кирпичи", "벽돌", "{0} [b]"))
    for query, found in ("кирп", ["Кирпичи", "Alpha"]), ("wall 김", ["벽돌"]), ("zz", []):
        ui.app.dispatcher.type(query)
        assert names(browser) == found
        ui.draw()
        ui.tap("ESCAPE")
    for label in "Search", "p", "h", "Done":
        ui.click(label)
    assert names(browser) == ["Alpha"]
    ui.tap("BACKSPACE", "BACKSPACE", "ESCAPE")
    assert browser not in ui.app.nav.screens


def test_sets_fill_in_frame_by_frame_while_the_keys_work(ui, home, monkeypatch):
    monkeypatch.setattr(library, "BATCH", 8_000)
    monkeypatch.setattr(library, "TOML_COST", 1)
    for file, name in zip("abcdef", "YZABCD", strict=True):
        write_set(home / "levels" / f"{file}.toml", LevelSet(name, SET.levels))
    browser = browse(ui)
    assert (names(browser), "Reading…" in ui.read()) == (["Y", "Z"], True)
    ui.tap("RIGHT")
    ui.run(0.1)
    assert (names(browser), browser.selected.name) == (list("ABCDYZ"), "Z")
    assert "6 sets · 18 levels" in ui.read()


def test_progress_follows_what_was_played(ui, home):
    write_set(home / "levels" / "Sample.toml", SET)
    browse(ui)
    assert "0 / 3" in ui.read()
    ui.click("Play")
    assert isinstance(ui.screen, LevelPicker)
    ui.app.services.profile.add_result(Result(SET.levels[1].identity, 2, 30))
    ui.tap("ESCAPE")
    assert all(text in ui.read() for text in ("1 / 3", "2 / 9"))


def test_an_installed_set_is_edited_as_a_copy_which_is_then_listed(ui, home, installed):
    write_set(installed[0] / "Sample", SET)
    browser = browse(ui)
    ui.click("Edit a copy")
    ui.tap("CTRL+DELETE", "CTRL+S", "ENTER", "ESCAPE")
    assert read_set(installed[0] / "Sample") == SET
    assert browser.selected.path == home / "levels" / "Sample.toml"
    assert browser.selected.level_set.levels == SET.levels[1:]
    ui.click("New set")
    assert ui.screen.document.level.to_break == 0


def test_a_set_with_windows_line_ends_is_the_same_in_browser_editor_and_game(ui, home):
    (home / "levels").mkdir(parents=True)
    (home / "levels" / "Sample").write_text(lbreakout.render(SET), "utf-8", newline="\r\n")
    assert browse(ui).selected.level_set == SET
    ui.tap("F2")
    assert ui.screen.document.content.level_set == SET
    ui.tap("ESCAPE", "ENTER", "ENTER")
    assert ui.play.game.level_set == SET


@needs_installed
def test_all_installed_sets_are_listed_and_can_be_reached(ui, installed):
    installed[:] = [INSTALLED]
    browser = browse(ui)
    ui.run(0.5)
    assert "135 sets · 3,420 levels" in ui.read()
    ui.click_at(CARDS.right + 10, CARDS.bottom - 2)
    assert browser.shown[-1].name in ui.read()
    ui.tap("HOME", "PAGEDOWN", "WHEEL_DOWN", "RIGHT")
    assert browser.index == 17
    assert [fault for fault in ui.layout_faults() if not fault.startswith("cut short")] == []

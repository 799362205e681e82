"""A set that takes long to read or write does so on a thread, behind a card."""

import threading
from dataclasses import replace

import pytest

from brickout.levels import library
from brickout.levels.formats import read_set, write_set
from brickout.storage.set_file import SetFile
from brickout.ui.screens.editor.screen import EditorScreen, open_editor
from brickout.ui.screens.picker import LevelPicker
from brickout.ui.screens.waiting import Waiting
from tests.levels.samples import SET

LEVELS = 24


@pytest.fixture
def large(ui, monkeypatch):
    monkeypatch.setattr(library, "TOML_COST", 1000)
    path = ui.app.services.folders.levels / "Large.toml"
    write_set(path, replace(SET, name="Large", levels=SET.levels[:1] * LEVELS))
    return path


def sit_out(ui, title):
    assert title in ui.read()
    ui.run_until(lambda: not isinstance(ui.screen, Waiting))


def test_the_browser_lists_a_large_set_without_reading_it_on_its_own_thread(large, monkeypatch):
    readers, open_set = [], library.open_set

    def noting(*arguments, **options):
        readers.append(threading.current_thread())
        return open_set(*arguments, **options)

    monkeypatch.setattr(library, "open_set", noting)
    found = library.Library(large.parent, [])
    while found.is_reading:
        found.read_batch()
    assert [len(each.level_set.levels) for each in found.sets] == [LEVELS]
    assert len(readers) == 1
    assert readers[0] is not threading.main_thread()


def test_a_large_set_that_is_dropped_opens_after_a_card(ui, large):
    ui.app.drop(large)
    sit_out(ui, "Reading…")
    assert isinstance(ui.screen, LevelPicker)


def test_the_fault_of_a_large_set_is_still_told(ui, large):
    large.write_text(large.read_text("utf-8") + "[[", "utf-8")
    ui.app.drop(large)
    sit_out(ui, "Reading…")
    assert "Large.toml" in ui.app.services.notices.shown[-1].text


def test_a_large_set_is_saved_behind_a_card_and_never_over_a_changed_file(ui, large):
    open_editor(ui.app.nav, ui.app.services, work := SetFile.open(large))
    work.document.rename("Renamed")
    ui.app.dispatcher.tap("F12")
    sit_out(ui, "Saving…")
    assert isinstance(ui.screen, EditorScreen)
    assert (read_set(large).name, work.unsaved) == ("Renamed", False)
    write_set(large, SET)
    ui.app.dispatcher.tap("F12")
    sit_out(ui, "Saving…")
    assert "Replace the file?" in ui.read()

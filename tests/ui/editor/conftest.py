import pytest

from brickout.levels.formats import write_set
from brickout.levels.model import LevelSet
from brickout.storage.set_file import SetFile
from brickout.ui.screens.editor.screen import open_editor


@pytest.fixture
def editor(ui):
    open_editor(ui.app.nav, ui.app.services)
    return ui.screen


@pytest.fixture
def edit(ui, tmp_path):
    def start(*levels, name="Set.toml"):
        write_set(tmp_path / name, LevelSet("Set", levels))
        open_editor(ui.app.nav, ui.app.services, SetFile.open(tmp_path / name))
        return ui.screen

    return start

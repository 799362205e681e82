"""Making wide levels and moving groups in the editor."""

import random

import pytest
from PIL import ImageChops

from brickout.levels.course import faults_of
from brickout.levels.document import Brush
from brickout.levels.formats import read_set
from brickout.levels.model import Grid
from brickout.levels.motion import Kind
from brickout.storage.drafts import find_drafts
from brickout.storage.set_file import SetFile
from brickout.ui import theme, typeset
from brickout.ui.screens.editor.field import AREA, Board
from brickout.ui.screens.editor.panel import ROWS, Panel
from brickout.ui.screens.editor.screen import open_editor
from brickout.ui.screens.editor.view import KINDS, SIDE
from tests.levels.samples import FAIRGROUND, FINEST, group, level
from tests.ui.editor.test_editor import at, centre, drag, enter


def by_pad(ui, *labels):
    for label in labels:
        menu = ui.screen.menu
        steps = [item.label.strip(" +") for item in menu.items()].index(label) - menu.index
        ui.tap(*["PAD_DOWN" if steps > 0 else "PAD_UP"] * abs(steps), "PAD_A")


def command(ui, label):
    ui.tap("PAD_START")
    by_pad(ui, label)


def test_a_wheel_on_a_shuttle_is_made_on_a_wide_level_by_pad_alone(ui, edit):
    editor = edit(level(""))
    command(ui, "Grid size")
    ui.tap("PAD_RIGHT", "PAD_B")
    command(ui, "Add a group")
    command(ui, "Shape and place")
    ui.tap("PAD_DOWN", "PAD_DOWN", "PAD_RIGHT", "PAD_DOWN", "PAD_LEFT", "PAD_LEFT", "PAD_B")
    command(ui, "Motion")
    by_pad(ui, "Add a motion…", "Spin", "The other way", "Back", "At the same time…", "Shuttle")
    ui.tap("PAD_RIGHT", "PAD_B", "PAD_B")
    command(ui, "Save")
    motion = "spin -360 in 8s; shuttle right 80 in 4.25s"
    wheel = group("d" * 8, motion, (420, 180), "Group 1", ring=80)
    assert read_set(editor.work.path).levels == (level("", grid=Grid(21), groups=(wheel,)),)


def test_a_group_is_painted_and_sent_along_a_path_by_mouse_alone(ui, edit):
    editor, spot = edit(level("ee")), Board().to_canvas
    ui.click("Groups")
    ui.click("Add a group")
    drag(ui, at(2, 4), at(3, 4))
    ui.click("Motion")
    drag(ui, spot(300, 300), spot(310, 291), spot(321, 281))  # the whole group
    ui.click("+   Add a motion…")
    ui.click("Path")
    drag(ui, spot(221, 72), spot(340, 50))  # its first point
    drag(ui, spot(440, 200))  # a new one
    ui.click("Back")
    ui.click("Back")
    ui.click("Save")
    path = "path right 200 up 20, right 100 down 150, left 220 up 90, left 80, up 40 in 6s"
    moving = group("dd", path, (140, 70), "Group 1")
    assert read_set(editor.work.path).levels == (level("ee", groups=(moving,)),)


def test_numbers_are_typed_and_a_run_of_steps_is_undone_at_once(ui, edit):
    editor = edit(level("", groups=(before := group("d", "shuttle right 80 in 4s"),)))
    ui.tap("END", "F4", "ENTER", "RIGHT", "RIGHT", "DOWN", "ENTER", "BACKSPACE", "BACKSPACE")
    enter(ui, "-33")
    assert editor.document.group == group("d", "shuttle left 33 in 4.5s")
    ui.tap("CTRL+Z", "CTRL+Z")
    assert (editor.document.group, editor.document.can_undo) == (before, False)
    ui.tap("ENTER")
    enter(ui, "x")
    assert "is not a number from -840 to 840" in ui.app.services.notices.shown[0].text


def test_undoing_what_a_panel_is_about_closes_it(ui, editor):
    ui.tap("9", "SPACE", "F4", "ENTER", "ENTER", "CTRL+Z")
    assert ui.screen.title == "Motion of Group 1"
    ui.tap("CTRL+Z", "CTRL+Z")
    assert (ui.screen, editor.document.level.groups) == (editor, ())


def test_a_bad_motion_is_explained_and_drafted_but_neither_played_nor_saved(ui, edit):
    editor = edit(saved := level("", groups=(group("d", "descend 200 in 9s"),)))
    ui.tap("END", "F4", "ENTER", "DOWN", "RIGHT", "ESCAPE", "ESCAPE")
    assert "“one” comes 5 pixels too near the paddle." in ui.read()
    ui.tap("F5", "F6", "CTRL+S")
    assert (ui.screen, editor.bot_run) == (editor, None)
    assert read_set(editor.work.path).levels == (saved,)
    [draft], _faults = find_drafts(ui.app.services.folders.drafts)
    assert draft.work.document.level == editor.document.level != saved


def test_groups_move_only_while_they_are_watched(ui, edit):
    def moves():
        box = AREA.x, AREA.y, AREA.right, AREA.bottom
        before = ui.screenshot().crop(box)
        ui.run(0.5, frame=0.25)
        return bool(ImageChops.difference(before, ui.screenshot().crop(box)).getbbox())

    edit(level("", groups=(group("d", "shuttle right 80 in 2s"),)))
    seen = []
    for key in "END", "0", "DELETE", "F3":
        ui.tap(key)
        seen.append(moves())
    assert seen == [False, True, False, True]


def test_the_mouse_finds_every_corner_of_the_finest_grid_enlarged_or_not(ui, edit):
    editor, corners = edit(level("", grid=FINEST)), (0, 83, FINEST.cells - 84, FINEST.cells - 1)
    for char in "de":
        editor.tools.take(Brush(char))
        for cell in corners:
            ui.click_at(*centre(Board.of(editor.tools).cell_rect(cell)))
        assert editor.document.level.bricks.replace(".", "") == char * 4
        assert ui.layout_faults() == []
        ui.click("Enlarge")


def test_picking_a_brick_chooses_its_group(ui, edit):
    editor = edit(level("g", groups=(group("e", at=(100, 50)),)))
    drag(ui, at(2, 2), button="MOUSE_MIDDLE")
    assert (editor.document.chosen, editor.tools.brush) == (0, Brush("e"))
    drag(ui, at(0, 0), button="MOUSE_MIDDLE")
    assert (editor.document.chosen, editor.tools.brush) == (None, Brush("g"))


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_row_of_every_panel_has_room(ui, edit, language):
    ui.app.services.change_settings(language=language)
    motion = "path right 9, down 9 in 1s then orbit around up 9 in 9s"
    edit(level("", groups=(group("dd", motion, ring=9, follow=1, pivot=(280, 140)),)))
    assert set(KINDS) == set(Kind)
    for keys in (
        "CTRL+F2",
        "ESCAPE END F3",
        "ESCAPE F4",
        "ENTER",
        "ESCAPE DOWN ENTER",
        "ESCAPE DOWN ENTER",
    ):
        ui.tap(*keys.split())
        assert ui.layout_faults() == []
        drawn = {text for text, _rect in ui.canvas.lines}
        for item in ui.screen.menu.items():
            assert item.label in drawn  # so it is not cut short
            assert typeset.height_of(item.note, theme.SMALL, 264) <= SIDE.bottom - ROWS.bottom - 14


def test_whatever_is_pressed_the_set_stays_one_that_can_be_read_back(ui, tmp_path):
    (path := tmp_path / "Fair.toml").write_text(FAIRGROUND)
    open_editor(ui.app.nav, ui.app.services, work := SetFile.open(path))
    editor, rng = ui.screen, random.Random(2)
    arrows = ["UP", "DOWN", "DOWN", "LEFT", "RIGHT", "ENTER", "CTRL+Z", "CTRL+Y"]
    own = [
        "END",
        "END",
        "PAGEDOWN",
        "PAGEUP",
        "F3",
        "F4",
        "F4",
        "CTRL+F2",
        "9",
        "CTRL+9",
        "CTRL+END",
        "1",
        "3",
        "6",
        "8",
        "DELETE",
    ]
    for step in range(500):
        if isinstance(ui.screen, Panel):
            ui.tap(rng.choice([*arrows * 3, "ESCAPE"]))
        else:
            ui.tap(rng.choice(arrows + own) if ui.screen is editor else "ESCAPE")
        if step % 20 == 0:
            drag(ui, *[(rng.uniform(272, 944), rng.uniform(72, 624)) for _point in range(2)])
        if step % 125 == 0:
            ui.draw()
        if step % 10 == 0 and work.unsaved and not has_bad_motion(work.document.content):
            work.save(path)
            assert read_set(path) == work.document.content.level_set
    assert path.read_text() != FAIRGROUND


def has_bad_motion(content):
    return any(any(faults_of(page.level)) for page in content.pages)


def test_a_group_with_no_bricks_yet_may_spin_beside_others(ui, edit):
    edit(level("", groups=(group("dd", "", name="pair"),)))
    ui.tap("9", "F4")
    by_pad(ui, "Add a motion…", "Spin")
    assert "Every brick can be reached" in ui.read()

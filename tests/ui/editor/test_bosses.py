"""Making and changing a boss in the editor."""

import random
from dataclasses import replace

import pytest

from brickout.levels.boss import Act, Boss, BossPhase, Harm, Look, Step
from brickout.levels.bundled import boss_of
from brickout.levels.document import Brush
from brickout.levels.formats import read_set
from brickout.levels.model import WorldName
from brickout.levels.motion import TICK_RATE
from brickout.storage.set_file import SetFile
from brickout.ui import theme, typeset
from brickout.ui.screens.editor.field import Board
from brickout.ui.screens.editor.panel import ROWS, Panel
from brickout.ui.screens.editor.screen import open_editor
from brickout.ui.screens.editor.shape_panels import LOOKS
from brickout.ui.screens.editor.view import SIDE
from tests.levels.samples import MONSTERS, group, level
from tests.ui.editor.test_editor import drag
from tests.ui.editor.test_groups import by_pad, command, has_bad_motion

OWL = boss_of(WorldName.MEADOW)


@pytest.fixture
def cyclops(ui, tmp_path):
    """The manual's boss, with a comment above each phase."""
    first, second, third = MONSTERS.split("[[level.phase]]")
    text = f"{first}# calm\n[[level.phase]]{second}# angry\n[[level.phase]]{third}"
    (path := tmp_path / "Monsters.toml").write_text(text)
    open_editor(ui.app.nav, ui.app.services, SetFile.open(path))
    return ui.screen


def test_a_boss_of_two_phases_is_made_by_pad_alone(ui, edit):
    editor = edit(level("", groups=(group("ddd", "", (280, 200), "shell"),)))
    command(ui, "Boss")
    by_pad(ui, "Make a boss", "Breaks off", "shell", "Back", "Back", "Add a phase")
    ui.tap("PAD_RIGHT")
    by_pad(ui, "Script", "Add a step", "Beam", "Harm", "Do it earlier", "Back", "Back")
    by_pad(ui, "Motion", "Add a motion…", "Shuttle", *["Back"] * 4)
    command(ui, "Save")
    [saved] = read_set(editor.work.path).levels
    wait, throw = Step(Act.WAIT, 2 * TICK_RATE), Step(Act.THROW, source="Eye")
    beam = Step(Act.BEAM, 2 * TICK_RATE, "Eye", harm=Harm.DARKNESS)
    shuttle = group("d", "shuttle right 80 in 4s").motion
    assert [each.look for each in saved.groups] == [None, Look.EYE]
    assert saved.boss.phases == (
        BossPhase(3, ("Eye",), ("shell",), script=(wait, throw)),
        BossPhase(4, ("Eye",), motion=shuttle, script=(wait, beam, throw)),
    )


def test_a_group_that_is_made_a_target_turns_solid_until_that_is_undone(ui, edit):
    editor = edit(OWL)
    for label in "Groups", "Boss", "Phase 3", "Targets", "head":
        ui.click(label)
    ui.tap("CTRL+Z", "ESCAPE", "ESCAPE")
    for label in "Phase 1", "Targets", "chest":
        ui.click(label)
    assert set(editor.document.level.groups[3].bricks) == {"E", "."}
    assert editor.document.phases[0].target == ("eyes", "chest")
    ui.tap("CTRL+Z")
    assert editor.document.level == OWL


def test_a_boss_is_played_from_any_phase_without_what_it_has_shed(ui, cyclops):
    command(ui, "Boss")
    by_pad(ui, "Phase 2", "Play from here")
    played = ui.play.game.level
    assert played.boss.phases == cyclops.document.phases[1:]
    assert [bool(each.cells) for each in played.groups] == [False, True]
    ui.run(1)
    ui.draw()
    ui.tap("ESCAPE")
    assert ui.screen.title == "Phase 2"


def test_a_phase_keeps_its_comment_when_another_goes(ui, cyclops):
    command(ui, "Boss")
    by_pad(ui, "Phase 1", "Remove this phase", "Back")
    command(ui, "Save")
    text = cyclops.work.path.read_text()
    assert ("# calm" in text, "# angry\n[[level.phase]]\nhits = 3" in text) == (False, True)


def test_a_group_that_a_phase_carries_off_the_field_is_framed_in_red(ui, edit):
    def is_red_at(x):
        x, y = Board().to_canvas(x, 130)
        column = ui.screenshot().crop((round(x), round(y) - 4, round(x) + 1, round(y) + 4))
        return any(red > 200 > 130 > green for red, green, _blue in column.getdata())

    eye = group("E", "", (280, 120), "eye")
    phase = BossPhase(1, ("eye",), motion=group("d", "shuttle left 100 in 9s").motion)
    editor = edit(level("", groups=(eye,), boss=Boss((phase,))))
    command(ui, "Boss")
    by_pad(ui, "Phase 1", "Motion", "1   Shuttle")
    assert not is_red_at(200)
    drag(ui, Board().to_canvas(180, 120), Board().to_canvas(5, 120))
    ui.tap(*["ESCAPE"] * 4)
    assert ui.screen is editor
    assert "past the left wall" in ui.read()
    assert is_red_at(60)


def test_a_boss_is_previewed_phase_by_phase_and_saved_whole(ui, edit):
    editor = edit(OWL)
    ui.tap("F9", "0")
    assert "Boss, phase 1 of 3" in ui.read()
    ui.run(11.5, frame=0.1)
    assert "Boss, phase 2 of 3 · Blow" in ui.read()
    editor.document.paint([0], Brush("d"))
    command(ui, "Save")
    assert read_set(editor.work.path).levels == (replace(OWL, bricks="d" + OWL.bricks[1:]),)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_look_and_every_note_has_room(ui, cyclops, language):
    def check():
        assert ui.layout_faults() == []
        for item in ui.screen.menu.items():
            assert typeset.height_of(item.note, theme.SMALL, 264) <= SIDE.bottom - ROWS.bottom - 14

    ui.app.services.change_settings(language=language)
    ui.tap("END", "F3", "DOWN")
    for _look in [None, *Look]:
        ui.tap("RIGHT")
        check()
    assert {*LOOKS} == {None, *Look}
    for keys in "ESCAPE CTRL+B", "DOWN ENTER", "DOWN DOWN DOWN DOWN ENTER", "ENTER":
        ui.tap(*keys.split())
        check()


def test_whatever_is_pressed_the_boss_stays_one_that_can_be_read_back(ui, cyclops):
    work, rng, seen = cyclops.work, random.Random(1), set()
    presses = ["UP", "DOWN", "DOWN", "DOWN", "LEFT", "RIGHT", "ENTER", "ENTER", "CTRL+Z"]
    for step in range(700):
        if isinstance(ui.screen, Panel):
            ui.tap(rng.choice([*presses * 3, "CTRL+Y", "ESCAPE"]))
        else:
            ui.tap("CTRL+B" if ui.screen is cyclops else "ESCAPE")
        seen.add(type(ui.screen).__name__)
        if step % 100 == 0:
            ui.draw()
        if step % 10 == 0 and work.unsaved and not has_bad_motion(work.document.content):
            work.save(work.path)
            assert read_set(work.path) == work.document.content.level_set
    assert {"RolePanel", "StepPanel", "PartPanel"} <= seen

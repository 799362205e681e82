import multiprocessing
import time

import pytest

from brickout.games.breakout.capsules import CAPSULES
from brickout.games.campaign.trial import propose_par
from brickout.levels.document import Brush
from brickout.levels.formats import read_set, write_set
from brickout.levels.kinds import Family
from brickout.levels.model import BLANK, COLUMNS, LevelSet, WorldName
from brickout.ui import theme, typeset
from brickout.ui.input.actions import InputAction
from brickout.ui.screens.editor import keys
from brickout.ui.screens.editor.field import Board
from brickout.ui.screens.editor.screen import open_editor
from brickout.ui.screens.editor.view import BRUSH_TOP, PALETTE, SWATCHES
from brickout.ui.screens.game import GameScreen
from tests.levels.samples import FINEST, SET, level

GRID, cell_rect = Board().cells, Board().cell_rect


def centre(rect):
    return rect.centre_x, rect.centre_y


def at(column, row):
    return centre(cell_rect(row * COLUMNS + column))


def drag(ui, *points, button="MOUSE_LEFT"):
    ui.app.dispatcher.point(ui.canvas, *points[0])
    ui.app.dispatcher.press(button)
    for point in points[1:]:
        ui.app.dispatcher.point(ui.canvas, *point)
    ui.app.dispatcher.release(button)


def enter(ui, text):
    ui.app.dispatcher.type(text)
    ui.tap("ENTER")


def grids(level):
    return level.bricks, level.bonuses.letters(level.grid.cells)


def test_a_fast_drag_leaves_no_gap_even_out_of_the_grid_and_is_one_step(ui, editor):
    drag(ui, at(0, 0), (GRID.right + 200, at(0, 0)[1]))
    drag(ui, at(0, 1), at(3, 4))  # in the same frame
    assert grids(editor.document.level) == grids(level("d" * 14 + " d .d ..d ...d"))
    ui.app.dispatcher.point(ui.canvas, *at(9, 9))
    ui.tap("CTRL+Z")
    assert grids(editor.document.level) == grids(level("d" * 14))
    ui.app.dispatcher.press("LSHIFT")
    ui.tap("CTRL+Z")
    assert editor.document.level.to_break == 18


def test_the_right_button_erases_and_never_leaves_and_the_middle_one_picks(ui, edit):
    editor = edit(level("eeee", "++++"))
    drag(ui, at(0, 0), at(2, 0), button="MOUSE_RIGHT")
    drag(ui, (5, 5), at(3, 0), button="MOUSE_RIGHT")
    drag(ui, at(3, 0), button="MOUSE_MIDDLE")
    assert ui.screen is editor
    assert (editor.document.level, editor.tools.brush) == (level("...e", "...+"), Brush("e"))


def test_losing_focus_ends_a_stroke(ui, editor):
    ui.app.dispatcher.point(ui.canvas, *at(0, 0))
    ui.app.dispatcher.press("MOUSE_LEFT")
    ui.app.nav.interrupt()
    ui.app.dispatcher.point(ui.canvas, *at(5, 0))
    assert editor.document.level.to_break == 1


def test_a_set_is_made_named_and_saved_by_keys_alone(ui, editor, home):
    ui.tap("UP", "UP", "UP", "5")
    ui.app.dispatcher.press("SPACE")
    ui.tap("RIGHT", "RIGHT")
    ui.app.dispatcher.release("SPACE")
    ui.tap("DELETE", "LEFT", "5", "TAB", "UP", "ENTER", "3", "SPACE", "F2", "ENTER")
    enter(ui, " 첫 판 ")
    ui.tap("DOWN", "ENTER")
    enter(ui, "Жанна")
    ui.tap("DOWN", "ENTER")
    enter(ui, "1:30")
    ui.tap("RIGHT", "DOWN", "RIGHT", "ESCAPE", "CTRL+N", "CTRL+UP", "CTRL+S")
    enter(ui, "내 세트")
    made = {"author": "Жанна", "world": WorldName.MEADOW}
    first = level("dd..........dd", "dd", name="첫 판", par=95, **made)
    assert read_set(home / "levels" / "내 세트.toml") == LevelSet(
        "내 세트", (level("", name="", **made), first)
    )
    ui.tap("ESCAPE")
    assert editor not in ui.app.nav.screens


def test_a_set_is_made_named_and_saved_by_mouse_alone(ui, editor, home):
    ui.click_at(*centre(SWATCHES[Brush("c")]))
    ui.click_at(*at(0, 0))
    ui.click_at(*centre(SWATCHES[Brush("extra_life", bonus=True)]))
    ui.click_at(*at(0, 0))
    for label in (
        "Reflect",
        "Duplicate",
        "All commands",
        "Clear the level",
        "Save",
        "H",
        "i",
        "Done",
    ):
        ui.click(label)
    levels = read_set(home / "levels" / "Hi.toml").levels
    assert grids(levels[0]) == grids(level("c............c", "l............l"))
    assert grids(levels[1]) == (BLANK, BLANK)


def test_a_set_is_made_and_saved_by_pad_alone(ui, editor, home):
    ui.tap("PAD_RB", "PAD_A", "PAD_RIGHT", "PAD_A", "PAD_X", "PAD_START", "PAD_DOWN", "PAD_A")
    ui.tap("PAD_RIGHT", "PAD_A", "PAD_DOWN", "PAD_A", "PAD_START")
    assert grids(read_set(home / "levels" / "BO.toml").levels[0]) == grids(level(". . e"))


def test_every_command_is_listed_with_its_key_and_no_key_has_two_meanings(ui, edit):
    editor = edit(SET.levels[0], level("", grid=FINEST), SET.levels[2])
    ui.tap("PAGEDOWN", "9", "SPACE", "RIGHT", "SPACE", "CTRL+Z", "F1")
    listed = {item.label: item.keys for item in ui.screen.items()}
    offered = [each.action for each in editor.commands() if each.action is not keys.USE_PAR]
    assert all(listed[action.label] for action in offered)
    own = [each for each in vars(keys).values() if isinstance(each, InputAction)]
    bound = [key for action in set(own) for key in action.keys]
    assert len(bound) == len(set(bound))
    for action in offered:
        names = [key.removeprefix("CTRL+") for key in action.keys if not key.startswith("PAD_")]
        assert not all(len(name) == 1 and name.isalpha() for name in names)


def test_clicks_alone_reach_every_level_of_a_long_set(ui, edit):
    editor = edit(*(level("d", name=f"L{number}") for number in range(9)))
    for number in 4, 5, 6, 7, 8, 4, 3, 2, 1, 0:
        ui.click(f"L{number}")
        assert editor.document.index == number


def test_text_is_edited_at_the_caret_and_letters_are_no_shortcuts(ui, edit):
    editor = edit(level("d", name="Wal"))
    ui.tap("F2", "ENTER", "LEFT", "M", "BACKSPACE", "HOME", "DELETE")
    enter(ui, "Al")
    assert (editor.document.level.name, ui.app.services.settings.values.mute) == ("All", False)
    ui.tap("ENTER")
    enter(ui, "x" * 300)
    assert editor.document.level.name == "x" * 200


def test_a_pasted_name_is_one_plain_line_and_a_broken_clipboard_does_no_harm(
    ui, editor, monkeypatch
):
    monkeypatch.setattr(ui.window, "get_clipboard_text", lambda: "벽돌\r\n깨기\n")
    ui.tap("F2", "ENTER", "CTRL+V")
    monkeypatch.setattr(ui.window, "get_clipboard_text", b"\xeb".decode)
    ui.tap("CTRL+V", "ENTER")
    assert ui.app.services.notices.shown[0].text == "There is no text to paste."
    assert editor.document.level.name == "벽돌 깨기"


@pytest.mark.parametrize("text", ["0", "soon", "1:75", "3601", "-5", "²"])
def test_a_wrong_par_is_refused_with_the_right_form(ui, edit, text):
    editor = edit(level("d", par=40))
    ui.tap("F2", "DOWN", "DOWN", "ENTER")
    enter(ui, text)
    assert (
        editor.document.level.par,
        "is no par time" in ui.app.services.notices.shown[0].text,
    ) == (40, True)


def test_warnings_are_marked_on_their_cells_and_explained_until_mended(ui, edit):
    edit(level("gE.E EE.. ....g", ".+"))
    text, picture = ui.read(), ui.screenshot()
    assert "Nothing can reach the brick at row 1, column 1." in text
    assert "The bonus at row 1, column 2 can never drop." in text
    for cell, colour in (0, theme.DANGER), (1, theme.GOLD):
        assert picture.getpixel((cell_rect(cell).centre_x, cell_rect(cell).y)) == colour[:3]
    assert ui.layout_faults() == []
    drag(ui, at(1, 0), button="MOUSE_RIGHT")
    assert "Every brick can be reached" in ui.read()


def test_a_level_with_nothing_to_break_says_so_and_can_be_tried(ui, editor):
    assert "There is nothing to break" in ui.read()
    ui.tap("F5")
    while ui.screen is not editor:
        ui.run(0.5)
        ui.tap("ENTER")
        assert ui.app.services.time < 20


def test_every_brush_has_room_for_its_description():
    room = PALETTE.bottom - BRUSH_TOP - 32
    for kind in *Family, *CAPSULES.values():
        assert typeset.height_of(kind.description, theme.SMALL, PALETTE.width - 20) <= room


def test_test_play_is_one_key_there_and_back_and_touches_no_save_or_score(ui, edit, home):
    editor = edit(level("e"), level("d" * 14, bonus_round="pong"))
    ui.start("campaign", levels=LevelSet("Set", (level("d" * 14),)))
    ui.tap("SPACE")
    ui.run(0.3)
    ui.app.nav.pop()
    ui.app.services.profile.wait()
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    assert ui.app.services.profile.saves()

    ui.tap("PAGEDOWN", "F5")
    assert ui.screen.game.level.bricks == editor.document.level.bricks
    ui.tap("F5")
    assert ui.screen is editor
    ui.tap("F5")
    game = ui.screen.game
    ui.screen.player = ui.screen.session.entry.bot(game)
    while isinstance(ui.screen, GameScreen):
        ui.run(1, frame=0.1)
    ui.app.services.profile.wait()
    assert (game.state.status, ui.screen) == ("won", editor)
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


def test_the_bot_proposes_a_par_and_shows_its_track_while_the_editor_carries_on(ui, edit):
    editor = edit(level(". " * 12 + "dddddddddddddd"))
    below = (GRID.x, cell_rect(14 * COLUMNS).y, GRID.right, GRID.bottom)
    plain = ui.screenshot().crop(below)
    ui.tap("F6", "RIGHT")
    assert "The bot is playing game 1 of 5" in ui.read()
    while editor.bot_run.running:
        time.sleep(0.02)
        ui.run(0.02)
    assert "The bot cleared 5 of 5 games" in ui.read()
    traced = ui.screenshot().crop(below)
    assert traced.getchannel("G").getextrema()[1] > plain.getchannel("G").getextrema()[1]
    ui.tap("F7")
    assert editor.document.level.par == propose_par(editor.document.level, ui.app.services.core)
    ui.tap("SPACE")
    assert editor.bot_run is None


def test_a_bot_that_dies_is_reported_and_leaving_stops_one_that_runs(ui, edit):
    others = set(multiprocessing.active_children())
    edit(level("d"))
    ui.tap("F6")
    [bot] = set(multiprocessing.active_children()) - others
    bot.kill()
    bot.join()
    ui.run(0.02)
    assert "The bot stopped" in ui.read()
    ui.tap("F6", "F6", "ESCAPE")
    assert set(multiprocessing.active_children()) <= others


def test_leaving_with_unsaved_work_asks_first(ui, edit, home):
    editor = edit(level("d"))
    ui.tap("SPACE", "ESCAPE")
    assert ui.layout_faults() == []
    ui.choose("Keep editing")
    assert ui.screen is editor
    ui.tap("ESCAPE")
    ui.choose("Discard the changes")
    assert editor not in ui.app.nav.screens
    assert (read_set(editor.work.path).levels, list(home.glob("drafts/*"))) == ((level("d"),), [])


def test_closing_the_window_asks_once_even_in_test_play_and_saves_on_request(ui, edit, home):
    editor = edit(level("d"))
    ui.tap("SPACE", "F5")
    ui.close_window()
    depth = len(ui.app.nav.screens)
    ui.close_window()
    assert len(ui.app.nav.screens) == depth
    ui.choose("Save")
    assert (ui.app.nav.screens, list(home.glob("drafts/*"))) == ([], [])
    assert read_set(editor.work.path).levels[0].to_break == 2


def test_a_save_that_fails_on_leaving_keeps_the_editor_open(ui, editor, home):
    home.mkdir(exist_ok=True)
    (home / "levels").write_text("a file in the folder's place")
    ui.tap("SPACE", "ESCAPE", "ENTER", "ENTER")
    assert (ui.screen, editor.work.unsaved) == (editor, True)
    assert "cannot be written" in ui.app.services.notices.shown[-1].text


def test_a_new_set_replaces_another_only_when_told_to(ui, editor, home):
    taken = home / "levels" / "My levels.toml"
    write_set(taken, SET)
    ui.tap("SPACE", "CTRL+S", "ENTER")
    assert "exists already" in ui.read()
    ui.tap("ENTER")
    enter(ui, "Other")
    assert (read_set(taken), editor.work.path.name) == (SET, "Other.toml")
    ui.tap("CTRL+F12")
    enter(ui, "My levels")
    ui.choose("Replace the file")
    assert read_set(taken).levels == (editor.document.level,)


def test_a_par_in_an_lbreakout_set_is_offered_a_copy_that_holds_it(ui, edit, home, tmp_path):
    edit(level("d"), name="Set").document.describe(par=45)
    ui.tap("CTRL+S")
    ui.choose("Save a copy that holds it all")
    ui.tap("ENTER")
    assert read_set(home / "levels" / "Set.toml").levels[0].par == 45
    assert read_set(tmp_path / "Set").levels == (level("d"),)


def test_a_crash_leaves_a_draft_that_is_offered_until_it_is_saved_or_deleted(open_app, home):
    ui = open_app()
    open_editor(ui.app.nav, ui.app.services)
    ui.tap("SPACE", "RIGHT", "SPACE")
    ui.app.quit()  # as after an unexpected error
    for answer, bricks in ("Not now", 0), ("Recover it", 2), ("Delete the draft", 0):
        ui = open_app()
        open_editor(ui.app.nav, ui.app.services)
        assert len(list(home.glob("drafts/*"))) == 1
        ui.choose(answer)
        assert ui.screen.document.level.to_break == bricks
        ui.app.quit()
    assert list(home.glob("drafts/*")) == []


def test_escape_on_a_card_of_test_play_goes_back_to_the_editor(ui, editor):
    ui.tap("F5")
    ui.run(2)
    assert ui.screen.card
    ui.tap("ESCAPE")
    assert ui.screen is editor


def test_the_checkers_warning_follows_a_change_of_language(ui, editor):
    assert "nothing to break" in ui.read()
    ui.app.services.change_settings(language="ko")
    assert "nothing to break" not in ui.read()

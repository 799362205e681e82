"""Stars, side attempts, and the cards and questions around them, as a player meets them."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from threading import current_thread, main_thread

import pytest

from brickout.games.catalogue import GAMES
from brickout.games.classic import Classic
from brickout.games.protocol import Difficulty, Setup, Status
from brickout.levels import bundled
from brickout.levels.model import LevelSet
from brickout.storage.records import Help, Result, level_key
from brickout.ui import theme
from brickout.ui.input import actions
from brickout.ui.screens import picker
from brickout.ui.screens.game import try_game
from brickout.ui.screens.pause import PauseScreen
from brickout.ui.screens.picker import LevelPicker
from brickout.ui.screens.play import AttemptScreen, start_game
from brickout.ui.screens.scores import ScoresScreen
from tests.storage.playing import best, put_aside, score
from tests.ui.scenes.campaign.staging import clear, level, start
from tests.ui.test_keeping import end, fly, hold


def serve(ui):
    ui.tap("SPACE")
    ui.run(0.3)


def test_going_back_for_a_star_leaves_the_run_its_save_and_the_scores_alone(ui):
    profile = ui.app.services.profile
    saved = put_aside(profile, "campaign", stage=5).saved
    profile.add_result(Result(level_key(1), 1, 99))
    ui.app.nav.push(below := LevelPicker(ui.app.nav, ui.app.services))
    ui.tap("HOME", "ENTER")
    assert ui.layout_faults() == []
    ui.tap("ENTER")
    serve(ui)
    clear(ui)
    ui.tap("ENTER")
    assert ui.screen is below
    assert profile.progress()[level_key(1)].unaided == 3
    assert (profile.saves(), best(profile), len(profile.latest())) == ([saved], [], 1)


@pytest.mark.parametrize("way", ["R", "PAD_Y", "a click"])
def test_retry_on_a_levels_card_plays_it_again_and_comes_back_to_the_run(way, ui):
    run = start(ui, level("dd"), level())
    clear(ui)
    ui.run(1)
    digest = run.game.digest()
    assert ui.layout_faults() == []
    ui.click("Press R to retry") if way == "a click" else ui.tap(way)
    assert (type(ui.screen), ui.screen.game.state.remaining) == (AttemptScreen, 2)
    first = ui.screen
    ui.tap("ESCAPE")
    ui.choose("Retry")
    assert (type(ui.screen), first in ui.app.nav.screens) == (AttemptScreen, False)
    ui.tap("ESCAPE")
    ui.choose("Leave the game")
    assert (ui.screen, run.game.digest()) == (run, digest)
    assert run.card.ends_level


def test_retry_from_the_pause_menu_of_a_run_comes_back_to_it_paused(ui):
    run = start(ui)
    serve(ui)
    ui.tap("P")
    assert ui.layout_faults() == []
    ui.choose("Retry")
    ui.screen.game.state.status = Status.LOST
    ui.run(1.2)
    assert "Press R to retry" in ui.read()
    ui.tap("ENTER")
    assert (type(ui.screen), run.game.over, best(ui.app.services.profile)) == (
        PauseScreen,
        False,
        [],
    )


@pytest.mark.parametrize("key", ["SPACE", "PAD_A", "PAD_B", "a click"])
@pytest.mark.parametrize("lost", [False, True])
def test_hammering_fire_closes_no_card_and_a_fresh_press_does(key, lost, ui):
    def press():
        ui.click_at(5, 5) if key == "a click" else ui.tap(key)

    play = start(ui, level(), level())
    if lost:
        play.game.state.status = Status.LOST
        ui.run(1)
    else:
        clear(ui)
    for _ in range(8):
        press()
        ui.run(0.25)
    assert (ui.screen, bool(play.card)) == (play, True)
    ui.run(0.5)
    press()
    assert ui.screen is not play or not play.card


@pytest.mark.parametrize("had", ["Easy", "Rewound", "Slowed"])
def test_the_card_and_the_picker_name_the_help_that_stars_had(had, ui):
    ui.app.services.change_settings(
        difficulty=Difficulty.EASY if had == "Easy" else Difficulty.NORMAL
    )
    ui.app.services.change_settings(game_speed=90 if had == "Slowed" else 100)
    ui.app.nav.push(LevelPicker(ui.app.nav, ui.app.services))
    ui.tap("ENTER")
    serve(ui)
    hold(ui, "BACKSPACE" if had == "Rewound" else "LEFT", 0.1)
    clear(ui)
    ui.run(1)
    assert f"Level cleared Silver stars: {had}" in ui.read().replace(
        " Every brick Within par No life lost", ""
    )
    assert ui.layout_faults() == []
    ui.play.leave()
    ui.tap("HOME")
    assert f"Silver stars: {had}" in ui.read()
    assert ui.app.services.profile.progress()[level_key(1)].help != Help()


def test_stars_stay_when_a_bundled_levels_cells_change(ui, monkeypatch):
    ui.start("campaign")
    clear(ui)
    ui.play.leave()
    first, *others = bundled.campaign_set().levels
    changed = LevelSet("Campaign", (replace(first, bricks=level().bricks), *others))
    monkeypatch.setattr(picker, "campaign_set", lambda: changed)
    ui.app.nav.push(LevelPicker(ui.app.nav, ui.app.services))
    assert "3 / " in ui.read()


def test_test_play_promises_no_stars(ui):
    try_game(
        ui.app.nav, ui.app.services, GAMES["campaign"], Setup(levels=LevelSet("Trial", (level(),)))
    )
    assert "No life lost" not in ui.read()
    clear(ui)
    assert (ui.play.card.title, ui.play.card.picture) == ("Level cleared", None)
    ui.tap("ENTER")
    ui.run(0.1)
    assert "Victory" in ui.read()
    assert "stars" not in ui.read()


@pytest.mark.parametrize("changed", [True, False])
@pytest.mark.parametrize("way", ["Start again", "Play again"])
def test_a_new_game_follows_a_change_of_difficulty_and_otherwise_keeps_its_own(way, changed, ui):
    play = ui.start("campaign", difficulty=Difficulty.HARD)
    if changed:
        ui.app.services.change_settings(difficulty=Difficulty.EASY)
    if way == "Start again":
        ui.tap("P")
        ui.choose(way)
        ui.choose("Start afresh")
    else:
        play.game.state.status = Status.LOST
        ui.run(1.2)
        ui.tap("ENTER")
        ui.choose(way)
    assert ui.play is not play
    assert ui.play.session.difficulty == (Difficulty.EASY if changed else Difficulty.HARD)


def test_starting_again_replaces_the_save_once_the_new_game_is_played(ui):
    fly(ui)
    ui.tap("P")
    ui.choose("Start again")
    ui.choose("Start afresh")
    [old] = ui.app.services.profile.saves()
    while ui.play.card:
        ui.tap("ENTER")
    serve(ui)
    ui.tap("P")
    [new] = ui.app.services.profile.saves()
    assert new.id != old.id


@pytest.mark.parametrize(
    ("answer", "rows"), [("Start afresh", ["Mine"]), ("Start, and keep both", ["Mine", "Mine (2)"])]
)
def test_an_edited_set_asks_about_its_earlier_save_and_no_two_rows_are_alike(answer, rows, ui):
    put_aside(ui.app.services.profile, "pong")
    put_aside(ui.app.services.profile, "campaign", levels=LevelSet("Mine", (level(),)))
    start_game(
        ui.app.nav,
        ui.app.services,
        GAMES["campaign"],
        Setup(levels=LevelSet("Mine", (level("ddd"),))),
    )
    assert "another version of this set" in ui.read()
    assert ui.layout_faults() == []
    ui.choose(answer)
    serve(ui)
    ui.play.leave()
    ui.choose("Continue")
    assert [item.label for item in ui.screen.menu.items()] == [*rows, "Pong"]


def test_scores_of_older_rules_have_a_table_of_their_own(ui, monkeypatch):
    score(ui.app.services.profile, 1111)
    monkeypatch.setattr(Classic, "rules_version", Classic.rules_version + 1)
    score(ui.app.services.profile, 2222)
    ui.app.nav.push(ScoresScreen(ui.app.nav, ui.app.services))
    assert [each.score for each in ui.screen.rows] == [2222]
    ui.click("Older rules")
    assert [each.score for each in ui.screen.rows] == [1111]


def test_the_windows_thread_never_opens_or_waits_for_a_locked_store(open_app, monkeypatch):
    def connect(place, *arguments, **options):
        assert place == ":memory:" or current_thread() is not main_thread()
        return usual(place, *arguments, **options)

    ui, usual = open_app(), sqlite3.connect
    put_aside(ui.app.services.profile, "maze")
    with (
        closing(usual(ui.app.services.folders.store, isolation_level=None)) as other,
        monkeypatch.context() as patch,
    ):
        other.execute("BEGIN EXCLUSIVE")
        patch.setattr(sqlite3, "connect", connect)
        patch.setattr("concurrent.futures.Future.exception", None)  # the way to wait for the thread
        end(ui, 700)
        ui.tap("ENTER")
        ui.app.dispatcher.type("Sam")
        ui.tap("ENTER")
        ui.choose("Scores")
        assert "Sam 700" in ui.read()
        ui.tap("ESCAPE", "ESCAPE")
        ui.choose("Continue")
        assert ui.play.game.name == "maze"
        patch.undo()
        ui.app.quit()
    assert [(each.name, each.score) for each in best(open_app().app.services.profile)] == [
        ("Sam", 700)
    ]


def test_the_pause_menu_fits_with_every_offer_on_it(ui, monkeypatch):
    play = start(ui)
    monkeypatch.setattr(play.scene, "offers", lambda: [actions.SKIP, actions.CATCH])
    ui.tap("P")
    assert ui.layout_faults() == []
    assert ui.place_of("Leave the game")[1] < theme.STAGE.bottom - theme.GAP_L

"""Saves, rewind, scores and trials, as a player meets them."""

from itertools import pairwise

import pytest

from brickout.core.choose import choose_core
from brickout.errors import BrickoutError
from brickout.games.catalogue import GAMES
from brickout.games.classic import Classic
from brickout.games.players import RandomPlayer
from brickout.games.protocol import Difficulty, Setup, Status
from brickout.levels.model import BONUS_ROUNDS
from brickout.storage.records import LONGEST_NAME
from brickout.ui import launch, requests
from brickout.ui.input.actions import InputAction
from brickout.ui.realtime import pace
from brickout.ui.realtime.rewind import PICK_UP_SECONDS
from brickout.ui.screens.game import try_game
from brickout.ui.screens.name import NameScreen
from brickout.ui.screens.pause import PauseScreen
from brickout.ui.screens.play import continue_game, start_game
from brickout.ui.screens.result import ResultScreen
from brickout.ui.screens.scores import ScoresScreen
from brickout.ui.screens.viewer import Viewer
from tests.storage.playing import LIGHT, TOUR, advance, begin, into_bonus_round, score


def fly(ui, seconds=1):
    game = ui.start("classic").game
    ui.tap("3", "SPACE")
    ui.run(seconds)
    return game


def end(ui, points=500):
    """Up to the card that says so."""
    game = fly(ui, 0.2)
    game.state.score, game.state.ticks_left = points, 1
    ui.run(1.2)
    return game


def hold(ui, key, seconds):
    ui.app.dispatcher.press(key)
    ui.run(seconds)
    ui.app.dispatcher.release(key)


def best(ui):
    return [each for table in ui.app.services.profile.all_scores().values() for each in table]


def test_closing_the_window_saves_that_very_tick_and_continue_brings_it_back_paused(open_app):
    first = open_app()
    digest = fly(first).digest()
    first.close_window()
    ui = open_app()
    ui.run(0.1)
    item = ui.screen.menu.items()[0]
    item.choose()
    ui.run(1)
    assert isinstance(ui.screen, PauseScreen)
    assert ui.play.game.digest() == digest
    ui.choose("Resume")
    ui.run(PICK_UP_SECONDS)  # it eases in, so the first frame may hold no tick
    ticks = ui.play.game.state.ticks
    ui.run(1)
    assert ui.play.game.state.ticks - ticks == pytest.approx(ui.play.game.tick_rate, abs=1)


def test_a_game_is_saved_as_it_is_played_and_when_it_is_paused(ui):
    game = fly(ui, 3.2)
    [saved] = ui.app.services.profile.saves()
    assert saved.seconds >= 2
    ui.tap("P")
    assert ui.app.services.profile.load(saved).replay.last == game.snapshot()


def test_starting_afresh_asks_before_replacing_a_save(ui):
    digest = fly(ui).digest()
    ui.app.nav.pop()
    for answer in "Back", "Continue the saved game":
        start_game(ui.app.nav, ui.app.services, GAMES["classic"])
        assert "A game is saved" in ui.read()
        assert ui.layout_faults() == []
        ui.choose(answer)
    assert ui.play.game.digest() == digest
    ui.choose("Start again")
    assert ui.play.game.digest() == digest
    ui.choose("Start afresh")
    assert ui.play.game.state.ticks == 0


def test_of_several_saves_one_is_chosen_or_deleted(ui):
    for name in "practice", "maze", "classic":
        session = begin(ui.app.services.profile, name)
        advance(session, 150)
        session.close()
    ui.run(0.1)
    ui.choose("Continue")
    assert ui.layout_faults() == []
    ui.tap("DELETE")
    ui.choose("Delete it")
    assert [each.game for each in ui.app.services.profile.saves()] == ["maze", "practice"]
    ui.click("Practice")
    assert (ui.play.game.name, ui.play.game.state.ticks) == ("practice", 150)


@pytest.mark.parametrize("writable", [True, False])
def test_a_crash_saves_the_game_and_says_so_only_if_it_did(writable, ui, window, home, monkeypatch):
    def run():
        for _frame in range(60):
            window.listener.app.dispatcher.tap("SPACE")
            window.listener.app.update(1 / 60)

    def tick(game, command):
        assert game.state.ticks < 50
        usual_tick(game, command)

    usual_tick = Classic.tick
    if not writable:
        (home / "brickout.sqlite3").mkdir(parents=True)
    monkeypatch.setattr(launch, "open_window", lambda sound: window)
    monkeypatch.setattr("brickout.ui.backend.pads.Pads", lambda app: None)
    monkeypatch.setattr(window, "run", run)
    monkeypatch.setattr(Classic, "tick", tick)
    with pytest.raises(BrickoutError, match="unexpected error") as crash:
        launch.launch(choose_core(), False, requests.Play(GAMES["classic"], Setup()))
    assert ("game was saved" in str(crash.value)) == writable
    [log] = (home / "logs").iterdir()
    assert str(log) in str(crash.value)
    assert "Traceback" not in str(crash.value)
    assert "assert game.state.ticks < 50" in log.read_text("utf-8")
    ui.app.services.profile.wait()
    ticks = [
        ui.app.services.profile.load(saved).replay.ticks
        for saved in ui.app.services.profile.saves()
    ]
    assert ticks == [49] * writable


def test_a_store_that_cannot_be_written_is_mentioned_once_and_play_goes_on(ui, home):
    (home / "brickout.sqlite3").mkdir(parents=True)
    game = fly(ui, 3.2)
    ui.app.services.profile.wait()
    ui.run(0.1)
    assert "You can play on" in ui.read()
    ui.app.services.notices.shown.clear()
    ui.run(3.2)
    ui.app.services.profile.wait()
    ui.run(0.1)
    assert ui.app.services.notices.shown == []
    assert game.state.ticks > 600


def test_holding_rewind_runs_evenly_backwards_and_play_goes_on_from_there(ui):
    game = fly(ui, 2)
    assert "Rewind (hold)" in ui.read()
    ui.app.dispatcher.press("BACKSPACE")
    ticks = []
    for _frame in range(30):
        ui.run(1 / 60)
        ticks.append(game.state.ticks)
    assert {before - after for before, after in pairwise(ticks)} == {2, 3}
    assert ui.layout_faults() == []
    ui.run(5)
    assert game.state.ticks == 0
    ui.app.dispatcher.release("BACKSPACE")
    ui.run(1)
    assert game.state.ticks > 50


def test_a_lost_game_can_be_rewound_from_its_card_and_its_score_is_marked(ui):
    game = ui.start("classic").game
    while not game.over:
        ui.tap("3", "SPACE")
        ui.run(0.5)
    ui.run(1)
    assert ui.play.card
    hold(ui, "PAD_BACK", 0.5)
    assert (game.over, game.state.lives, ui.play.card) == (False, 1, None)
    game.state.score = 100
    ui.run(4)
    ui.tap("ENTER", "ENTER")
    ui.choose("Scores")
    assert "Rewound" in ui.read()


@pytest.mark.parametrize("name", LIGHT)
def test_every_scene_follows_a_rewind(name, ui):
    play = ui.start(name)
    advance(play.session, 300)
    play.scene.mirror()
    hold(ui, "BACKSPACE", 0.2)
    assert "◀◀ Rewind" in ui.read()
    assert play.game.state.ticks < 300


@pytest.mark.parametrize("stage", range(1, len(BONUS_ROUNDS) + 1), ids=BONUS_ROUNDS)
def test_a_bonus_round_is_continued_and_rewound_out_of(stage, ui):
    session = begin(ui.app.services.profile, "campaign", levels=TOUR, stage=stage)
    into_bonus_round(session)
    advance(session, 20)
    session.close()
    continue_game(ui.app.nav, ui.app.services, ui.app.services.profile.saves()[0])
    assert ui.layout_faults() == []
    ui.choose("Resume")
    ui.run(0.5)
    assert ui.play.game.state.ticks > session.game.state.ticks
    ui.app.nav.leave(ui.play)
    play = ui.start("campaign", levels=TOUR, stage=stage)
    into_bonus_round(play.session)
    play.scene.mirror()
    hold(ui, "BACKSPACE", 0.3)
    assert play.game.guest is None
    assert ui.layout_faults() == []


@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_continued_paused_and_ends_with_its_score_and_replay(name, open_app):
    first = open_app()
    play = first.start(name)
    advance(play.session, 200)
    first.close_window()
    ui = open_app()
    ui.run(0.1)
    ui.choose("Continue")
    assert isinstance(ui.screen, PauseScreen)
    assert ui.play.game.digest() == play.game.digest()
    advance(ui.play.session, 1)
    ui.play.game.state.score, ui.play.game.state.status = 70, Status.LOST
    ui.close_window()
    assert ui.app.services.profile.saves() == []
    assert [each.score for each in best(ui)] == [70] * GAMES[name].scored
    assert len(ui.app.services.profile.latest()) == (name != "storm")


def test_storm_offers_no_rewind(ui):
    ui.start("storm")
    assert "Rewind" not in ui.read()


@pytest.mark.parametrize(("speed", "marked"), [(90, True), (100, False), (120, False)])
def test_a_slower_speed_marks_the_score(speed, marked, ui):
    ui.app.services.change_settings(game_speed=speed)
    end(ui)
    ui.tap("ENTER", "ENTER")
    assert best(ui)[0].slowed == marked == ("Slowed" in ui.read())


@pytest.mark.parametrize(("seconds", "marked"), [(2, False), (8, True)])
def test_a_core_that_cannot_keep_up_for_long_marks_the_score(seconds, marked, ui, monkeypatch):
    monkeypatch.setattr(pace, "STEPPING_BUDGET", 0)  # one tick a frame
    play = ui.start("classic")
    ui.run(seconds, frame=0.05)
    assert play.session.slowed == marked


def test_a_typed_name_is_plain_text_and_the_key_that_closed_the_card_is_no_part_of_it(ui):
    end(ui)
    ui.run(1)
    ui.app.dispatcher.press("K")
    ui.app.dispatcher.type("k")
    ui.app.dispatcher.release("K")
    ui.run(0.1)
    assert isinstance(ui.screen, NameScreen)
    for text in "{0}", "\x1b", "한", "%s", "m" * 40:
        ui.app.dispatcher.type(text)
    ui.tap("BACKSPACE")
    assert ui.layout_faults() == []
    ui.tap("ENTER")
    assert isinstance(ui.screen, ResultScreen)
    assert ui.layout_faults() == []
    assert best(ui)[0].name == "{0}한%s".ljust(LONGEST_NAME - 1, "m")


def test_a_name_is_entered_by_pad_alone_or_by_mouse_alone_and_is_offered_next_time(ui):
    end(ui, 100)
    ui.run(1)
    ui.tap("PAD_A", "PAD_DOWN", "PAD_A", "PAD_RIGHT", "PAD_A", "PAD_A", "PAD_X", "PAD_UP", "PAD_A")
    ui.choose("Leave the game")
    end(ui, 200)
    ui.run(1)
    ui.click_at(5, 5)
    assert ui.screen.text == "JK"
    ui.click("Z")
    ui.click("7")
    ui.click("Done")
    ui.choose("Leave the game")
    end(ui, 50)
    ui.run(1)
    ui.tap("PAD_A", "PAD_A")  # Fire, pressed on and on, keeps the name
    assert [each.name for each in best(ui)] == ["Z7", "JK", "Z7"]


def test_closing_the_window_on_the_last_card_or_on_the_name_loses_no_score(open_app):
    for points, keys in (100, ()), (200, ("ENTER",)):
        ui = open_app()
        end(ui, points)
        ui.tap(*keys)
        ui.close_window()
    assert [each.score for each in best(open_app())] == [200, 100]


def test_a_score_below_the_table_asks_for_no_name(ui):
    for _ in range(10):
        score(ui.app.services.profile, 900)
    end(ui, 100)
    ui.tap("ENTER")
    assert isinstance(ui.screen, ResultScreen)


def test_the_tables_show_each_difficulty_and_lead_to_replays(ui):
    ui.app.nav.push(ScoresScreen(ui.app.nav, ui.app.services))
    assert "Nothing here yet" in ui.read()
    ui.tap("DOWN", "ENTER", "TAB", "ESCAPE")
    profile = ui.app.services.profile
    profile.rename(score(profile, 4321, "campaign", difficulty=Difficulty.HARD), "Hardy")
    session = begin(profile)
    advance(session, 600)
    advance(session, 10**5, RandomPlayer(session.game))
    profile.rename(session.finish(), "W" * LONGEST_NAME)
    profile.wait()
    ui.app.nav.push(ScoresScreen(ui.app.nav, ui.app.services))
    assert ui.layout_faults() == []
    ui.click("W" * LONGEST_NAME)
    ui.run_until(lambda: isinstance(ui.screen, Viewer))
    ui.tap("ESCAPE")
    ui.click("Campaign")
    assert "Hardy" not in ui.read()
    ui.tap("TAB")
    assert "Hardy 4,321" in ui.read()
    ui.tap("LEFT", "LEFT")  # past Cascade, and round to the latest games
    assert [each.game for each in ui.screen.rows] == ["classic", "campaign"]


@pytest.mark.parametrize("way_out", ["ESCAPE", "F5", "the end"])
def test_a_trial_returns_to_the_screen_below_and_stores_nothing(way_out, ui, home):
    below = ui.screen
    game = try_game(
        ui.app.nav,
        ui.app.services,
        GAMES["classic"],
        Setup(),
        back=InputAction("back", "", ("F5",)),
    ).game
    ui.run(4)
    if way_out == "the end":
        game.state.score, game.state.ticks_left = 100, 1
        ui.run(1.2)
    ui.tap("ENTER" if way_out == "the end" else way_out)
    assert ui.screen is below
    ui.app.quit()
    assert not home.exists()


def test_the_bot_plays_past_cards_and_is_never_entered(ui, home):
    below, entry = ui.screen, GAMES["classic"]
    game = try_game(ui.app.nav, ui.app.services, entry, Setup(), entry.bot).game
    ui.run(30, frame=0.05)
    assert game.state.stage > 1
    game.state.ticks_left = 1
    ui.run(0.1)
    assert ui.screen is below
    ui.app.quit()
    assert not home.exists()

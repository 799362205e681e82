from datetime import date

import pytest

from brickout.games.cascade import unlocks
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.table import Kind, Mode
from brickout.games.protocol import Setup
from brickout.i18n import _
from brickout.storage.runs import code_of
from brickout.ui import typeset
from brickout.ui.screens.cascade import collection, daily, lobby
from brickout.ui.screens.cascade.collection import BuildScreen, hint_for
from brickout.ui.screens.cascade.play import CascadeScreen
from brickout.ui.screens.cascade.table import entries_of
from tests.ui.cascade.staging import lose, stage


@pytest.fixture(autouse=True)
def fixed_day(monkeypatch):
    for module in daily, lobby:
        monkeypatch.setattr(module, "today", lambda: date(2030, 5, 17))


@pytest.fixture
def clipboard(ui, monkeypatch):
    texts = []
    monkeypatch.setattr(ui.window, "set_clipboard_text", texts.append)
    monkeypatch.setattr(ui.window, "get_clipboard_text", lambda: texts[-1])
    return texts


def test_a_new_player_is_in_a_run_with_the_first_perks_after_two_presses(ui):
    ui.tap("ENTER", "ENTER")
    assert isinstance(ui.screen, CascadeScreen)
    assert not ui.screen.card
    assert set(ui.screen.game.state.open_perks) == set(unlocks.FIRST_PERKS)


def test_one_key_goes_again_with_what_the_last_run_opened(ui):
    first = stage(ui, 3, "fountain").game.state
    lose(ui)
    assert "OPENED BY THIS RUN" in ui.read()
    assert ui.layout_faults() == []
    ui.tap("ENTER")
    second = ui.screen.game.state
    assert (second.stage, second.perks) == (1, {})
    assert second.seed != first.seed
    assert {*second.open_perks} - {*first.open_perks} == {*unlocks.DEEDS["two_walls"].perks}


def test_a_copied_code_starts_the_same_run_whatever_has_opened_since(ui, clipboard):
    ui.start("cascade", seed=77, tier=3, starter="anvil")
    start = ui.play.game.digest()
    ui.play.game.skip_to(5, {})
    lose(ui)
    for label in "Copy the code", "Leave the game", "Cascade", "Enter a code":
        ui.choose(label)
    ui.tap("CTRL+V")
    ui.app.dispatcher.tap("ENTER")
    assert ui.play.game.digest() == start


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("1234-5678", "mistyped"),
        (code_of(Setup(), rules_version=9), "other rules"),
        (code_of(unlocks.daily_setup("2030-05-18")), "yet to come"),
    ],
)
def test_a_bad_code_says_why_and_stays_to_be_mended(ui, code, message):
    ui.choose("Cascade")
    ui.choose("Enter a code")
    ui.app.dispatcher.type(code)
    ui.tap("ENTER")
    assert message in ui.read()
    assert ui.screen.text == code


def test_the_calendar_plays_todays_run_and_keeps_the_first_attempt_apart(ui):
    ui.choose("Cascade")
    ui.choose("Daily run")
    ui.tap("RIGHT", "ENTER")  # there is no going on to tomorrow
    assert ui.play.game.state.daily == "2030-05-17"
    for score in 1000, 5000:
        ui.play.game.state.score = score
        lose(ui)
        ui.tap("ENTER")
    assert ui.play.game.state.daily == "2030-05-17"
    ui.play.leave()
    assert "FIRST ATTEMPT 1,010" in ui.read()
    assert "BEST OF 2 5,010" in ui.read()


def test_a_result_can_be_signed_and_its_replay_is_kept(ui):
    stage(ui, 1)
    lose(ui)
    ui.choose("Sign place 1")
    ui.app.dispatcher.type("Ada")
    ui.tap("ENTER")
    profile = ui.app.services.profile
    profile.wait()
    assert profile.last_score().name == "Ada"
    assert profile.replay_path(profile.last_score())


def test_the_lobby_offers_only_what_is_open(ui):
    ui.choose("Cascade")
    ui.tap("DOWN", "RIGHT", "DOWN", "RIGHT")
    ui.choose("Start a run")
    assert (ui.play.game.state.starter, ui.play.game.state.tier) == ("plain", 1)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_collection_hints_at_each_missing_perk_without_naming_it(ui, language):
    ui.choose("Cascade")
    ui.choose("Collection")
    ui.app.services.change_settings(language=language)
    unlocked = ui.app.services.profile.unlocked()
    assert all(hint_for(PERKS[name], unlocked) for name in PERKS.keys() - unlocked.perks)
    ui.tap(*["DOWN"] * 7)
    assert "?" in ui.read()
    assert ui.screen.selected.title not in ui.read()
    assert ui.layout_faults() == []


def test_the_table_marks_just_the_entries_that_perks_changed(ui):
    plain = entries_of(stage(ui, 1).game)
    assert all(each.now == each.plain for row in plain.values() for each in row.values())
    ui.play.leave()
    table = entries_of(stage(ui, 1, "fountain", "split", "long_paddle").game)
    assert table[Mode.SURGE][Kind.BRICK].perks == ["split"]
    assert table[Mode.FOUNTAIN][Kind.BRICK].perks == ["fountain", "split"]
    assert table[Mode.LEAD] == plain[Mode.LEAD]


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("page", ["The table", "Your perks"])
def test_the_pause_menus_pages_hold_a_build_of_every_perk(ui, language, page):
    stage(ui, 10, *PERKS)
    ui.tap("P")
    ui.choose(page)
    ui.app.services.change_settings(language=language)
    for _row in range(4):
        assert ui.layout_faults() == []
        ui.tap("RIGHT", *["DOWN"] * 5)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_page_of_a_build_names_up_to_four_perks_on_each_shelf(ui, language):
    ui.app.services.change_settings(language=language)
    state = stage(ui, 1).game.state
    names = list(PERKS)
    for first in range(0, len(names), 4):
        state.perks = dict.fromkeys(names[first : first + 4], 1)
        ui.app.nav.push(page := BuildScreen(ui.app.nav, ui.app.services, state))
        assert all(_(PERKS[name].title) in ui.read() for name in state.perks)
        assert ui.layout_faults() == []
        ui.app.nav.leave(page)
    widest = max(typeset.width_of(_(perk.title), collection.NAME) for perk in PERKS.values())
    assert widest <= collection.NARROWEST_NAMED - collection.SLOT


def test_a_perk_that_has_fused_no_longer_promises_to(ui):
    state = stage(ui, 1, "fountain", "split", "avalanche").game.state
    ui.app.nav.push(BuildScreen(ui.app.nav, ui.app.services, state))
    assert "Works with" in ui.read()
    assert "fuses with" not in ui.read().lower()


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_result_says_which_of_its_news_are_paddles(ui, language):
    ui.app.services.change_settings(language=language)
    state = stage(ui, 9).game.state
    state.most_balls, state.best_streak, state.gems = 2000, 5, 100
    state.broke = dict.fromkeys(("firecracker", "lance", "torch", "live_wire"), 1000)
    lose(ui)
    assert _("Paddles: {names}").format(names=_("Wellspring")) in ui.read()
    assert ui.layout_faults() == []


def test_a_result_s_bars_add_up_to_its_bricks(ui):
    stage(ui, 2, "torch").game.state.broke = {"lead": 101, "torch": 52, "flare": 7, "collapse": 40}
    lose(ui)
    ui.draw()
    assert {"200", "101", "52", "7", "40", "Collapse"} <= dict(ui.canvas.lines).keys()

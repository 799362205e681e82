"""Every screen is reached and left by keyboard alone and by mouse alone, in every language."""

import os
import re
from pathlib import Path

import pytest

from brickout import i18n
from brickout.games.catalogue import GAMES
from brickout.games.players import RandomPlayer, play
from brickout.levels import library
from brickout.ui.screens.navigation import Screen
from tests.ui.tour import Offscreen, RealWindow, Visitor, save_a_game_about_to_be_lost, tour

HANDS = {"keyboard": False, "mouse": True}
KEY_NAMES = {"Enter", "Esc", "Space", "Tab", "Backspace", "Del", "PgUp", "PgDn", "Home", "End"}
KEY_NAMES |= {"Ctrl", "Insert", "Pause", "Shift", "Right"}  # as in Right Shift
BASES = {"OwnGameScreen", "Dialog", "ListPage", "ListDialog", "Panel", "GroupPanel"}
BASES |= {"PerkShelves", "MoverPanel", "ChosenPhasePanel"}
RUN_CODE = re.compile("[0-9A-Z]{4}(-[0-9A-Z]+)+")
PASSING = {"Opening", "Waiting"}  # these close by themselves, so other tests look at them


def screens(base=Screen):
    for each in base.__subclasses__():
        yield from [each.__name__] * each.__module__.startswith("brickout")
        yield from screens(each)


def english_in(texts):
    """Words that are no key's name, and are in no translation either."""
    translated = (i18n.LOCALE_FOLDER / "ko/LC_MESSAGES/brickout.po").read_text("utf-8")
    kept = re.sub(r"\{.*?\}", "", " ".join(re.findall("^msgstr(.*)", translated, re.MULTILINE)))
    words = re.compile("[A-Za-z]{3,}").findall
    texts = (text for text in texts if not RUN_CODE.fullmatch(text))
    return {word for text in texts for word in words(text)} - {*KEY_NAMES, *words(kept)}


def faults_of(stops):
    """Only the browser may cut text short: the long names of other people's sets."""
    faults = ((name, fault) for name, seen in stops.items() for fault in seen["faults"])
    return [
        (name, fault) for name, fault in faults if not (name == "browser" and "cut short" in fault)
    ]


@pytest.fixture
def start_in(home):
    def prepare(language):
        save_a_game_about_to_be_lost(home)
        (home / "settings.toml").write_text(f'language = "{language}"\n')
        i18n.set_language(language)

    yield prepare
    i18n.set_language("en")


@pytest.mark.parametrize(("hand", "language"), [("keyboard", "ko"), ("mouse", "en")])
def test_every_screen_is_reached_left_and_laid_out_cleanly(
    start_in, open_app, home, monkeypatch, hand, language
):
    monkeypatch.setattr(library, "installed_folders", list)
    start_in(language)
    visitor = Visitor(Offscreen(open_app()), HANDS[hand])
    tour(visitor)
    stops = visitor.stops
    assert {seen["screen"] for seen in stops.values()} == {*screens()} - BASES - PASSING
    assert stops["menu again"]["screen"] == "MainMenu"
    assert faults_of(stops) == []
    if language == "ko":
        texts = {text for seen in stops.values() for text in seen["texts"]}
        assert english_in(text for text in texts if text not in str(home / "levels")) == set()


@pytest.mark.parametrize("name", GAMES)
def test_every_card_of_a_game_is_in_korean_and_fits(ui, name):
    ui.app.services.change_settings(language="ko")
    screen, texts = ui.start(name), []
    game, cards = screen.game, screen.scene.cards
    for player, seconds in (GAMES[name].bot(game), 100), (RandomPlayer(game), 200):
        for _command in play(game, player, seconds * game.tick_rate):
            screen.scene.react()
            if cards:
                break
    cards.append(screen.scene.ending)
    while cards:
        ui.run(cards[0]().delay + 0.1)
        assert ui.layout_faults() == []
        texts.append(ui.read())
        cards.popleft()
    assert english_in(texts) == set()


@pytest.mark.soak
@pytest.mark.parametrize("hand", HANDS)
@pytest.mark.parametrize(
    "size", [(800, 600), (1280, 720), (2560, 1080)], ids="{0[0]}x{0[1]}".format
)
def test_the_tour_in_a_real_window(start_in, large_desktop, tmp_path, hand, size):
    """It leaves a picture of each stop, under BRICKOUT_SCREENSHOTS if that is set."""
    folder = Path(os.environ.get("BRICKOUT_SCREENSHOTS", tmp_path), f"{size[0]}-{hand}")
    folder.mkdir(parents=True, exist_ok=True)
    start_in("ko" if hand == "mouse" else "en")
    large_desktop.open()
    large_desktop.resize(*size)

    def photograph(name):
        large_desktop.window_picture().save(folder / f"{len(visitor.stops):02} {name}.png")

    visitor = Visitor(RealWindow(large_desktop), HANDS[hand], photograph)
    tour(visitor)
    assert faults_of(visitor.stops) == []
    assert large_desktop.errors == ""

import json
import shutil

import pytest
from typer.testing import CliRunner

from brickout.cli import command_line
from brickout.errors import BrickoutError
from brickout.games.cascade.unlocks import daily_setup
from brickout.games.catalogue import GAMES
from brickout.games.classic import Classic
from brickout.games.command import Button, tap
from brickout.games.protocol import Setup
from brickout.storage.folders import Folders
from brickout.storage.profile import Profile
from brickout.storage.records import Help, Result, level_key
from brickout.storage.session import KeptSession
from tests.storage.playing import score
from tests.storage.test_samples import EXPECTED, SAMPLES


def scores(*options):
    return CliRunner().invoke(command_line(), ["scores", *options], catch_exceptions=False).stdout


def test_with_no_store_the_lists_are_empty_and_no_file_is_made(home):
    assert json.loads(scores("--json")) == {"scores": [], "saves": [], "stars": []}
    assert "No scores yet" in scores()
    assert not home.exists()


def test_a_version_1_store_is_listed_whole_and_left_as_it_is(home):
    home.mkdir()
    store = shutil.copyfile(SAMPLES / "brickout.sqlite3", Folders.under(home).store)
    report = json.loads(scores("--json"))
    assert {each["game"]: each["score"] for each in report["scores"]} == EXPECTED["scores"]
    difficulties = {each["game"]: each["difficulty"] for each in report["scores"]}
    assert (difficulties["campaign"], difficulties["classic"]) == ("normal", "")
    assert {each["name"] for each in report["scores"]} == {EXPECTED["name"]}
    saves = [
        [each[key] for key in ("game", "stage", "score", "seconds")] for each in report["saves"]
    ]
    assert (len(saves), saves[-1]) == (11, ["campaign", 2, 39200, 27])
    assert [(each["level"], each["stars"]) for each in report["stars"]] == [
        (1, 3),
        *[(None, 3)] * 5,
    ]
    assert store.read_bytes() == (SAMPLES / "brickout.sqlite3").read_bytes()


def test_names_stay_text_and_older_rules_and_help_are_marked(home, monkeypatch):
    profile = Profile(Folders.under(home))
    profile.rename(score(profile, 10), "[/b][red]\x1b[2J")
    monkeypatch.setattr(Classic, "rules_version", Classic.rules_version + 1)
    score(profile, 5)
    profile.add_result(Result(level_key(7), 1, 61))
    profile.add_result(Result(level_key(7), 3, 30, Help(easy=True)))
    profile.wait()
    text = scores()
    assert ("[/b][red]" in text, "\x1b" in text) == (True, False)
    assert "Classic, older rules" in text
    assert "level  7  *++  1:01  (easy)" in text
    rows = json.loads(scores("--json"))["scores"]
    assert [(each["score"], each["older_rules"]) for each in rows] == [(5, False), (10, True)]


def test_a_daily_run_is_listed_as_one_and_not_as_levels_of_ones_own(home, compiled):
    profile = Profile(Folders.under(home))
    for setup in Setup(), daily_setup("2030-05-17"):
        session = KeptSession.start(profile, GAMES["cascade"], setup, compiled)
        session.step(tap(Button.FIRE))
        session.close()
    profile.wait()
    assert "Cascade, daily run: stage 1" in scores()
    rows = json.loads(scores("--json"))["saves"]
    assert [(each["daily"], each["own_levels"]) for each in rows] == [(True, False), (False, False)]


def test_a_store_that_cannot_be_read_is_an_error_and_no_empty_list(home):
    home.mkdir()
    newer = bytearray((SAMPLES / "brickout.sqlite3").read_bytes())
    newer[63] = 99  # the last byte of `user_version`
    Folders.under(home).store.write_bytes(newer)
    with pytest.raises(BrickoutError, match="newer Brickout"):
        scores("--json")

"""Files as version 2 of the formats wrote them. Every later release opens them whole."""

import json
import shutil

import pytest

from brickout.games.catalogue import GAMES
from brickout.levels.formats import read_set
from brickout.replay.file import read_replay
from brickout.replay.playback import Playback
from brickout.storage.drafts import find_drafts
from brickout.storage.session import KeptSession
from tests.storage import test_samples
from tests.storage.make_samples import lasting, outline
from tests.storage.playing import TOUR

SAMPLES = test_samples.SAMPLES.with_name("version-2")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))


def test_every_game_has_a_sample():
    assert GAMES.keys() <= EXPECTED["games"].keys()


@pytest.mark.parametrize("name", EXPECTED["games"])
def test_a_replay_plays_to_its_recorded_end(name, compiled):
    """If it "has been edited", that game's logic has changed: raise its `rules_version`."""
    replay = read_replay(SAMPLES / f"{name}.replay")
    playback = Playback(replay, compiled)
    while not playback.ended:
        playback.step()
    assert lasting(playback.game) == EXPECTED["games"][name]["end"]
    assert test_samples.lost_fields(replay.last, playback.game.snapshot(), "snapshot") == []


def test_the_store_gives_its_saves_scores_and_stars(profile, folders, compiled):
    folders.data.mkdir()
    shutil.copyfile(SAMPLES / "brickout.sqlite3", folders.store)
    profile.wait()
    games = [
        KeptSession.resume(profile, profile.load(each), compiled).game for each in profile.saves()
    ]
    ends = [each["end"] for each in EXPECTED["games"].values()]
    assert sorted(map(json.dumps, map(lasting, games))) == sorted(map(json.dumps, ends))
    scores = {each.game: each.score for table in profile.all_scores().values() for each in table}
    assert scores == EXPECTED["scores"]
    stars = {level: [best.stars, best.seconds] for level, best in profile.progress().items()}
    assert (stars, list(profile.news())) == (EXPECTED["progress"], [])


@pytest.mark.parametrize("name", EXPECTED["levels"])
def test_a_level_file_gives_its_levels(name):
    assert outline(read_set(SAMPLES / name)) == EXPECTED["levels"][name]


def test_a_draft_gives_its_levels():
    [draft], faults = find_drafts(SAMPLES)
    assert (draft.work.document.content.level_set, faults) == (TOUR, [])

"""Files as version 1 wrote them. They are never made again, and every later release opens them."""

import json
import shutil
from pathlib import Path

import pytest

from brickout.games.protocol import Difficulty
from brickout.storage.playback import Playback, verify
from brickout.storage.records import Table
from brickout.storage.replay import read_replay
from brickout.storage.session import Session
from tests.storage.playing import advance, resume

SAMPLES = Path(__file__).parents[1] / "data" / "version-1"
REPLAYS = sorted(SAMPLES.glob("*.replay"))
LASTING = "game", "seed", "ticks", "status", "stage", "score", "lives"  # a digest is not


def lasting(summary):
    return {name: summary[name] for name in LASTING}


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.stem)
def test_a_replay_of_version_1_plays_to_its_end_and_its_last_state_can_be_played_on(path, compiled):
    replay, expected = read_replay(path), json.loads(path.with_suffix(".json").read_text())
    playback = Playback(replay, compiled)
    while not playback.ended:
        playback.step()
    assert lasting(playback.game.summary()) == lasting(expected)
    if not playback.rules_changed:  # a failure here asks for a higher `rules_version`
        assert lasting(verify(replay, compiled).game.summary()) == lasting(expected)
    session = Session(playback.game, replay.setup)
    assert advance(session, 100)


def test_a_store_of_version_1_gives_its_score_stars_and_save(profile, folders, compiled):
    folders.data.mkdir()
    shutil.copyfile(SAMPLES / "brickout.sqlite3", folders.store)
    [best] = profile.scores(Table("classic", "", Difficulty.NORMAL))
    assert (best.name, best.score, best.rewound, best.slowed) == ("벽돌 Bot", 1200, True, False)
    assert profile.progress() == {"0123456789abcdef01234567": (2, 41)}
    session = resume(profile)
    assert (session.game.state.ticks, session.game.state.score, session.slowed) == (1500, 800, True)
    advance(session, 100)
    assert session.close()
    assert Playback(resume(profile).replay(), compiled).length == 1600
    assert list(profile.news()) == []

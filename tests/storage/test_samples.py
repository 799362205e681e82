"""Files as version 1 wrote them. Every later release opens them whole."""

import json
import re
import shutil
from pathlib import Path

import pytest
from msgspec import msgpack

from brickout.games.catalogue import GAMES
from brickout.replay.file import read_replay
from brickout.replay.playback import Playback
from brickout.replay.verification import verify
from brickout.storage.drafts import find_drafts
from brickout.storage.session import KeptSession
from brickout.storage.settings import SettingsFile
from tests.storage.make_samples import BINDABLE, SETTINGS, lasting
from tests.storage.playing import TOUR, advance

SAMPLES = Path(__file__).parents[1] / "data" / "version-1"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
# What migrations keep under another name. tests/games/test_migrations.py follows each of these.
MOVED = re.compile(
    r"snapshot\.(phase|paddle|bonuses|shots|running|capsules|world\.balls\.mode"
    r"|tuning\.(turbo_line|key_ramp|durations|floor_fade|bonus_))"
)
each_game = pytest.mark.parametrize("name", EXPECTED["games"])


@pytest.fixture
def stored(profile, folders):
    folders.data.mkdir()
    shutil.copyfile(SAMPLES / "brickout.sqlite3", folders.store)
    yield profile
    assert list(profile.news()) == []


@pytest.fixture(params=["today", "later"])
def rules(request, monkeypatch):
    if request.param == "later":
        later = {entry.rules: entry.rules.rules_version + 1 for entry in GAMES.values()}
        for game, version in later.items():
            monkeypatch.setattr(game, "rules_version", version)


def lost_fields(old, new, path=""):
    """What a snapshot held that its state does not. Fields may have been added since."""
    if path.endswith("snapshot") and old:
        old, new = msgpack.decode(old), msgpack.decode(new)
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = ((old[key], new.get(key), f"{path}.{key}") for key in old)
        return [lost for pair in pairs for lost in lost_fields(*pair)]
    return [] if old == new else [path]


def test_a_field_that_was_renamed_is_seen_as_lost_and_one_that_was_added_is_not():
    old = msgpack.encode({"balls": [{"x": 1, "y": 2}]})
    new = msgpack.encode({"balls": [{"x": 1, "down": 2}], "shields": 0})
    assert lost_fields(old, new, "snapshot") == ["snapshot.balls.0.y"]


def test_every_game_has_a_sample():
    assert GAMES.keys() <= EXPECTED["games"].keys()


@each_game
def test_a_replay_plays_to_its_recorded_end(name, rules, compiled):
    """If it "has been edited", that game's logic has changed: raise its `rules_version`."""
    replay, expected = read_replay(SAMPLES / f"{name}.replay"), EXPECTED["games"][name]
    playback = Playback(replay, compiled)
    while not playback.ended:
        playback.step()
    assert lasting(playback.game) == expected["end"]
    assert [replay.rewound, replay.slowed] == expected["marks"]
    for snapshot in (*(chapter.snapshot for chapter in replay.chapters), replay.last):
        opened = playback.game.from_snapshot(snapshot, compiled)
        lost = lost_fields(snapshot, opened.snapshot(), "snapshot")
        assert [path for path in lost if not (opened.migrations and MOVED.match(path))] == []
    if not playback.rules_changed:
        assert lasting(verify(replay, compiled).game) == expected["end"]


@each_game
def test_a_save_is_continued_and_saved_again(name, rules, stored, compiled):
    expected = EXPECTED["games"][name]
    save = stored.load(expected["slot"])
    assert save.replay == read_replay(SAMPLES / f"{name}.replay")
    session = KeptSession.resume(stored, save, compiled)
    assert lasting(session.game) == expected["end"]
    assert [session.rewound, session.slowed] == expected["marks"]
    advance(session, 10)
    assert session.close()
    assert stored.load(expected["slot"]).replay.ticks == expected["end"]["ticks"] + 10


def test_the_store_gives_its_scores_names_and_stars(stored):
    records = [record for table in stored.all_scores().values() for record in table]
    assert {each.game: each.score for each in records} == EXPECTED["scores"]
    assert {each.name for each in records} == {EXPECTED["name"]}
    assert {level: list(best) for level, best in stored.progress().items()} == EXPECTED["progress"]
    assert len(stored.saves()) == len(EXPECTED["games"])


def test_the_settings_give_every_value():
    settings = SettingsFile(SAMPLES / "settings.toml", BINDABLE)
    assert settings.fault is None
    assert {name: getattr(settings.values, name) for name in SETTINGS} == SETTINGS


def test_a_draft_gives_its_levels():
    [draft], faults = find_drafts(SAMPLES)
    document = draft.work.document
    assert (document.content.level_set, document.index, faults) == (TOUR, 2, [])

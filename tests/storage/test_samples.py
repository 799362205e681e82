"""Files as version 1 wrote them. Every later release opens them whole."""

import errno
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import msgpack

from brickout.games.campaign import playlist
from brickout.games.catalogue import GAMES
from brickout.levels.bundled import campaign_set
from brickout.replay.file import read_replay
from brickout.replay.playback import Playback
from brickout.replay.verification import verify
from brickout.storage import schema
from brickout.storage.drafts import find_drafts
from brickout.storage.profile import Profile
from brickout.storage.records import Result, level_key
from brickout.storage.session import KeptSession
from brickout.storage.settings import SettingsFile
from tests.storage.make_samples import BINDABLE, SETTINGS, lasting
from tests.storage.playing import TOUR, advance

SAMPLES = Path(__file__).parents[1] / "data" / "version-1"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
# What migrations keep under another name. tests/games/test_migrations.py follows each of these.
MOVED = re.compile(
    r"snapshot\.(phase|levels|paddle|bonuses|shots|running|capsules|world\.balls\.mode"
    r"|bonus_round$|tuning\.(turbo_line|key_ramp|lightning_after|durations|floor_fade|bonus_))"
)
each_game = pytest.mark.parametrize("name", EXPECTED["games"])


@pytest.fixture
def stored(profile, folders):
    folders.data.mkdir()
    shutil.copyfile(SAMPLES / "brickout.sqlite3", folders.store)
    profile.wait()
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
    [saved] = (each for each in stored.saves() if f"{each.game}/{each.content}" == expected["slot"])
    save = stored.load(saved)
    assert save.replay == read_replay(SAMPLES / f"{name}.replay")
    session = KeptSession.resume(stored, save, compiled)
    assert lasting(session.game) == expected["end"]
    assert [session.rewound, session.slowed] == expected["marks"]
    advance(session, 10)
    assert session.close()
    assert stored.wait()
    assert len(stored.saves()) == len(EXPECTED["games"])
    assert stored.load(session.saved).replay.ticks == expected["end"]["ticks"] + 10


@pytest.mark.parametrize("written", [False, True])
def test_the_store_gives_its_scores_names_and_stars(written, stored, folders):
    original = (SAMPLES / "brickout.sqlite3").read_bytes()
    if written:
        stored.rename(stored.last_score(), EXPECTED["name"])
        assert stored.wait()
        assert folders.store.with_stem("brickout-version-1").read_bytes() == original
    assert (folders.store.read_bytes() != original) == written
    records = [record for table in stored.all_scores().values() for record in table]
    assert {each.game: each.score for each in records} == EXPECTED["scores"]
    assert {each.name for each in records} == {EXPECTED["name"]}
    assert {each.rules_version for each in records} == {1}
    stars = {level: [best.unaided, best.seconds] for level, best in stored.progress().items()}
    stars["1e68aa84d7c13798250db9c1"] = stars.pop("campaign/1")
    assert stars == EXPECTED["progress"]
    assert len(stored.saves()) == len(EXPECTED["games"])


def test_the_stars_of_all_forty_levels_keep_their_places_though_cells_have_changed(
    profile, folders
):
    first = msgpack.decode(read_replay(SAMPLES / "campaign.replay").last)
    released = [level.identity for level in playlist.unpack(first["levels"]).levels]
    assert released != [level.identity for level in campaign_set().levels[:40]]
    folders.data.mkdir()
    shutil.copyfile(SAMPLES / "brickout.sqlite3", folders.store)
    with closing(sqlite3.connect(folders.store, isolation_level=None)) as db:
        for stage, identity in enumerate(released, 1):
            db.execute(
                "REPLACE INTO progress (level, stars, seconds) VALUES (?, 3, ?)", [identity, stage]
            )
    profile.wait()
    bests = [profile.progress()[level_key(stage)] for stage in range(1, 41)]
    assert [(best.unaided, best.seconds) for best in bests] == [(3, n) for n in range(1, 41)]


def test_a_migration_that_fails_leaves_the_store_as_it_was(profile, folders, monkeypatch):
    def fail(db):
        migrate(db)
        raise OSError(errno.ENOSPC, "No space left")

    migrate = schema.migrate
    monkeypatch.setattr(schema, "migrate", fail)
    folders.data.mkdir()
    shutil.copyfile(SAMPLES / "brickout.sqlite3", folders.store)
    profile.add_result(Result("level", 1, 1))
    assert not profile.wait()
    assert folders.store.read_bytes() == (SAMPLES / "brickout.sqlite3").read_bytes()


def test_a_game_that_was_killed_on_its_last_card_is_scored(stored, folders):
    with closing(sqlite3.connect(folders.store, isolation_level=None)) as db:
        db.execute("UPDATE saves SET status = 'won' WHERE game = 'classic'")
    opened = Profile(folders)
    assert "classic" not in [each.game for each in opened.saves()]
    assert opened.wait()
    scored = Profile(folders).last_score()
    assert (scored.score, scored.name) == (5740, EXPECTED["name"])
    assert read_replay(opened.replay_path(scored)).score == 5740


def test_the_settings_give_every_value():
    settings = SettingsFile(SAMPLES / "settings.toml", BINDABLE)
    assert settings.fault is None
    assert {name: getattr(settings.values, name) for name in SETTINGS} == SETTINGS


def test_a_draft_gives_its_levels():
    [draft], faults = find_drafts(SAMPLES)
    document = draft.work.document
    assert (document.content.level_set, document.index, faults) == (TOUR, 2, [])

"""Stored files that are well formed, but have a value changed at random, open or are refused."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
from msgspec import json, msgpack

from brickout.errors import BrickoutError
from brickout.games.campaign.trial import play_level
from brickout.games.catalogue import GAMES
from brickout.games.players import play
from brickout.levels.checker import check
from brickout.levels.formats import encode
from brickout.storage import queries
from brickout.storage.drafts import find_drafts
from brickout.storage.profile import QUEUE_SUFFIX, Profile
from brickout.storage.runs import daily_results
from brickout.storage.session import KeptSession
from brickout.storage.settings import SettingsFile
from tests.replay.mutation import mutated

DATA = Path(__file__).parents[1] / "data"

pytestmark = [
    pytest.mark.fuzz,
    pytest.mark.parametrize("effort", [1, pytest.param(40, marks=pytest.mark.soak)]),
]
each_version = pytest.mark.parametrize("version", ["version-1", "version-2"])


def use(profile, core):
    """Read all that the screens do, go on with the latest save, and tell whether it had news."""
    profile.all_scores(), profile.progress(), profile.latest(), profile.unlocked()
    daily_results(profile.runs())
    for saved in profile.saves()[:1]:
        with suppress(BrickoutError):
            if save := profile.load(saved):
                game = KeptSession.resume(profile, save, core).game
                list(play(game, GAMES[game.name].bot(game), 5))
    profile.wait()
    return bool(list(profile.news()))


@each_version
def test_an_edited_draft_is_refused_or_can_be_checked_saved_and_played(
    version, effort, tmp_path, compiled
):
    chance, refused = random.Random(4), set()
    draft = msgpack.decode((DATA / version / "editor.draft").read_bytes())
    for _round in range(60 * effort):
        (tmp_path / "a.draft").write_bytes(msgpack.encode(mutated(draft, chance)))
        drafts, faults = find_drafts(tmp_path)
        refused.add(bool(faults))
        for document in (each.work.document for each in drafts):
            check(document.level)
            with suppress(BrickoutError):
                encode(tmp_path / "a.toml", document.content, as_toml=True)
                play_level(document.level, compiled, time_limit=1)
    assert refused == {False, True}


@each_version
def test_a_store_with_any_cell_edited_opens_or_is_salvaged(version, effort, folders, compiled):
    chance, salvaged = random.Random(5), set()
    for _round in range(2 * effort):
        for table in "games", "saves", "progress", "ghosts", "runs":
            shutil.rmtree(folders.data, ignore_errors=True)
            folders.data.mkdir()
            shutil.copyfile(DATA / version / "brickout.sqlite3", folders.store)
            if edit_a_cell(folders.store, table, chance):
                salvaged.add(use(Profile(folders), compiled))
    assert salvaged == {False, True}


def edit_a_cell(store, table, chance):
    """Change a value in the table's last row, and tell whether the store allowed that."""
    with closing(sqlite3.connect(store, isolation_level=None)) as db:
        with suppress(sqlite3.Error, OverflowError):
            cursor = db.execute(f"SELECT * FROM {table}")
            names = [name for name, *_rest in cursor.description]
            row = dict(zip(names, cursor.fetchall()[-1], strict=True))
            old = row[column := chance.choice(names)]
            if column == "run":
                new = json.encode(mutated(json.decode(old), chance)).decode()
            else:
                new = mutated(old, chance)
            edit = f"UPDATE {table} SET {column} = ? WHERE {names[0]} = ?"
            return db.execute(edit, [new, row[names[0]]]).rowcount
        return False


def test_an_edited_queue_of_changes_is_stored_or_left_alone(effort, folders, compiled):
    samples = f"{(DATA / 'version-2/brickout.sqlite3').as_uri()}?mode=ro"
    with closing(sqlite3.connect(samples, uri=True)) as db:
        game, saved = queries.games(db)[0], queries.saves(db)[-1]
        changes = [
            queries.PutSave(queries.get_save(db, saved)),
            queries.DropSave(saved),
            queries.PutGame(game),
            queries.Rename(game.id, "Sam"),
            queries.AddResult(queries.results(db)[0]),
            queries.AddGhost(queries.ghosts(db)[0]),
            queries.PutRun(queries.runs(db)[0]),
        ]
    chance, left, queue = random.Random(6), set(), folders.data / f"1{QUEUE_SUFFIX}"
    for change in msgpack.decode(msgpack.encode(changes)) * 3 * effort:
        shutil.rmtree(folders.data, ignore_errors=True)
        folders.data.mkdir()
        queue.write_bytes(msgpack.encode([mutated(change, chance)]))
        assert not use(Profile(folders), compiled)
        left.add(queue.exists())
    assert left == {False, True}


def test_settings_with_any_bytes_changed_are_read_or_refused_by_name(effort, tmp_path):
    chance, path, refused = random.Random(7), tmp_path / "settings.toml", set()
    whole = (DATA / "version-2/settings.toml").read_bytes()
    for _round in range(100 * effort):
        start, length = chance.randrange(len(whole)), chance.randrange(12)
        new = chance.choice((chance.randbytes(2), whole[chance.randrange(len(whole)) :][:length]))
        path.write_bytes(whole[:start] + new + whole[start + chance.choice((0, length)) :])
        fault = SettingsFile(path, {"rewind": frozenset("R")}).fault
        assert not fault or (fault.startswith(str(path)) and fault.isprintable())
        refused.add(bool(fault))
    assert refused == {False, True}

"""Kills, second copies, full and read-only disks, damage and newer versions."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from brickout.errors import BrickoutError
from brickout.replay.file import read_replay
from brickout.replay.verification import verify
from brickout.storage import profile as profile_module
from brickout.storage import replay_folder, schema
from brickout.storage.folders import Folders
from brickout.storage.profile import Profile
from brickout.storage.records import Result
from brickout.storage.session import KeptSession
from tests.storage.playing import advance, begin, best, lose, put_aside, resume, score
from tests.storage.test_samples_2 import SAMPLES

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


def victim(*arguments):
    command = [sys.executable, "-m", "tests.storage.victim", *map(str, arguments)]
    root = Path(__file__).parents[2]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=root)


def said(output, word):
    whole_lines = output[: output.rfind("\n") + 1].splitlines()
    return [line.split()[1:] for line in whole_lines if line.startswith(word)]


def sql(folders, statement):
    with closing(sqlite3.connect(folders.store, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def furnish(folders):
    """A profile with two saves, a score and some stars."""
    profile = Profile(folders)
    score(profile, 700)
    profile.add_result(Result("level", 2, 30))
    for name in "pong", "classic":
        session = begin(profile, name)
        advance(session, 150)
        session.close()
    profile.wait()


@pytest.fixture
def windows_renaming(monkeypatch):
    """Refuses to rename a file that this process has open, as Windows does."""

    def rename(path, target):
        if str(path.resolve()) in [each.path for each in psutil.Process().open_files()]:
            raise PermissionError(13, "The file is being used by another process")
        return usual(path, target)

    usual = Path.rename
    if sys.platform != "win32":  # where it needs no faking, and listing open files can hang
        monkeypatch.setattr(Path, "rename", rename)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("kills", [4, pytest.param(200, marks=pytest.mark.soak)])
def test_a_kill_at_any_moment_loses_and_damages_nothing_that_was_stored(kills, folders, compiled):
    chance, scored = random.Random(1), set()
    for _kill in range(kills):
        with victim(10**6) as process:
            output = process.stdout.readline() + process.stdout.readline()
            time.sleep(chance.uniform(0, 0.25))
            process.kill()
            output += process.stdout.read()
        profile = Profile(folders)
        saves = profile.saves()
        assert sql(folders, "PRAGMA integrity_check") == [("ok",)]
        profile.wait()
        entered = {id for (id,) in sql(folders, "SELECT id FROM games WHERE entered")}
        scored |= {id for id, _seed in said(output, "scored")}
        assert scored <= entered
        ended = [read_replay(profile.replay_path(each)).setup.seed for each in profile.latest()]
        assert len(set(ended)) == len(ended)  # and none twice
        assert len(saves) <= 1
        for seed, seconds in said(output, "saved")[-1:]:
            if int(seed) not in ended:
                assert profile.load(saves[0]).replay.setup.seed == int(seed)
                assert saves[0].seconds >= int(seconds)
        if saves:
            session = resume(profile)
            assert verify(session.replay(), compiled).game.digest() == session.game.digest()
        for table in profile.all_scores().values():
            for record in table:
                assert read_replay(profile.replay_path(record)).score == record.score
        assert list(profile.news()) == []


def test_a_write_that_is_undone_removes_no_replay(folders, monkeypatch):
    def fail(_db):  # at the last moment before the commit
        raise BrickoutError("undone")

    monkeypatch.setattr(replay_folder, "LATEST_KEPT", 1)
    profile = Profile(folders)
    score(profile, 0)
    with monkeypatch.context() as failing:
        failing.setattr(profile_module, "_copy_of", fail)
        score(profile, 0, "pong")
    after = Profile(folders)
    [listed] = after.latest()
    assert listed.game == "classic"
    assert after.replay_path(listed)


def test_two_copies_at_once_lose_no_score(folders):
    with victim(6) as one, victim(6) as other:
        output = one.communicate()[0] + other.communicate()[0]
    assert said(output, "told") == []
    entered = {id for (id,) in sql(folders, "SELECT id FROM games WHERE entered")}
    assert entered == {id for id, _seed in said(output, "scored")}
    assert len(entered) == 12


def test_ending_a_game_leaves_the_save_that_another_copy_made_since(folders):
    one, other = Profile(folders), Profile(folders)
    left, ended = begin(other, seed=2), begin(one)
    advance(ended, 500)
    ended.game.state.ticks_left = 1
    advance(ended, 1)
    ended.save()
    one.wait()
    advance(left, 500)
    left.close()
    other.wait()
    ended.close()
    one.wait()
    other.wait()
    assert resume(other).game.digest() == left.game.digest()


@posix
@pytest.mark.parametrize("furnished", [False, True])
@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_on_a_disk_that_cannot_be_written_the_game_says_so_once_and_plays_on(
    fault, furnished, monkeypatch
):
    with tempfile.TemporaryDirectory() as name:  # where another user can reach it
        home = Path(name)
        monkeypatch.setenv("BRICKOUT_HOME", name)
        if furnished:
            furnish(Folders.under(home))
            sql(Folders.under(home), "DELETE FROM saves WHERE game = 'pong'")
        before = contents(home)
        for path in (home, *home.rglob("*")) if fault == "read-only" else ():
            path.chmod(0o555)
        with victim(2, fault) as process:
            output = process.communicate()[0]
        assert process.returncode == 0
        assert len(said(output, "scored")) == 2
        assert len(said(output, "told")) == 1
        assert "You can play on" in output
        assert said(output, "saved") == []
        assert said(output, "ready") == [[f"{furnished:d}"]]  # what was stored can still be read
        assert {path: data for path, data in contents(home).items() if data} == before


def test_a_save_that_failed_is_tried_again_and_is_never_called_saved(profile, home):
    home.touch()  # so that no folder can be made there
    session = begin(profile)
    advance(session, 50)
    session.close()
    assert not profile.close()
    assert "cannot be used" in next(profile.news())
    home.unlink()
    assert profile.close()
    assert resume(Profile(Folders.under(home))).game.state.ticks == 50


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database at all" * 100,
        lambda content: content[: len(content) // 2],
        lambda content: content[:4096] + bytes(len(content) - 4096),
        lambda content: content[:68] + b"Othr" + content[72:],  # another program's
    ],
)
def test_a_damaged_store_is_set_aside_and_never_overwritten(damage, folders, windows_renaming):
    furnish(folders)
    damaged = damage(folders.store.read_bytes())
    folders.store.write_bytes(damaged)
    profile = Profile(folders)
    score(profile, 5)
    assert 5 in [each.score for table in profile.all_scores().values() for each in table]
    [aside] = folders.data.glob("*damaged*")
    assert aside.read_bytes() == damaged
    [news] = profile.news()
    assert aside.name in news


@pytest.mark.parametrize("part", ["position = 0", "position = 2"])
def test_one_damaged_save_costs_no_other_save_score_or_star(part, folders, windows_renaming):
    furnish(folders)
    classic = "id = (SELECT id FROM saves WHERE game = 'classic')"
    sql(folders, f"UPDATE save_parts SET digest = x'00' WHERE {classic} AND {part}")
    profile = Profile(folders)
    assert profile.load(profile.saves()[0]) is None
    profile.wait()
    assert [each.game for each in profile.saves()] == ["pong"]
    assert resume(profile).game.state.ticks == 150
    [only] = best(profile)
    assert (only.score, profile.progress()["level"].stars) == (700, 2)
    assert profile.replay_path(only)
    assert len(list(folders.data.glob("*damaged*"))) == 1


@pytest.mark.parametrize("value", ["'1,000'", "CAST(x'ff' AS TEXT)"])
@pytest.mark.parametrize("table", ["games", "saves", "progress", "ghosts"])
def test_one_damaged_row_costs_no_other(table, value, folders):
    folders.data.mkdir()
    shutil.copyfile(SAMPLES / "brickout.sqlite3", folders.store)
    [(rows,)] = sql(folders, count := f"SELECT count(*) FROM {table}")
    column = "ticks" if table == "ghosts" else "seconds"
    first = f"rowid = (SELECT min(rowid) FROM {table})"
    sql(folders, f"UPDATE {table} SET {column} = {value} WHERE {first}")
    Profile(folders).wait()
    assert sql(folders, count) == [(rows - 1,)]


def test_a_store_from_a_newer_version_is_refused_and_left_alone(folders):
    furnish(folders)
    sql(folders, f"PRAGMA user_version = {schema.VERSION + 1}")
    before = contents(folders.data)
    profile = Profile(folders)
    assert (profile.saves(), profile.all_scores()) == ([], {})
    score(profile, 5)
    [news] = profile.news()
    assert "newer Brickout" in news
    assert contents(folders.data) == before


@pytest.mark.fuzz
@pytest.mark.parametrize("rounds", [25, pytest.param(3000, marks=pytest.mark.soak)])
def test_a_store_with_random_bytes_changed_raises_nothing_unexpected(rounds, folders, compiled):
    furnish(folders)
    chance, whole = random.Random(2), folders.store.read_bytes()
    used = [place for place, byte in enumerate(whole) if byte]
    for _round in range(rounds):
        content = bytearray(whole)
        for place in chance.sample(used, chance.randint(1, 4)):
            content[place] = chance.randrange(256)
        for path in folders.data.glob("*.sqlite3*"):
            path.unlink()
        folders.store.write_bytes(content)
        profile = Profile(folders)
        profile.all_scores(), profile.progress(), profile.latest()
        for saved in profile.saves():
            if save := profile.load(saved):
                with suppress(BrickoutError):
                    assert KeptSession.resume(profile, save, compiled).game.state.ticks == 150
        score(profile, 5)
        profile.wait()
        list(profile.news())


@pytest.mark.parametrize("first_goes_on", [0, 40])
def test_two_copies_that_go_on_from_one_save_both_keep_their_game_and_its_replay(
    first_goes_on, folders
):
    one, other = Profile(folders), Profile(folders)
    paused = begin(one)
    advance(paused, 100)
    paused.save()
    one.wait()
    other.wait()
    continued = resume(other)
    advance(continued, 2000)
    continued.close()
    other.wait()
    advance(paused, first_goes_on)
    paused.close()
    one.wait()
    later = Profile(folders)
    saved = {later.load(each).replay.ticks for each in later.saves()}
    assert saved == ({2100, 140} if first_goes_on else {2100})
    recorded = {read_replay(later.replay_path(each)).ticks for each in later.latest()}
    assert recorded == {2100, 100 + first_goes_on}


def test_a_save_that_was_played_on_after_another_copy_read_it_is_not_replaced(folders):
    one, other = Profile(folders), Profile(folders)
    first = put_aside(one)
    other.wait()
    second = resume(other)
    for session, profile, ticks in (first, one, 500), (second, other, 10):
        advance(session, ticks)
        session.close()
        profile.wait()
    assert [other.load(each).replay.ticks for each in other.saves()] == [160, 650]


@pytest.fixture(params=["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN"])
def locker(request, folders):
    """Another program's connection, and the way in which it locks a furnished store."""
    furnish(folders)
    with closing(sqlite3.connect(folders.store, isolation_level=None)) as db:
        yield db, lambda: db.executescript(f"{request.param}; SELECT * FROM games")


def test_a_locked_store_holds_up_no_read_and_is_written_once_it_is_free(
    locker, folders, monkeypatch
):
    db, lock = locker
    profile = Profile(folders)
    profile.wait()
    monkeypatch.setattr(profile_module, "POLL_SECONDS", 0)
    lock()
    session = resume(profile)
    advance(session, 1500)
    lose(session)
    profile.rename(session.finish(), "Sam")
    assert sorted(each.name for each in best(profile)) == ["", "Sam"]
    assert [each.game for each in profile.saves()] == ["pong"]
    news = []
    assert eventually(lambda: news.extend(profile.news()) or news)
    assert "locked by another program" in news[0]
    db.rollback()
    assert eventually(lambda: list(profile.news()) or not profile.fault)
    assert sql(folders, "SELECT name FROM games WHERE entered ORDER BY 1") == [("",), ("Sam",)]


def test_what_a_lock_holds_up_at_quitting_is_stored_by_the_next_run(locker, folders):
    db, lock = locker
    lock()
    for name in "maze", "fighter":  # two runs, both while it is locked
        profile = Profile(folders)
        profile.add_result(Result(name, 3, 9))
        session = begin(profile, name)
        advance(session, 150)
        session.close()
        assert profile.close()
    db.rollback()
    later = Profile(folders)
    assert [each.game for each in later.saves()] == ["fighter", "maze", "classic", "pong"]
    assert resume(later).game.digest() == session.game.digest()
    assert later.replay_path(later.latest()[0])
    assert later.progress().keys() == {"level", "maze", "fighter"}
    assert {path.name for path in folders.data.iterdir()} == {folders.store.name, "replays"}


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.005)
    return met


@pytest.mark.parametrize("column", ["saves SET title", "games SET name", "progress SET level"])
def test_damage_met_half_way_through_a_query_leaves_the_file_free_to_set_aside(
    column, folders, windows_renaming
):
    furnish(folders)
    sql(folders, f"UPDATE {column} = CAST(x'ff' AS TEXT)")
    profile = Profile(folders)
    profile.saves(), profile.all_scores(), profile.progress()
    [news] = profile.news()
    assert "carried over" in news

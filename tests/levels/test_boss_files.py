"""Bosses in level files, and in the editor's document."""

import re
from dataclasses import replace

import pytest

from brickout.errors import BrickoutError
from brickout.levels import lbreakout, toml
from brickout.levels.boss import Act, Harm, Look, Step
from brickout.levels.bundled import boss_of
from brickout.levels.checker import Problem, check
from brickout.levels.document import Document
from brickout.levels.formats import write_content
from brickout.levels.model import LevelSet, WorldName, grid_of
from brickout.levels.script import EXAMPLES, read_script, write_step
from brickout.levels.source import LevelFileError, Source
from tests.levels.samples import MANUAL, MONSTERS


def content_of(text, tmp_path):
    return toml.parse_content(Source(tmp_path / "boss.toml", text))


@pytest.fixture
def cyclops(tmp_path):
    return content_of(MONSTERS, tmp_path).pages[0].level


def test_the_manuals_boss_is_read_as_written(cyclops):
    first, last = cyclops.boss.phases
    assert (first.hits, first.target, first.sheds) == (4, ("eye",), ("armour",))
    assert last.script[0] == Step(Act.BEAM, 120, "eye", 1, Harm.DARKNESS)
    assert (cyclops.to_break, check(cyclops)) == (7, [])


def test_the_manual_gives_the_size_of_every_look():
    listed = re.findall(r"`([a-z ]+)` (\d+) × (\d+)", MANUAL.partition("### Looks")[2])
    assert {name: (int(x), int(y)) for name, x, y in listed} == {each: each.size for each in Look}


@pytest.mark.parametrize("words", EXAMPLES.values())
def test_a_step_is_written_as_it_is_read(words):
    [(_row, step)] = read_script(f"  {words}  # a remark")
    for same in write_step(step), words.replace(" ", "\t"), words.replace(" ", "\xa0"):
        assert list(read_script(same)) == [(0, step)]


@pytest.mark.parametrize("world", WorldName)
def test_a_bundled_boss_survives_being_written_afresh(world, tmp_path):
    text = toml.render(LevelSet("Boss", (boss_of(world),)))
    assert content_of(text, tmp_path).pages[0].level == boss_of(world)


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("hits = 4", "hits = 0", "from 1 to 99"),
        ("speed = 150", "speed = 900", "from 50 to 200"),
        ("speed = 150", "sped = 150", "meant to be “speed”"),
        ('sheds = "armour"', 'sheds = "armor"', "needs a group “armor”"),
        ('sheds = "armour"', "sheds = [1]", "a name in quotes"),
        ('3\ntarget = "eye"', '3\ntarget = "armour"', "an earlier phase sheds it"),
        ('look = "eye"', 'look = "nose"', "must be one of"),
        ("throw 2 from armour", "throw 2 from hands", "needs a group “hands”"),
        ("throw 2 from armour", "throw 20 from armour", "from 1 to 7 shots"),
        ("throw 2 from armour", "hurl 2 from armour", "nothing that a boss can do"),
        ("throw 2 from armour", "beam from armour", "Write it like"),
        ("1s, darkness", "1s, death", "is no harm"),
        ("shut for 2s", "shut for 200s", "to 20 seconds"),
        ("move left 150 in 2s then", "move left 250 in 2s then", "past the left wall"),
        ("move left 150 in 2s then", "spin in 2s then", "cannot spin"),
    ],
)
def test_a_fault_is_refused_at_its_line(good, bad, cause, tmp_path):
    line = MONSTERS[: MONSTERS.index(good) + len(good)].count("\n") + 1
    with pytest.raises(LevelFileError, match=rf"boss\.toml\W+(line )?{line}\b.*{cause}"):
        content_of(MONSTERS.replace(good, bad), tmp_path)


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ('bricks = "E"', 'bricks = "d"', "solid bricks"),
        ("beam from eye for 1s, darkness", "", "open some of the time"),
        ("wait 2s", "wait 2s\n" * 40, "at most 32 steps"),
        (
            "[[level.phase]]",
            '[[level.phase]]\nhits=1\ntarget="eye"\n' * 9 + "[[level.phase]]",
            "8 ph",
        ),
    ],
)
def test_a_boss_that_could_stall_or_is_too_large_is_refused(good, bad, cause, tmp_path):
    with pytest.raises(LevelFileError, match=cause):
        content_of(MONSTERS.replace(good, bad, 1), tmp_path)


def test_the_checker_wants_the_target_reached_and_no_other_brick(cyclops):
    walled_in = replace(cyclops, bricks=grid_of(["dE", "EE"]))
    assert check(walled_in) == []
    walled_off = replace(cyclops, bricks=grid_of([""] * 14 + ["E" * 14]))
    assert [finding.problem for finding in check(walled_off)] == [Problem.OUT_OF_REACH]


def test_renaming_a_group_keeps_the_boss_its_identity_and_its_comments(tmp_path):
    document = Document(content_of(MONSTERS.replace("wait 2s", "wait 2s # breathe"), tmp_path))
    before = document.level.identity
    document.choose(0)
    document.put_group(replace(document.group, name="shell"))
    text = toml.rewrite(document.content)
    level = content_of(text, tmp_path).pages[0].level
    assert level.boss.phases[0].names()["script"] == level.boss.phases[0].sheds == ("shell",)
    assert (level, level.identity) == (document.level, before)
    assert "# breathe" in text


def test_a_group_that_the_boss_needs_cannot_be_removed_alone(tmp_path):
    document = Document(content_of(MONSTERS, tmp_path))
    document.choose(1)
    with pytest.raises(BrickoutError, match="needs a group “eye”"):
        document.put_group(None)
    document.clear()
    assert "phase" not in toml.rewrite(document.content)


def test_lbreakout_cannot_hold_a_boss(tmp_path):
    assert any("has a boss" in loss for loss in lbreakout.losses(content_of(MONSTERS, tmp_path)))


def test_a_group_that_a_phase_would_carry_off_the_field_is_never_saved(tmp_path):
    document, path = Document(content_of(MONSTERS, tmp_path)), tmp_path / "boss.toml"
    document.choose(1)
    document.put_group(replace(document.group, at=(100, 120)))
    with pytest.raises(BrickoutError, match=r"cannot be saved\. “eye” goes 70 pixels past"):
        write_content(path, document.content)
    assert not path.exists()

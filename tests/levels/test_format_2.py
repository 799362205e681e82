"""Reading and writing wide levels and groups."""

import random
import re
from dataclasses import replace

import pytest

from brickout.errors import BrickoutError
from brickout.games.campaign import playlist
from brickout.games.campaign.trial import play_level
from brickout.games.protocol import decode, encode
from brickout.levels import toml
from brickout.levels.boss import BossPhase
from brickout.levels.checker import check
from brickout.levels.document import Brush, Document
from brickout.levels.formats import CannotHoldError, read_content, read_set, write_set
from brickout.levels.model import (
    MAX_GROUP_NAME,
    MAX_LEVELS,
    MAX_TEXT,
    SET_LIMITS,
    Grid,
    Level,
    LevelSet,
    WorldName,
)
from brickout.levels.notation import EXAMPLES
from tests.levels.samples import FAIRGROUND, FINEST, MONSTERS, SET, group, level

LEVEL = "format = 2\n[[level]]\n"
GROUP = LEVEL + "[[level.group]]\nname = 'a'\nbricks = 'd'\nat = [280, 150]\n"  # six lines
ROWS = GROUP + "motion = '''\nwait 1s\n"  # eight


def test_a_stored_level_of_format_1_reads_as_it_is_and_keeps_its_identity():
    old = {"name": "Sample", "author": "", "bricks": "d".ljust(252, "."), "bonuses": "." * 252}
    assert decode(encode(old), Level) == level("d")
    assert level("d").identity == "9d4773a32dc0b455d6b75242"


def test_a_level_is_known_by_its_grid_and_motion_but_not_by_its_groups_names():
    levels = [level("d", groups=(group("d", text),)) for text in EXAMPLES.values()]
    levels += [level("d"), level("d", grid=Grid(28, 20)), level("d", grid=Grid(28, 30))]
    assert len({each.identity for each in levels}) == len(levels)
    renamed = replace(levels[0], groups=(replace(levels[0].groups[0], name="other"),))
    assert renamed.identity == levels[0].identity


def test_a_set_is_written_as_format_1_unless_it_needs_more():
    assert toml.render(SET).startswith("format = 1\n")
    for new in {"grid": Grid(15)}, {"groups": (group(),)}, {"world": WorldName.CLOCKWORK}:
        assert toml.render(LevelSet("S", (level("d", **new),))).startswith("format = 2\n")


def test_every_grid_key_and_part_is_read_back(save):
    extras = {"stagger": (1, -7), "start": 31, "pivot": (270, 140)}
    groups = [
        group("d.e .*.", text, name=kind, bonuses="+", **extras) for kind, text in EXAMPLES.items()
    ]
    groups += [
        group(".dd..", "spin -90 in 1.008s then wait 0.01s, 3 times; wait 1s, once", ring=50),
        group("d" * 200, "path right 0, left 9 up 9 in 1s", name="벽 \"#'", follow=1, bonuses=".l"),
        group(".", name="empty"),
    ]
    grids = Grid(), Grid(19, 30, 15), Grid(51, 11, 13), FINEST
    levels = tuple(level("d .e", ".+", grid=grid, groups=tuple(groups)) for grid in grids)
    write_set(path := save("Sample.toml", ""), LevelSet("Sample", levels))
    assert read_set(path).levels == levels


@pytest.mark.parametrize(
    "written",
    [
        "Path Right 80 ,down 40px in 2.50 seconds",
        "  path right 80 pixels,down 40 for 2.5 s  # a comment",
        "path\tright 80, down 40 2.5s,",
    ],
)
def test_case_spacing_and_units_make_no_difference(written):
    assert group("d", written) == group("d", "path right 80, down 40 in 2.5s")


def test_a_row_that_begins_with_then_goes_on_with_the_line_above():
    one_row = group("d", "wait 1s then descend 5 in 1s, 2 times")
    assert group("d", "wait 1s,;  then descend 5 in 1s;2 times") == one_row


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GROUP.replace("2", "1", 1), "line 3: “group” needs “format = 2”"),
        ("format = 1\n[[level]]\nbricks = 'd'\ncolumns = 15", "line 4: “columns” needs “format"),
        (LEVEL + "bricks = 'd'\ncolumns = 22", "line 4: With cells 40 pixels wide, a level has"),
        (LEVEL + "bricks = 'd'\ncell = [0, 10]", "line 4: A cell is from 10 × 10 to 40 × 20"),
        (LEVEL + "bricks = 'd'\ncell = 20", "line 4: “cell” must be two numbers"),
        (LEVEL + "bricks = 'd'\ncolumns = 14.5", "line 4: “columns” takes whole numbers"),
        (LEVEL + f"columns = 15\nbricks = '{'d' * 16}'", "line 4: This row has 16 cells, and a"),
        (LEVEL + "group = [{name = 'a'}]", "line 3: Each group must begin with the line"),
        (LEVEL + "[level.group]\nname = 'a'", "line 3: Each group must begin with the line"),
        (LEVEL + "[[group]]\nname = 'a'", "line 3: Each group must begin with the line"),
        (GROUP + "[[phase]]\nhits = 1", "line 7: Each phase must begin with the line"),
        (GROUP + "[[level.groups]]\nname = 'b'", "line 7: There is no key “groups” here. Is it"),
        (LEVEL + "[[level.group]]\nbricks = 'd'", "line 3: This group has no “name”"),
        (LEVEL + "[[level.group]]\nname = 'a'\nring = 9\nbricks = 'd'", "has no “at”"),
        (GROUP + GROUP.removeprefix(LEVEL), "line 8: Another group of this level has the same"),
        (GROUP + "folow = 1", "line 7: There is no key “folow” here. Is it meant to be “follow”"),
        (GROUP + "follow = nan", "line 7: “follow” must be a number"),
        (GROUP + "start = inf", "line 7: “start” must be from -600 to 600"),
        (GROUP + "pivot = [9, 400]", "line 7: “pivot” is outside the field"),
        (GROUP + "bonuses = '.+'", "line 7: The bonus in column 2 is in no brick"),
        (GROUP + "ring = 170", "line 6: “a” goes 30 pixels past the top"),
        (GROUP + "motion = ['wait 1s']", "line 7: “motion” must be text"),
        (GROUP + "motion = 'shutle up 1 in 1s'", "line 7: 'shutle' is no kind of motion. Is it"),
        (ROWS + "shuttle 80 in 1s'''", "line 9: 'shuttle 80 in 1s' cannot be read. Write it like"),
        (ROWS + "wait 1s then'''", "line 9: “then” and “times” need a part"),
        (ROWS + "path up 5 down 5 in 1s'''", "line 9: Put a comma between two legs"),
        (ROWS + "wait 0s'''", "line 9: A part takes from 0.01 to 600 seconds"),
        (ROWS + "wait 1s, 0 times'''", "line 9: “times” must be from 1 to 999"),
        (ROWS + "then wait 1s\n" * 32 + "'''", "line 40: A line of motion has at most 32 parts"),
        (ROWS + "wait 1s\n" * 4 + "'''", "line 7: A motion has at most 4 lines"),
        (ROWS + "shuttle left 270 in 9s'''", "line 9: “a” goes 10 pixels past the left wall"),
        (ROWS + "move right 27 in 1s, 10 times'''", "line 9: “a” goes 10 pixels past the right"),
        (ROWS + "\ndescend 201 in 9s'''", "line 10: “a” comes 1 pixel too near the paddle"),
        (ROWS + "spin 7 in 1s'''\npivot = [280, 300]", "line 9: “a” comes 100 pixels too near"),
        (ROWS + "path up 100 in 0.2s'''", "line 9: “a” moves at up to 500 pixels a second"),
        (ROWS + "spin in 1s'''\nring = 100", "line 9: “a” moves at up to 628 pixels a second"),
        (
            ROWS + "then wait 600s\n" * 6 + "'''",
            "line 2: The level has more than the limit of 3,600",
        ),
        (GROUP + GROUP.removeprefix(LEVEL) * 64, "line 2: The level has more than the limit of 64"),
        (
            "format = 2\n" + "[[level]]\ncell = [10, 10]\ncolumns = 84\nbricks = 'd'\n" * 167,
            "line 666: The set has more than the limit of 504,000 cells",
        ),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_names_its_file_line_and_cause(save, text, message):
    with pytest.raises(BrickoutError, match=r"Sample\.toml, .*" + re.escape(message)):
        read_set(save("Sample.toml", text))


def test_motion_may_touch_every_edge_at_the_top_speed(save):
    motion = "motion = 'path left 260, up 140, right 520, down 340, left 180 in 3s'"
    assert check(read_set(save("Sample.toml", GROUP + motion)).levels[0]) == []


@pytest.mark.fuzz
@pytest.mark.parametrize("rounds", [200, pytest.param(5000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("text", [FAIRGROUND, MONSTERS], ids=["groups", "boss"])
def test_a_damaged_file_is_refused_or_else_can_be_checked_written_and_played(
    save, text, rounds, compiled
):
    rng, words, outcomes = random.Random(15), re.split(r"(\s)", text), set()
    odd = ["", *"0 -1 1e99 0.001 999999 nan [] {} then , ''' # ٣".split()]  # noqa: SIM905
    for _round in range(rounds):
        damaged = list(words)
        for _edit in range(rng.randint(1, 2)):
            damaged[rng.randrange(len(words))] = rng.choice(rng.choice((odd, words)))
        path = save("Sample.toml", "".join(damaged))
        try:
            level_set = read_set(path)
        except BrickoutError as error:
            outcomes.add(bool(re.fullmatch(r".*Sample\.toml, line \d+: .*", str(error))))
            continue
        outcomes.add("read")
        assert all(
            each.problem != "bad motion" for level in level_set.levels for each in check(level)
        )
        assert read_set(save("Sample.toml", toml.render(level_set))) == level_set
        assert play_level(rng.choice(level_set.levels), compiled, time_limit=1).in_field
    assert outcomes == {True, "read"}


def test_the_largest_set_fits_a_playlist():
    text, per_level = "\N{BRICK}" * MAX_TEXT, [limit // MAX_LEVELS for limit in SET_LIMITS]
    motion = ";".join(["orbit -3600 around left 840 up 840 in 5s, 999 times"] * 4)
    far = {"stagger": (-72_000, -72_000), "start": 72_000, "pivot": (840, 360), "follow": 72_000}
    moving = group("d" * per_level[2], motion, name=text[:MAX_GROUP_NAME], **far)
    moving = replace(
        moving,
        motion=(*moving.motion[:3], replace(moving.motion[0], parts=moving.motion[0].parts * 2)),
    )
    more = {"hint": text, "par": 3600, "world": WorldName.CLOCKWORK, "bonus_round": "fighter"}
    one = level("d", "", text, text, groups=(moving,), **more)
    assert one.size[1:-1] == tuple(per_level[1:-1])
    # No set has both this many levels and their groups' cells, so this is more than the largest.
    # The names in a boss's phases are left out: they take no more room than they do in the file.
    phases = [BossPhase(99, ("",), speed=200)] * SET_LIMITS.steps
    assert len(encode([one] * MAX_LEVELS + phases)) + 2_000 < playlist.MAX_UNPACKED


def test_a_set_with_more_script_than_a_playlist_holds_is_refused(save):
    phase = '[[level.phase]]\nhits = 1\ntarget = "e"\nscript = """\n' + "wait 1s\n" * 32 + '"""\n'
    one = '[[level]]\n[[level.group]]\nname = "e"\nbricks = "E"\n' + phase * 8
    with pytest.raises(BrickoutError, match=r"line \d+: .* limit of 4,000 phases and steps"):
        read_set(save("Sample.toml", "format = 2\n" + one * 16))


def test_a_bad_motion_is_never_written(save):
    path = save("Sample.toml", "before")
    with pytest.raises(BrickoutError, match=r"Level 1 cannot be saved\. “one” goes 40 pixels past"):
        write_set(path, LevelSet("S", (level("", groups=(group("d", "move left 300 in 9s"),)),)))
    assert path.read_text() == "before"


def test_lbreakout_refuses_other_grids_and_groups_by_name_unless_asked(save):
    wide, moving = level("d", grid=Grid(21)), level("e", groups=(group(name="wheel"),))
    path = save("Sample", "before")
    with pytest.raises(CannotHoldError, match="Level 1 has the group “wheel”"):
        write_set(path, LevelSet("S", (moving, wide)))
    with pytest.raises(CannotHoldError, match="Level 1 has 21 columns of 40 × 20"):
        write_set(path, LevelSet("S", (wide,)), lossy=True)
    write_set(path, LevelSet("S", (moving, wide)), lossy=True)
    assert read_set(path).levels == (level("e"),)


HAND_WRITTEN = """\
format = 1 # for now
[[level]]
bricks = 'd' # the only one
"""
TWO_GROUPS = """\
format = 2
[[level]]
name = 'Two'

# About a.
[[level.group]]
name = 'a'   # its name
bricks = '''
.
..dd
'''
motion = '''
Shuttle right 80 px in 4 seconds # to and fro
'''

# About b.
[[level.group]]
name = 'b'
at = [ 280, 150 ]
bricks = 'e'
"""


def edited(save, text, change):
    document = Document(read_content(save("Sample.toml", text))[0])
    change(document)
    written = toml.rewrite(document.content)
    assert read_set(save("Sample.toml", written)).levels == document.content.level_set.levels
    return written


def change_group(index, **fields):
    def change(document):
        document.choose(index)
        document.put_group(replace(document.group, **fields) if fields else None)

    return change


def test_an_edit_of_a_group_changes_only_its_own_key(save):
    def rewritten(change):
        return edited(save, TWO_GROUPS, change).removeprefix('format = 2\nname = "Sample"\n')

    body = TWO_GROUPS.removeprefix("format = 2\n")
    assert rewritten(lambda document: None) == body
    assert rewritten(change_group(0, name="c")) == body.replace("'a'", '"c"')
    assert rewritten(change_group(1, start=60)) == body + "start = 0.5\n"
    assert rewritten(change_group(0)) == re.sub(r"(?s)# About a.*(?=# About b)", "", body)
    written = rewritten(change_group(0, motion=group("d", "wait 1s").motion))
    assert written == re.sub("Shuttle.*", "# to and fro\nwait 1s", body)


@pytest.mark.parametrize("text", [HAND_WRITTEN, TWO_GROUPS, FAIRGROUND])
@pytest.mark.parametrize("grid", [Grid(21), FINEST])
def test_a_file_keeps_its_comments_through_new_grids_groups_and_bricks(save, text, grid):
    def change(document):
        document.resize(grid, document.level)
        document.paint([1], Brush("g"))
        document.add_group()
        document.paint([2, 3], Brush("h"))
        document.choose(0)
        document.paint([grid.columns * 5 + 9], Brush("j"))

    assert re.findall("#.*", edited(save, text, change)) == re.findall("#.*", text)


@pytest.mark.parametrize("grid", [Grid(21), Grid(51, 11, 13), FINEST])
def test_the_bot_clears_the_far_corner_of_a_wide_or_fine_level(compiled, grid):
    row = "." * (grid.columns - 6) + "d*d!dd"
    trial = play_level(level(f"{row} {row}", grid=grid), compiled)
    assert (trial.cleared, trial.in_field) == (True, True)

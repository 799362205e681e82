from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brickout.errors import BrickoutError
from brickout.levels import lbreakout, toml
from brickout.levels.formats import CannotHoldError, read_set, read_with_warnings, write_set
from brickout.levels.kinds import Bonuses
from brickout.levels.model import (
    BONUS_ROUNDS,
    BRICK_CHARS,
    CELLS,
    MAX_LEVELS,
    MAX_PAR,
    Level,
    LevelSet,
    WorldName,
)
from brickout.levels.source import BONUS_CHARS, MAX_FILE_SIZE
from brickout.text import plain
from tests.levels.samples import INSTALLED, SET, level, needs_installed

FORMATS = {"Sample": lbreakout, "Sample.toml": toml}
both_formats = pytest.mark.parametrize("name", FORMATS)
HEAD = "format = 1\n[[level]]\n"


def refusal(path):
    with pytest.raises(BrickoutError) as raised:
        read_set(path)
    assert str(path) in str(raised.value)
    return str(raised.value)


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def is_row(line):
    return len(line) == 14 and set(line) <= BRICK_CHARS | BONUS_CHARS


HABITS = {
    "clean": lambda text: text,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "Windows line ends, made twice": lambda text: text.replace("\n", "\r\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "no last line end": lambda text: text[:-1],
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "decomposed accents": lambda text: text.replace("ë", "e\u0308"),
    "trailing spaces": each_line(lambda line: line + " \t "),
    "trimmed rows": each_line(lambda line: line.rstrip(".") if is_row(line) else line),
    "spaces for cells": each_line(lambda line: line.replace(".", " ") if is_row(line) else line),
    "blank lines": each_line(lambda line: "\n \n" * (line in ("Level:", "[[level]]")) + line),
    "blank lines around": lambda text: f"\n\n{text}\n\n",
}


@both_formats
@pytest.mark.parametrize("habit", HABITS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(save, name, habit):
    assert read_with_warnings(save(name, HABITS[habit](FORMATS[name].render(SET)))) == (SET, [])


def test_an_extension_may_be_in_capitals(save):
    assert read_set(save("Sample.TOML", toml.render(SET))) == SET


def test_a_toml_file_that_notepad_named_is_still_one(save):
    text = "format = 1\n[[level]]\nbricks = 'd'\n"
    assert read_set(save("mine.toml.txt", text)) == read_set(save("mine.toml", text))


@pytest.mark.parametrize("name", ["mine.txt", "mine.bak", "mine.toml.2.bak", "mine"])
def test_a_toml_set_under_any_name_is_known_by_its_content(save, name):
    assert read_set(save(name, f"# Mine.\n{HEAD}bricks = 'd'")) == LevelSet(
        "mine", (level("d", name=""),)
    )
    assert "line 2: This level has no" in refusal(save(name, HEAD))


def test_an_lbreakout_set_is_not_taken_for_toml_because_of_a_name(save):
    level_set = LevelSet("Sample", (level("d", name="format = 1", author="[[level]]"),))
    assert read_set(save("Sample", lbreakout.render(level_set))) == level_set


SPACED = HEAD + "bricks = '''\n  d.d\n   e\n'''\nbonuses = '''\n    +\n   .l\n'''\n"


@pytest.mark.parametrize("margin", ["", "  ", "    ", "\t"])
@pytest.mark.parametrize("closing", ["\n'''\n", "'''\n"])
def test_spaces_before_a_row_are_cells_however_the_file_is_indented(save, margin, closing):
    text = each_line(lambda line: margin + line)(SPACED.replace("\n'''\n", closing))
    assert read_set(save("S.toml", text)).levels == (level("..d.d ...e", "....+ ....l", name=""),)


@pytest.mark.parametrize(
    ("bricks", "bonuses"),
    [("    ", "      +"), ("\t", "\t  +"), ("    ", "..+"), ("", "    ..+...........")],
)
def test_spaces_that_leave_a_row_no_room_are_indentation(save, bricks, bonuses):
    text = f"{HEAD}bricks = '''\n{bricks}..d...........\n'''\nbonuses = '''\n{bonuses}\n'''"
    assert read_set(save("S.toml", text)).levels == (level("..d", "..+", name=""),)


def test_an_lbreakout_set_is_named_by_its_file_dots_and_all(save):
    assert read_set(save("P.I.T.A.", lbreakout.render(SET))).name == "P.I.T.A."


def test_an_lbreakout_set_may_be_latin_1(save):
    assert read_set(save("Sample", lbreakout.render(SET).encode("latin-1"))) == SET


@both_formats
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("title", ["é", "Größe", "Привет", "벽돌 깨기", "A→B", "[red]x[/] \"'\\"])
def test_a_lone_name_in_any_script_is_read_rightly(save, name, encoding, title):
    level_set = LevelSet("Sample", (level("d"),) * 29 + (level("d", name=title),))
    assert read_set(save(name, FORMATS[name].render(level_set).encode(encoding))) == level_set


def test_control_characters_never_get_into_a_name(save):
    text = lbreakout.render(SET).replace("Last", "La\x1b[2J\x0c\u202est")
    assert read_set(save("Sample", text)).levels[2].name == "La[2Jst"


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("", "1.00"),
        ("Version: 1.1\n", "1.10"),
        ("Version: 1.01\n", "1.01"),
        ("Version:2\n", "2.00"),
    ],
)
def test_the_version_line_is_an_optional_label(save, line, label):
    text = line + lbreakout.render(SET).partition("\n")[2]
    assert read_set(save("Sample", text)) == replace(SET, version=label)


def test_text_after_a_marker_and_beyond_the_last_column_is_ignored(save):
    text = lbreakout.render(SET).replace("Level:", "Level: one").replace("vxyz..F", "vxyz..Fd")
    path = save("Sample", text)
    level_set, (warning,) = read_with_warnings(path)
    assert level_set == SET
    assert warning.level == 0
    assert warning.message.startswith(f"{path}, line 8: What stands beyond column 14")


def test_only_the_last_bonus_grid_may_be_cut_short(save):
    whole = LevelSet("Sample", (SET.levels[0], SET.levels[1]))
    lines = lbreakout.render(whole).splitlines(keepends=True)
    for count in range(43, len(lines)):
        path = save("Sample", "".join(lines[:count]))
        if count >= 1 + 41 + 23:
            level_set, (warning,) = read_with_warnings(path)
            assert level_set == whole
            assert f"line {count}: The file ends inside its last bonus grid" in warning.message
            assert warning.level == 1
        else:
            assert f"line {count}: The file ends inside a level" in refusal(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("..dd..EE", "..dQ..EE", "line 7: 'Q' in column 4 is no kind of brick"),
        ("..+l", "..+Z", "line 26: 'Z' in column 4 is no kind of bonus"),
        ("..dd..EE..ab..\n", "", "line 23: The grid above this line has 17 of its 18 rows"),
        ("..+l..........\n", "", "line 42: The grid above this line has 17 of its 18 rows"),
        ("..+l", "..\n..+l", "line 43: Expected “Level:” here, and found '......"),
        ("Last\nBricks:", "Last\nbricks:", "line 87: Expected “Bricks:” here, and found 'bricks:'"),
        ("Last", "x" * 201, "line 86: This text is longer than the limit of 200"),
    ],
)
def test_a_fault_in_an_lbreakout_set_names_its_line_and_cause(save, old, new, message):
    assert message in refusal(save("Sample", lbreakout.render(SET).replace(old, new)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 1", "line 1: The file holds no level"),
        ("[[level]]\nbricks = 'd'", "line 1: A level file must begin with “format = 1”"),
        ("# mine\nformat = 3\nmore = 1", "line 2: This file is for a newer Brickout"),
        ("format = 1\n[[levels]]", "line 2: There is no key “levels” here. Is it meant to be “lev"),
        ("format = 1\n[level]\nbricks = 'd'", "line 2: Each level must begin with the line [["),
        (HEAD + "bricks='d'\n[[level]]\nbrick = 'd'", "line 5: There is no key “brick” here"),
        (HEAD + "zzz = 1", "line 3: There is no key “zzz” here. The keys are: name, author"),
        (HEAD + "name = 'x'", "line 2: This level has no “bricks”"),
        (HEAD + "name = x", "line 3: This is not valid TOML"),
        (HEAD + "bricks = '''\ndd", "line 4: This is not valid TOML"),
        (HEAD + "par =\xa05", "line 3: This is not valid TOML: Invalid value, at '\\xa05'"),
        (HEAD + "name = “x”", "line 3: This is not valid TOML: Invalid value, at '“x”'"),
        ("format = '1'", "line 1: “format” must be a number, without quotes"),
        (HEAD + "bricks = 5", "line 3: “bricks” must be text"),
        (HEAD + "bricks = '''\ndd\n.Q\n'''", "line 5: 'Q' in column 2 is no kind of brick"),
        (HEAD + "bricks = 'd'\nbonuses = '''\nE'''", "line 5: 'E' in column 1 is no kind of bonus"),
        (HEAD + f"bricks = '''\n\n{'d' * 15}'''", "line 5: This row has 15 cells"),
        (HEAD + "bricks = '''" + "\nd" * 19 + "'''", "line 22: A grid has at most 18 rows"),
        (HEAD + "bricks = 'd'\npar = 0", "line 4: “par” must be a whole number of seconds"),
        (HEAD + "bricks = 'd'\npar = true", "line 4: “par” must be a whole number of seconds"),
        (HEAD + "bricks = 'd'\nworld = 'mars'", "line 4: “world” must be one of: meadow, foundry"),
        (HEAD + "a." * 5000 + "a = 1", "line 3: This line is too long to be a key"),
        (HEAD + "x = {" + "a." * 5000 + "a = 1}", "line 3: This line is too long to be a key"),
        (HEAD + "x = {y = '#', " + "'='." * 5000 + "a = 1}", "line 3: This line is too long"),
        (HEAD + "".join(f"[a{n}.b]\n" for n in range(40_000)), "has more keys than any set"),
        (HEAD + "name = 'Zoë's'\n" + "bricks = '''\nd.d'''\n" * 99, "line 3: This is not valid"),
        (HEAD + "a = " + "[" * 5000, "line 3: This is not valid TOML"),
        (HEAD + "par = " + "9" * 5000, "line 3: This is not valid TOML"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_in_a_toml_file_names_its_line_and_cause(save, text, message):
    assert message in refusal(save("Sample.toml", text))


def test_a_toml_file_needs_only_its_format_and_some_bricks(save):
    text = HEAD + "bricks = '''\n    ..dd\n\n    e\n    '''"
    assert read_set(save("Tiny.toml", text)) == LevelSet("Tiny", (level("..dd . e", name=""),))


@both_formats
def test_what_is_not_a_set_at_all_is_refused_by_name(save, name, tmp_path):
    assert "line 1" in refusal(save(name, ""))
    assert "is not text" in refusal(save(name, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81"))
    assert "cannot be read" in refusal(tmp_path / name)
    assert "larger than the limit" in refusal(save(name, b"\n" * (MAX_FILE_SIZE + 1)))


@both_formats
def test_a_set_may_have_as_many_levels_as_the_limit_and_no_more(save, name):
    render = FORMATS[name].render
    text = render(LevelSet("Sample", (level("d"),) * MAX_LEVELS))
    assert len(read_set(save(name, text)).levels) == MAX_LEVELS
    last = text[max(text.rfind("Level:"), text.rfind("[[level]]")) :]
    assert "more than the limit of 2,000 levels" in refusal(save(name, text + last))


def grids(chars):
    tiles = st.text(sorted(chars) + ["."] * 10, min_size=1, max_size=30)
    return st.builds(
        lambda tile, n: (tile * CELLS)[:n].ljust(CELLS, "."), tiles, st.integers(0, 252)
    )


texts = st.text(max_size=7).map(plain)
bare_levels = st.builds(
    Level,
    texts,
    texts,
    grids(lbreakout.KNOWN_BRICKS),
    grids(lbreakout.KNOWN_BONUSES).map(Bonuses.from_letters),
)
full_levels = st.builds(
    replace,
    bare_levels,
    bricks=grids(BRICK_CHARS),
    bonuses=grids(BONUS_CHARS).map(Bonuses.from_letters),
    par=st.none() | st.integers(1, MAX_PAR),
    world=st.none() | st.sampled_from(WorldName),
    hint=st.text(max_size=60).map(plain),
    bonus_round=st.none() | st.sampled_from(BONUS_ROUNDS),
)


@pytest.mark.parametrize(("name", "levels"), [("Sample", bare_levels), ("S.toml", full_levels)])
@given(data=st.data())
def test_what_is_written_is_read_back(save, name, levels, data):
    level_set = LevelSet("Sample", tuple(data.draw(st.lists(levels, min_size=1, max_size=3))))
    path = save(name, "")
    write_set(path, level_set)
    assert read_with_warnings(path) == (level_set, [])


@pytest.mark.fuzz
@both_formats
@given(
    st.lists(
        st.tuples(
            st.integers(0, 1800),
            st.integers(0, 40),
            st.binary(max_size=4) | st.text("\n\r'\"[]=.#\\ dE1{", max_size=6).map(str.encode),
        ),
        min_size=1,
        max_size=4,
    )
)
def test_a_damaged_file_is_read_or_refused_and_nothing_else(save, name, edits):
    content = bytearray(FORMATS[name].render(SET).encode())
    for start, length, new in edits:
        start %= len(content) + 1
        content[start : start + length] = new
    path = save(name, bytes(content))
    try:
        level_set = read_set(path)
    except BrickoutError as error:
        message = str(error)
    else:
        assert all(plain(each.name) == each.name for each in level_set.levels)
        return
    assert message.startswith(str(path))
    assert message.isprintable()


@pytest.mark.parametrize(
    ("extra", "kept"),
    [({"par": 30}, "Sample"), ({"hint": "Aim"}, "Sample"), ({"name": "벽" * 11}, "벽" * 10)],
)
def test_what_an_lbreakout_set_cannot_hold_is_refused_unless_asked(save, extra, kept):
    path = save("Sample", "before")
    level_set = LevelSet("Sample", (level("d", **extra),))
    with pytest.raises(CannotHoldError, match=r"(?i)level 1"):
        write_set(path, level_set)
    assert path.read_text() == "before"
    write_set(path, level_set, lossy=True)
    assert read_set(path).levels == (level("d", name=kept),)


@pytest.mark.parametrize(
    ("known", "lacks", "kept"),
    [("KNOWN_BRICKS", "e", level("d.", "l+")), ("KNOWN_BONUSES", "+", level("de", "l"))],
)
def test_a_kind_that_lbreakout_lacks_is_refused_unless_asked(save, monkeypatch, known, lacks, kept):
    monkeypatch.setattr(lbreakout, known, getattr(lbreakout, known) - {lacks})
    path, level_set = save("Sample", "before"), LevelSet("Sample", (level("de", "l+"),))
    with pytest.raises(CannotHoldError, match="that LBreakout does not have"):
        write_set(path, level_set)
    write_set(path, level_set, lossy=True)
    assert read_set(path).levels == (kept,)


def test_the_fullest_set_is_read_back_unless_it_is_too_large_to_be_written(save):
    def fullest(text):
        more = {"par": 9, "hint": text, "bonus_round": "pong"}
        levels = (level("d.d " * 18, "l", text, f"{text}{n}", world=n, **more) for n in WorldName)
        return LevelSet("Sample", tuple(levels) * (MAX_LEVELS // len(WorldName)))

    path = save("Sample.toml", "")
    write_set(path, fullest("a.b = [c]"))
    with pytest.raises(BrickoutError, match="limit of 4,000,000 bytes"):
        write_set(path, fullest("벽" * 190))
    assert read_set(path) == fullest("a.b = [c]")


def test_a_set_that_is_named_by_a_long_file_name_is_read_back(save):
    level_set, path = read_set(save("x" * 220, lbreakout.render(SET))), save("Sample.toml", "")
    write_set(path, level_set)
    assert read_set(path) == replace(SET, name="x" * 200)


def test_a_level_is_known_by_its_cells_alone():
    assert level("d", name="a").identity == level("d", name="b", par=9).identity
    assert len({level("d").identity, level("e").identity, level("d", "l").identity}) == 3


@needs_installed
def test_every_set_of_lbreakouthd_loads_whole_and_survives_toml(save):
    sets = [read_set(path) for path in INSTALLED.iterdir()]
    levels = [each for level_set in sets for each in level_set.levels]
    assert (len(sets), len(levels)) == (135, 3_420)
    assert sum(each.to_break for each in levels) == 368_720
    assert {"Pelé", "¨Pologne"} == {each.name for each in levels if not each.name.isascii()}
    for level_set in sets[::5]:
        assert read_set(save("Copy.toml", toml.render(level_set))) == level_set


def test_a_level_knows_its_bonuses_by_name_and_a_file_by_letter():
    bonuses = level("ddd", ".+l").bonuses
    assert dict(bonuses) == {1: "widen", 2: "extra_life"}
    assert (len(bonuses), 0 in bonuses, -1 in bonuses, 999 in bonuses) == (2, False, False, False)
    assert Bonuses(bonuses).letters(5) == ".+l.."
    assert dict(bonuses.among([2, 0, 2])) == {0: "extra_life", 2: "extra_life"}
    with pytest.raises(ValueError, match="no known kind"):
        Bonuses.from_letters("+x+")
    with pytest.raises(ValueError, match="252 known characters"):
        replace(level("d"), bonuses=Bonuses({252: "widen"}))

"""Brickout's own level files: TOML, with each grid drawn as text. See docs/levels.md."""

import json
import os
import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from uuid import uuid4

import tomlkit

from brickout.i18n import _
from brickout.levels.document import Content, Page
from brickout.levels.model import (
    BLANK,
    BONUS_CHARS,
    BONUS_ROUNDS,
    BRICK_CHARS,
    COLUMNS,
    EMPTY,
    FIRST_VERSION,
    MAX_LEVELS,
    MAX_PAR,
    MAX_TEXT,
    ROWS,
    Level,
    LevelSet,
    WorldName,
    grid_of,
    rows_of,
)
from brickout.levels.source import LevelFileError, Source
from brickout.text import plain

SUFFIX = ".toml"
FORMAT = 1
SET_KEYS = ("format", "name", "author", "version", "world", "level")
GRID_KEYS = ("bricks", "bonuses")
LEVEL_KEYS = ("name", "author", "par", "world", "hint", "bonus_round", *GRID_KEYS)
SHARED_KEYS = ("author", "world")  # a level that lacks one of these has the set's
# The parser's time and memory grow with the square of a key's parts. Our keys have one.
MAX_KEY_PARTS = 16
# It also spends a kilobyte on each table. This bounds the signs that make one, or a key.
MAX_SIGNS = 16 * MAX_LEVELS
LONG_COMMENTS = 1_000  # characters in a run of them that tomlkit is spared

# A gap is a run of line ends, comments and indentation. A comment has no control characters.
_COMMENT = r"\#[^\0-\x08\n-\x1f\x7f]*+"
_GAP = re.compile(rf"(?:\n|{_COMMENT})(?:[ \t\n]++|{_COMMENT})*+")
# Every character is in one token: a string, a gap or the code between them.
_TOKEN = re.compile(
    rf"""(?P<gap>{_GAP.pattern}) | (?P<code>[^'"\#\n]+)"""
    r"""| '{3}.*?(?:'{3,5}|\Z) | "{3}(?:[^"\\]|\\.|"(?!""))*+"{0,5}
    | '[^'\n]*'? | "(?:[^"\\\n]|\\.)*+"?""",
    re.DOTALL | re.VERBOSE,
)
_SIGN = re.compile(r"[\[{=]|(?<!\.)\.(?!\.)")  # a run of dots is a row that has lost its quotes

_LEVEL_HEADER = re.compile(r"""\[\[\s*["']?level["']?\s*\]\]""")
_OPENING_QUOTES = ("'''", '"""')
_EXTENSIONS = re.compile(r"\.toml(\.(txt|bak|\d+))*$|\.[^.]*$", re.IGNORECASE)
_PARSER_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)


@dataclass
class Part:
    """A part is the text of a file's head, of its foot, or of a level and the comments above."""

    line: int  # its first
    text: str


@dataclass
class Table:
    """A table of the file knows its text, so that a fault can name a line."""

    source: Source
    values: dict[str, Any]
    part: Part

    def locate(self, key: str) -> tuple[int, str]:
        """Return the number and text of a key's line, or else of the table's first line."""
        text = self.part.text
        pattern = rf"""^[ \t\[]*+["']?{re.escape(key[:40])}["']?[ \t]*[=.\]].*"""
        found = re.search(pattern, text, re.MULTILINE)
        start = found.start() if found else _code_start(text)
        return self.part.line + text.count("\n", 0, start), found[0].rstrip() if found else ""

    def fault(self, key: str, cause: str, **fields: object) -> LevelFileError:
        return self.source.fault(self.locate(key)[0], cause.format(key=plain(key[:40]), **fields))

    def allow(self, keys: Sequence[str]) -> None:
        for key in self.values:
            if key in keys:
                continue
            if close := get_close_matches(key[:40].lower(), keys, 1):
                cause = _("There is no key “{key}” here. Is it meant to be “{close}”?")
                raise self.fault(key, cause, close=close[0])
            cause = _("There is no key “{key}” here. The keys are: {keys}.")
            raise self.fault(key, cause, keys=", ".join(keys))

    def string(self, key: str, default: str) -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str):
            raise self.fault(key, _("“{key}” must be text, in quotes."))
        return value

    def text(self, key: str, default: str = "") -> str:
        text = self.string(key, default)
        if len(text) <= MAX_TEXT and text.isascii():  # it cannot be at fault, so spare the search
            return plain(text)
        return self.source.label(self.locate(key)[0], text)

    def choice(self, key: str, choices: Sequence[str]) -> str | None:
        value = self.string(key, "").strip().lower()
        if value and value not in choices:
            raise self.fault(key, _("“{key}” must be one of: {all}."), all=", ".join(choices))
        return value or None

    def seconds(self, key: str) -> int | None:
        value = self.values.get(key)
        if value is None:
            return None
        if type(value) not in (int, float) or value not in range(1, MAX_PAR + 1):
            cause = _("“{key}” must be a whole number of seconds from 1 to {most}, without quotes.")
            raise self.fault(key, cause, most=MAX_PAR)
        return int(value)

    def grids(self) -> tuple[str, str]:
        """Read the bricks and the bonuses, which lose the same indentation and so stay aligned."""
        drawings = [self.string(key, "").split("\n") for key in GRID_KEYS]
        rows = [row.rstrip() for drawing in drawings for row in drawing if row.strip()]
        common = _common_indentation(rows)
        margin = common and _common_indentation([common, self._stated_margin(drawings)])
        if "\t" in common[len(margin) :] or max(map(len, rows), default=0) > len(margin) + COLUMNS:
            margin = common  # these spaces cannot be empty cells
        bricks, bonuses = ([row[len(margin) :].rstrip() for row in each] for each in drawings)
        return (
            self._grid("bricks", bricks, BRICK_CHARS),
            self._grid("bonuses", bonuses, BONUS_CHARS),
        )

    def _stated_margin(self, drawings: list[list[str]]) -> str:
        """Return the indentation of the closing quotes, or of the key if they follow a row."""
        if closings := [each[-1] for each in drawings if len(each) > 1 and not each[-1].strip()]:
            return _common_indentation(closings)
        line = self.locate("bricks")[1]
        return _indentation(line) if line.endswith(_OPENING_QUOTES) else ""

    def _grid(self, key: str, rows: list[str], chars: frozenset[str]) -> str:
        while rows and not rows[-1]:
            rows.pop()
        if (excess := max(map(len, rows), default=0) - COLUMNS) > 0 and not any(
            row[:excess].strip() or row[excess : excess + 1].isspace() for row in rows
        ):
            rows = [row[excess:] for row in rows]  # whole rows, indented unlike the other grid's
        first, opening = self.locate(key)
        first += opening.endswith(_OPENING_QUOTES)
        if len(rows) > ROWS:
            cause = _("A grid has at most {rows} rows.")
            raise self.source.fault(first + ROWS, cause.format(rows=ROWS))
        for line, row in enumerate(rows, first):
            if len(row) > COLUMNS:
                cause = _("This row has {count} cells, and a grid has {columns} columns.")
                raise self.source.fault(line, cause.format(count=len(row), columns=COLUMNS))
        return grid_of(self.source.row(line, row, chars) for line, row in enumerate(rows, first))


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _common_indentation(lines: list[str]) -> str:
    return os.path.commonprefix(list(map(_indentation, lines)))  # noqa: RUF071 (they are no paths)


def _without_trailing_spaces(text: str) -> str:
    return "\n".join(map(str.rstrip, text.split("\n")))


def _code_start(text: str) -> int:
    """Return the offset at which text has its first key or header."""
    start = len(_indentation(text))
    return gap.end() if (gap := _GAP.match(text, start)) else start


def parse(source: Source) -> LevelSet:
    return parse_content(source).level_set


def parse_content(source: Source) -> Content:
    """Read a set, and keep the text of each level for `rewrite`."""
    values, (head, *parts, foot) = _load(source)
    tables = values.get("level", [])
    inline = not isinstance(tables, list) or len(tables) != len(parts)
    top = Table(source, values, Part(0, source.text))
    _check_format(top)
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise top.fault("level", _("Each level must begin with the line [[level]]."))
    source.check_count(0, len(tables))
    if inline:  # such levels have no lines of their own, so every comment counts as the file's
        gaps = (token["gap"].strip() for token in _TOKEN.finditer(source.text) if token["gap"])
        head = Part(0, "".join(f"{gap}\n" for gap in gaps if gap))
        parts, foot = [Part(top.locate("level")[0], "")] * len(tables), Part(0, "")
    else:
        top.part = head
    shared = _shared_values(top)
    pages = tuple(
        Page(_level(Table(source, table, part), shared), part.text)
        for table, part in zip(tables, parts, strict=True)
    )
    name = top.text("name") or plain(_EXTENSIONS.sub("", source.path.name))
    return Content(name, pages, top.text("version", FIRST_VERSION), head=head.text, foot=foot.text)


def _scan(source: Source) -> tuple[str, list[Part]]:
    """Return the text less its comments, and cut it into a head, the levels and a foot.

    This also refuses what would cost the parser minutes or gigabytes.
    """
    text = "\n" + source.text + "\n" * (not source.text.endswith("\n"))
    bare, parts = [], []
    start, line, signs, dots = 1, 0, 0, 0
    for token in _TOKEN.finditer(text):
        bare.append("\n" if token["gap"] else token[0])
        if token["gap"]:
            dots = 0
            if token.end() == len(text) or _LEVEL_HEADER.match(text, token.end()):
                end = text.index("\n", token.start()) + 1
                parts.append(Part(line, text[start:end]))
                start, line = end, line + parts[-1].text.count("\n")
                source.check_count(line, max(len(parts) - (token.end() == len(text)), 1))
        for sign in _SIGN.findall(token["code"] or ""):
            signs, dots = signs + 1, dots + 1 if sign == "." else 0
            if dots > MAX_KEY_PARTS:
                cause = _("This line is too long to be a key or a row.")
            elif signs > MAX_SIGNS:
                cause = _("The file has more keys than any set of levels.")
            else:
                continue
            raise source.fault(text.count("\n", 1, token.start()), cause)
    return _without_trailing_spaces("".join(bare)), [*parts, Part(line, text[start:])]


def _load(source: Source) -> tuple[dict[str, Any], list[Part]]:
    bare, parts = _scan(source)
    with suppress(ValueError, RecursionError):
        return tomllib.loads(bare), parts
    lines = list(map(str.rstrip, source.lines()))
    try:  # again, with the comments, to learn the fault's true line
        return tomllib.loads("\n".join(lines)), parts
    except (ValueError, RecursionError) as error:
        place = _PARSER_PLACE.fullmatch(str(error))
        line = int(place[2]) if place and place[2] else len(lines)
        detail = plain((place[1] if place else str(error))[:100])
        # Quoted, since what is wrong may not show: a curly quote, or a space that is none.
        found = lines[line - 1][int(place[3]) - 1 :][:20] if place and place[3] else ""
        if found:
            cause = _("This is not valid TOML: {detail}, at {found}.")
        else:
            cause = _("This is not valid TOML: {detail}.")
        raise source.fault(line - 1, cause.format(detail=detail, found=repr(found))) from None


def _check_format(top: Table) -> None:
    version = top.values.get("format")
    if type(version) is int and version > FORMAT:
        raise top.fault("format", _("This file is for a newer Brickout. Update the game."))
    top.allow(SET_KEYS)
    if isinstance(version, str):
        raise top.fault("format", _("“{key}” must be a number, without quotes."))
    if type(version) is not int or version != FORMAT:
        cause = _("A level file must begin with the line “format = {version}”.")
        raise top.fault("format", cause, version=FORMAT)


def _shared_values(top: Table) -> dict[str, Any]:
    return {"author": top.text("author"), "world": top.choice("world", list(WorldName))}


def _level(table: Table, shared: dict[str, Any]) -> Level:
    table.allow(LEVEL_KEYS)
    if "bricks" not in table.values:
        raise table.fault("bricks", _("This level has no “{key}”."))
    world = table.choice("world", list(WorldName)) or shared["world"]
    bricks, bonuses = table.grids()
    return Level(
        name=table.text("name"),
        author=table.text("author", shared["author"]),
        bricks=bricks,
        bonuses=bonuses,
        par=table.seconds("par"),
        world=WorldName(world) if world else None,
        hint=table.text("hint"),
        bonus_round=table.choice("bonus_round", BONUS_ROUNDS),
    )


# Writing.

Literals = dict[str, str | None]  # each key's value as TOML text, or None to leave the key out


def render(level_set: LevelSet) -> str:
    """Write a set afresh."""
    return rewrite(Content.of(level_set))


def rewrite(content: Content) -> str:
    """Write a set. What was read from TOML keeps its text, but for the values that changed."""
    if not content.is_toml:
        return render(content.level_set)
    head, shared = _write_head(content)
    return "".join([head, *(_write_level(page, shared) for page in content.pages), content.foot])


def _write_head(content: Content) -> tuple[str, dict[str, Any]]:
    """Return the set's own keys as text, and the values that its levels take from them."""
    used = {key: {getattr(page.level, key) for page in content.pages} for key in SHARED_KEYS}
    top = _read_back(content.head)
    if not top.values:
        shared = {"author": "", "world": None}
        shared |= {key: values.pop() for key, values in used.items() if len(values) == 1}
        version = None if content.version == FIRST_VERSION else content.version
        values = {"format": FORMAT, "name": content.name, "version": version, **shared}
        literals = {key: _literal(value) if value else None for key, value in values.items()}
        return content.head + _assignments(literals), shared
    shared = _shared_values(top)
    changes: Literals = {} if top.text("name") == content.name else {"name": _literal(content.name)}
    if shared["world"] and None in used["world"]:  # a level cannot opt out of the set's world
        shared["world"] = changes["world"] = None
    return _edit(content.head, changes), shared


def _write_level(page: Page, shared: dict[str, Any]) -> str:
    new = _level_literals(page.level, shared)
    fresh = f"\n[[level]]\n{_assignments(new)}"
    if page.text in ("", fresh):
        return fresh
    if not (found := _read_back(page.text)).values:  # comments alone, as in a version 1 draft
        return f"\n{page.text}{fresh[1:]}"
    [found.values] = found.values["level"]
    old = _level_literals(_level(found, shared), shared)
    changes = {key: literal for key, literal in new.items() if literal != old[key]}
    if not changes.keys().isdisjoint(GRID_KEYS):  # both are written, or their margins would differ
        changes |= {key: new[key] for key in GRID_KEYS}
    return _edit(page.text, changes)


def _read_back(text: str) -> Table:
    """Parse a part of a file that was read before."""
    source = Source(Path(), text)
    return Table(source, _load(source)[0], Part(0, text))


def _edit(text: str, changes: Literals) -> str:
    """Change keys in the text of a head or of one level. Tomlkit keeps its comments."""
    if not changes:
        return text
    # Tomlkit takes a second a megabyte, so a short comment stands in for each long run of them.
    stand_in, runs = f"#{uuid4()}\n", []

    def shorten(token: re.Match[str]) -> str:
        first, end, run = (token["gap"] or "").partition("\n")
        if len(run) < LONG_COMMENTS:
            return token[0]
        runs.append(run)
        return first + end + stand_in

    document = tomlkit.parse(_without_trailing_spaces(_TOKEN.sub(shorten, text)))
    table: Any = document["level"][0] if "level" in document else document
    for key, literal in changes.items():
        if literal:
            table[key] = tomlkit.value(literal)
        elif key in table:
            comment = table[key].trivia.comment
            table.remove(key)
            if comment:
                table.add(tomlkit.comment(comment[1:].strip()))
    pieces = tomlkit.dumps(document).split(stand_in)
    return "".join(piece + run for piece, run in zip(pieces, [*runs, ""], strict=True))


def _level_literals(level: Level, shared: dict[str, Any]) -> Literals:
    values = {key: getattr(level, key) or "" for key in LEVEL_KEYS if key not in GRID_KEYS}
    literals: Literals = dict.fromkeys(LEVEL_KEYS)
    for key, value in values.items():
        if value != (shared.get(key) or ""):
            literals[key] = _literal(value)
    used = max(len(grid.rstrip(EMPTY)) for grid in (level.bricks, level.bonuses))
    height = max(-(-used // COLUMNS), 1)
    for key, grid in zip(GRID_KEYS, (level.bricks, level.bonuses), strict=True):
        if key == "bricks" or grid != BLANK:
            literals[key] = "\n".join(["'''", *rows_of(grid)[:height], "'''"])
    return literals


def _assignments(literals: Literals) -> str:
    return "".join(f"{key} = {literal}\n" for key, literal in literals.items() if literal)


def _literal(value: str | int) -> str:
    """A number or a line of plain text is written alike in JSON and in TOML."""
    if isinstance(value, str):
        value = plain(value)[:MAX_TEXT]  # a set that was named by its file may have a longer name
    return json.dumps(value, ensure_ascii=False)

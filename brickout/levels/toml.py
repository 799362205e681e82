"""Brickout's own level files: TOML, with each grid drawn as text. See docs/levels.md."""

import json
import re
import textwrap
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from brickout.i18n import _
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
    World,
    grid_of,
    rows_of,
)
from brickout.levels.source import LevelFileError, Source, plain

SUFFIX = ".toml"
ENCODINGS = ["utf_8", "utf_16"]
FORMAT = 1
SET_KEYS = ("format", "name", "author", "version", "world", "level")
LEVEL_KEYS = ("name", "author", "par", "world", "hint", "bonus_round", "bricks", "bonuses")
# The parser's time and memory grow with the square of a key's parts. Our keys have one.
MAX_KEY_PARTS = 16
# It also spends a kilobyte on each table. This bounds the signs that make one, or a key.
MAX_SIGNS = 16 * MAX_LEVELS

# Every character is in one token: a string, a comment, a line end or the code between them.
TOKEN = re.compile(
    r"""'{3}.*?(?:'{3,5}|\Z) | "{3}(?:[^"\\]|\\.|"(?!""))*+"{0,5}
    | '[^'\n]*'? | "(?:[^"\\\n]|\\.)*+"? | \#[^\n]* | \n | [^'"\#\n]+""",
    re.DOTALL | re.VERBOSE,
)
_SIGN = re.compile(r"[\[{=]|(?<!\.)\.(?!\.)")  # a run of dots is a row that has lost its quotes

_LEVEL_HEADER = re.compile(r"""\s*\[\[\s*["']?level["']?\s*\]\]""")
_PARSER_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)


@dataclass
class Table:
    """A table of the file, which knows its lines so that a fault can name one."""

    source: Source
    values: dict[str, Any]
    span: range

    def line(self, key: str) -> int:
        """Where a key stands, or else where the table begins."""
        pattern = re.compile(rf"""[\s\[]*["']?{re.escape(key[:40])}["']?\s*[=.\]]""")
        lines = self.source.lines
        return next((line for line in self.span if pattern.match(lines[line])), self.span.start)

    def fault(self, key: str, cause: str, **fields: object) -> LevelFileError:
        return self.source.fault(self.line(key), cause.format(key=plain(key[:40]), **fields))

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
        return self.source.text(self.line(key), self.string(key, default))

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

    def grid(self, key: str, chars: frozenset[str]) -> str:
        drawing = self.string(key, "").rstrip()
        # Spaces before every row are indentation, unless they are how empty cells are drawn.
        if EMPTY in drawing or max(map(len, drawing.split("\n"))) > COLUMNS:
            drawing = textwrap.dedent(drawing)
        first = self.line(key)
        first += self.source.lines[first].endswith(("'''", '"""'))
        rows = drawing.split("\n", ROWS)
        if len(rows) > ROWS:
            cause = _("A grid has at most {rows} rows.")
            raise self.source.fault(first + ROWS, cause.format(rows=ROWS))
        for line, row in enumerate(rows, first):
            if len(row) > COLUMNS:
                cause = _("This row has {count} cells, and a grid has {columns} columns.")
                raise self.source.fault(line, cause.format(count=len(row), columns=COLUMNS))
        return grid_of(self.source.row(line, row, chars) for line, row in enumerate(rows, first))


def parse(source: Source) -> LevelSet:
    everything = range(len(source.lines))
    starts = [line for line in everything if _LEVEL_HEADER.match(source.lines[line])]
    if starts:
        source.check_count(starts[-1], len(starts))
    top = Table(source, _load(source), everything)
    _check_format(top)
    tables = top.values.get("level", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise top.fault("level", _("Each level must begin with the line [[level]]."))
    source.check_count(0, len(tables))
    if len(starts) == len(tables):
        spans = list(map(range, starts, [*starts[1:], everything.stop]))
        top.span = range(starts[0])
    else:  # written as inline tables, whose lines are not known
        line = top.line("level")
        spans = [range(line, line + 1)] * len(tables)
    author, world = top.text("author"), top.choice("world", list(World))
    levels = tuple(
        _level(Table(source, table, span), author, world)
        for table, span in zip(tables, spans, strict=True)
    )
    name = top.text("name") or plain(source.path.stem.removesuffix(SUFFIX))
    return LevelSet(name, levels, top.text("version", FIRST_VERSION))


def _check_cost(source: Source, text: str) -> None:
    """Refuse what would cost the parser minutes or gigabytes."""
    signs = parts = 0
    for token in TOKEN.finditer(text):
        if token[0] == "\n":
            parts = 0
        elif token[0][0] not in "'\"#":
            for sign in _SIGN.finditer(token[0]):
                signs, parts = signs + 1, parts + 1 if sign[0] == "." else 0
                if parts > MAX_KEY_PARTS:
                    cause = _("This line is too long to be a key or a row.")
                elif signs > MAX_SIGNS:
                    cause = _("The file has more keys than any set of levels.")
                else:
                    continue
                raise source.fault(text.count("\n", 0, token.start()), cause)


def _load(source: Source) -> dict[str, Any]:
    text = "\n".join(source.lines)
    _check_cost(source, text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = _PARSER_PLACE.fullmatch(str(error))
        line = int(place[2]) if place and place[2] else max(len(source.lines), 1)
        detail = plain((place[1] if place else str(error))[:100])
        # Quoted, since what is wrong may not show: a curly quote, or a space that is none.
        found = source.lines[line - 1][int(place[3]) - 1 :][:20] if place and place[3] else ""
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


def _level(table: Table, author: str, world: str | None) -> Level:
    table.allow(LEVEL_KEYS)
    if "bricks" not in table.values:
        raise table.fault("bricks", _("This level has no “{key}”."))
    world = table.choice("world", list(World)) or world
    return Level(
        name=table.text("name"),
        author=table.text("author", author),
        bricks=table.grid("bricks", BRICK_CHARS),
        bonuses=table.grid("bonuses", BONUS_CHARS),
        par=table.seconds("par"),
        world=World(world) if world else None,
        hint=table.text("hint"),
        bonus_round=table.choice("bonus_round", BONUS_ROUNDS),
    )


def render(level_set: LevelSet) -> str:
    levels = level_set.levels
    # What all the levels have in common is said once.
    shared = {
        key: getattr(levels[0], key)
        for key in ("author", "world")
        if len({getattr(level, key) for level in levels}) == 1
    }
    version = None if level_set.version == FIRST_VERSION else level_set.version
    lines = _assignments({"format": FORMAT, "name": level_set.name, "version": version, **shared})
    for level in levels:
        own = {key: getattr(level, key) for key in LEVEL_KEYS[:-2] if key not in shared}
        lines += ["", "[[level]]", *_assignments(own)]
        used = max(len(grid.rstrip(EMPTY)) for grid in (level.bricks, level.bonuses))
        height = max(-(-used // COLUMNS), 1)
        lines += ["bricks = '''", *rows_of(level.bricks)[:height], "'''"]
        if level.bonuses != BLANK:
            lines += ["bonuses = '''", *rows_of(level.bonuses)[:height], "'''"]
    return "\n".join(lines) + "\n"


def _assignments(values: dict[str, Any]) -> list[str]:
    return [f"{key} = {_literal(value)}" for key, value in values.items() if value]


def _literal(value: str | int) -> str:
    """A number or a line of plain text is written alike in JSON and in TOML."""
    if isinstance(value, str):
        value = plain(value)[:MAX_TEXT]  # a set that was named by its file may have a longer name
    return json.dumps(value, ensure_ascii=False)

"""The text of a TOML level file: cut into sections, read by key and line, and edited in place."""

import json
import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any
from uuid import uuid4

import tomlkit

from brickout.arithmetic import clamp
from brickout.i18n import _
from brickout.levels.model import BRICK_CHARS, MAX_LEVELS, MAX_PAR, MAX_TEXT
from brickout.levels.motion import LevelError, Point
from brickout.levels.source import BONUS_CHARS, LevelFileError, Source
from brickout.text import plain

GRID_KEYS = ("bricks", "bonuses")
# The parser's time and memory grow with the square of a key's parts. Our keys have one or two.
MAX_KEY_PARTS = 16
# It also spends a kilobyte on each table. This bounds the signs that make one, or a key.
MAX_SIGNS = 36 * MAX_LEVELS
LONG_COMMENTS = 1_000  # characters in a run of them that tomlkit is spared
_HUGE = 10**9  # stands for any number beyond it, all of which the model refuses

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
_INNER_HEADER = re.compile(r"""\[\[?\s*["']?level["']?\s*\.\s*["']?([\w-]+)["']?\s*\]""")
_OPENING_QUOTES = ("'''", '"""')
_PARSER_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)


@dataclass
class Section:
    """A section is the text of a file's head, of its foot, or of a table and the comments above."""

    line: int  # its first
    text: str

    @property
    def key(self) -> str:
        """Name the table of a level that it is, as [[level.group]] is a "group"."""
        found = _INNER_HEADER.match(self.text, _code_start(self.text))
        return found[1] if found else ""

    def split(self) -> list["Section"]:
        """Cut a level's section into its own keys and each of the tables inside it."""
        text, cuts = self.text, [0]
        for token in _TOKEN.finditer(text) if _INNER_HEADER.search(text) else ():
            if token["gap"] and _INNER_HEADER.match(text, token.end()):
                cuts.append(text.index("\n", token.start()) + 1)
        pieces = [text[start:end] for start, end in pairwise([*cuts, len(text)])]
        lines = accumulate((piece.count("\n") for piece in pieces), initial=self.line)
        return list(map(Section, lines, pieces))


@dataclass
class Table:
    """A table of the file knows its text, so that a fault can name a line."""

    source: Source
    values: dict[str, Any]
    section: Section

    def locate(self, key: str) -> tuple[int, str]:
        """Return the number and text of a key's line, or else of the table's first line."""
        text = self.section.text
        pattern = rf"""^[ \t\[]*+["']?{re.escape(key[:40])}["']?[ \t]*[=.\]].*"""
        found = re.search(pattern, text, re.MULTILINE)
        start = found.start() if found else _code_start(text)
        return self.section.line + text.count("\n", 0, start), found[0].rstrip() if found else ""

    def first_row(self, key: str) -> int:
        """Return the number of the line in which a key's text begins."""
        line, opening = self.locate(key)
        return line + opening.endswith(_OPENING_QUOTES)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give the line of its key to whatever the model refuses."""
        try:
            yield
        except LevelError as error:
            raise self.source.fault(self.locate(error.key or "\0")[0], str(error)) from None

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

    def names(self, key: str) -> tuple[str, ...]:
        """Read one name, or a list of them."""
        value = self.values.get(key, [])
        names = value if isinstance(value, list) else [value]
        if not all(isinstance(name, str) for name in names):
            raise self.fault(key, _("“{key}” must be a name in quotes, or a list of them."))
        return tuple(plain(name[:MAX_TEXT]).strip() for name in names)

    def seconds(self, key: str) -> int | None:
        value = self.values.get(key)
        if value is None:
            return None
        if type(value) not in (int, float) or value not in range(1, MAX_PAR + 1):
            cause = _("“{key}” must be a whole number of seconds from 1 to {most}, without quotes.")
            raise self.fault(key, cause, most=MAX_PAR)
        return int(value)

    def number(self, key: str, default: int = 0, scale: int = 1) -> int:
        """Read a whole number or, given the `scale` of its unit, any number in those units."""
        return self._scaled(key, self.values[key], scale) if key in self.values else default

    def pair(self, key: str, default: Point, scale: int = 1) -> Point:
        if key not in self.values:
            return default
        if not isinstance(value := self.values[key], list) or len(value) != 2:
            raise self.fault(key, _("“{key}” must be two numbers, as in [20, 10]."))
        return self._scaled(key, value[0], scale), self._scaled(key, value[1], scale)

    def _scaled(self, key: str, value: Any, scale: int) -> int:
        if type(value) not in (int, float) or value != value:
            raise self.fault(key, _("“{key}” must be a number, without quotes."))
        value = clamp(value, -_HUGE, _HUGE)
        if scale == 1 and value % 1:
            raise self.fault(key, _("“{key}” takes whole numbers only."))
        return round(float(value) * scale)

    def drawings(self, columns: int, most_rows: int) -> tuple[list[str], list[str]]:
        """Read the rows of bricks and of bonuses, which lose the same indentation."""
        drawings = [self.string(key, "").split("\n") for key in GRID_KEYS]
        rows = [row.rstrip() for drawing in drawings for row in drawing if row.strip()]
        common = _common_indentation(rows)
        margin = common and _common_indentation([common, self._stated_margin(drawings)])
        if "\t" in common[len(margin) :] or max(map(len, rows), default=0) > len(margin) + columns:
            margin = common  # these spaces cannot be empty cells
        bricks, bonuses = ([row[len(margin) :].rstrip() for row in each] for each in drawings)
        return (
            self._rows("bricks", bricks, BRICK_CHARS, columns, most_rows),
            self._rows("bonuses", bonuses, BONUS_CHARS, columns, most_rows),
        )

    def _stated_margin(self, drawings: list[list[str]]) -> str:
        """Return the indentation of the closing quotes, or of the key if they follow a row."""
        if closings := [each[-1] for each in drawings if len(each) > 1 and not each[-1].strip()]:
            return _common_indentation(closings)
        line = self.locate("bricks")[1]
        return _indentation(line) if line.endswith(_OPENING_QUOTES) else ""

    def _rows(
        self, key: str, rows: list[str], chars: frozenset[str], columns: int, most_rows: int
    ) -> list[str]:
        while rows and not rows[-1]:
            rows.pop()
        if (excess := max(map(len, rows), default=0) - columns) > 0 and not any(
            row[:excess].strip() or row[excess : excess + 1].isspace() for row in rows
        ):
            rows = [row[excess:] for row in rows]  # whole rows, indented unlike the other grid's
        first = self.first_row(key)
        if len(rows) > most_rows:
            cause = _("A grid has at most {rows} rows.")
            raise self.source.fault(first + most_rows, cause.format(rows=most_rows))
        for line, row in enumerate(rows, first):
            if len(row) > columns:
                cause = _("This row has {count} cells, and a grid has {columns} columns.")
                raise self.source.fault(line, cause.format(count=len(row), columns=columns))
        return [self.source.row(line, row, chars) for line, row in enumerate(rows, first)]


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


def comments_in(text: str) -> str:
    """Give all the comments of a file, without its code."""
    gaps = (token["gap"].strip() for token in _TOKEN.finditer(text) if token["gap"])
    return "".join(f"{gap}\n" for gap in gaps if gap)


def _scan(source: Source) -> tuple[str, list[Section]]:
    """Return the text less its comments, and cut it into a head, the levels and a foot.

    This also refuses what would cost the parser minutes or gigabytes.
    """
    text = "\n" + source.text + "\n" * (not source.text.endswith("\n"))
    bare, sections = [], []
    start, line, signs, dots = 1, 0, 0, 0
    for token in _TOKEN.finditer(text):
        bare.append("\n" if token["gap"] else token[0])
        if token["gap"]:
            dots = 0
            if token.end() == len(text) or _LEVEL_HEADER.match(text, token.end()):
                end = text.index("\n", token.start()) + 1
                sections.append(Section(line, text[start:end]))
                start, line = end, line + sections[-1].text.count("\n")
                source.check_count(line, max(len(sections) - (token.end() == len(text)), 1))
        for sign in _SIGN.findall(token["code"] or ""):
            signs, dots = signs + 1, dots + 1 if sign == "." else 0
            if dots > MAX_KEY_PARTS:
                cause = _("This line is too long to be a key or a row.")
            elif signs > MAX_SIGNS:
                cause = _("The file has more keys than any set of levels.")
            else:
                continue
            raise source.fault(text.count("\n", 1, token.start()), cause)
    return _without_trailing_spaces("".join(bare)), [*sections, Section(line, text[start:])]


def load(source: Source) -> tuple[dict[str, Any], list[Section]]:
    """Parse a file, and cut its text into a head, the levels and a foot."""
    bare, sections = _scan(source)
    with suppress(ValueError, RecursionError):
        return tomllib.loads(bare), sections
    lines = list(map(str.rstrip, source.lines()))
    try:  # again, with the comments, to learn the fault's true line
        return tomllib.loads("\n".join(lines)), sections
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


Literals = dict[str, str | None]  # each key's value as TOML text, or None to leave the key out


def read_back(text: str) -> Table:
    """Parse a section of a file that was read before."""
    source = Source(Path(), text)
    return Table(source, load(source)[0], Section(0, text))


def edit(text: str, changes: Literals) -> str:
    """Change keys in the text of a head or of one table. Tomlkit keeps its comments."""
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
    table: Any = document.get("level", [document])
    table = (next(iter(table.values())) if isinstance(table, dict) else table)[0]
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


def assignments(literals: Literals) -> str:
    return "".join(f"{key} = {literal}\n" for key, literal in literals.items() if literal)


def literal_of(value: str | int | Point) -> str:
    """Write numbers or a line of plain text, which are alike in JSON and in TOML."""
    if isinstance(value, str):
        value = plain(value)[:MAX_TEXT]  # a set that was named by its file may have a longer name
    return json.dumps(value, ensure_ascii=False)

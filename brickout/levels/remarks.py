"""What a level file holds beside its levels, carried from the old text to the new on saving.

In TOML that is the comments. In an LBreakout set it is whatever follows a marker or a row's last
cell. Each remark belongs to a level, or to the file, so it moves when levels are reordered.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from brickout.levels import lbreakout, toml
from brickout.levels.model import COLUMNS, EMPTY

_KEY = re.compile(r"""[\s\[]*["']?(\w*)""")
_HEADER = re.compile(r"\s*\[\[")
_END = ""  # the place of a comment below the last line
_MARKS = {
    0: lbreakout.LEVEL_MARK,
    lbreakout.BRICKS_LINE: lbreakout.BRICKS_MARK,
    lbreakout.BONUS_LINE: lbreakout.BONUS_MARK,
}


@dataclass(frozen=True, slots=True)
class Remark:
    place: str | int  # a TOML key, or a line of an LBreakout level
    text: str
    above: bool = False  # on a line of its own; otherwise at the end of the line


Remarks = tuple[Remark, ...]


def in_toml(lines: Sequence[str]) -> list[Remarks]:
    """The file's own, then each level's. Comments above a line belong to that line."""
    parts: list[list[Remark]] = [[]]
    waiting: list[str] = []
    for code, comment in _statements("\n".join(lines)):
        if not code.strip():
            waiting += filter(None, [comment])
            continue
        if _HEADER.match(code):
            parts.append([])
        parts[-1] += [Remark(_key(code), text, above=True) for text in waiting]
        parts[-1] += [Remark(_key(code), comment)] if comment else []
        waiting = []
    parts[0] += [Remark(_END, text, above=True) for text in waiting]
    return [tuple(part) for part in parts]


def onto_toml(text: str, parts: Sequence[Remarks]) -> str:
    """A comment whose key is no longer written goes above the first line of its level."""
    tables: list[list[str]] = [[]]
    for code, _comment in _statements(text.rstrip("\n")):
        if _HEADER.match(code):
            tables.append([])
        tables[-1].append(code)
    lines = []
    for table, remarks in zip(tables, parts, strict=True):
        keys = {_END, *(_key(code) for code in table if code)}
        lines += [r.text for r in remarks if isinstance(r.place, str) and r.place not in keys]
        for code in table:
            own = [remark for remark in remarks if code and remark.place == _key(code)]
            lines += [remark.text for remark in own if remark.above]
            lines.append("  ".join([code, *(remark.text for remark in own if not remark.above)]))
    lines += [remark.text for remark in parts[0] if remark.place == _END]
    return "\n".join(lines) + "\n"


def in_lbreakout(lines: Sequence[str]) -> list[Remarks]:
    """As `in_toml`, for lines that are known to be a set."""
    parts: list[Remarks] = [()]
    first = 0
    while first < len(lines):
        if lines[first].startswith(lbreakout.LEVEL_MARK):
            parts.append(tuple(_tails(lines[first : first + lbreakout.LEVEL_LINES])))
            first += lbreakout.LEVEL_LINES
        else:
            first += 1
    return parts


def onto_lbreakout(text: str, parts: Sequence[Remarks]) -> str:
    lines = text.split("\n")
    for index, remarks in enumerate(parts[1:]):
        for remark in remarks:
            if isinstance(remark.place, int):
                lines[1 + index * lbreakout.LEVEL_LINES + remark.place] += remark.text
    return "\n".join(lines)


def _tails(level: Sequence[str]) -> Iterator[Remark]:
    for place, line in enumerate(level):
        tail = line[len(_MARKS[place]) if place in _MARKS else COLUMNS :]
        if place not in (lbreakout.AUTHOR_LINE, lbreakout.NAME_LINE) and tail.strip(EMPTY + " "):
            yield Remark(place, tail)


def _statements(text: str) -> Iterator[tuple[str, str]]:
    """Each line of valid TOML and its comment. A string of many lines counts as one."""
    code = comment = ""
    for token in toml.TOKEN.findall(text + "\n"):
        if token == "\n":
            yield code, comment
            code = comment = ""
        elif token.startswith("#"):
            comment = token
        else:
            code += token


def _key(code: str) -> str:
    found = _KEY.match(code)
    return found[1] if found and found[1] else "?"

"""The level sets of LBreakout2 and LBreakoutHD: 41 lines a level, told apart by position alone."""

import re
from collections.abc import Iterator

from brickout.i18n import _
from brickout.levels.model import (
    BONUS_CHARS,
    BRICK_CHARS,
    COLUMNS,
    EMPTY,
    FIRST_VERSION,
    ROWS,
    Level,
    LevelSet,
    grid_of,
    rows_of,
)
from brickout.levels.source import Source, plain

ENCODINGS = ["utf_8", "cp1252", "utf_16"]
MAX_NAME_BYTES = 30  # where both games cut a name or an author
# The letters that both games have. A kind that is added to Brickout is not among them.
KNOWN_BRICKS = frozenset(".abcdefghijkvxyzEFGHIJK*!#@")
KNOWN_BONUSES = frozenset(".012345bcdfgjlmpswW+-<>{}*?&!~")

VERSION_MARK, LEVEL_MARK, BRICKS_MARK, BONUS_MARK = "Version:", "Level:", "Bricks:", "Bonus:"
# The lines of a level, from its first.
AUTHOR_LINE, NAME_LINE, BRICKS_LINE = 1, 2, 3
BONUS_LINE = BRICKS_LINE + 1 + ROWS
LEVEL_LINES = BONUS_LINE + 1 + ROWS


def parse(source: Source) -> LevelSet:
    lines = source.lines
    version = FIRST_VERSION
    line = _skip_blank(lines, 0)
    if line < len(lines) and lines[line].startswith(VERSION_MARK):
        version = _label(source.text(line, lines[line].removeprefix(VERSION_MARK)))
        line += 1
    levels: list[Level] = []
    while (line := _skip_blank(lines, line)) < len(lines):
        source.check_count(line, len(levels) + 1)
        source.level = len(levels)
        levels.append(_level(source, line))
        line += LEVEL_LINES
    source.check_count(0, len(levels))
    return LevelSet(plain(source.path.name), tuple(levels), version)


def _skip_blank(lines: list[str], line: int) -> int:
    while line < len(lines) and not lines[line]:
        line += 1
    return line


def _label(version: str) -> str:
    """With two decimals: to LBreakout, 1.1 is 1.10."""
    version = version.strip() or FIRST_VERSION
    if number := re.fullmatch(r"([0-9]+)(?:\.([0-9]?))?", version):
        return f"{number[1]}.{number[2] or 0}0"
    return version


def _level(source: Source, first: int) -> Level:
    lines = source.lines
    _expect(source, first, LEVEL_MARK)
    _expect(source, first + BRICKS_LINE, BRICKS_MARK)
    bricks = _grid(source, first + BRICKS_LINE + 1, BRICK_CHARS)
    _expect(source, first + BONUS_LINE, BONUS_MARK)
    bonuses = _grid(source, first + BONUS_LINE + 1, BONUS_CHARS)
    if len(lines) < first + LEVEL_LINES:
        cause = _("The file ends inside its last bonus grid. The missing rows are taken as empty.")
        source.warn(len(lines) - 1, cause)
    name, author = (source.text(first + at, lines[first + at]) for at in (NAME_LINE, AUTHOR_LINE))
    return Level(name, author, bricks, bonuses)


def _expect(source: Source, line: int, mark: str) -> None:
    if line >= len(source.lines):
        cause = _("The file ends inside a level, before its “{mark}” line.")
        raise source.fault(len(source.lines) - 1, cause.format(mark=mark))
    if not source.lines[line].startswith(mark):
        cause = _("Expected “{mark}” here, and found {found}.")
        raise source.fault(line, cause.format(mark=mark, found=repr(source.lines[line][:20])))


def _grid(source: Source, first: int, chars: frozenset[str]) -> str:
    rows = source.lines[first : first + ROWS]
    whole = "".join(rows)
    if set(map(len, rows)) == {COLUMNS} and len(rows) == ROWS and chars.issuperset(whole):
        return whole  # nearly every grid: this is what lets a hundred sets be listed at once
    for number, row in enumerate(rows):
        line = first + number
        if row.startswith((LEVEL_MARK, BONUS_MARK)):
            cause = _("The grid above this line has {count} of its {rows} rows.")
            raise source.fault(line, cause.format(count=number, rows=ROWS))
        if row[COLUMNS:].strip(EMPTY + " "):
            cause = _("What stands beyond column {columns} is ignored, as it is by LBreakout.")
            source.warn(line, cause.format(columns=COLUMNS))
        rows[number] = source.row(line, row[:COLUMNS], chars)
    return grid_of(rows)


def losses(level_set: LevelSet) -> Iterator[str]:
    """A sentence for each thing in the set that this format cannot hold."""
    for number, level in enumerate(level_set.levels, 1):
        if level.par or level.world or level.hint or level.bonus_round:
            yield _(
                "Level {number} has a par time, a world, a hint or a bonus round, "
                "which an LBreakout set cannot hold."
            ).format(number=number)
        if not (KNOWN_BRICKS.issuperset(level.bricks) and KNOWN_BONUSES.issuperset(level.bonuses)):
            message = _("Level {number} has a brick or a bonus that LBreakout does not have.")
            yield message.format(number=number)
        if any(_cut(text) != plain(text) for text in (level.name, level.author)):
            yield _(
                "The name or the author of level {number} is longer than the {limit} bytes "
                "that an LBreakout set can hold."
            ).format(number=number, limit=MAX_NAME_BYTES)


def _cut(text: str) -> str:
    return plain(text).encode()[:MAX_NAME_BYTES].decode(errors="ignore")


def _rows(grid: str, known: frozenset[str]) -> list[str]:
    return rows_of("".join(char if char in known else EMPTY for char in grid))


def render(level_set: LevelSet) -> str:
    """The text of the set, less its `losses`."""
    lines = [f"{VERSION_MARK} {_label(plain(level_set.version))}"]
    for level in level_set.levels:
        lines += [LEVEL_MARK, _cut(level.author), _cut(level.name)]
        lines += [BRICKS_MARK, *_rows(level.bricks, KNOWN_BRICKS)]
        lines += [BONUS_MARK, *_rows(level.bonuses, KNOWN_BONUSES)]
    return "\n".join(lines) + "\n"

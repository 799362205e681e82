"""The level sets of LBreakout2 and LBreakoutHD: 41 lines a level, told apart by position alone."""

import re
from collections.abc import Iterator

from brickout.i18n import N_, _
from brickout.levels.document import Content, Page
from brickout.levels.kinds import Bonuses
from brickout.levels.model import (
    BRICK_CHARS,
    COLUMNS,
    EMPTY,
    FIRST_VERSION,
    ROWS,
    STANDARD_GRID,
    Level,
    LevelSet,
    grid_of,
    rows_of,
)
from brickout.levels.source import BONUS_CHARS, UTF_8, WESTERN, Source
from brickout.text import plain

MAX_NAME_BYTES = 30  # where both games cut a name or an author
# The letters that both games have. A kind that is added to Brickout is not among them.
KNOWN_BRICKS = frozenset(".abcdefghijkvxyzEFGHIJK*!#@")
KNOWN_BONUSES = frozenset(".012345bcdfgjlmpswW+-<>{}*?&!~")

VERSION_MARK, LEVEL_MARK, BRICKS_MARK, BONUS_MARK = "Version:", "Level:", "Bricks:", "Bonus:"
# The lines of a level, from its first.
AUTHOR_LINE, NAME_LINE, BRICKS_LINE = 1, 2, 3
BONUS_LINE = BRICKS_LINE + 1 + ROWS
LEVEL_LINES = BONUS_LINE + 1 + ROWS
MARKS = {0: LEVEL_MARK, BRICKS_LINE: BRICKS_MARK, BONUS_LINE: BONUS_MARK}

UNKNOWN_ENCODING = N_(
    "Some names are in an old encoding that the file does not state. To read them, name it, as "
    "in `brickout levels convert --encoding cp949 SOURCE TARGET.toml` (Korean; Cyrillic is cp1251)."
)
# Western words have their accents among ASCII letters. A word that has no ASCII letter, or a long
# run of others, is in another script.
_OTHER_SCRIPT = re.compile(r"[^\0-\x7f]{3}|(?<![A-Za-z])[^\0-\x7f]{2}(?![A-Za-z])")


def parse_content(source: Source) -> Content:
    """Read a set, and keep each level's lines for `rewrite`."""
    written = source.lines()
    lines = list(map(str.rstrip, written))
    version = FIRST_VERSION
    line = _skip_blank(lines, 0)
    if line < len(lines) and lines[line].startswith(VERSION_MARK):
        version = _version_label(source.label(line, lines[line].removeprefix(VERSION_MARK)))
        line += 1
    pages: list[Page] = []
    while (line := _skip_blank(lines, line)) < len(lines):
        source.check_count(line, len(pages) + 1)
        source.level = len(pages)
        text = "\n".join(written[line : line + LEVEL_LINES])
        pages.append(Page(_level(source, lines, line), text))
        line += LEVEL_LINES
    source.check_count(0, len(pages))
    encoding = WESTERN if source.is_guess else UTF_8
    return Content(plain(source.path.name), tuple(pages), version, is_toml=False, encoding=encoding)


def has_unreadable_names(content: Content) -> bool:
    """Tell whether names were read as Western that cannot be, so only their bytes are right."""
    return content.encoding == WESTERN and any(
        _OTHER_SCRIPT.search(old[line]) and line not in _changed_names(level, old)
        for level, old in _with_old_lines(content)
        for line in (AUTHOR_LINE, NAME_LINE)
    )


def _skip_blank(lines: list[str], line: int) -> int:
    while line < len(lines) and not lines[line]:
        line += 1
    return line


def _version_label(version: str) -> str:
    """Give a version number two decimals, since to LBreakout 1.1 is 1.10."""
    version = version.strip() or FIRST_VERSION
    if number := re.fullmatch(r"([0-9]+)(?:\.([0-9]?))?", version):
        return f"{number[1]}.{number[2] or 0}0"
    return version


def _level(source: Source, lines: list[str], first: int) -> Level:
    _expect(source, lines, first, LEVEL_MARK)
    _expect(source, lines, first + BRICKS_LINE, BRICKS_MARK)
    bricks = _grid(source, lines, first + BRICKS_LINE + 1, BRICK_CHARS)
    _expect(source, lines, first + BONUS_LINE, BONUS_MARK)
    bonuses = _grid(source, lines, first + BONUS_LINE + 1, BONUS_CHARS)
    if len(lines) < first + LEVEL_LINES:
        cause = _("The file ends inside its last bonus grid. The missing rows are taken as empty.")
        source.warn(len(lines) - 1, cause)
    name, author = (source.label(first + at, lines[first + at]) for at in (NAME_LINE, AUTHOR_LINE))
    for line in (first + AUTHOR_LINE, first + NAME_LINE) if source.is_guess else ():
        if _OTHER_SCRIPT.search(lines[line]) and not source.has_warned(_(UNKNOWN_ENCODING)):
            source.warn(line, _(UNKNOWN_ENCODING))
    return Level(name, author, bricks, Bonuses.from_letters(bonuses))


def _expect(source: Source, lines: list[str], line: int, mark: str) -> None:
    if line >= len(lines):
        cause = _("The file ends inside a level, before its “{mark}” line.")
        raise source.fault(len(lines) - 1, cause.format(mark=mark))
    if not lines[line].startswith(mark):
        cause = _("Expected “{mark}” here, and found {found}.")
        raise source.fault(line, cause.format(mark=mark, found=repr(lines[line][:20])))


def _grid(source: Source, lines: list[str], first: int, chars: frozenset[str]) -> str:
    rows = lines[first : first + ROWS]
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


def losses(content: Content) -> Iterator[str]:
    """Yield a sentence for each thing in the set that this format cannot hold."""
    encoding = _encoding_for(content)
    for number, (level, old) in enumerate(_with_old_lines(content), 1):
        if (grid := level.grid) != STANDARD_GRID:
            yield _(
                "Level {number} has {columns} columns of {width} × {height} pixels, "
                "and an LBreakout set holds only 14 of 40 × 20."
            ).format(
                number=number, columns=grid.columns, width=grid.cell_width, height=grid.cell_height
            )
        if level.boss:
            yield _("Level {number} has a boss, and LBreakout has none.").format(number=number)
        elif level.groups:
            message = _("Level {number} has the group “{name}”, and nothing moves in LBreakout.")
            yield message.format(number=number, name=level.groups[0].name)
        if level.par or level.world or level.hint or level.bonus_round:
            yield _(
                "Level {number} has a par time, a world, a hint or a bonus round, "
                "which an LBreakout set cannot hold."
            ).format(number=number)
        if not (
            KNOWN_BRICKS.issuperset(level.bricks)
            and KNOWN_BONUSES.issuperset(level.bonuses.letters())
        ):
            message = _("Level {number} has a brick or a bonus that LBreakout does not have.")
            yield message.format(number=number)
        changed = _changed_names(level, old).values()
        if not all(_can_encode(text, encoding) for text in changed):
            message = _("Level {number} has a name that the file's encoding cannot hold.")
            yield message.format(number=number)
        elif any(len(text.encode(encoding)) > MAX_NAME_BYTES for text in changed):
            yield _(
                "The name or the author of level {number} is longer than the {limit} bytes "
                "that an LBreakout set can hold."
            ).format(number=number, limit=MAX_NAME_BYTES)


def _with_old_lines(content: Content) -> Iterator[tuple[Level, list[str]]]:
    """Pair each level with the lines that it had in an LBreakout file, or else with empty ones."""
    for page in content.pages:
        lines = [] if content.is_toml else page.text.split("\n")
        yield page.level, lines + [""] * (LEVEL_LINES - len(lines))


def _changed_names(level: Level, old: list[str]) -> dict[int, str]:
    """Return the name and the author by their lines, unless the old lines say the same."""
    names = {AUTHOR_LINE: plain(level.author), NAME_LINE: plain(level.name)}
    return {line: text for line, text in names.items() if text != plain(old[line])}


def _encoding_for(content: Content) -> str:
    """Keep the file's encoding, unless a name needs UTF-8 and changing to that garbles no other."""
    names = "".join(page.level.name + page.level.author for page in content.pages)
    keep = _can_encode(names, content.encoding) or has_unreadable_names(content)
    return content.encoding if keep else UTF_8


def _can_encode(text: str, encoding: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text


def _rows(grid: str, known: frozenset[str]) -> list[str]:
    return rows_of("".join(char if char in known else EMPTY for char in grid))


def render(level_set: LevelSet) -> str:
    """Write a set afresh, less its `losses`."""
    return rewrite(Content.of(level_set)).decode()


def rewrite(content: Content) -> bytes:
    """Write a set less its `losses`, keeping unchanged names and any text that the games ignore."""
    encoding = _encoding_for(content)
    lines = [f"{VERSION_MARK} {_version_label(plain(content.version))}"]
    for level, old in _with_old_lines(content):
        if level.grid != STANDARD_GRID:
            continue
        new = [LEVEL_MARK, old[AUTHOR_LINE], old[NAME_LINE]]
        new += [BRICKS_MARK, *_rows(level.bricks, KNOWN_BRICKS)]
        new += [BONUS_MARK, *_rows(level.bonuses.letters(STANDARD_GRID.cells), KNOWN_BONUSES)]
        for line, text in enumerate(old):
            if (ignored := text[len(new[line]) :]).strip(EMPTY + " \t"):
                new[line] += ignored
        for line, text in _changed_names(level, old).items():
            new[line] = text.encode(encoding, "replace")[:MAX_NAME_BYTES].decode(encoding, "ignore")
        lines += new
    return "\n".join([*lines, ""]).encode(encoding)

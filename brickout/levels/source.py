"""The text of a level file, and the checks on names and rows that both formats share."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from charset_normalizer import from_bytes

from brickout.errors import BrickoutError
from brickout.files import read_limited
from brickout.i18n import _
from brickout.levels.kinds import BONUSES
from brickout.levels.model import BRICK_CHARS, EMPTY, MAX_LEVELS, MAX_TEXT
from brickout.text import plain

MAX_FILE_SIZE = 4_000_000  # bytes; the largest set that LBreakoutHD ships has 160,716
BONUS_CHARS = frozenset(BONUSES) | {EMPTY}
UTF_8, WESTERN = "utf_8", "cp1252"
_ENCODINGS = [UTF_8, WESTERN, "utf_16"]
_LINE_END = re.compile(r"\r(?:\r?\n)?")  # a file converted to Windows twice has two returns


class LevelFileError(BrickoutError):
    """A file is not a set of levels. The message has the file, the line and the cause."""


class FileWarning(NamedTuple):
    """Something in a file was ignored or assumed, and the set was read all the same."""

    level: int  # its index in the set
    message: str  # with the file and the line


def not_unicode(path: Path) -> LevelFileError:
    message = _("{path}: is not text in UTF-8 or UTF-16. Save it as UTF-8.")
    return LevelFileError(message.format(path=path))


@dataclass
class Source:
    """A level file that is being read. Lines count from 1 in messages, and from 0 elsewhere."""

    path: Path
    text: str  # with every line end as a line feed
    is_guess: bool = False  # it is not Unicode, and nobody named its encoding: read as WESTERN
    level: int = 0  # the one being read
    warnings: list[FileWarning] = field(default_factory=list)

    @classmethod
    def read(cls, path: Path, encoding: str | None = None) -> Self:
        matches = from_bytes(
            read_limited(path, MAX_FILE_SIZE),
            cp_isolation=[encoding] if encoding else _ENCODINGS,
            threshold=100.0,
            steps=1,
            chunk_size=16,  # the sample for judging the language, which a grid does not have
        )
        match = min(matches, key=lambda match: match.encoding != UTF_8, default=None)
        if match is None or "\0" in str(match):
            if not encoding:
                raise not_unicode(path)
            message = _("{path}: is not text in the encoding {encoding}.")
            raise LevelFileError(message.format(path=path, encoding=encoding))
        text = _LINE_END.sub("\n", str(match).lstrip("\ufeff"))
        return cls(path, text, not encoding and match.encoding == WESTERN and not text.isascii())

    def lines(self) -> list[str]:
        """Cut the text at line feeds alone; `splitlines` also cuts at what a name may hold."""
        return self.text.removesuffix("\n").split("\n")

    def _at(self, line: int, cause: str) -> str:
        message = _("{path}, line {line}: {cause}")
        return message.format(path=self.path, line=line + 1, cause=cause)

    def fault(self, line: int, cause: str) -> LevelFileError:
        return LevelFileError(self._at(line, cause))

    def warn(self, line: int, cause: str) -> None:
        self.warnings.append(FileWarning(self.level, self._at(line, cause)))

    def has_warned(self, cause: str) -> bool:
        return any(warning.message.endswith(cause) for warning in self.warnings)

    def label(self, line: int, text: str) -> str:
        """Check a name, an author or a hint, and return it as plain text."""
        if len(text) > MAX_TEXT or len(text := plain(text)) > MAX_TEXT:
            cause = _("This text is longer than the limit of {limit} characters.")
            raise self.fault(line, cause.format(limit=MAX_TEXT))
        return text

    def row(self, line: int, row: str, chars: frozenset[str]) -> str:
        """Check a row of bricks or of bonuses, and turn its spaces into empty cells."""
        row = row.replace(" ", EMPTY).replace("\xa0", EMPTY)
        if chars.issuperset(row):
            return row
        column = next(column for column, char in enumerate(row) if char not in chars)
        if chars is BRICK_CHARS:
            cause = _("{char} in column {column} is no kind of brick.")
        else:
            cause = _("{char} in column {column} is no kind of bonus.")
        raise self.fault(line, cause.format(char=repr(row[column]), column=column + 1))

    def check_count(self, line: int, count: int) -> None:
        if count == 0:
            raise self.fault(line, _("The file holds no level."))
        if count > MAX_LEVELS:
            cause = _("The set has more than the limit of {limit:,} levels. Split it.")
            raise self.fault(line, cause.format(limit=MAX_LEVELS))

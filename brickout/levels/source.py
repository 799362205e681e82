"""The lines of a level file, and what both formats ask of a name and of a row."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from brickout.errors import BrickoutError
from brickout.files import read_limited
from brickout.i18n import _
from brickout.levels.model import BRICK_CHARS, EMPTY, MAX_LEVELS, MAX_TEXT

MAX_FILE_SIZE = 4_000_000  # bytes; the largest set that LBreakoutHD ships has 160,716

# Control characters, line separators, marks that reorder text, and halves of surrogate pairs.
_UNSHOWABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


class LevelFileError(BrickoutError):
    """A file is not a set of levels. The message has the file, the line and the cause."""


class FileWarning(NamedTuple):
    level: int  # its index in the set
    message: str  # with the file and the line


def plain(text: str) -> str:
    """Text as one line that is safe to show in a window or a terminal."""
    spaced = text.replace("\t", " ").replace("\n", " ")
    return unicodedata.normalize("NFC", _UNSHOWABLE.sub("", spaced)).rstrip()


@dataclass
class Source:
    """Lines are counted from 1 in messages, and from 0 everywhere else."""

    path: Path
    lines: list[str]  # without their ends and trailing spaces
    level: int = 0  # the one being read
    warnings: list[FileWarning] = field(default_factory=list)

    @classmethod
    def read(cls, path: Path, encodings: list[str]) -> Self:
        from charset_normalizer import from_bytes  # slow to load, and `--help` has no use for it

        content = read_limited(path, MAX_FILE_SIZE)
        matches = from_bytes(content, cp_isolation=encodings, threshold=100.0)
        # Not `best()`, which judges by language: a grid is none, so it takes "Größe" for Latin-1.
        text = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
        if text is None or "\0" in str(text):
            message = _("{path}: is not text in UTF-8 or UTF-16. Save it as UTF-8.")
            raise LevelFileError(message.format(path=path))
        # Not `splitlines`, which also cuts at characters that a name may hold.
        lines = str(text).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
        if not lines[-1]:
            lines.pop()
        return cls(path, [line.rstrip() for line in lines])

    def _at(self, line: int, cause: str) -> str:
        message = _("{path}, line {line}: {cause}")
        return message.format(path=self.path, line=line + 1, cause=cause)

    def fault(self, line: int, cause: str) -> LevelFileError:
        return LevelFileError(self._at(line, cause))

    def warn(self, line: int, cause: str) -> None:
        self.warnings.append(FileWarning(self.level, self._at(line, cause)))

    def text(self, line: int, text: str) -> str:
        """A name, an author or a hint."""
        if len(text) > MAX_TEXT or len(text := plain(text)) > MAX_TEXT:
            cause = _("This text is longer than the limit of {limit} characters.")
            raise self.fault(line, cause.format(limit=MAX_TEXT))
        return text

    def row(self, line: int, row: str, chars: frozenset[str]) -> str:
        """A row of bricks or of bonuses, with its spaces as empty cells."""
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

"""Reads and writes a motion in the words of a level file, such as "shuttle right 200 in 4s"."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from brickout.i18n import _
from brickout.levels.motion import (
    MAX_LEGS,
    MAX_PARTS,
    TICK_RATE,
    Kind,
    LevelError,
    Line,
    Part,
    Point,
)

FULL_TURN = 360  # degrees, which a spin or an orbit has unless it says otherwise
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
LONGEST_LINE = 24 * MAX_LEGS * MAX_PARTS  # characters
# One of each kind, to show in a message and to start from in the editor.
EXAMPLES = {
    Kind.SHUTTLE: "shuttle right 80 in 4s",
    Kind.MOVE: "move right 80 in 2s",
    Kind.DESCEND: "descend 40 in 10s",
    Kind.PATH: "path right 80, down 40, left 80, up 40 in 6s",
    Kind.CURVE: "curve right 40 down 20, left 40 down 20, left 40 up 20, right 40 up 20 in 6s",
    Kind.ORBIT: "orbit 360 around down 30 in 6s",
    Kind.SPIN: "spin 360 in 8s",
    Kind.SWING: "swing 20 in 4s",
    Kind.WAIT: "wait 1s",
}

_NUMBER = r"[0-9]{1,6}"
_STRIDE = re.compile(rf"({'|'.join(DIRECTIONS)}) ({_NUMBER})(?: ?px| pixels)?")
_LEG = rf"{_STRIDE.pattern}(?: {_STRIDE.pattern})?"
_ANGLE = rf"(?P<degrees>[-+]?{_NUMBER})(?: ?°| degrees)?"
TIME = rf"(?:(?:in|for)\s+)?(?P<seconds>{_NUMBER}(?:\.[0-9]*)?|\.[0-9]+)\s?(?:s|secs?|seconds?)"
_ONE_LEG, _LEGS = rf"(?P<legs>{_LEG}) ", rf"(?P<legs>{_LEG}(?:, {_LEG})*) "
_GRAMMAR = {  # what stands between a kind's word and its time
    Kind.SHUTTLE: _ONE_LEG,
    Kind.MOVE: _ONE_LEG,
    Kind.DESCEND: rf"(?P<drop>{_NUMBER})(?: ?px| pixels)? ",
    Kind.PATH: _LEGS,
    Kind.CURVE: _LEGS,
    Kind.ORBIT: rf"(?:{_ANGLE} )?a?round {_ONE_LEG}",
    Kind.SPIN: rf"(?:{_ANGLE} )?",
    Kind.SWING: rf"{_ANGLE} ",
    Kind.WAIT: "",
}
_TIMES = re.compile(rf"(?:^|,? )(?:once|(?P<times>{_NUMBER}) times?)$")
_THEN = re.compile(r",? ?\bthen\b ?")


class NotationError(LevelError):
    """A motion's text is at fault in one of its rows, which count from 0."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__("motion", cause)
        self.row = row


def read_motion(text: str) -> Iterator[tuple[int, Line]]:
    """Yield each line and the row that it begins in. A row that begins with "then" goes on."""
    first, parts, times = 0, tuple[Part, ...](), None
    for row, written in enumerate(text.split("\n")):
        words = " ".join(written.partition("#")[0].lower().replace(",", ", ").split())
        words = words.replace(" ,", ",").replace("\N{MINUS SIGN}", "-").rstrip(",")
        if not words:
            continue
        try:
            if len(words) > LONGEST_LINE:
                raise LevelError("motion", _("This line is too long to be a motion."))
            ending = _TIMES.search(words)
            pieces = _THEN.split(words[: ending.start()] if ending else words)
            if parts and (pieces[0] or times):
                yield first, Line(parts, times)
                parts = ()
            first = first if parts else row
            parts += tuple(map(_read_part, pieces[bool(parts and not pieces[0]) :]))
            times = int(ending["times"] or 1) if ending else None
            Line(parts, times)  # so that a limit is reported in the row that passes it
        except LevelError as error:
            raise NotationError(row, str(error)) from None
    if parts:
        yield first, Line(parts, times)


def _read_part(words: str) -> Part:
    word, _space, rest = words.partition(" ")
    if word not in EXAMPLES:
        if not word:
            cause = _("“then” and “times” need a part before them, and “then” one after it.")
        elif close := get_close_matches(word[:20], list(Kind), 1):
            cause = _("{word} is no kind of motion. Is it meant to be “{close}”?")
            cause = cause.format(word=repr(word[:20]), close=close[0])
        else:
            cause = _("{word} is no kind of motion. The kinds are: {kinds}.")
            cause = cause.format(word=repr(word[:20]), kinds=", ".join(Kind))
        raise LevelError("motion", cause)
    kind = Kind(word)
    if not (match := re.fullmatch(_GRAMMAR[kind] + TIME, rest)):
        cause = _("{words} cannot be read. Write it like “{example}”.")
        raise LevelError("motion", cause.format(words=repr(words[:60]), example=EXAMPLES[kind]))
    found = match.groupdict()
    legs = tuple(map(_read_leg, found["legs"].split(","))) if "legs" in found else ()
    return Part(
        kind,
        to_ticks(float(found["seconds"])),
        ((0, int(found["drop"])),) if kind is Kind.DESCEND else legs,
        int(found["degrees"] or FULL_TURN) if kind.has_angle else 0,
    )


def _read_leg(words: str) -> Point:
    strides = [(DIRECTIONS[way], int(pixels)) for way, pixels in _STRIDE.findall(words)]
    if len(strides) > len({bool(way[0]) for way, _pixels in strides}):
        raise LevelError("motion", _("Put a comma between two legs of a path."))
    x, y = (sum(way[axis] * pixels for way, pixels in strides) for axis in (0, 1))
    return x, y


def to_ticks(seconds: float) -> int:
    return round(seconds * TICK_RATE)


def write_seconds(ticks: int) -> str:
    """Write a time with as few decimals as give the same ticks back."""
    spellings = (f"{ticks / TICK_RATE:.{decimals}f}" for decimals in range(4))
    return next(text for text in spellings if to_ticks(float(text)) == ticks)


def write_line(line: Line) -> str:
    ending = {None: "", 1: ", once"}.get(line.times, f", {line.times} times")
    return " then ".join(map(write_part, line.parts)) + ending


def write_part(part: Part) -> str:
    legs = ", ".join(map(_write_leg, part.legs))
    if part.kind is Kind.DESCEND:
        legs = str(part.legs[0][1])
    words = (
        part.kind,
        str(part.degrees) * part.kind.has_angle,
        "around" * (part.kind is Kind.ORBIT),
        legs,
        "in" * (part.kind is not Kind.WAIT),
        f"{write_seconds(part.ticks)}s",
    )
    return " ".join(filter(None, words))


def _write_leg(leg: Point) -> str:
    lengths = {word: x * leg[0] + y * leg[1] for word, (x, y) in DIRECTIONS.items()}
    return (
        " ".join(f"{word} {pixels}" for word, pixels in lengths.items() if pixels > 0) or "right 0"
    )

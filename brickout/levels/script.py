"""Reads and writes a boss's script in the words of a level file, such as "throw 3 from wings"."""

import re
from collections.abc import Iterator

from brickout.i18n import _
from brickout.levels.boss import Act, Harm, Step
from brickout.levels.motion import LevelError
from brickout.levels.notation import TIME, NotationError, to_ticks, write_seconds
from brickout.text import plain

LONGEST_LINE = 120  # characters
EXAMPLES = {
    Act.WAIT: "wait 2s",
    Act.SHUT: "shut for 2s",
    Act.THROW: "throw 3 from wings, narrow",
    Act.BEAM: "beam from eyes for 1s, darkness",
    Act.BLOW: "blow from wings for 3s",
    Act.PULL: "pull from mouth for 3s",
}

_COUNT, _FROM = r"(?:(?P<count>[0-9]{1,6})\s+)?", r"from\s+(?P<source>[^,]*[^,\s])"
_FOR, _HARM = rf"\s+(?=for\s){TIME}", r"(?:\s*,\s*(?P<harm>.+))?"
_GRAMMAR = {  # what follows an act's word
    Act.WAIT: TIME,
    Act.SHUT: TIME,
    Act.THROW: _COUNT + _FROM + _HARM,
    Act.BEAM: _COUNT + _FROM + _FOR + _HARM,
    Act.BLOW: _FROM + _FOR,
    Act.PULL: _FROM + _FOR,
}


def read_script(text: str) -> Iterator[tuple[int, Step]]:
    """Yield each step, with the number of its row from 0."""
    for row, written in enumerate(text.split("\n")):
        if words := written.partition("#")[0].strip():
            try:
                yield row, _read_step(words)
            except LevelError as error:
                raise NotationError(row, str(error)) from None


def _read_step(words: str) -> Step:
    word, *rest = words.split(maxsplit=1)
    if word.lower() not in EXAMPLES:
        cause = _("{word} is nothing that a boss can do. It can: {acts}.")
        raise LevelError("script", cause.format(word=repr(word[:20]), acts=", ".join(Act)))
    act, fits = Act(word.lower()), len(words) <= LONGEST_LINE
    if not (fits and (match := re.fullmatch(_GRAMMAR[act], "".join(rest), re.IGNORECASE))):
        cause = _("{words} cannot be read. Write it like “{example}”.")
        raise LevelError("script", cause.format(words=repr(words[:60]), example=EXAMPLES[act]))
    found = match.groupdict()
    if (harm := (found.get("harm") or Harm.NARROW).lower()) not in list(Harm):
        cause = _("{word} is no harm. The harms are: {harms}.")
        raise LevelError("script", cause.format(word=repr(harm[:20]), harms=", ".join(Harm)))
    ticks = to_ticks(float(found["seconds"])) if "seconds" in found else 1
    source = plain(found.get("source", ""))
    if act.is_attack and not source:
        raise LevelError("script", _("The boss needs a group “{name}”.").format(name=""))
    return Step(act, ticks, source, int(found.get("count") or 1), Harm(harm))


def write_step(step: Step) -> str:
    words = (
        step.act,
        str(step.count) * (step.count > 1),
        f"from {step.source}" * step.act.is_attack,
        "for" * (step.act not in (Act.WAIT, Act.THROW)),
        f"{write_seconds(step.ticks)}s" * (step.act is not Act.THROW),
    )
    return " ".join(filter(None, words)) + f", {step.harm}" * (step.harm is not Harm.NARROW)

"""How games and levels are put into words."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from brickout.games.catalogue import GAMES
from brickout.games.protocol import Difficulty
from brickout.i18n import N_, _
from brickout.replay.file import Replay
from brickout.storage.records import DAILY, Help, Party, Record
from brickout.ui.widgets import hud

SEPARATOR = " · "
DIFFICULTY_NAMES = {
    Difficulty.EASY: N_("Easy"),
    Difficulty.NORMAL: N_("Normal"),
    Difficulty.HARD: N_("Hard"),
}


def title(record: Record) -> str:
    """Name the level set, if it is not the bundled one, or else the game."""
    if not record.content:
        return _(GAMES[record.game].title)
    if record.content == DAILY:
        return _("Daily run")
    return record.title or _("{game}: a picture").format(game=_(GAMES[record.game].title))


def full_title(record: Record) -> str:
    """Name a game in a list that has those of every party."""
    return SEPARATOR.join(filter(None, (title(record), party(record.party))))


def difficulty(record: Record) -> str:
    return _(DIFFICULTY_NAMES[record.difficulty]) if GAMES[record.game].difficulties else ""


def party(who: Party) -> str:
    """Say who played, unless it was one person."""
    return {Party.TWO: _("Two players"), Party.WITH_BOT: _("With the bot")}.get(who, "")


def stage(record: Record) -> str:
    """Name the stage, as in "Level 3", unless the game has only one."""
    word = GAMES[record.game].stage
    return f"{_(word)} {record.stage}" if word else ""


def standing(record: Record) -> str:
    text = _("Score {score:,}, {time} played").format(
        score=record.score, time=hud.clock(record.seconds)
    )
    return SEPARATOR.join(filter(None, (stage(record), text)))


def describe(record: Record) -> str:
    return SEPARATOR.join(filter(None, (full_title(record), difficulty(record), standing(record))))


def player(record: Record) -> str:
    return record.name or _("Player")


def date(timestamp: float) -> str:
    return f"{datetime.fromtimestamp(timestamp):%Y-%m-%d %H:%M}"


def marks(game: "Record | Replay | Help") -> list[str]:
    """List the help that a game had."""
    helps = (game.rewound, _("Rewound")), (game.slowed, _("Slowed"))
    return [label for had, label in helps if had]


def star_marks(had: "Help") -> str:
    """Name the help that turns a level's stars from gold to silver."""
    easy, partner = _(DIFFICULTY_NAMES[Difficulty.EASY]), _("Two players")
    return SEPARATOR.join([easy] * had.easy + [partner] * had.partner + marks(had))


def numbered(labels: Sequence[str]) -> list[str]:
    """Tell equal labels apart, by numbering all but the first of them."""
    seen: Counter[str] = Counter()
    distinct = []
    for label in labels:
        seen[label] += 1
        distinct.append(f"{label} ({seen[label]})" if seen[label] > 1 else label)
    return distinct


def level_name(name: str, number: int) -> str:
    return name.strip() or _("Level {number}").format(number=number)

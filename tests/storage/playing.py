"""Games and replays to test with."""

import lzma
from collections import deque

import msgspec

from brickout.core.choose import choose_core
from brickout.core.rng import Rng
from brickout.games.catalogue import GAMES
from brickout.games.players import RandomPlayer, play
from brickout.games.protocol import Setup, Status, encode
from brickout.levels.model import BONUS_ROUNDS, Level, LevelSet, grid_of
from brickout.replay.file import HEADER, MAGIC, VERSION, replay_of
from brickout.replay.recording import Recording
from brickout.storage.session import KeptSession

LIGHT = [name for name, entry in GAMES.items() if entry.rewindable]
# Short levels, each followed by another of the bonus rounds.
TOUR = LevelSet(
    "Tour",
    tuple(
        Level(name, "", grid_of([""] * row + ["*" * 14]), bonus_round=name)
        for row, name in enumerate(BONUS_ROUNDS, 10)
    ),
)


class Unsteady:
    """The bot with a hand on a mouse: up to 6 pixels astray in every tick."""

    def __init__(self, game):
        self._bot, self._hand = GAMES[game.name].bot(game), Rng.seeded(1)

    def command(self):
        command = self._bot.command()
        return command._replace(slide=command.slide + self._hand.between(-6, 6))


def many_lives(game):
    game.state.lives = 999


def into_bonus_round(session):
    bot = session.entry.bot(session.game)
    while not session.game.guest:
        assert advance(session, 1, bot)


def begin(profile, name="classic", record=False, **setup):
    return KeptSession.start(profile, GAMES[name], Setup(**setup), choose_core().core, record)


def resume(profile, core=None):
    """The latest save."""
    save = profile.load(profile.saves()[0])
    return KeptSession.resume(profile, save, core or choose_core().core)


def advance(session, ticks, player=None):
    """By the bot, unless another player is given. Returns the commands."""
    player = player or session.entry.bot(session.game)
    commands = []
    while len(commands) < ticks and not session.game.over:
        commands.append(player.command())
        session.step(commands[-1])
    return commands


def clear_level(session, player=None):
    """Play until the tick that clears a level, and return the level's clock."""
    player = player or session.entry.bot(session.game)
    while not any(session.game.cleared_levels()):
        assert advance(session, 1, player)
    return session.game.state.clock


def best(profile):
    """Every score in every table."""
    return [each for table in profile.all_scores().values() for each in table]


def put_aside(profile, name="classic", ticks=150, **setup):
    """A game that was played a little, and left."""
    session = begin(profile, name, **setup)
    advance(session, ticks)
    assert session.close()
    assert profile.wait()
    return session


def lose(session):
    advance(session, 10**6, RandomPlayer(session.game))


def score(profile, points, name="classic", **setup):
    """A game that ends at once with that score."""
    session = begin(profile, name, **setup)
    advance(session, 150)
    session.game.state.score, session.game.state.status = points, Status.LOST
    record = session.finish()
    profile.wait()
    return record


def record(name="classic", ticks=2500, core=None, prepare=lambda game: None, player=None, **setup):
    """The bot's game and its replay. `prepare` may edit the first state."""
    game = GAMES[name].rules.start(Setup(**setup), core or choose_core().core)
    prepare(game)
    recording = Recording(game)
    deque(map(recording.add, play(game, (player or GAMES[name].bot)(game), ticks)), 0)
    return game, replay_of(game, Setup(**setup), recording)


def file_of(replay, inputs_hash=None, version=VERSION):
    header = HEADER.pack(MAGIC, version, inputs_hash or replay.inputs_hash())
    return header + lzma.compress(encode(replay), preset=0)


def with_chapter(replay, index, **changes):
    chapters = list(replay.chapters)
    chapters[index] = msgspec.structs.replace(chapters[index], **changes)
    return msgspec.structs.replace(replay, chapters=tuple(chapters))


def edited(snapshot, **fields):
    return msgspec.msgpack.encode(msgspec.msgpack.decode(snapshot) | fields)

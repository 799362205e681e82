"""A program that plays short games and stores them as fast as it can, for the tests of faults.

It prints each thing that it knows to be stored. Usage: victim.py GAMES [full | read-only]
"""

import os
import sys

from brickout.core.choose import choose_core
from brickout.games.catalogue import GAMES
from brickout.games.players import RandomPlayer
from brickout.storage.folders import Folders
from brickout.storage.profile import Profile
from brickout.storage.session import KeptSession
from tests.storage.playing import advance, begin

NOBODY = 65534


def limit(fault):
    if fault == "full":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))  # every longer write really fails
    elif os.getuid() == 0:  # whom no permission binds
        os.setuid(NOBODY)


def play_one(profile, seed):
    if (saves := profile.saves()) and (save := profile.load(saves[0])):
        session = KeptSession.resume(profile, save, choose_core().core)
    else:
        session = begin(profile, seed=seed)
    bot = session.entry.bot(session.game)
    while not session.game.over:
        advance(session, 400, bot if session.game.state.score < 300 else RandomPlayer(session.game))
        session.save()
        if profile.wait() and session.saved:
            print("saved", session.setup.seed, session.saved.seconds, flush=True)
    record = session.finish()
    profile.wait()
    print("scored", record.id, session.setup.seed, flush=True)


if __name__ == "__main__":
    GAMES["classic"].bot  # noqa: B018 (imported while the files can still be read)
    choose_core()
    profile = Profile(Folders.of_user())
    if fault := sys.argv[2:]:
        limit(*fault)
    print("ready", len(profile.saves()), flush=True)
    for game in range(int(sys.argv[1])):
        play_one(profile, os.getpid() * 100 + game)
    for news in profile.news():
        print("told", news.replace("\n", " "))

"""Writes a sample of each format: `python -m tests.storage.make_samples FOLDER`.

Run it for a new version of a format, into a new folder. Released samples are never made again.
"""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from brickout.games.catalogue import GAMES
from brickout.games.command import Button, tap
from brickout.games.protocol import Difficulty
from brickout.levels.bundled import FOLDER
from brickout.levels.document import Content, Document, Page
from brickout.levels.formats import read_set
from brickout.levels.model import BONUS_ROUNDS
from brickout.levels.picture import read_picture
from brickout.replay.file import write_replay
from brickout.storage.drafts import DraftKeeper
from brickout.storage.folders import Folders
from brickout.storage.profile import Profile
from brickout.storage.set_file import SetFile
from brickout.storage.settings import SettingsFile
from tests.storage.playing import TOUR, advance, begin, into_bonus_round, score

SECONDS = 11  # into a second chapter
LASTING = "game", "seed", "ticks", "status", "stage", "score", "lives"  # a digest is not
LEVEL_FILES = "clockwork.toml", "boss_reef.toml"
NAME = "벽돌 Bot"
SETTINGS = {
    "language": "ko",
    "difficulty": "hard",
    "game_speed": 90,
    "sound_volume": 10,
    "music_volume": 20,
    "mute": True,
    "mouse_sensitivity": 150,
    "full_screen": True,
    "colour_blind": True,
    "reduced_motion": True,
    "keys": {"rewind": ("R",)},
}
BINDABLE = {"rewind": frozenset("R")}  # the real table needs a display


def lasting(game):
    summary = game.summary()
    return {name: summary[name] for name in LASTING}


def outline(level_set):
    return [[level.name, level.to_break, len(level.groups)] for level in level_set.levels]


def play_on(session):
    advance(session, SECONDS * session.game.tick_rate)
    return session


def sessions(profile, scratch):
    for name in GAMES:
        session = begin(profile, name, record=True, seed=7)
        while name in ("campaign", "endless", "classic") and session.game.state.stage == 1:
            assert advance(session, 1000)
        yield name, play_on(session)

    tour = begin(profile, "campaign", levels=TOUR, difficulty=Difficulty.EASY)
    for guest in BONUS_ROUNDS:
        into_bonus_round(tour)
        play_on(tour)
        if guest != BONUS_ROUNDS[-1]:
            tour.step(tap(Button.SKIP))
            advance(tour, 1)
    tour.rewind(30)
    tour.slowed = True
    yield "level-set", tour

    boss = begin(profile, "campaign", stage=50, players=2)
    bots = [boss.entry.bot(boss.game, seat=seat) for seat in range(2)]
    for _ in range(SECONDS * boss.game.tick_rate):
        boss.step(*(bot.command() for bot in bots))
    yield "boss-for-two", boss

    Image.new("RGB", (30, 10), "teal").save(scratch / "teal.png")
    picture = read_picture(scratch / "teal.png")
    yield "storm-picture", play_on(begin(profile, "storm", record=True, picture=picture))


def make_samples(target):
    SettingsFile(target / "settings.toml", BINDABLE).change(**SETTINGS)
    keeper = DraftKeeper(target)
    keeper.path = target / "editor.draft"
    keeper.keep(SetFile(Document(Content(TOUR.name, tuple(map(Page, TOUR.levels))), 2)))
    for name in LEVEL_FILES:
        shutil.copyfile(FOLDER / name, target / name)
    with TemporaryDirectory() as scratch:
        folders = Folders.under(Path(scratch))
        profile, games = Profile(folders), {}
        scores = {name: 100 * at for at, name in enumerate(GAMES, 1) if GAMES[name].scored}
        for name, points in scores.items():
            profile.rename(score(profile, points, name), NAME)
        for name, session in sessions(profile, Path(scratch)):
            assert session.close()
            write_replay(target / f"{name}.replay", session.replay())
            games[name] = {
                "slot": f"{session.saved.game}/{session.saved.content}",
                "marks": [session.rewound, session.slowed],
                "end": lasting(session.game),
            }
        stars = {level: (best.stars, best.seconds) for level, best in profile.progress().items()}
        expected = {"games": games, "name": NAME, "scores": scores, "progress": stars}
        expected["levels"] = {name: outline(read_set(FOLDER / name)) for name in LEVEL_FILES}
        assert profile.wait()
        assert list(profile.news()) == []
        shutil.copyfile(folders.store, target / folders.store.name)
    text = json.dumps(expected, indent=1, ensure_ascii=False)
    (target / "expected.json").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    make_samples(Path(sys.argv[1]))

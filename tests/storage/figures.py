"""Prints the figures in docs/files.md: `python -m tests.storage.figures`."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from brickout.core.choose import choose_core
from brickout.games.storm.field import FIELD
from brickout.replay.file import read_replay, write_replay
from brickout.replay.verification import verify
from brickout.storage.folders import Folders
from brickout.storage.profile import Profile
from tests.games.storm.situations import fill_with_balls
from tests.storage.playing import Unsteady, advance, begin, many_lives, record

TEN_MINUTES = 72_000  # ticks
FRAME = 1 / 60
SAVES = 20
FRAMES_TO_A_SAVE = 12


def replays(folder):
    for label, options in ("bot", {}), ("mouse", {"prepare": many_lives, "player": Unsteady}):
        replay = record("campaign", TEN_MINUTES, **options)[1]
        assert replay.ticks == TEN_MINUTES
        write_replay(folder / label, replay)
        print(f"ten minutes of campaign, {label}: {(folder / label).stat().st_size:,} bytes")
    started = time.process_time()
    verify(read_replay(folder / "bot"), choose_core("compiled").core)
    print(f"read and verified at {600 / (time.process_time() - started):,.0f} times real time")


def autosaves(label, session, before_frame=lambda: None):
    """Frames without drawing, at 60 a second. The writing thread runs in those after a save."""
    bot, frames, saves = session.entry.bot(session.game), [], []
    for frame in range(SAVES * FRAMES_TO_A_SAVE):
        before_frame()
        started = time.perf_counter()
        if frame % FRAMES_TO_A_SAVE == 0:
            before = time.thread_time()
            session.save()
            saves.append(time.thread_time() - before)
        assert advance(session, session.game.tick_rate // 60, bot)
        frames.append(time.perf_counter() - started)
        time.sleep(max(FRAME - frames[-1], 0))
    print(
        f"{label}: a save costs the frame's thread at most {max(saves) * 1000:.2f} ms; "
        f"frames take {median(frames) * 1000:.2f} ms, at worst {max(frames) * 1000:.2f}"
    )


def main(folder):
    replays(folder)
    profile = Profile(Folders.under(folder))
    campaign = begin(profile, "campaign")
    advance(campaign, TEN_MINUTES)
    autosaves("campaign, after ten minutes", campaign)
    storm = begin(profile, "storm")
    autosaves(
        f"Storm, {FIELD.most_balls:,} balls",
        storm,
        lambda: fill_with_balls(storm.game, FIELD.most_balls),
    )
    profile.wait()


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))

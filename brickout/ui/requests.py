"""What a command can ask the window to open. These are plain data, so they load no graphics."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # the first frame does not wait for these to load
    from brickout.games.catalogue import Entry
    from brickout.games.protocol import Difficulty, Setup
    from brickout.replay.file import Replay
    from brickout.storage.set_file import SetFile


class Play(NamedTuple):
    """This asks for a game, by default with a random seed and the difficulty in the settings."""

    entry: "Entry"
    setup: "Setup"
    seed: int | None = None
    difficulty: "Difficulty | None" = None
    record: bool = False


class Sandbox(NamedTuple):
    """This asks for Storm's sandbox, on the picture of a stage."""

    stage: int


class Edit(NamedTuple):
    """This asks for the editor, on a file or on a new set."""

    work: "SetFile | None"


class Watch(NamedTuple):
    """This asks for a replay to be shown."""

    replay: "Replay"


Request = Play | Sandbox | Edit | Watch

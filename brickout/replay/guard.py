"""Turns whatever a bad replay makes fail into a refusal that a player can read."""

from collections.abc import Iterator
from contextlib import contextmanager

from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.text import plain

LONGEST_CAUSE = 160  # characters quoted from an error


class ReplayError(BrickoutError):
    """The replay is damaged, edited, too large or from a newer version."""


def damaged(cause: object) -> ReplayError:
    """Make the refusal of a damaged replay, quoting the cause as short, plain text."""
    quoted = plain(str(cause)[:LONGEST_CAUSE]) or type(cause).__name__
    message = _("The replay is damaged or has been edited ({cause}).")
    return ReplayError(message.format(cause=quoted))


@contextmanager
def blaming_the_replay() -> Iterator[None]:
    """Raise any error inside as a ReplayError. Time and memory are limited by a `Worker`."""
    try:
        yield
    except ReplayError:
        raise
    except MemoryError as error:
        raise damaged(_("it needs too much memory")) from error
    except Exception as error:
        raise damaged(error) from error

"""The one kind of error that users are meant to see."""


class BrickoutError(Exception):
    """A file or a device is at fault. The message names the cause and, if there is one, the remedy.

    The command line prints it and exits with status 1; the window shows it and carries on.
    """

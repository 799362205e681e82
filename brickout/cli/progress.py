"""The progress bar of every slow command."""

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress


def progress_bar(auto_refresh: bool = True) -> Progress:
    """Make a bar that shows on a terminal's stderr until done. Refreshing takes a thread."""
    console = Console(stderr=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        auto_refresh=auto_refresh,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_terminal,
    )

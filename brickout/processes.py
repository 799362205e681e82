"""How a process answers the signals that would end it, and how a child ends with its parent."""

import multiprocessing
import os
import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any

ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def handling(signals: Iterable[signal.Signals], handler: Any) -> Iterator[None]:
    """Give signals another handler for a time. One that is ignored, as under nohup, stays so."""
    heeded = (each for each in signals if signal.getsignal(each) != signal.SIG_IGN)
    before = {each: signal.signal(each, handler) for each in heeded}
    try:
        yield
    finally:
        for each, usual in before.items():
            signal.signal(each, usual)


def follow_parent() -> None:
    """In a child process, leave Ctrl+C to the parent, and end as soon as the parent has gone."""

    def wait_and_end() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait_and_end, daemon=True).start()

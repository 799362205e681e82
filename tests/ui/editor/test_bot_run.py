import multiprocessing
import os
from multiprocessing.connection import Connection

from brickout.ui.screens.editor.bot_run import BotRun
from tests.levels.samples import level


def test_a_bot_that_dies_while_starting_is_noticed_though_its_pipe_stays_open(monkeypatch):
    close, copies = Connection.close, []

    def leave_a_copy(end):  # as on Windows, where the child had yet to take its handle over
        copies.append(os.dup(end.fileno()))
        close(end)

    with monkeypatch.context() as starting:
        starting.setattr(Connection, "close", leave_a_copy)
        others = set(multiprocessing.active_children())
        run = BotRun(level("d"), "pure")
    [child] = set(multiprocessing.active_children()) - others
    child.kill()
    child.join()
    run.poll()
    for copy in copies:
        os.close(copy)
    assert not run.running

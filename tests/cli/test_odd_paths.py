"""Names that the system refuses, and places that are no ordinary file."""

import os

import pytest

from tests.commands import brickout

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX names and pipes")
RECORD = "sim", "pong", "--ticks", 1, "--record"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("sim", "x" * 300), 2, "is no file"),
        (("sim", "\x1b[2J.toml"), 1, "cannot be read"),
        ((*RECORD, "."), 1, "cannot be written"),
    ],
    ids=["too long", "with an escape", "with no name"],
)
def test_a_bad_path_is_explained_in_plain_text(arguments, status, cause, tmp_path):
    done = brickout(*arguments, cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (status, True)
    assert "Traceback" not in done.stderr
    assert "\x1b" not in done.stderr


def test_a_pipe_or_a_device_is_never_replaced_by_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    assert "is not an ordinary file" in brickout(*RECORD, pipe).stderr
    assert pipe.is_fifo()


@pytest.mark.parametrize("home", ["집", "~no-such-user"])
def test_doctor_prints_any_home_in_any_locale(home):
    done = brickout("doctor", BRICKOUT_HOME=home, PYTHONIOENCODING="ascii")
    assert (done.returncode, f"{home}/settings.toml" in done.stdout) == (0, True)

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest
from PIL import Image

from brickout.levels.formats import read_set, write_set
from brickout.levels.model import LevelSet
from tests.commands import brickout
from tests.levels.samples import INSTALLED, SET, in_code_page, in_code_pages, level, needs_installed

MIXED = LevelSet("Mixed", (level("..dd", name="[b]벽돌", author="Я"), level("dE E"), level("E")))


@pytest.fixture
def run(tmp_path):
    write_set(tmp_path / "Mixed.toml", MIXED)
    write_set(tmp_path / "Sample", SET)
    return lambda *arguments, **more: brickout("levels", *arguments, cwd=tmp_path, **more)


def test_check_reports_each_file_and_a_bad_one_hides_no_other(run, tmp_path):
    text = (tmp_path / "Sample").read_bytes()
    (tmp_path / "Bad").write_bytes(text[:100])
    (tmp_path / "Cut").write_bytes(text[:-30])
    done = run("check", "--json", "Bad", "Mixed.toml", "Cut")
    bad, mixed, cut = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert bad == {"file": "Bad", "error": done.stderr.strip()}
    assert bad["error"].startswith("Bad, line 9: The file ends inside a level")
    assert mixed["levels"][0] == {"name": "[b]벽돌", "author": "Я", "to_break": 2, "warnings": []}
    assert [len(each["warnings"]) for each in mixed["levels"]] == [0, 1, 1]
    assert "ends inside its last bonus grid" in cut["levels"][2]["warnings"][-1]


def test_play_tells_which_levels_the_bot_cleared_and_how_fast(run):
    done = run("check", "--play", "--json", "Mixed.toml", apart=True)
    levels = json.loads(done.stdout)["levels"]
    assert (done.returncode, done.stderr) == (0, "")
    assert [each["cleared"] for each in levels] == [True, False, True]
    assert all(each["in_field"] for each in levels)
    assert 0 < levels[0]["seconds"] < 60


@pytest.mark.soak
@needs_installed
def test_the_bot_clears_nine_in_ten_of_lbreakouthds_levels_with_every_ball_in_the_field(run):
    done = run("check", "--play", "--json", *INSTALLED.iterdir(), apart=True, timeout=3 * 3600)
    assert (done.returncode, done.stderr) == (0, "")
    levels = [each for line in done.stdout.splitlines() for each in json.loads(line)["levels"]]
    cleared = sum(each["cleared"] for each in levels)
    print(f"{cleared} of {len(levels)} cleared")
    assert (len(levels), sum(each["to_break"] for each in levels)) == (3_420, 368_720)
    assert all(each["in_field"] for each in levels)
    assert cleared >= 0.9 * len(levels)


def test_redirected_output_is_plain_text_in_utf_8_whatever_the_platform_would_choose(run):
    done = run("check", "--play", "Mixed.toml", "없음", PYTHONIOENCODING="cp1252")
    lines = done.stdout.splitlines()
    assert done.stderr.startswith("없음: cannot be read")
    assert lines[0] == "Mixed.toml: 3 levels, 3 bricks to break, 2 warnings, 2 cleared"
    assert lines[1].startswith("  1 [b]벽돌: Cleared in 0:")
    assert lines[2:4] == [
        "  2 Sample: Not cleared: 1 brick left.",
        "  2 Sample: Nothing can reach the brick at row 1, column 1.",
    ]


def test_a_set_goes_to_toml_and_back_unchanged(run, tmp_path):
    assert run("convert", "Sample", "S.toml").stdout == "S.toml: 3 levels\n"
    run("convert", "S.toml", "Back")
    assert (tmp_path / "Back").read_bytes() == (tmp_path / "Sample").read_bytes()


def test_convert_refuses_to_lose_a_par_time_unless_asked(run, tmp_path):
    write_set(tmp_path / "Par.toml", replace(SET, levels=(level("d", par=30),)))
    refused = run("convert", "Par.toml", "Out")
    assert refused.returncode == 1
    assert "par time" in refused.stderr
    assert "--lossy" in refused.stderr
    assert not (tmp_path / "Out").exists()
    run("convert", "--lossy", "Par.toml", "Out")
    assert read_set(tmp_path / "Out").levels == (level("d"),)


def test_convert_does_not_advise_lossy_where_that_would_leave_no_level(run, tmp_path):
    (tmp_path / "wide.toml").write_text("format = 2\n[[level]]\ncolumns = 21\nbricks = 'd'")
    refused = run("convert", "wide.toml", "Out", "--lossy")
    assert (refused.returncode, "--lossy" in refused.stderr) == (1, False)
    assert "A .toml file holds everything" in refused.stderr


def test_convert_keeps_the_file_that_it_replaces_even_when_it_is_run_again(run, tmp_path):
    write_set(tmp_path / "New", SET)
    (tmp_path / "mine.toml").write_text("# hours of work")
    for _ in range(2):
        run("convert", "New", "mine.toml")
    assert read_set(tmp_path / "mine.toml").levels == SET.levels
    assert (tmp_path / "mine.toml.bak").read_text() == "# hours of work"


def test_a_second_convert_keeps_the_first_backup_and_says_where_each_went(run, tmp_path):
    (tmp_path / "mine.toml").write_text("# hours of work")
    assert "kept as mine.toml.bak" in run("convert", "Sample", "mine.toml").stderr
    assert "kept as mine.toml.2.bak" in run("convert", "Mixed.toml", "mine.toml").stderr
    assert (tmp_path / "mine.toml.bak").read_text() == "# hours of work"
    assert read_set(tmp_path / "mine.toml.2.bak") == SET


@in_code_pages
def test_names_in_a_code_page_are_converted_rightly_or_not_at_all(run, tmp_path, title, encoding):
    (tmp_path / "Old").write_bytes(content := in_code_page(title, encoding))
    run("convert", "Old", "Copy")
    assert (tmp_path / "Copy").read_bytes() == content
    refused = run("convert", "Old", "New.toml")
    assert (refused.returncode, (tmp_path / "New.toml").exists()) == (1, False)
    assert "--encoding" in refused.stderr
    run("convert", "--encoding", encoding, "Old", "New.toml")
    assert read_set(tmp_path / "New.toml").levels[0].name == title


@pytest.mark.skipif(sys.platform == "win32", reason="these signals are POSIX's")
@pytest.mark.parametrize("names", ["SIGINT", "SIGINT SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_ends_a_long_check_and_its_workers(tmp_path, names):
    write_set(tmp_path / "Short", LevelSet("Short", (level("E"),)))
    write_set(tmp_path / "Long", LevelSet("Long", (level("zzzzzzzzzzzzzz " * 16),) * 40))
    line = [sys.executable, "-m", "brickout", "levels", "check", "--play", "--core", "pure"]
    numbers = [getattr(signal, name) for name in names.split()]
    # Where workers are not forked, Python remarks on the locks that it frees after a sudden end.
    sudden = names in ("SIGKILL", "SIGINT SIGINT")
    quiet = {"PYTHONWARNINGS": "ignore:resource_tracker"} if sudden else {}

    def as_in_a_terminal():  # a test run in the background inherits these as ignored
        for each in signal.SIGINT, signal.SIGHUP:
            signal.signal(each, signal.SIG_DFL)

    with psutil.Popen(
        [*line, "Short", "Long"],
        cwd=tmp_path,
        env=os.environ | quiet,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=as_in_a_terminal,
    ) as command:
        assert command.stdout.readline().startswith(b"Short")
        workers = command.children(recursive=True)
        try:
            assert workers
            for number in numbers:
                command.send_signal(number)
                time.sleep(0.02)
            # The pipe ends only when every process that has it has gone.
            errors = command.communicate(timeout=60)[1]
            assert errors == b"" or len(numbers) > 1  # a second may interrupt Python's own exit
            assert command.returncode in (-number, 128 + number)
        finally:
            for process in command, *workers:
                with suppress(psutil.NoSuchProcess):
                    process.kill()


def test_a_picture_becomes_a_mosaic_and_is_never_written_over(run, tmp_path):
    Image.new("RGB", (280, 20), "red").save(tmp_path / "bar.WebP")
    run("convert", "bar.WebP", "bar.toml")
    assert read_set(tmp_path / "bar.toml").levels[0].bricks.rstrip(".") == "d" * 28
    for target in "bar.WebP", "./bar.toml":
        before = (tmp_path / target).read_bytes()
        assert run("convert", "bar.toml", target).returncode == 2
        assert (tmp_path / target).read_bytes() == before

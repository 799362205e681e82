import dataclasses
import json

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from tests.commands import brickout
from tests.storage.playing import file_of, record


@pytest.fixture
def recorded(tmp_path):
    path = tmp_path / "한 판.replay"
    path.write_bytes(file_of(record(ticks=400)[1]))
    return path


def test_verify_prints_the_line_that_sim_did_and_neither_stores_anything(tmp_path, home):
    path = tmp_path / "game.replay"
    played = brickout("sim", "campaign", "--player", "random", "--ticks", 1500, "--record", path)
    checked = brickout("replay", path, "--verify", "--core", "pure", DISPLAY=None)
    assert (checked.returncode, checked.stderr) == (0, "")
    assert json.loads(checked.stdout) == json.loads(played.stdout) | {"core": "pure"}
    assert not home.exists()


def test_verify_tells_of_other_tuning_and_of_help(tmp_path):
    def retune(game):
        game.state.tuning = dataclasses.replace(game.state.tuning, brick_points=9999)

    path = tmp_path / "game.replay"
    path.write_bytes(file_of(replace(record(ticks=400, prepare=retune)[1], rewound=True)))
    checked = brickout("replay", path, "--verify")
    assert json.loads(checked.stdout)["retuned"]
    assert "other tuning" in checked.stderr
    assert "rewind" in checked.stderr


def test_a_changed_score_fails_in_one_line_that_names_the_file(recorded):
    recorded.write_bytes(file_of(replace(record(ticks=400)[1], score=10**6)))
    checked = brickout("replay", recorded, "--verify")
    assert (checked.returncode, checked.stdout) == (1, "")
    [line] = checked.stderr.splitlines()
    assert line.startswith(f"{recorded}: The replay's score has been changed")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--export", "a.png"], "must end in .gif"),
        (["--export", "a.gif", "--start", 9], "lasts 4.0 seconds"),
        (["--width", 300], "go with --export"),
    ],
)
def test_wrong_usage_is_named(options, cause, recorded, tmp_path):
    result = brickout("replay", recorded, *options, cwd=tmp_path)
    assert result.returncode == 2
    assert cause in result.stderr


def test_export_draws_a_moving_gif_with_no_display(recorded, tmp_path):
    path = tmp_path / "game.gif"
    options = "--export", path, "--start", 1, "--length", 0.4, "--width", 320
    result = brickout("replay", recorded, *options, DISPLAY=None, ARCADE_HEADLESS=None)
    assert result.returncode == 0, result.stderr
    with Image.open(path) as gif:
        assert (gif.size, gif.n_frames, gif.info["duration"]) == ((320, 170), 11, 40)
        first = gif.convert("RGBA")
        gif.seek(10)
        last = gif.convert("RGBA")
    assert last.getchannel("A").getextrema() == (255, 255)
    assert len(first.getcolors()) > 50
    assert ImageChops.difference(first.convert("RGB"), last.convert("RGB")).getbbox()

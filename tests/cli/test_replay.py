import dataclasses
import json

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

from tests.commands import brickout
from tests.storage.playing import edited, file_of, record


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
    assert json.loads(checked.stdout) == json.loads(played.stdout) | {
        "core": "pure",
        "difficulty": "normal",
        "own_levels": False,
        "first_stage": 1,
        "players": 1,
        "bot_partner": False,
        "by_person": False,
        "rewound": False,
        "slowed": False,
    }
    assert not home.exists()


def test_verify_tells_of_other_tuning_and_of_help(tmp_path):
    def retune(game):
        game.state.tuning = dataclasses.replace(game.state.tuning, brick_points=9999)

    path = tmp_path / "game.replay"
    path.write_bytes(file_of(replace(record(ticks=400, prepare=retune)[1], rewound=True)))
    checked = brickout("replay", path, "--verify")
    facts = json.loads(checked.stdout)
    assert (facts["retuned"], facts["rewound"], facts["slowed"]) == (True, True, False)
    assert "other tuning" in checked.stderr
    assert "rewind" in checked.stderr


@pytest.mark.parametrize("options", [["--verify"], []])
def test_a_changed_score_fails_in_one_line_that_names_the_file(options, recorded):
    recorded.write_bytes(file_of(replace(record(ticks=400)[1], score=10**6)))
    checked = brickout("replay", recorded, *options, DISPLAY=None)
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


def test_export_draws_a_moving_gif_with_no_display_and_keeps_the_file_it_replaces(
    recorded, tmp_path
):
    path = tmp_path / "game.gif"
    path.write_bytes(b"an older film")
    options = "--export", path, "--start", 1, "--length", 1.2, "--width", 320
    result = brickout("replay", recorded, *options, DISPLAY=None, ARCADE_HEADLESS=None)
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "game.gif.bak").read_bytes() == b"an older film"
    assert "game.gif.bak" in result.stderr
    with Image.open(path) as gif:
        assert (gif.size, gif.n_frames, gif.info["duration"]) == ((320, 170), 31, 40)
        first = gif.convert("RGBA")
        gif.seek(30)
        last = gif.convert("RGBA")
    assert last.getchannel("A").getextrema() == (255, 255)
    assert len(first.getcolors()) > 50
    assert ImageChops.difference(first.convert("RGB"), last.convert("RGB")).getbbox()


def test_export_finds_an_unwritable_target_before_it_loads_any_graphics(recorded):
    result = brickout(
        "replay", recorded, "--export", recorded / "a.gif", PYTHONPROFILEIMPORTTIME="1"
    )
    assert result.returncode == 1
    assert "cannot be written" in result.stderr
    assert "arcade" not in result.stderr


def test_an_export_that_fails_half_way_leaves_the_old_file_and_no_other(recorded, tmp_path):
    replay = record(ticks=40)[1]
    recorded.write_bytes(file_of(replace(replay, last=edited(replay.last, lives=9))))
    (path := tmp_path / "game.gif").write_bytes(b"an older film")
    result = brickout("replay", recorded, "--export", path)
    assert (result.returncode, path.read_bytes()) == (1, b"an older film")
    assert "has been edited" in result.stderr
    assert set(tmp_path.iterdir()) == {recorded, path}


def test_the_first_frame_of_a_gif_has_its_whole_landscape(tmp_path):
    replay, gif = tmp_path / "a.replay", tmp_path / "a.gif"
    brickout("sim", "campaign", "--ticks", 12, "--record", replay)
    brickout("replay", replay, "--export", gif)
    with Image.open(gif) as film:
        first = film.convert("RGB").crop((0, 0, 100, 300))  # left of the field
        film.seek(film.n_frames - 1)
        last = film.convert("RGB").crop((0, 0, 100, 300))
    assert max(ImageStat.Stat(ImageChops.difference(first, last)).rms) < 5

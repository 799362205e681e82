import pytest
from PIL import Image

from brickout.errors import BrickoutError
from brickout.levels.formats import read_set
from brickout.levels.model import rows_of
from brickout.levels.mosaic import read_mosaic
from tests.commands import brickout
from tests.levels.samples import FINEST


def stripes(colours, size):
    picture = Image.new("RGBA", (len(colours), 1))
    picture.putdata([Image.new("RGBA", (1, 1), colour).getpixel((0, 0)) for colour in colours])
    return picture.resize(size, Image.Resampling.NEAREST)


@pytest.mark.parametrize("name", ["Flag.png", "Flag.JPG"])
def test_each_cell_takes_the_brick_of_its_hue(tmp_path, name):
    colours = "red orange green blue yellow magenta white dimgrey black"
    colours += " darkred navy gold palegreen purple"
    stripes(colours.split(), (560, 100)).convert("RGB").save(tmp_path / name)
    (level,) = read_mosaic(tmp_path / name).levels
    assert rows_of(level.bricks) == ["defghijk.dghfi"] * 5 + ["." * 14] * 13
    assert level.name == "Flag"


def test_a_square_picture_stays_square_and_its_transparent_part_empty(tmp_path):
    stripes(["red", (0, 255, 0, 0)], (50, 50)).save(tmp_path / "a.png")
    rows = rows_of(read_mosaic(tmp_path / "a.png").levels[0].bricks)
    assert rows == ["...dddd......."] * 16 + ["." * 14] * 2


def test_a_picture_that_makes_no_brick_is_refused(tmp_path):
    Image.new("RGB", (1, 900)).save(tmp_path / "night.png")
    with pytest.raises(BrickoutError, match="black or transparent"):
        read_mosaic(tmp_path / "night.png")


def test_a_picture_makes_a_wide_fine_level_on_request(tmp_path):
    stripes(["red", "blue"], (840, 200)).save(source := tmp_path / "a.png")
    target = tmp_path / "a.toml"
    assert (
        brickout("levels", "convert", source, target, "--wide", "--cell", "10x10").returncode == 0
    )
    [level] = read_set(target).levels
    assert level.grid == FINEST
    assert rows_of(level.bricks, 84) == ["d" * 42 + "g" * 42] * 20 + ["." * 84] * 16
    assert brickout("levels", "convert", source, target, "--cell", "5x5").returncode == 2

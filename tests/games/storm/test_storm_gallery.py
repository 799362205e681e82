import math
from hashlib import blake2b

import numpy as np
import pytest

from brickout.games.storm import paint
from brickout.games.storm.field import strengths
from brickout.games.storm.gallery import GALLERY, painted
from brickout.games.storm.tuning import TUNING

STAGES = range(1, len(TUNING.stages) + 1)
PINNED = ["f6a59aff", "c246ab30", "b50e536b", "7b9139fb", "412b9ead", "7e39af0a"]


def test_every_stage_has_a_picture_with_a_name_of_its_own():
    assert len({each.title for each in GALLERY}) == len(TUNING.stages)


@pytest.mark.parametrize("stage", STAGES)
def test_a_picture_has_a_hundred_thousand_bricks_that_all_show_against_the_field(stage):
    picture = painted(stage)
    bricks = np.array(strengths(picture, 20)).reshape(picture.hardness.shape) > 0
    assert (bricks == (picture.hardness > 0)).all()
    assert bricks.sum() >= 100_000
    assert picture.colours[bricks].max(axis=1).min() >= 60


@pytest.mark.parametrize("stage", STAGES)
def test_every_processor_paints_the_same_picture(stage):
    picture = painted(stage)
    content = picture.colours.tobytes() + strengths(picture, 20)
    assert blake2b(content, digest_size=4).hexdigest() == PINNED[stage - 1]


def test_the_first_ball_breaks_what_it_hits_and_the_sun_outlasts_the_sky():
    hits = np.array(strengths(painted(1), 14)).reshape(200, 600)
    lowest = [column[column > 0][-1] for column in hits.T]
    assert max(lowest) == 1
    assert hits[50:80, 270:330].mean() > 5 * hits[20:50, 170:230].mean()


def test_distances_and_angles_are_right_to_a_fraction_of_a_cell_and_a_degree():
    across, down = np.broadcast_arrays(paint.X - 300, paint.Y - 100)
    exact = np.hypot(across, down) * paint.FINE
    assert np.abs(paint.distance(across, down) - exact).max() < 1
    exact = np.arctan2(across, -down) % math.tau * 360 / math.tau
    assert np.abs(paint.angle(across, down) / paint.FINE - exact).max() < 0.1

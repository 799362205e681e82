from random import Random

import pytest
from PIL import Image, ImageChops, ImageDraw

from brickout.ui.backend.silhouette import cover


def covered(image):
    mask, corners = Image.new("L", image.size), cover(image)
    for first in range(0, len(corners), 3):
        ImageDraw.Draw(mask).polygon(corners[first : first + 3], 255)
    return mask


@pytest.mark.parametrize("seed", range(30))
def test_every_pixel_that_shows_is_covered(seed):
    random = Random(seed)
    image = Image.new("RGBA", size := (random.randint(1, 200), random.randint(1, 400)))
    for _shape in range(random.randint(0, 3)):
        x, y = (random.randrange(side) for side in size)
        points = [(x + random.gauss(0, 20), y + random.gauss(0, 70)) for _corner in range(4)]
        ImageDraw.Draw(image).polygon(points, "white")
    assert not ImageChops.subtract(image.getchannel("A"), covered(image)).getbbox()


def test_a_tree_is_covered_by_little_more_than_itself_and_a_brick_by_two_triangles():
    tree = Image.new("RGBA", (120, 260))
    ImageDraw.Draw(tree).polygon([(60, 0), (0, 259), (119, 259)], "green")
    assert covered(tree).histogram()[255] < 0.62 * 120 * 260
    assert len(cover(Image.new("RGBA", (120, 260), "red"))) == 6

"""What is said when no window can be opened, and what every platform's window shares."""

import pytest
from PIL import Image
from pyglet import gl

from brickout.ui.backend.startup import cause_of
from brickout.ui.drawing.sketch import texture_of


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (ImportError('Library "GL" not found.'), "Install OpenGL."),
        (ImportError('Library "freetype" not found.'), "Install freetype."),
        (ModuleNotFoundError("No module named 'pymunk'"), "Install Brickout again."),
        (ImportError("cannot import name '_imaging' from 'PIL'"), "Install Brickout again."),
        (OSError("Too many open files"), "Too many open files"),
    ],
)
def test_a_failed_start_names_its_own_cause(error, advice):
    cause = cause_of(error)
    assert str(error) in cause
    assert cause.endswith(advice)
    assert ("OpenGL" in cause) == ("OpenGL" in advice)


@pytest.mark.parametrize("scale", [1.25, 1.5, 1.75])
def test_the_viewport_covers_every_pixel_of_a_scaled_window(window, monkeypatch, scale):
    monkeypatch.setattr(window, "_dpi", 96 * scale)
    monkeypatch.setattr(window, "get_framebuffer_size", lambda: (1279, 719))
    monkeypatch.setattr(window, "get_size", lambda: (int(1279 / scale), int(719 / scale)))
    viewport = (gl.GLint * 4)()
    with window.surface.frame():
        gl.glGetIntegerv(gl.GL_VIEWPORT, viewport)
    assert list(viewport) == [0, 0, 1279, 719]


def test_the_atlas_stays_near_the_size_of_its_pictures_and_keeps_them_whole(window):
    sizes = [(128, 192)] * 12 + [(500, 320), (100, 1000), (500, 320)] + [(70, 90), (200, 40)] * 40
    images = [Image.new("RGBA", size, (shade, 0, 0, 255)) for shade, size in enumerate(sizes)]
    atlas, textures = type(window.ctx.default_atlas)((512, 512)), list(map(texture_of, images))
    for texture in textures:
        atlas.add(texture)
    assert atlas.width * atlas.height < 3 * sum(width * height for width, height in sizes)
    assert [atlas.read_texture_image_from_atlas(each) for each in textures] == images

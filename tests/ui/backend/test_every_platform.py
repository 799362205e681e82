"""What is said when no window can be opened, and what every platform's window shares."""

import arcade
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


def test_a_full_atlas_doubles_one_side_and_keeps_its_pictures_whole(window):
    sizes = [(124, 60)] * 160  # with their rims, 128 fill a square of 1024
    images = [Image.new("RGBA", size, (shade, 0, 0, 255)) for shade, size in enumerate(sizes)]
    textures = list(map(texture_of, images))
    kinds = type(window.ctx.default_atlas), arcade.DefaultTextureAtlas
    atlas, arcades = (kind((512, 512), textures=textures) for kind in kinds)
    assert atlas.width * atlas.height <= arcades.width * arcades.height / 2
    assert [atlas.read_texture_image_from_atlas(each) for each in textures] == images

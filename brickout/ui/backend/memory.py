"""Keeps the process small: a tightly packed atlas, and unused memory given back to the system."""

import ctypes
import gc
import math
import sys
from collections.abc import Callable
from functools import cache
from typing import ParamSpec, TypeVar, cast

import arcade
from arcade.texture_atlas import DefaultTextureAtlas
from pyglet.image.atlas import Allocator, AllocatorException

# glibc keeps freed memory for itself until it is asked. Other C libraries lack the call.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
KEPT_ATLAS = (1024, 1024)  # texels; it is enough for most games

P = ParamSpec("P")
T = TypeVar("T")
_forgetters: list[Callable[[], None]] = []


def art_cache(make: Callable[P, T]) -> Callable[P, T]:
    """Cache art until the atlas is next emptied, so that a game's art is not held for good."""
    cached = cache(make)
    _forgetters.append(cached.cache_clear)
    return cast("Callable[P, T]", cached)


class Atlas(DefaultTextureAtlas):
    """When full, this atlas doubles one side if that is enough, where Arcade's doubles both."""

    def resize(self, size: tuple[int, int], force: bool = False) -> None:
        halves = sorted([(size[0], self.height), (self.width, size[1])], key=max)
        larger = (half for half in halves if half != self.size)
        super().resize(next(filter(self._fits, larger), size), force)

    def _fits(self, size: tuple[int, int]) -> bool:
        """Rehearse Arcade's packing, which cannot be undone if it fails."""
        allocator, rim = Allocator(*size), 2 * self.border
        try:
            for image in sorted(self.images, key=lambda each: each.height):
                allocator.alloc(image.width + rim, image.height + rim)
        except AllocatorException:
            return False
        return True


def shrink_atlas(context: arcade.ArcadeContext) -> None:
    """Start an empty atlas if this one has grown large, and forget what `art_cache` holds.

    Sprites that use the old one keep it until they go, and textures are added again when drawn.
    """
    if math.prod(context.default_atlas.size) > math.prod(KEPT_ATLAS):
        context._atlas = Atlas(KEPT_ATLAS, ctx=context)
        for forget in _forgetters:
            forget()


def free_unused(context: arcade.ArcadeContext) -> None:
    """Collect now. Python counts objects, not their pixels, and would let screens pile up."""
    gc.collect()
    context.gc()
    if _trim:
        _trim(0)

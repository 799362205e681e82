"""Keeps the process small: a tightly packed atlas, and unused memory given back to the system."""

import ctypes
import gc
import sys

import arcade
from arcade.texture_atlas import DefaultTextureAtlas
from pyglet.image.atlas import Allocator, AllocatorException

GROWTH = 1.5  # of an atlas's side when it is full

# glibc keeps freed memory for itself until it is asked. Other C libraries lack the call.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


class Atlas(DefaultTextureAtlas):
    """This atlas grows in small steps where Arcade's would double, and stay mostly empty."""

    def resize(self, size: tuple[int, int], force: bool = False) -> None:
        side = round(self.width * GROWTH)
        while side < min(size) and not self._fits(side):
            side = round(side * GROWTH)
        super().resize((side, side) if side < min(size) else size, force)

    def _fits(self, side: int) -> bool:
        """Rehearse Arcade's packing, which cannot be undone if it fails."""
        allocator, rim = Allocator(side, side), 2 * self.border
        try:
            for image in sorted(self.images, key=lambda each: each.height):
                allocator.alloc(image.width + rim, image.height + rim)
        except AllocatorException:
            return False
        return True


def free_unused(context: arcade.ArcadeContext) -> None:
    """Collect now. Python counts objects, not their pixels, and would let screens pile up."""
    gc.collect()
    context.gc()
    if _trim:
        _trim(0)

"""Smooths a number that changes once a tick, and is drawn in between."""


class Glide:
    """A glide interpolates a number between its values at the last two ticks."""

    def __init__(self, value: float = 0) -> None:
        self.before = self.now = value

    def follow(self, value: float, stride: float | None = None) -> None:
        """Take this tick's value. With a `stride`, move no further than that and catch up later."""
        self.before = self.now
        if stride is None:
            self.now = value
        else:
            self.now += min(max(value - self.now, -stride), stride)

    def at(self, phase: float) -> float:
        return self.before + (self.now - self.before) * phase

"""The one random generator of play: 32-bit xorshift, small enough to live in a game's state."""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Self, TypeVar

MASK = 0xFFFF_FFFF

T = TypeVar("T")


@dataclass(slots=True)
class Rng:
    """A generator draws random numbers that are the same on every machine."""

    state: int

    def __post_init__(self) -> None:
        if not 0 < self.state <= MASK:  # xorshift never leaves zero
            raise ValueError("the random state must be from 1 to 2**32 - 1")

    @classmethod
    def seeded(cls, seed: int, stream: str = "") -> Self:
        """Neighbouring seeds, and streams of one seed, give unrelated numbers."""
        mixed = blake2b(f"{seed}/{stream}".encode(), digest_size=4).digest()
        return cls(int.from_bytes(mixed, "little") or 1)

    def below(self, limit: int) -> int:
        """Draw a number from 0 to `limit` - 1."""
        state = self.state
        state ^= (state << 13) & MASK
        state ^= state >> 17
        state ^= (state << 5) & MASK
        self.state = state
        return (state * limit) >> 32

    def between(self, low: int, high: int) -> int:
        """Draw a number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def one_in(self, count: int) -> bool:
        return self.below(count) == 0

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]

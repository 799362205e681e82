from collections import Counter

import pytest

from brickout.core.rng import Rng


def test_it_is_marsaglias_xorshift_with_shifts_13_17_5():
    rng = Rng(1)
    assert [rng.below(2**32) for _ in range(3)] == [270369, 67634689, 2647435461]


def test_between_gives_each_value_about_as_often():
    rng = Rng.seeded(0)
    counts = Counter(rng.between(-2, 2) for _ in range(10_000))
    assert sorted(counts) == [-2, -1, 0, 1, 2]
    assert all(1850 < count < 2150 for count in counts.values())


def test_a_state_of_zero_is_refused():
    with pytest.raises(ValueError, match="random state"):
        Rng(0)

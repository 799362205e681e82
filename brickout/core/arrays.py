"""The array that both cores work on, besides `bytearray`."""

from array import array
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    _Array = array[int]
else:
    _Array = array  # takes no subscript before Python 3.12


class Ints(_Array):
    """Contiguous signed 32-bit integers."""

    def __new__(cls, values: Iterable[int] | bytes = ()) -> Self:
        return super().__new__(cls, "i", values)  # type: ignore[return-value]

    @classmethod
    def zeros(cls, count: int) -> Self:
        return cls(bytes(4 * count))

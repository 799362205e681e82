"""The array that both cores work on, besides `bytearray`."""

from array import array
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    _Array = array[int]
else:
    _Array = array  # takes no subscript before Python 3.12


class Ints(_Array):
    """This holds contiguous signed 32-bit integers."""

    def __new__(cls, values: Iterable[int] | bytes = ()) -> Self:
        return super().__new__(cls, "i", values)  # type: ignore[return-value]

    def __deepcopy__(self, _memo: object) -> Self:
        return type(self)(self)  # `array`'s own gives a plain array

    @classmethod
    def zeros(cls, count: int) -> Self:
        return cls(bytes(4 * count))

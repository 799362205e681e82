"""The one way in which a module is loaded later than the file that uses it.

It is for what a command may never need, such as the other games or the window, and for what has to
wait for the first frame. The file still imports the module under `if TYPE_CHECKING`, so that mypy,
the checks of the layers and an editor's search all follow it.
"""

from importlib import import_module
from typing import Any


class LateModule:
    """This stands for a module, and imports it when something in it is first asked for."""

    def __init__(self, name: str) -> None:
        self.__name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self.__name), attribute)


def late_modules(package: str, names: str) -> list[LateModule]:
    """Stand in for some modules of a package, whose names are separated by spaces."""
    return [LateModule(f"{package}.{name}") for name in names.split()]

"""The player's settings, in a TOML file that they may also edit."""

import json
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import tomlkit
from msgspec import Meta, inspect
from tomlkit.exceptions import ParseError, TOMLKitError

from brickout.errors import BrickoutError
from brickout.files import read_limited, write_atomically
from brickout.games.protocol import Difficulty
from brickout.i18n import _
from brickout.levels.source import not_unicode
from brickout.text import plain

VERSION = 1
LARGEST_FILE = 64 * 1024  # bytes
# Keys and values are ASCII, so a comment in a code page such as CP949 can pass through unread.
_KEEP_BYTES = "surrogateescape"

Volume = Annotated[int, Meta(ge=0, le=100)]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """These are the player's settings, with their defaults. Numbers are percentages."""

    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    language: Literal["system", "en", "ko"] = "system"
    difficulty: Difficulty = Difficulty.NORMAL
    game_speed: Annotated[int, Meta(ge=50, le=150)] = 100
    sound_volume: Volume = 80
    music_volume: Volume = 70
    mute: bool = False
    mouse_sensitivity: Annotated[int, Meta(ge=25, le=300)] = 100
    full_screen: bool = False
    colour_blind: bool = False
    reduced_motion: bool = False
    ghosts: bool = True
    keys: dict[str, tuple[str, ...]] = {}  # by action; only those that were rebound
    left_keys: dict[str, tuple[str, ...]] = {}  # the same, for two players on one keyboard
    right_keys: dict[str, tuple[str, ...]] = {}


def _wanted(key: str) -> str:
    """Say what would have been right for a key whose value is refused."""
    types = {name: inspect.type_info(hint) for name, hint in Settings.__annotations__.items()}
    one_of = _("“{key}” must be one of: {all}.")
    match types.get(key):
        case None:
            message = _("There is no key “{key}” here. The keys are: {keys}.")
            return message.format(key=key, keys=", ".join(types))
        case inspect.LiteralType(values) | inspect.EnumType(values):
            return one_of.format(key=key, all=", ".join(f'"{value}"' for value in values))
        case inspect.BoolType():
            return one_of.format(key=key, all="true, false")
        case inspect.IntType(ge=least, le=most):
            message = _("“{key}” must be a whole number from {least} to {most}, without quotes.")
            return message.format(key=key, least=least, most=most)
    return _("Write the line [{key}], and the bindings under it.").format(key=key)


def _not_toml(error: Exception) -> str:
    detail = re.sub(r"\.?( at line \d+ col \d+)?$", "", str(error))
    return _("This is not valid TOML: {detail}.").format(detail=detail)


class SettingsFile:
    """A file that cannot be read is never written: the defaults stand in, and `fault` says why.

    `key_names` holds, for each action that can be rebound, the keys that it may have.
    """

    def __init__(self, path: Path, key_names: dict[str, frozenset[str]]) -> None:
        self.path = path
        self.values = Settings()
        self.fault: str | None = None
        self._key_names = key_names
        try:
            self.values = self._read()[1]
        except BrickoutError as error:
            self.fault = str(error)

    def change(self, **changes: Any) -> None:
        """Apply changes at once and then store them, which may raise BrickoutError."""
        self.values = msgspec.structs.replace(self.values, **changes)
        document = self._read()[0]  # afresh, to keep comments and what was changed meanwhile
        document.update({"version": VERSION} | msgspec.to_builtins(changes))
        write_atomically(self.path, tomlkit.dumps(document).encode(errors=_KEEP_BYTES))

    def _read(self) -> tuple[tomlkit.TOMLDocument, Settings]:
        exists = os.path.isfile(self.path)  # noqa: PTH113 (never raises)
        content = read_limited(self.path, LARGEST_FILE) if exists else b""
        try:
            text = content.decode(json.detect_encoding(content), errors=_KEEP_BYTES)
        except UnicodeDecodeError:  # UTF-16 that is cut short
            raise not_unicode(self.path) from None
        text = re.sub(r"\r\n?|(?<=[^\r\n])\Z", "\n", text)
        try:
            document = tomlkit.parse(text)
        except ParseError as error:
            raise self._fault(error.line, _not_toml(error)) from error
        except (TOMLKitError, RecursionError) as error:  # an older tomlkit gives these no line
            key = re.search('"(.*)"', str(error))  # one that stands twice; or else blame the table
            raise self._fault_at_key(text, key[1] if key else "keys", _not_toml(error)) from error
        if isinstance(version := document.get("version"), int) and version > VERSION:
            raise self._fault_at_key(text, "version", _("It is from a newer Brickout."))
        values = document.unwrap()
        for table in "keys", "left_keys", "right_keys":
            self._check_keys(text, table, values.get(table))
        for name, value in values.items():  # one at a time, to know whose line to name
            try:
                msgspec.convert({name: value}, Settings)
            except (msgspec.ValidationError, UnicodeError) as error:  # text in a code page
                raise self._fault_at_key(text, name, _wanted(name)) from error
        return document, msgspec.convert(values, Settings)

    def _check_keys(self, text: str, table: str, bindings: object) -> None:
        """Refuse a table's first bad binding. Its action may stand in earlier tables too."""
        before, heading, rest = text.partition(f"[{table}]")
        text = "\n" * before.count("\n") + rest if heading else text
        for action, keys in bindings.items() if isinstance(bindings, dict) else ():
            if action in Settings.__struct_fields__:  # it was added at the end of the file
                cause = _("“{key}” must stand above the first line in square brackets.")
                raise self._fault_at_key(text, action, cause.format(key=action))
            if action not in self._key_names:
                cause = _("There is no action called {name}.").format(name=action)
                raise self._fault_at_key(text, action, cause)
            if not isinstance(keys, list) or set(map(type, keys)) != {str}:
                raise self._fault_at_key(text, action, _('Write a list of keys, such as ["A"].'))
            for key in keys:
                if key.upper() not in self._key_names[action]:
                    cause = _("{name} is no key that can be bound.").format(name=key)
                    raise self._fault_at_key(text, action, cause)

    def _fault_at_key(self, text: str, key: str, cause: str) -> BrickoutError:
        found = re.search(rf"^[^#\n]*?(?<!\w){re.escape(key)}[\"']?\s*[=.\]]", text, re.MULTILINE)
        return self._fault(text.count("\n", 0, found.start()) + 1 if found else 1, cause)

    def _fault(self, line: int, cause: str) -> BrickoutError:
        message = _("{path}, line {line}: {cause}")
        return BrickoutError(message.format(path=self.path, line=line, cause=plain(cause)))

"""What the compiled core is built from: the files in ext/, and constants from the Python modules.

setup.py imports this, so it and the modules that it names need only the standard library.
"""

from hashlib import blake2b
from pathlib import Path

from brickout.core import events, grid, headings, tables, world

_NAMES = {
    headings: "HEADINGS SINE_BITS SINE_HALF NO_SIDE",
    world: "MAX_SIZE MAX_SPEED MAX_BOXES NO_FACE FLYING GONE STUCK HELD",
    tables: "OPEN KINDS MAX_AIMS KEEP",
    events: "MAX_CONTACTS MAX_TOUCHES MAX_BODY_TOUCHES WEDGE SLACK_BITS RECENT EVENT_SIZE"
    " RECENT_SPLASHES SPLASH_BUDGET SPLASH_SIZE",
    grid: "COLUMNS ROWS MAX_X PADDLE_ROW PADDLE_WIDTH MAX_PADDLE_X NO_PADDLE NO_BRICK",
}
_ENUMS = headings.Side, tables.Action, tables.Report, events.Thing


def constants() -> dict[str, int]:
    """Collect the numbers that C needs as it compiles."""
    return (
        {name: getattr(module, name) for module, names in _NAMES.items() for name in names.split()}
        | {member.name: member.value for enum in _ENUMS for member in enum}
        | {f"SURFACE_{member.name}": member.value for member in grid.Surface}
    )


def fingerprint(folder: Path) -> int:
    """Hash the constants and the sources in a folder to 64 bits, whatever their line ends."""
    digest = blake2b(repr(constants()).encode(), digest_size=8)
    for path in sorted(folder.glob("*.p[xy][dx]"), key=lambda path: path.name):
        digest.update(path.read_text(encoding="utf-8").encode())
    return int.from_bytes(digest.digest(), "little")


def constants_module(folder: Path) -> str:
    """Write the text of constants.pxd, for the sources in a folder."""
    return (
        "# Written by setup.py, from brickout/core/sources.py.\n\ncdef enum:\n"
        + "".join(f"    {name} = {value}\n" for name, value in constants().items())
        + "\ncdef inline unsigned long long fingerprint() noexcept:\n"
        + f"    return {fingerprint(folder)}ULL\n"
    )

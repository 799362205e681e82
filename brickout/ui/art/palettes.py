"""The colours of each world, and the colours and names of its bricks."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from brickout.i18n import N_, _, ngettext
from brickout.levels.kinds import BRICKS, PLAIN, Family, chars_of
from brickout.levels.model import ROTATING_WORLDS, Level, WorldName
from brickout.ui import theme
from brickout.ui.theme import Colour, Hues

LEVELS_A_WORLD = 5  # in a set whose levels name no world


class Palette(NamedTuple):
    """A palette holds the colours of one world."""

    world: WorldName
    sky: Colour  # behind the bricks
    horizon: Colour  # what the sky shades into, lower down
    frame: Colour
    accent: Colour
    hues: Hues  # shades of the plain colours, never other colours


def _palette(world: WorldName, setting: str, hues: str) -> Palette:
    sky, horizon, frame, accent = map(_colour, setting.split())
    return Palette(world, sky, horizon, frame, accent, Hues(*map(_colour, hues.split())))


def _colour(code: str) -> Colour:
    return Colour(*bytes.fromhex(code))


_PALETTES = {
    world: _palette(world, setting, hues)
    for world, setting, hues in (
        (
            WorldName.MEADOW,
            "0a142c 17505a 2f6b52 9cf078",
            "f84a56 ff963a ffdc4c 58d058 3e92ff e862d6",
        ),
        (
            WorldName.FOUNDRY,
            "120d14 54200f 6a5048 ffa640",
            "e63c34 fa8422 f8cc34 66b84a 4084dc c858b8",
        ),
        (
            WorldName.REEF,
            "073050 041428 1c6488 50ecdc",
            "ff5662 ff9c54 ffe470 3cdc94 3a9cff f470d8",
        ),
        (
            WorldName.NEBULA,
            "08061a 28104c 54389a e08cff",
            "ff3c5c ff8a30 ffe83c 38e878 4880ff dc4cf8",
        ),
        (
            WorldName.CLOCKWORK,
            "0a1c20 286058 8c6c30 f4dc9c",
            "e0404c f08c38 f4d04c 44c484 4890e8 c860d0",
        ),
    )
}
STEEL = Colour(150, 166, 196)
_FIXED: dict[str | Family, Colour] = {
    "white": Colour(226, 232, 244),
    "grey": Colour(92, 96, 112),
    Family.INVISIBLE: Colour(54, 64, 96),
    Family.METAL: Colour(92, 100, 116),
    Family.CHAOS: Colour(128, 84, 52),
    Family.SOLID: Colour(62, 80, 148),
}
_TARNISH = Colour(58, 22, 26)  # warm, since a yellow that is merely darkened turns olive
_ARMOUR = chars_of(Family.ARMOURED) | chars_of(Family.INVISIBLE)
_COLOUR_NAMES = {
    "red": N_("Red"),
    "orange": N_("Orange"),
    "green": N_("Green"),
    "blue": N_("Blue"),
    "yellow": N_("Yellow"),
    "magenta": N_("Magenta"),
    "white": N_("White"),
    "grey": N_("Grey"),
}


def world_of(level: Level, stage: int) -> WorldName:
    """Give a level's world. A set that names none goes round the first four."""
    return level.world or ROTATING_WORLDS[(stage - 1) // LEVELS_A_WORLD % len(ROTATING_WORLDS)]


@cache
def palette_of(world: WorldName | None = None, hues: Hues = theme.HUES) -> Palette:
    """Given the colour-blind `hues`, every world uses them as they are."""
    palette = _PALETTES[world or WorldName.MEADOW]
    return palette if hues == theme.HUES else palette._replace(hues=hues)


@cache
def brick_colour(char: str, palette: Palette, tint: str = "") -> Colour:
    """Give a brick's main colour. Armour takes after `tint`, the character of a plain brick."""
    brick, hues = BRICKS[char], palette.hues
    match brick.family:
        case Family.ARMOURED:
            if tint:
                return brick_colour(tint, palette).mixed(_TARNISH, 0.44 + 0.05 * brick.hits)
            return STEEL.mixed(theme.PANEL, 0.12 * brick.hits)
        case Family.REGENERATING:
            return hues.green.mixed(theme.FIELD, 0.68 - 0.1 * brick.hits)
        case Family.EXPLOSIVE:
            return hues.red.mixed(theme.FIELD, 0.3)
        case Family.GROWING:
            return hues.blue.mixed(theme.FIELD, 0.4)
    if brick.colour in Hues._fields:
        return hues[Hues._fields.index(brick.colour)]
    return _FIXED[brick.colour or brick.family]


def armour_tints(bricks: str, columns: int) -> dict[int, str]:
    """Give each armoured cell the plain brick that most often borders its patch of armour.

    A patch that touches few plain bricks is a part of the picture in itself, and stays steel.
    """
    armour = {cell for cell, char in enumerate(bricks) if char in _ARMOUR}
    tints: dict[int, str] = {}
    while armour:
        patch, borders = [armour.pop()], Counter[str]()
        for cell in patch:
            beside = (cell + way for way in (-1, 1) if 0 <= cell % columns + way < columns)
            for near in (*beside, cell - columns, cell + columns):
                if near in armour:
                    armour.remove(near)
                    patch.append(near)
                elif 0 <= near < len(bricks) and bricks[near] in PLAIN:
                    borders[bricks[near]] += 1
        if 2 * borders.total() >= len(patch):
            tints |= dict.fromkeys(patch, max(sorted(borders), key=borders.__getitem__))
    return tints


def brick_name(char: str) -> str:
    """Give a brick's translated name, which is different for every character."""
    brick = BRICKS[char]
    if brick.colour:
        colour = _(_COLOUR_NAMES[brick.colour])
        return _("{colour}, grown").format(colour=colour) if char.isupper() else colour
    if brick.family in (Family.ARMOURED, Family.REGENERATING):
        name = ngettext("{kind}, {count} hit", "{kind}, {count} hits", brick.hits)
        return name.format(kind=_(brick.family.title), count=brick.hits)
    return _(brick.family.title)

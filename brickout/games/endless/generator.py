"""Levels made from a seed: a mirrored figure in bands of colour, tougher with each number."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from brickout.core.rng import Rng
from brickout.i18n import N_
from brickout.levels.checker import check
from brickout.levels.kinds import BRICKS, Bonuses, hits_in
from brickout.levels.model import COLUMNS, EMPTY, ROTATING_WORLDS, Level, grid_of

HALF = COLUMNS // 2
TOP_ROW = 2  # leaves a loft above the bricks for the ball to get into
LEVELS_A_WORLD = 3
# The hits that a level takes: FIRST_HITS, and MORE_HITS with each level up to MOST_HITS.
FIRST_HITS, MORE_HITS, MOST_HITS = 50, 7, 230
DRAFTS = 6  # of each level; the one nearest to its hits is played

Spot = tuple[int, int]  # columns out from the middle, and rows down from TOP_ROW
# The band that a spot is in, or None for a gap, given the figure's height and a variant 0 to 5.
Shape = Callable[[int, int, int, int], int | None]


def _stripes(x: int, y: int, height: int, variant: int) -> int | None:
    return None if x == HALF - 1 or y % 3 == 2 or x == 2 + variant % 3 else y


def _pyramid(x: int, y: int, height: int, variant: int) -> int | None:
    row = y if variant % 2 else height - 1 - y
    depth = row * HALF // height - x
    return depth if 0 <= depth < 3 + variant // 2 else None


def _diamond(x: int, y: int, height: int, variant: int) -> int | None:
    ring = x + abs(2 * y - height + 1) // 2
    return ring if ring <= min(height // 2 + 1, HALF - 1) and ring != 1 + variant else None


def _frames(x: int, y: int, height: int, variant: int) -> int | None:
    depth = min(HALF - 2 - x, y, height - 1 - y)
    return depth if depth >= 0 and depth != 1 and not (variant % 2 and x == depth == 0) else None


def _towers(x: int, y: int, height: int, variant: int) -> int | None:
    step = x // 3 if variant % 2 else 2 - x // 3
    return (y - step) // 2 if x % 3 != 1 and step <= y < height - 2 + step else None


def _chevrons(x: int, y: int, height: int, variant: int) -> int | None:
    line = y - (x if variant % 2 else HALF - 1 - x) * 2 // 3
    return line if 0 <= line < height - 1 and line % 4 != 3 else None


def _weave(x: int, y: int, height: int, variant: int) -> int | None:
    return y // 2 + x // 2 if ((x + 1) // 2 + y // 2 + variant) % 2 else None


def _twins(x: int, y: int, height: int, variant: int) -> int | None:
    ring = abs(x - 3) + abs(2 * y - height + 1) // (3 + variant % 2)
    return ring if ring <= 3 and 0 < x < HALF - 1 else None


def _rainbow(x: int, y: int, height: int, variant: int) -> int | None:
    bend = (0, 0, 0, 1, 2, 3, 5)[x]
    band = (y if variant % 3 else height + 1 - y) - bend
    return band if 0 <= band < height - 2 else None


def _hourglass(x: int, y: int, height: int, variant: int) -> int | None:
    reach = abs(2 * y - height + 1) // 2
    if x <= reach + variant % 2 and x < HALF - 1:
        return reach
    return x if x == HALF - 1 and reach < 2 else None


def _waves(x: int, y: int, height: int, variant: int) -> int | None:
    line = y - (0, 1, 2, 2, 1, 0)[(x + variant) % 6]
    return line // 2 if 0 <= line < height and line % 3 != 2 else None


class Figure(NamedTuple):
    """A figure is a named shape from which a level is generated."""

    name: str
    shape: Shape


FIGURES = (
    Figure(N_("Terraces"), _stripes),
    Figure(N_("Pyramid"), _pyramid),
    Figure(N_("Diamond"), _diamond),
    Figure(N_("Courtyard"), _frames),
    Figure(N_("Towers"), _towers),
    Figure(N_("Chevrons"), _chevrons),
    Figure(N_("Weave"), _weave),
    Figure(N_("Twins"), _twins),
    Figure(N_("Rainbow"), _rainbow),
    Figure(N_("Hourglass"), _hourglass),
    Figure(N_("Waves"), _waves),
)
SCHEMES = ("dehfgi", "deh", "gji", "fhj", "idej", "gfh", "jgk", "ehjh", "igj")
# What a band may be made of in place of its colour, and the level that brings it in.
TOUGH = (("b", 2), ("c", 5), ("y", 7), ("v", 11), ("z", 14))
WALLS = (("#", 4), ("E", 8), ("@", 10))
EXPLOSIVES_FROM, GROWING_FROM, LIFE_EVERY = 2, 9, 4
# A capsule is drawn from one of these, where it stands as often as it is likely.
HELPFUL = [
    *["widen"] * 2, *["extra_ball"] * 3, *["gun"] * 2, *["energy_ball"] * 2,
    *["explosive_ball"] * 2, "sticky", "floor", "slow", "good_magnet", "gold_shower", "joker",
]  # fmt: skip
MIXED = ["points_200", *["points_500"] * 2, "points_1000", "random", "more_time"]
HARMFUL = [
    *["narrow"] * 3, *["fast"] * 2, "freeze", "bad_magnet", "weak_ball", "chaos", "ghost",
    "darkness", "reset",
]  # fmt: skip


@lru_cache(maxsize=4)
def generate(seed: int, number: int) -> Level:
    """Level `number`, from 1. It has nothing for the checker to warn of."""
    lap, place = divmod(number - 1, len(FIGURES))
    figures = list(FIGURES)
    Rng.seeded(seed, f"figures {lap}").shuffle(figures)  # each comes once before any comes again
    rng = Rng.seeded(seed, f"level {number}")
    hits = min(FIRST_HITS + MORE_HITS * (number - 1), MOST_HITS)
    drafts: list[Level] = []
    while len(drafts) < DRAFTS:
        draft = _draft(rng, figures[place], number, hits)
        if not check(draft):
            drafts.append(draft)
    return min(drafts, key=lambda draft: abs(hits_in(draft.bricks) - hits))


def _draft(rng: Rng, figure: Figure, number: int, hits: int) -> Level:
    height, variant = min(rng.between(6, 9) + number // 4, 11), rng.below(6)
    bands = {
        (x, y): band
        for y in range(height + 1)
        for x in range(HALF)
        if (band := figure.shape(x, y, height, variant)) is not None
    }
    scheme = rng.choice(SCHEMES)
    bricks = {spot: scheme[band % len(scheme)] for spot, band in bands.items()}
    _toughen(rng, bricks, bands, number, hits)
    _garnish(rng, bricks, number)
    world = ROTATING_WORLDS[(number - 1) // LEVELS_A_WORLD % len(ROTATING_WORLDS)]
    return Level(figure.name, "", _mirrored(bricks), _bonuses(rng, bricks, number), world=world)


def _known(kinds: tuple[tuple[str, int], ...], number: int) -> list[str]:
    return [char for char, first in kinds if number >= first]


def _toughen(
    rng: Rng, bricks: dict[Spot, str], bands: dict[Spot, int], number: int, hits: int
) -> None:
    """Whole bands at a time, so that the figure still shows, and never all of them."""
    order = sorted(set(bands.values()))
    rng.shuffle(order)
    kinds = _known(TOUGH, number)
    rng.shuffle(kinds)
    for band, char in zip(order[: len(order) // 2], kinds, strict=False):
        if 2 * hits_in("".join(bricks.values())) < hits:
            bricks.update({spot: char for spot in bands if bands[spot] == band})


def _garnish(rng: Rng, bricks: dict[Spot, str], number: int) -> None:
    spots = list(bricks)
    if number >= EXPLOSIVES_FROM:
        for _ in range(rng.between(1, 2)):
            bricks[rng.choice(spots)] = "*"
    if number >= GROWING_FROM and rng.one_in(3):
        bricks[rng.choice(spots)] = "!"
    if (walls := _known(WALLS, number)) and not rng.one_in(3):
        char, row = rng.choice(walls), max(y for _x, y in spots) + 2
        for x in rng.choice(((0,), (3,), (2, 3), (5, 6), (0, 4), (1, 5))):
            bricks[x, row] = char


def _mirrored(half: dict[Spot, str]) -> str:
    height = max(y for _x, y in half) + 1
    rights = ["".join(half.get((x, y), EMPTY) for x in range(HALF)) for y in range(height)]
    return grid_of([""] * TOP_ROW + [right[::-1] + right for right in rights])


def _bonuses(rng: Rng, bricks: dict[Spot, str], number: int) -> Bonuses:
    grid = _mirrored(bricks)
    cells = [cell for cell, char in enumerate(grid) if char != EMPTY and BRICKS[char].breakable]
    rng.shuffle(cells)
    names = ["extra_life"] * (number % LIFE_EVERY == 0)
    for pool, count in (HELPFUL, 7), (MIXED, 3), (HARMFUL, min(number // 2, 8)):
        names += [rng.choice(pool) for _ in range(count)]
    return Bonuses(dict(zip(cells, names, strict=False)))

"""A maze as one flat array of tiles: making one, and finding ways through it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Annotated

from msgspec import Meta

from brickout.core.rng import Rng
from brickout.games.command import Button

MOST_TILES = 41  # each way
STEPS = {Button.LEFT: (-1, 0), Button.RIGHT: (1, 0), Button.UP: (0, -1), Button.DOWN: (0, 1)}


class Tile(IntEnum):
    """A tile is what one cell of a maze holds."""

    FLOOR = 0
    WALL = 1
    PLAYER = 2
    GEM = 3


MARKS = ".#@*"  # by tile
FIRST_ROOM = ("##.##", "#...#", "#.@.#", "#*.*#", "#####")


@dataclass(frozen=True, slots=True)
class Board:
    """A board is a maze's tiles, row by row, and the cell of its exit."""

    width: Annotated[int, Meta(ge=1, le=MOST_TILES)]
    tiles: bytearray  # row after row
    exit: int  # a cell like any other until the last gem is taken

    def __post_init__(self) -> None:
        if len(self.tiles) % self.width or not 0 < self.height <= MOST_TILES:
            raise ValueError(f"a maze is 1 to {MOST_TILES} whole rows")
        if max(self.tiles) > max(Tile) or self.tiles.count(Tile.PLAYER) != 1:
            raise ValueError("a maze is floor, walls, gems and one player")
        if not 0 <= self.exit < len(self.tiles):
            raise ValueError("the exit is off the map")

    @property
    def height(self) -> int:
        return len(self.tiles) // self.width

    @property
    def player(self) -> int:
        return self.tiles.index(Tile.PLAYER)

    @property
    def gems(self) -> int:
        return self.tiles.count(Tile.GEM)

    @property
    def solved(self) -> bool:
        return self.player == self.exit and not self.gems

    def place(self, cell: int) -> tuple[int, int]:
        return cell % self.width, cell // self.width

    def rows(self) -> list[str]:
        marks = "".join(MARKS[tile] for tile in self.tiles)
        return [marks[start : start + self.width] for start in range(0, len(marks), self.width)]

    def beyond(self, cell: int, way: Button) -> int | None:
        """Find the next cell that way, unless a wall or the map's edge is in the way."""
        (x, y), (dx, dy) = self.place(cell), STEPS[way]
        if not (0 <= x + dx < self.width and 0 <= y + dy < self.height):
            return None
        target = cell + dy * self.width + dx
        return None if self.tiles[target] == Tile.WALL else target

    def move_player(self, cell: int) -> None:
        self.tiles[self.player] = Tile.FLOOR
        self.tiles[cell] = Tile.PLAYER

    def walks(self) -> Iterator[tuple[int, tuple[Button, ...]]]:
        """Give each cell that the player can reach, nearest first, with the shortest walk."""
        found: list[tuple[int, tuple[Button, ...]]] = [(self.player, ())]
        seen = {self.player}
        for cell, walk in found:
            yield cell, walk
            for way in STEPS:
                if (target := self.beyond(cell, way)) is not None and target not in seen:
                    seen.add(target)
                    found.append((target, (*walk, way)))

    def next_goal(self) -> tuple[int, tuple[Button, ...]] | None:
        """Find the nearest gem, or the exit once there is none, and the walk to it."""
        goals = {cell for cell, tile in enumerate(self.tiles) if tile == Tile.GEM} or {self.exit}
        return next(((cell, walk) for cell, walk in self.walks() if cell in goals), None)

    def solution_length(self) -> int:
        """Prove the maze solvable by walking a copy of it, and count the steps."""
        board, steps = replace(self, tiles=bytearray(self.tiles)), 0
        while not board.solved:
            if not (goal := board.next_goal()):
                raise ValueError("a gem or the exit cannot be reached")
            board.move_player(goal[0])
            steps += len(goal[1])
        return steps


def first_room() -> Board:
    return Board(len(FIRST_ROOM[0]), bytearray(map(MARKS.index, "".join(FIRST_ROOM))), exit=2)


def generate(across: int, down: int, gems: int, rng: Rng) -> Board:
    """Make a maze of so many junctions each way, with its exit in the top wall."""
    width = 2 * across + 1
    tiles = bytearray([Tile.WALL]) * (width * (2 * down + 1))
    junctions = [(2 * y + 1) * width + 2 * x + 1 for y in range(down) for x in range(across)]
    start = rng.choice(junctions[-across:])
    _carve(tiles, width, junctions, start, rng)
    way_out = rng.choice(junctions[:across]) - width
    tiles[way_out], tiles[start] = Tile.FLOOR, Tile.PLAYER
    board = Board(width, tiles, way_out)
    junctions.remove(start)
    rng.shuffle(junctions)
    junctions.sort(key=lambda cell: sum(board.beyond(cell, way) is not None for way in STEPS))
    for cell in junctions[:gems]:  # dead ends first
        tiles[cell] = Tile.GEM
    return board


def _carve(tiles: bytearray, width: int, junctions: list[int], start: int, rng: Rng) -> None:
    """Join every junction by a walk that backs out of dead ends, then add a few short cuts."""

    def neighbours(cell: int) -> list[int]:
        return [cell + step for step in (-2, 2, -2 * width, 2 * width) if cell + step in known]

    known, trail = set(junctions), [start]
    tiles[start] = Tile.FLOOR
    while trail:
        if fresh := [cell for cell in neighbours(trail[-1]) if tiles[cell] == Tile.WALL]:
            cell = rng.choice(fresh)
            tiles[cell] = tiles[(cell + trail[-1]) // 2] = Tile.FLOOR
            trail.append(cell)
        else:
            trail.pop()
    for _ in range(len(junctions) // 4):
        cell = rng.choice(junctions)
        tiles[(cell + rng.choice(neighbours(cell))) // 2] = Tile.FLOOR

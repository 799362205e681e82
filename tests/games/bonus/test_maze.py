from itertools import pairwise

import pytest

from brickout.games.command import Button, Command, hold, tap
from brickout.games.maze import Maze
from brickout.games.maze.board import Board
from brickout.games.maze.rules import Signal
from brickout.games.protocol import Setup, Status
from tests.games.stepping import run

ARROWS = {"<": Button.LEFT, ">": Button.RIGHT, "^": Button.UP, "v": Button.DOWN}
THROUGH_THE_ROOM = "v<>><^^^"


@pytest.fixture
def game(compiled):
    return Maze.start(Setup(), compiled)


def walk(game, arrows):
    for arrow in arrows:
        game.step(tap(ARROWS[arrow]))
    return game.trace()["player"]


def board_of(*rows):
    return Board(len(rows[0]), bytearray(map(".#@*".index, "".join(rows))), exit=0)


def test_the_first_map_is_a_room_of_5_by_5_open_at_the_top_in_one_flat_array(game):
    room = [row.replace("*", ".") for row in game.trace()["map"]]
    assert room == ["##.##", "#...#", "#.@.#", "#...#", "#####"]
    assert game.state.board.tiles[10:15] == bytes([1, 0, 2, 0, 1])


@pytest.mark.parametrize(
    ("arrow", "place"), [("<", (1, 2)), (">", (3, 2)), ("^", (2, 1)), ("v", (2, 3))]
)
def test_a_tap_is_one_step_and_the_tile_that_was_left_becomes_floor(game, arrow, place):
    assert walk(game, arrow) == place
    assert game.trace()["map"][2][2] == "."


def test_holding_the_key_does_not_repeat_the_step(game):
    game.step(Command(held=Button.UP, pressed=Button.UP))
    run(game, 200, hold(Button.UP))
    assert game.trace()["player"] == (2, 1)


def test_two_arrows_in_one_tick_are_two_steps(game):
    game.step(tap(Button.LEFT | Button.UP))
    assert game.trace()["player"] == (1, 1)


@pytest.mark.parametrize(("arrows", "place"), [("<<", (1, 2)), (">>", (3, 2)), ("vv", (2, 3))])
def test_walls_block(game, arrows, place):
    assert walk(game, arrows) == place


def test_every_edge_of_the_map_blocks_where_it_has_no_wall(game):
    assert walk(game, "^^^^") == (2, 0)
    for arrow, place in {"<": (0, 1), ">": (2, 1), "^": (1, 0), "v": (1, 2)}.items():
        game.state.board = board_of("...", ".@.", "..*")
        assert walk(game, arrow * 3) == place


def test_a_gem_scores_100_once_and_the_exit_is_shut_while_one_is_left(game):
    assert walk(game, "v<><>^^^") == (2, 0)
    run(game, 200)
    assert (game.state.score, game.state.stage, game.state.board.gems) == (100, 1, 1)


def test_the_exit_pays_10_for_each_second_left_and_leads_to_the_next_maze(game):
    run(game, 5 * 60)
    walk(game, THROUGH_THE_ROOM)
    assert game.state.score == 200 + 25 * 10
    assert run(game, 100) == [Signal.STAGE_STARTED]
    assert (game.state.stage, game.state.board.width) == (2, 7)


def test_the_game_is_lost_when_the_clock_runs_out_after_five_warnings(game):
    assert run(game, 30 * 60 - 1) == [Signal.COUNTDOWN] * 5
    assert not game.over
    run(game, 1)
    assert game.state.status is Status.LOST


def test_reaching_the_exit_in_the_last_tick_is_in_time(game):
    run(game, 30 * 60 - len(THROUGH_THE_ROOM))
    walk(game, THROUGH_THE_ROOM)
    assert (game.over, game.events[-1]) == (False, Signal.CLEARED)


@pytest.mark.parametrize("seed", range(12))
def test_each_maze_is_larger_than_the_last_and_all_of_it_can_be_reached(compiled, seed):
    mazes = [Maze.start(Setup(seed, stage), compiled).trace() for stage in range(1, 9)]
    assert all(len("".join(a["map"])) < len("".join(b["map"])) for a, b in pairwise(mazes))
    for maze in mazes:
        rows, reached = enumerate(maze["map"]), [maze["player"]]
        rest = {(x, y) for y, row in rows for x, mark in enumerate(row) if mark in ".*"}
        assert maze["exit"] in rest
        for x, y in reached:
            reached += (near := rest & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)})
            rest -= near
        assert not rest


def test_the_seed_decides_the_maze(compiled):
    maps = [str(Maze.start(Setup(seed, 4), compiled).trace()["map"]) for seed in (1, 2, 1)]
    assert maps[0] == maps[2] != maps[1]


@pytest.mark.parametrize("row", [".@#*", ".#@*"], ids=["gem", "exit"])
def test_the_proof_fails_for_a_maze_with_something_walled_off(row):
    assert board_of("..@*").solution_length() == 4
    with pytest.raises(ValueError, match="cannot be reached"):
        board_of(row).solution_length()

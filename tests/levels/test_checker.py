import pytest

from brickout.levels.checker import Problem, check
from brickout.levels.formats import read_set
from tests.levels.samples import FINEST, INSTALLED, group, level, needs_installed

OUT_OF_REACH, NEVER_DROPS = Problem.OUT_OF_REACH, Problem.NEVER_DROPS


@pytest.mark.parametrize(
    ("bricks", "bonuses", "found"),
    [
        ("dd", "l", {}),
        ("E#@", "", {Problem.NOTHING_TO_BREAK: ()}),
        ("dE E", "", {OUT_OF_REACH: (0,)}),  # a ball does not pass between corners
        ("dE E*", "", {}),  # a blast does
        ("*E.d E*", "", {}),
        ("dE Ed", ". .*", {}),  # as does that of an explosive ball
        ("dE Ed", ". .m", {OUT_OF_REACH: (0,)}),
        ("d# #d", "", {OUT_OF_REACH: (0,)}),
        ("d# #d", ". .m", {}),
        ("d# #d", ". .?", {}),
        ("d# #d", "m", {OUT_OF_REACH: (0,), NEVER_DROPS: (0,)}),  # the key is locked in
        ("d.", ".l", {NEVER_DROPS: (1,)}),
        ("!.", ".l", {}),  # a brick grows there
        ("dE", ".l", {NEVER_DROPS: (1,)}),
        ("d#", ".l", {NEVER_DROPS: (1,)}),
        ("d#", "ml", {}),
    ],
)
def test_the_checker_marks_the_cells_that_it_warns_of(bricks, bonuses, found):
    assert {finding.problem: finding.cells for finding in check(level(bricks, bonuses))} == found


def test_a_warning_counts_rows_and_columns_from_one():
    (finding,) = check(level("..EE .EddE ..EE d"))
    assert finding.message == "Nothing can reach 2 bricks, the first at row 2, column 3."


@needs_installed
def test_the_checker_knows_a_sealed_level_from_one_that_a_blast_opens():
    blues = read_set(INSTALLED / "Blues").levels
    sealed = [any(found.problem is OUT_OF_REACH for found in check(each)) for each in blues]
    assert not sealed[1]
    assert sealed[12]
    assert sealed[15]


CAGE = "EEEEE E...E EEEEE"


def test_a_moving_brick_is_out_of_reach_only_if_it_never_leaves_its_cage():
    caged = group("d", "shuttle right 80 in 2s", (60, 30), bonuses="+")
    found = [(each.problem, each.moving) for each in check(level(CAGE, groups=(caged,)))]
    assert found == [(Problem.OUT_OF_REACH, (0,)), (Problem.NEVER_DROPS, (0,))]
    assert check(level(CAGE, groups=(group("d", "shuttle down 60 in 2s", (60, 30)),))) == []


def test_a_moving_bonus_or_bomb_can_open_a_level_and_a_moving_wall_closes_none():
    sealed = "### #d# ###"
    assert check(level(sealed, groups=(group("d"),))) != []
    assert check(level(sealed, groups=(group("d", bonuses="m"),))) == []
    assert check(level(sealed, groups=(group("*", "shuttle up 100 in 2s", (60, 150)),))) == []
    assert check(level("d", groups=(group("E" * 14, "shuttle up 9 in 2s"),))) == []


def test_a_wide_level_is_checked_on_its_own_grid():
    [finding] = check(level("." * 82 + "Ed " + "." * 82 + "EE", grid=FINEST))
    assert (finding.cells, "row 1, column 84" in finding.message) == ((83,), True)

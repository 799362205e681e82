from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brickout.errors import BrickoutError
from brickout.levels.document import Brush, Content, Document, Page, line
from brickout.levels.kinds import Bonuses
from brickout.levels.model import BLANK, CELLS, COLUMNS, MAX_LEVELS, ROWS, Grid, WorldName
from tests.levels.samples import FINEST, group, level

RED, WIDEN = Brush("d"), Brush("widen", bonus=True)
places = st.tuples(st.integers(0, COLUMNS - 1), st.integers(0, ROWS - 1))


def document_of(*levels):
    return Document(Content("Set", tuple(map(Page, levels))))


def names(document):
    return "".join(page.level.name for page in document.content.pages)


@given(places, places)
def test_a_line_joins_its_ends_without_a_gap(start, end):
    path = [divmod(cell, COLUMNS)[::-1] for cell in line(start, end)]
    assert (path[0], path[-1]) == (start, end)
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) <= 1 for a, b in pairwise(path))


def test_a_line_from_outside_covers_only_the_grid_and_does_not_wrap():
    assert list(line((-5, 1), (20, 1))) == list(range(COLUMNS, 2 * COLUMNS))


def test_a_stroke_is_one_step_of_undo():
    document = Document(Content.blank())
    for stroke in (0, 1, 1, 2), (2, 3, 4):  # the second starts on what is painted already
        for cell in stroke:
            document.paint([cell], RED)
        document.end_stroke()
    document.undo()
    assert document.level.bricks == level("ddd").bricks
    document.undo()
    assert (document.level.bricks, document.can_undo) == (BLANK, False)
    document.redo()
    document.redo()
    assert (document.level.bricks, document.can_redo) == (level("ddddd").bricks, False)


def test_only_a_real_change_forgets_what_could_be_redone():
    document = document_of(level("d"))
    document.paint([1], RED)
    document.undo()
    document.paint([0], RED)
    assert (document.can_undo, document.can_redo) == (False, True)
    document.paint([2], RED)
    assert not document.can_redo


def test_erasing_a_brick_takes_its_bonus_and_erasing_a_bonus_leaves_the_brick():
    document = document_of(level("ddd", "+++"))
    document.paint([0], RED.eraser)
    document.paint([1], WIDEN.eraser)
    document.paint([2], Brush("e"))
    assert document.level == level(".de", "..+")


def test_a_fill_passes_edges_and_not_corners():
    document = document_of(level("..E .E. E.."))
    document.fill(0, RED)
    assert document.level == level("ddE dE. E..")


def test_a_fill_of_bonuses_keeps_to_one_kind_of_brick():
    document = document_of(level("ddee dd"))
    document.fill(0, WIDEN)
    assert document.level == level("ddee dd", "++ ++")


def test_the_mirror_paints_and_fills_both_sides():
    document = document_of(level("ee"))
    document.mirrored = True
    document.fill(0, RED)
    document.paint([COLUMNS + 6], WIDEN)
    assert document.level == level("dd..........dd", ". ......++")


@pytest.mark.parametrize(
    ("bricks", "bonuses"), [("de.....kkk", "+"), ("............ed", ".............+")]
)
def test_reflecting_copies_the_left_half_or_the_only_one(bricks, bonuses):
    document = document_of(level(bricks, bonuses))
    document.reflect()
    assert document.level == level("de..........ed", "+............+")


def test_picking_prefers_the_sort_of_brush_in_hand():
    document = document_of(level("ee", "l"))
    assert document.pick(0, RED) == document.pick(1, WIDEN) == Brush("e")
    assert document.pick(0, WIDEN) == Brush("extra_life", bonus=True)
    assert document.pick(2, RED) is None


def test_levels_are_added_duplicated_moved_and_deleted():
    document = document_of(*(level("d", name=n, author="Zoë", world=WorldName.REEF) for n in "AB"))
    document.duplicate()
    document.move(1)
    assert (names(document), document.index) == ("ABA", 2)
    document.move(1)
    document.delete()
    assert (names(document), document.index) == ("AB", 1)
    document.add()
    assert document.level == level("", name="", author="Zoë", world=WorldName.REEF)


def test_undo_shows_the_level_that_it_changes():
    document = document_of(level("d"), level("e"))
    document.paint([1], RED)
    document.show(1)
    document.undo()
    assert (document.index, document.level) == (0, level("d"))


def test_a_set_keeps_between_one_level_and_its_limit():
    only = document_of(level("d"))
    only.delete()
    assert (only.count, only.level.bricks) == (1, BLANK)
    with pytest.raises(BrickoutError, match="at most 2,000"):
        document_of(*[level("d")] * MAX_LEVELS).add()


cells, brushes = st.integers(0, CELLS - 1), st.sampled_from([RED, WIDEN, RED.eraser])
edits = st.one_of(
    st.tuples(st.just("paint"), st.lists(cells, max_size=3), brushes),
    st.tuples(st.just("fill"), cells, brushes),
    st.tuples(st.sampled_from(["move", "show"]), st.integers(-2, 2)),
    st.tuples(
        st.sampled_from(["add", "duplicate", "delete", "reflect", "clear", "undo", "end_stroke"])
    ),
)


@given(st.lists(edits, max_size=15))
def test_any_edits_can_be_undone_to_the_start_and_redone_to_the_end(steps):
    document = document_of(level("de", "+"))
    first = document.content
    for name, *arguments in steps:
        getattr(document, name)(*arguments)
    last, undone = document.content, 0
    while document.can_undo:
        document.undo()
        undone += 1
    assert document.content == first
    for _ in range(undone):
        document.redo()
    assert document.content == last


def with_group(moving, **more):
    document = document_of(level("k", groups=(moving,), **more))
    document.choose(0)
    return document


def test_painting_a_group_leaves_its_other_bricks_and_the_grid_where_they_are():
    document = with_group(group("e", at=(67, 26)))  # 7 pixels right of a cell, and 4 above it
    document.paint([COLUMNS + 3, 0], RED)
    document.paint([0, 5], WIDEN)  # only a brick of a group can hold a bonus
    assert document.level.bricks == level("k").bricks
    document.paint([0], RED.eraser)
    assert document.group == group("e.d", at=(107, 26))


def test_painting_a_ring_changes_adds_and_removes_its_bricks():
    document = with_group(group("efgh", at=(300, 150), ring=80))
    top, right = 3 * COLUMNS + 7, 7 * COLUMNS + 9
    document.paint([top, 0], RED)
    assert document.group.bricks == "dfghd"
    document.undo()
    document.paint([right], WIDEN)
    document.paint([top], RED.eraser)
    assert (document.group.bricks, document.group.bonuses) == ("fgh", Bonuses({0: "widen"}))


def test_a_finer_grid_keeps_the_picture_and_each_bonus_once():
    document = document_of(before := level("d", "l", groups=(group("e", at=(60, 30)),)))
    document.resize(fine := Grid(30, 20, 10), before)
    moved = group("ee ee", at=(80, 30))
    assert document.level == level(".dd .dd", ".l", grid=fine, groups=(moved,))
    document.resize(Grid(), document.level)
    assert document.level == before


def test_an_odd_number_of_columns_keeps_its_middle_when_reflected():
    document = document_of(level("d......ef", grid=Grid(15)))
    document.reflect()
    assert document.level == level("d......e......d", grid=Grid(15))


def test_a_change_beyond_a_limit_is_refused_and_changes_nothing():
    document = with_group(group("."), grid=FINEST)
    with pytest.raises(BrickoutError, match="2,048 moving bricks"):
        document.fill(0, RED)
    full = document_of(*[level("", grid=FINEST)] * 166)
    with pytest.raises(BrickoutError, match="504,000 cells"):
        full.add()
    assert (document.can_undo, full.can_undo, full.count) == (False, False, 166)

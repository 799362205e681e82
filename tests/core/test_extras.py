"""A reaction can change the ball's mode, mark a brick, splash and split, and all is counted."""

import pytest

from brickout.core.events import RECENT_SPLASHES, SPLASH_BUDGET, Splash
from brickout.core.headings import velocity
from brickout.core.reading import read_splashes
from brickout.core.tables import KEEP, MAX_SPLASH, Action, Reaction, Report, Tables
from brickout.core.world import FLYING, GONE
from tests.core.worlds import PADDLE, PLAIN, STEEL, WALL, Field, px

BURNING = 4
EVERY_CELL = [(column, row) for column in range(14) for row in range(9)]


def tables_with(reaction, kind=PLAIN):
    """Make tables in which mode 0 has this reaction to one kind, and the rest are ordinary."""

    def react(mode, other):
        usual = Reaction(damage=int(other in (PLAIN, BURNING)))
        return reaction if (mode, other) == (0, kind) else usual

    return Tables(react, modes=3, kinds=5)


def strike(core, reaction, bricks, **scene):
    """Hit the underside of the brick at column 5, row 8."""
    field = Field(core, bricks=bricks, tables=tables_with(reaction), **scene)
    field.ball(220, 190, 0)
    field.run()
    return field


def picture(values):
    return ["".join(map(str, values[14 * row + 2 : 14 * row + 9])) for row in range(5, 9)]


@pytest.mark.parametrize(("kind", "heading"), [(PLAIN, 0), (PADDLE, 180), (WALL, 90)])
def test_a_brick_a_paddle_or_a_wall_changes_the_mode(core, kind, heading):
    tables = tables_with(Reaction(mode=2), kind)
    field = Field(core, bricks=[(5, 8, 9)], paddle=200, tables=tables)
    field.ball(220, 300, heading)
    assert field.next_events()[0].kind == kind
    assert field.balls.mode[0] == 2


def test_the_new_mode_counts_from_the_next_contact_of_the_same_tick(core):
    tables = tables_with(Reaction(Action.PASS, 5, mode=1))
    field = Field(core, bricks=[(5, 8, 5), (6, 8, 5), (5, 7, 5)], tables=tables)
    field.ball(240, 190, 0, 30)
    assert [event.damage for event in field.run()] == [5, 5, 1]
    assert list(field.sweeper.hits_by_mode) == [2, 1, 0]


def test_only_a_brick_that_stands_is_marked_and_its_event_has_the_old_kind(core):
    tables = tables_with(Reaction(damage=1, mark=BURNING))
    bodies = [(*px(220, 160, 40, 20, 0, 0), 2)]
    field = Field(core, bricks=[(5, 8, 1), (6, 8, 2)], bodies=bodies, tables=tables)
    field.ball(240, 190, 0)
    assert [event.kind for event in field.run()] == [PLAIN] * 3
    assert list(field.world.bricks.kind[117:119]) == [PLAIN, BURNING]
    assert field.world.bodies.kind[0] == BURNING


def test_a_splash_is_a_disc_of_cells_around_the_struck_brick(core):
    reaction = Reaction(damage=1, splash=2, splash_damage=3)
    field = strike(core, reaction, [(*cell, 9) for cell in EVERY_CELL])
    assert picture(field.world.bricks.strength) == ["9999999", "9966699", "9666669", "9668669"]
    assert read_splashes(field.sweeper) == [Splash(*px(220, 186), 2, 0)]


def test_a_splash_marks_what_stands_spares_the_unbreakable_and_is_counted(core):
    reaction = Reaction(damage=1, splash=1, splash_damage=2, splash_mark=BURNING)
    bricks = [(5, 8, 1), (4, 8, 3), (6, 8, 1, STEEL), (4, 7, 2), (5, 7, 1, BURNING)]
    field = strike(core, reaction, bricks)
    assert picture(field.world.bricks.strength)[2:] == ["0000000", "0010100"]
    assert picture(field.world.bricks.kind)[2:] == ["0004000", "0040100"]
    sweeper = field.sweeper
    assert (sweeper.brick_hits, sweeper.broken, sweeper.splashes, sweeper.event_count) == (
        1,
        3,
        1,
        1,
    )
    assert list(sweeper.broken_by_mode) == [3, 0, 0]
    assert list(sweeper.broken_by_kind[:5]) == [2, 0, 0, 0, 1]
    assert sorted(sweeper.recent[:3]) == [102, 103, 117]
    field.run()
    assert not any([*sweeper.hits_by_mode, *sweeper.broken_by_mode, *sweeper.broken_by_kind])
    assert not read_splashes(sweeper)


def test_a_splash_reaches_the_bodies_that_overlap_its_cells(core):
    bodies = [(*px(left, 150, 20, 10, 0, 0), 5) for left in (140, 141, 279, 280)]
    field = strike(core, Reaction(damage=1, splash=1, splash_damage=2), [(5, 8, 1)], bodies=bodies)
    assert list(field.world.bodies.strength) == [5, 3, 3, 5]


def test_a_splash_from_a_wall_is_around_the_ball(core):
    tables = tables_with(Reaction(splash=1, splash_damage=1), WALL)
    field = Field(core, bricks=[(0, 7), (1, 9), (2, 8), (13, 7)], tables=tables)
    field.ball(8, 170, 270)
    field.run()
    assert sorted(field.sweeper.recent[: field.sweeper.broken]) == [98, 127]


def test_two_bricks_at_a_seam_give_one_splash_and_one_split(core):
    reaction = Reaction(damage=1, splash=1, splash_damage=9, split=100)
    field = Field(core, bricks=[(5, 8, 2), (6, 8, 2)], tables=tables_with(reaction))
    field.ball(240, 190, 0)
    field.run()
    assert (field.sweeper.splashes, field.sweeper.splits, field.sweeper.broken) == (1, 1, 1)


@pytest.mark.parametrize(("split_mode", "mode"), [(KEEP, 0), (2, 2)])
def test_a_new_ball_waits_at_the_contact_and_then_flies_away(core, split_mode, mode):
    field = strike(core, Reaction(Action.END, mode=1, split=100, split_mode=split_mode), [(5, 8)])
    balls = field.balls
    assert (balls.count, field.place(1)) == (2, (220, 186))
    assert (balls.mode[1], balls.speed[1], list(balls.status[:2])) == (mode, px(5), [GONE, FLYING])
    field.run()
    dx, dy = velocity(balls.heading[1], px(5))
    assert dy > 0
    assert (balls.x[1], balls.y[1]) == (px(220) + dx, px(186) + dy)


def test_splitting_stops_when_the_balls_are_full(core):
    reaction = Reaction(report=Report.NEVER, split=100)
    field = Field(core, floor=True, tables=tables_with(reaction, WALL), capacity=50)
    field.ball(100, 100, 40, 60)
    assert field.sweeper.run(150) == 150
    assert (field.balls.count, field.sweeper.splits) == (50, 49)


def test_chances_are_percentages_and_splitting_has_its_own(core):
    reaction = Reaction(mode=1, splash=1, chance=30, split=60)
    field = Field(core, bricks=[(5, 8)], tables=tables_with(reaction), capacity=2000)
    for _ in range(1000):
        field.ball(220, 190, 0)
    field.run()
    assert 250 < field.sweeper.splashes == field.balls.mode.count(1) < 350
    assert 550 < field.sweeper.splits < 650
    assert len(read_splashes(field.sweeper)) == RECENT_SPLASHES


def test_the_splashes_of_a_tick_are_bounded(core):
    field = Field(core, bricks=[(5, 8)], tables=tables_with(Reaction(splash=16)), capacity=300)
    for _ in range(2):
        field.balls.count = 0
        for _ in range(300):
            field.ball(220, 190, 0)
        field.run()
        assert field.sweeper.splashes == SPLASH_BUDGET // 33**2 < field.sweeper.brick_hits


def test_an_entry_is_read_back_as_it_was_given():
    reaction = Reaction(Action.PASS, 2, 3, Report.BREAK, 1, BURNING, 4, 5, STEEL, 60, 70, 2)
    tables = tables_with(reaction)
    assert (tables.reaction(0, PLAIN), tables.reaction(1, STEEL)) == (reaction, Reaction())
    for mode, kind in (3, 0), (0, 5), (-1, 0), (0, -1):
        with pytest.raises(IndexError):
            tables.reaction(mode, kind)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("mode", 3), ("mode", -2), ("split_mode", 3), ("mark", 5), ("splash_mark", 5)],
        *[("splash", MAX_SPLASH + 1), ("splash_damage", 256), ("chance", 101), ("split", -1)],
    ],
)
def test_a_reaction_that_leads_out_of_its_table_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=f"a reaction's {name} must"):
        tables_with(Reaction(**{name: value}))

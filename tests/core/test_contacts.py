"""What a ball does at bricks, walls and edges."""

import re
from pathlib import Path

import pytest

from brickout.core.arrays import Ints
from brickout.core.events import MAX_CONTACTS, MAX_EVENTS, RECENT, Thing
from brickout.core.headings import Side
from brickout.core.reading import predict, read_events
from brickout.core.rng import Rng
from brickout.core.tables import Action, Reaction, Report, Tables, fan
from brickout.core.world import FLYING, GONE, MAX_SPEED, STUCK, Balls, Bricks, World, walls
from tests.core.worlds import (
    CHAOS,
    HARMLESS,
    PIERCING,
    SHOT,
    STEEL,
    TABLES,
    WEAK,
    Field,
    is_inside_something,
    px,
    react,
)

# From a serve, through twenty bonuses of a tenth each, to the limit. Pixels a tick.
speeds = pytest.mark.parametrize("speed", [2, 2 * 1.1**20, MAX_SPEED / px(1)])


def cell(column, row):
    return 14 * row + column


@speeds
@pytest.mark.parametrize(
    ("start", "heading", "bricks", "turned"),
    [((200, 200), 0, [(4, 5), (5, 5)], 180), ((100, 120), 90, [(5, 5), (5, 6)], 270)],
    ids=["from below", "from the side"],
)
def test_two_bricks_at_a_seam_both_break_and_turn_the_ball_once(
    core, speed, start, heading, bricks, turned
):
    field = Field(core, bricks=bricks)
    field.ball(*start, heading, speed)
    events = field.next_events()
    assert [(event.which, event.broke) for event in events] == [(cell(*at), True) for at in bricks]
    assert field.balls.heading[0] == turned


@speeds
def test_a_ball_that_meets_an_outer_corner_exactly_bounces(core, speed):
    field = Field(core, bricks=[(5, 5, 2)])
    field.ball(194 - 50, 126 + 50, 45, speed)
    (event,) = field.next_events()
    assert (event.which, event.side, event.strength) == (cell(5, 5), Side.TOP, 1)
    assert field.balls.heading[0] == 135
    assert not is_inside_something(field.world, field.balls.x[0], field.balls.y[0])


@speeds
@pytest.mark.parametrize("bricks", [[(4, 5), (5, 6)], [(4, 5), (5, 6), (5, 5)]])
def test_an_inner_corner_sends_the_ball_back_and_shields_the_brick_behind(core, speed, bricks):
    field = Field(core, bricks=bricks)
    field.ball(194 - 50, 126 + 50, 45, speed)
    assert {event.which for event in field.next_events()} == {cell(4, 5), cell(5, 6)}
    assert field.balls.heading[0] == 225
    assert field.world.bricks.count() == len(bricks) - 2


@speeds
@pytest.mark.parametrize(("x", "heading"), [(56, 315), (504, 45)])
def test_a_corner_of_the_field_sends_the_ball_back(core, speed, x, heading):
    field = Field(core)
    field.ball(x, 56, heading, speed)
    assert [event.thing for event in field.next_events()] == [Thing.WALL] * 2
    assert field.balls.heading[0] == (heading + 180) % 360


def test_the_fastest_ball_does_not_jump_a_brick_and_spends_the_rest_of_its_tick(core):
    field = Field(core, bricks=[(5, 5)])
    field.ball(220, 130, 0, 64)
    (event,) = field.run()
    assert (event.thing, event.x, event.y, event.side) == (Thing.BRICK, *px(220, 126), Side.TOP)
    assert field.place() == (220, 186)


def test_a_ball_slides_past_a_brick_that_it_only_brushes(core):
    field = Field(core, bricks=[(5, 5)])
    field.ball(194, 200, 0)
    assert [event.thing for event in field.next_events()] == [Thing.WALL]


def test_a_piercing_ball_breaks_all_in_its_way_but_turns_at_steel(core):
    field = Field(core, bricks=[(5, 9, 3), (5, 8, 200), (5, 7, 1, STEEL)])
    field.ball(220, 210, 0, 64, mode=PIERCING)
    hits = [(event.which, event.damage, event.broke) for event in field.run()]
    assert hits == [(cell(5, 9), 3, True), (cell(5, 8), 200, True), (cell(5, 7), 0, False)]
    assert field.balls.heading[0] == 180


def test_a_wall_bounces_even_a_piercing_ball(core):
    field = Field(core)
    field.ball(100, 8, 0, mode=PIERCING)
    field.run()
    assert (field.place(), field.balls.heading[0]) == ((100, 9), 180)


def test_a_harmless_ball_bounces_and_does_no_damage(core):
    field = Field(core, bricks=[(5, 5)])
    field.ball(220, 130, 0, mode=HARMLESS)
    (event,) = field.run()
    assert (event.damage, event.strength, event.broke) == (0, 1, False)
    assert field.balls.heading[0] == 180


def test_a_weak_ball_spares_two_hits_in_five(core):
    field = Field(core, bricks=[(5, 5, 255), (5, 7, 255)])
    field.ball(220, 130, 0, 8, mode=WEAK)
    damages = [event.damage for event in field.run(500)]
    assert len(damages) == 500
    assert 170 < damages.count(0) < 230


def test_chaos_scatters_a_ball_away_from_the_brick_and_never_flat(core):
    field = Field(core, bricks=[(5, 5, 255)], tables=Tables(react, modes=6, kinds=5, off_level=20))
    headings = set()
    for _ in range(200):
        field.balls.count = 0
        field.ball(220, 127, 0, 2, mode=CHAOS)
        field.run()
        headings.add(field.balls.heading[0])
    assert len(headings) > 80
    assert 110 <= min(headings) < 120 < 240 < max(headings) <= 250


def test_a_shot_passes_the_paddle_and_ends_at_its_first_brick(core):
    field = Field(core, bricks=[(5, 5), (5, 4)], paddle=190)
    field.ball(220, 450, 0, 64, mode=SHOT)
    events = field.run(20)
    assert [(event.thing, event.broke) for event in events] == [
        (Thing.BOX, False),
        (Thing.BRICK, True),
    ]
    assert (field.balls.status[0], field.sweeper.lost) == (GONE, 0)


def test_a_ball_sticks_to_a_sticky_brick_until_it_is_released(core):
    tables = Tables(lambda _mode, _kind: Reaction(Action.STICK), kinds=5)
    field = Field(core, bricks=[(5, 5)], tables=tables)
    field.ball(220, 130, 0)
    field.run(5)
    assert (field.place(), field.balls.status[0]) == ((220, 126), STUCK)
    field.balls.release()
    field.run()
    assert field.place() == (220, 131)


def test_a_brick_that_appears_in_a_flying_balls_path_is_hit(core):
    field = Field(core)
    field.ball(220, 300, 0)
    field.run(10)
    field.world.bricks.put(5, 5, 1)
    assert [event.which for event in field.next_events()] == [cell(5, 5)]


def test_a_brick_that_is_put_back_as_soon_as_it_breaks_is_hit_again(core):
    field = Field(core, bricks=[(5, 5)])
    field.ball(220, 127, 0)
    field.ball(220, 300, 0)
    assert [event.broke for event in field.run()] == [True]
    field.world.bricks.put(5, 5, 1)
    assert [(event.ball, event.which) for event in field.next_events()] == [(1, cell(5, 5))]


def test_a_ball_flies_out_of_a_brick_that_appears_on_it(core):
    field = Field(core)
    field.ball(220, 110, 0)
    assert field.world.has_ball_in(*field.world.bricks.edges(cell(5, 5)))
    assert not field.world.has_ball_in(*field.world.bricks.edges(cell(5, 4)))
    field.world.bricks.put(5, 5, 1)
    assert [event.thing for event in field.next_events()] == [Thing.WALL]


@pytest.mark.parametrize("side", list(Side))
def test_a_ball_is_lost_when_its_centre_passes_whichever_edge_is_open(core, side):
    world = World(*px(100, 100, 10), walls(open_side=side), Rng(1), Balls.empty(1))
    world.balls.add(*px(50, 50), 90 * side, px(5))
    sweeper = core.Sweeper(world, TABLES)
    assert sweeper.run(100) == 11
    (event,) = read_events(sweeper)
    assert (event.thing, event.which, sweeper.lost) == (Thing.EDGE, side, 1)
    assert (event.x, event.y) == px(*[(50, 0), (100, 50), (50, 100), (0, 50)][side])
    assert world.balls.status[0] == GONE


@pytest.mark.parametrize("heading", [89, 90, 91, 270])
def test_a_level_path_ends_at_the_first_wall(core, heading):
    field = Field(core, tables=Tables(react, kinds=5, off_level=20))
    field.ball(280, 200, heading)
    field.next_events()
    assert field.balls.heading[0] in (70, 110, 250, 290)


def test_a_ball_in_a_gap_of_its_own_width_slides_out(core):
    world = World(*px(12, 200, 6), walls(), Rng(1), Balls.empty(1))
    world.balls.add(*px(6, 100), 60, px(4))
    core.Sweeper(world, TABLES).step()
    assert world.balls.y[0] == px(98)


def test_a_rattling_ball_waits_for_the_next_tick_at_the_cap(core):
    world = World(*px(13, 200, 6), walls(), Rng(1), Balls.empty(1))
    world.balls.add(*px(6, 100), 90, MAX_SPEED)
    sweeper = core.Sweeper(world, TABLES)
    assert [sweeper.step(), sweeper.step()] == [MAX_CONTACTS, MAX_CONTACTS]


def test_contacts_wait_when_the_event_array_is_full_and_none_goes_unreported(compiled, pure):
    count = MAX_EVENTS // MAX_CONTACTS + 50
    world = World(*px(13, 200, 6), walls(), Rng(1), Balls.empty(count))
    world.balls.add(*px(6, 100), 90, MAX_SPEED)
    world.balls.multiply(count, 1, TABLES, Rng(1))
    twin = world.copy()
    for sweeper in compiled.Sweeper(world, TABLES), pure.Sweeper(twin, TABLES):
        assert sweeper.step() == sweeper.wall_hits == MAX_EVENTS
    assert world == twin
    assert world.balls.x[-1] == px(7)  # against the wall, still to bounce


def test_only_wanted_contacts_are_events_and_all_are_counted(core):
    plain, capsule = range(2)

    def storm(_mode, kind):
        return Reaction(damage=1, report=Report.BREAK if kind == capsule else Report.NEVER)

    bricks = Bricks.empty(600, 1, *px(4, 4))
    for column in range(600):
        bricks.put(column, 0, 2 if column == 9 else 1, capsule if column in (7, 9) else plain)
    world = World(*px(2400, 20, 1), walls(open_side=Side.BOTTOM), Rng(1), Balls.empty(600), bricks)
    for column in range(600):
        world.balls.add(*px(4 * column + 2, 6), 0, px(30))
    sweeper = core.Sweeper(world, Tables(storm, kinds=2, report_losses=False))
    sweeper.step()
    assert [(event.which, event.kind) for event in read_events(sweeper)] == [(7, capsule)]
    assert (sweeper.brick_hits, sweeper.broken, sweeper.lost) == (600, 599, 600)
    assert len(set(sweeper.recent)) == RECENT
    assert not any(bricks.strength[spark] for spark in sweeper.recent)
    assert (sweeper.remove_gone(), world.balls.count) == (600, 0)


def test_removing_lost_balls_leaves_the_others_as_they_were(core):
    field = Field(core)
    for tag in range(5):
        field.ball(100 + tag, 458, 180 if tag in (0, 3, 4) else 0, tag=tag)
    assert [event.ball for event in field.run()] == [0, 3, 4]
    assert field.sweeper.remove_gone() == 3
    field.run()
    left = {field.balls.tag[ball]: field.place(ball) for ball in range(field.balls.count)}
    assert left == {1: (101, 448), 2: (102, 448)}
    assert set(field.balls.status) == {FLYING}


def test_a_prediction_follows_the_ball_past_the_paddle_to_the_open_edge(core):
    tables = Tables(react, modes=6, kinds=5, aim=fan(60), off_level=20)
    field = Field(core, bricks=[(column, 5, 1, STEEL) for column in range(14)], paddle=0)
    field.move_paddle(0, width=560)
    path = list(predict(field.sweeper, tables, *px(400, 300), 50, bounces=9))
    field.move_paddle(0, solid=False)
    field.ball(400, 300, 50)
    events = field.run(300)
    assert [contact.thing for contact in path] == [Thing.WALL, Thing.BRICK, Thing.EDGE]
    assert [contact[:2] for contact in path] == [event[:2] for event in events]
    assert abs(path[-1].x - events[-1].x) < px(0.5)


def test_rectangles_that_touch_overlap(core):
    shots = Ints([0, 0, 10, 10, 50, 50, 60, 60])
    enemies = Ints([11, 0, 20, 10, 10, 10, 20, 20, 0, 0, 99, 99, 0, 11, 10, 20])
    assert core.overlaps(shots, enemies) == [(0, 1), (0, 2), (1, 2)]
    assert core.overlaps(Ints(), enemies) == core.overlaps(shots, Ints()) == []


def test_the_manuals_example_runs():
    page = (Path(__file__).parents[2] / "docs/core.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert names["score"] >= 100

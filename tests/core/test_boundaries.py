"""Each limit and tie of the swept core falls on the side that the rules say, to the very unit."""

import pytest

from brickout.core.events import MAX_CONTACTS, RECENT, WEDGE
from brickout.core.headings import PIXEL, Side
from brickout.core.reading import read_events
from brickout.core.rng import Rng
from brickout.core.tables import Action, Reaction, Report, Tables, fan
from brickout.core.world import HELD, MAX_SPEED, Balls, Bricks, World, walls
from tests.core.worlds import PADDLE, STICKY, WALL, Field, px

BOUNCING = Tables(lambda _mode, _kind: Reaction(damage=1))


def shaft(core, slack, heading):
    """Step a fast ball once, between two walls that leave it so many units of play."""
    world = World(px(2) + slack, px(400), px(1), walls(), Rng(1), Balls.empty(1))
    world.balls.add(px(1), px(200), heading, px(60))
    sweeper = core.Sweeper(world, BOUNCING)
    sweeper.step()
    return sweeper


def test_a_ball_is_wedged_in_a_gap_of_up_to_the_limit_and_no_wider(core):
    assert shaft(core, WEDGE, 45).wall_hits == 2
    assert shaft(core, WEDGE + 1, 45).wall_hits == MAX_CONTACTS


def test_a_hit_is_spared_only_by_a_draw_below_its_chance(core):
    draw = Rng(12345).below(100)
    for spare, strength in (draw, 1), (draw + 1, 2):
        tables = Tables(lambda _mode, _kind, spare=spare: Reaction(damage=1, spare=spare), kinds=5)
        field = Field(core, bricks=[(2, 2, 2)], tables=tables)
        field.world.rng.state = 12345
        field.ball(100, 68, 0)
        field.run()
        assert field.world.bricks.strength[2 * 14 + 2] == strength


def test_a_wall_is_never_reported_as_broken(core):
    field = Field(core, tables=Tables(lambda *_: Reaction(damage=1, report=Report.BREAK), kinds=5))
    field.ball(100, 8, 0)
    assert (field.run(), field.sweeper.wall_hits) == ([], 1)


def test_the_list_of_recent_cells_is_filled_to_its_end(core):
    bricks = Bricks.empty(RECENT, 1, *px(4, 4))
    world = World(*px(4 * RECENT, 20, 1), walls(), Rng(1), Balls.empty(RECENT), bricks)
    for column in range(RECENT):
        bricks.put(column, 0, 1)
        world.balls.add(*px(4 * column + 2, 6), 0, px(2))
    sweeper = core.Sweeper(world, BOUNCING)
    sweeper.step()
    assert list(sweeper.recent) == list(range(RECENT))


def test_the_event_array_is_filled_to_its_last_row(core, monkeypatch):
    monkeypatch.setattr("brickout.core.events.MAX_EVENTS", 2)
    field = Field(core)
    for x in 100, 200, 300:
        field.ball(x, 8, 0)
    assert [event.ball for event in field.run()] == [0, 1]


def test_the_first_of_several_impossible_balls_is_the_one_refused(core):
    field = Field(core)
    for ball in field.ball(100, 100, 0), field.ball(200, 100, 0):
        field.balls.speed[ball] = MAX_SPEED + 1
    with pytest.raises(ValueError, match="ball 0 "):
        field.run()


def test_a_mode_that_turns_impossible_in_free_flight_is_refused_at_once(core):
    field = Field(core)
    field.ball(100, 200, 0, speed=1)
    field.run(3)
    field.balls.mode[0] = 6
    with pytest.raises(ValueError, match="ball 0 "):
        field.run()


def test_a_ball_whose_centre_is_level_with_the_face_is_aimed_by_the_tip(core):
    field = Field(core, paddle=200)
    field.ball(190, 420, 90)
    field.ball(190, 420 + 1 / PIXEL, 90)
    field.run()
    assert list(field.balls.heading[:2]) == [300, 270]


def test_the_face_is_shared_out_equally_between_the_aims(core):
    """A face of 6 units and a radius of 1 give 9 places, of which the outer two just miss."""
    tables, headings = Tables(lambda *_: Reaction(), aim=fan(4)), []
    for x in range(100, 107):
        world = World(*px(1, 1), 1, walls(), Rng(1), Balls.empty(1))
        world.boxes.add(100, 100, 6, 6, face=Side.TOP)
        world.balls.add(x, 98, 180, 2)
        core.Sweeper(world, tables).step()
        headings.append(world.balls.heading[0])
    assert headings == [357, 358, 359, 0, 1, 2, 3]


def test_a_ball_that_touches_a_box_is_pushed_ahead_of_it_however_far(core):
    field = Field(core, paddle=200)
    field.ball(278, 430, 0, speed=0)
    field.move_paddle(300)
    assert field.place() == (378, 430)


def test_a_ball_as_near_to_two_sides_of_a_new_box_leaves_by_the_first_clockwise(core):
    field = Field(core, paddle=0)
    field.move_paddle(200, solid=False)
    field.ball(236, 429, 0, speed=0)
    field.move_paddle(200)
    assert field.place() == (236, 414)


def test_a_ball_that_a_new_box_only_touches_is_not_moved(core):
    field = Field(core, paddle=0)
    field.move_paddle(200, solid=False)
    field.ball(194, 418, 0, speed=0)
    field.move_paddle(200)
    assert field.place() == (194, 418)


def test_a_ball_that_passes_one_box_is_not_aimed_by_it_as_it_bounces_off_another(core):
    actions = {PADDLE: Action.PASS, WALL: Action.BOUNCE}
    tables = Tables(lambda _, kind: Reaction(actions.get(kind, Action.END)), kinds=5, aim=fan(60))
    world = World(*px(500, 500, 6), walls(WALL), Rng(1), Balls.empty(1))
    world.boxes.add(*px(200, 420, 72, 18), kind=PADDLE, face=Side.TOP)
    world.boxes.add(*px(0, 420, 500, 18), kind=WALL)
    world.balls.add(*px(205, 412), 180, px(5))
    sweeper = core.Sweeper(world, tables)
    sweeper.step()
    assert (len(read_events(sweeper)), world.balls.heading[0]) == (2, 0)


@pytest.mark.parametrize("face", Side)
def test_a_box_carries_a_ball_on_any_face(core, face):
    field = Field(core, paddle=200)
    field.world.boxes.face[0], field.world.boxes.kind[0] = face, STICKY
    x, y = [(236, 414), (278, 429), (236, 444), (194, 429)][face]
    field.ball(x, y, 0, status=HELD)
    shift = 100 if face == Side.LEFT else -100
    field.move_paddle(200 + shift)
    assert field.place() == (x + shift, y)


@pytest.mark.parametrize("x", [194, 278])
def test_a_ball_that_lands_just_beside_a_box_does_not_touch_it(core, x):
    field = Field(core, paddle=200, floor=True)
    field.sweeper.place_box(1, *px(0, 420, 560, 20))
    field.ball(x, 412, 180)
    assert [event.which for event in field.run()] == [1]

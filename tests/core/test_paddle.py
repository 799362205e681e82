"""What a box does to balls. The paddle is 72 x 18 pixels with its top at 420; a ball is 12 wide."""

import pytest

from brickout.core.events import Thing
from brickout.core.headings import Side
from brickout.core.rng import Rng
from brickout.core.tables import Tables, fan
from brickout.core.world import FLYING, HELD, Balls, World, walls
from tests.core.worlds import CHAOS, SHOT, STICKY, Field, is_inside_something, px, react


def is_clear(field):
    return not is_inside_something(field.world, field.balls.x[0], field.balls.y[0])


@pytest.mark.parametrize("speed", [2, 13, 64])
@pytest.mark.parametrize(
    ("x", "heading"), [(194.001, 300), (215, 330), (236, 0), (257, 30), (277.999, 60)]
)
def test_the_contact_point_sets_the_heading_from_tip_to_tip(core, speed, x, heading):
    field = Field(core, paddle=200)
    field.ball(x, 300, 180, speed, mode=CHAOS)
    (event,) = field.next_events()
    assert (event.thing, event.side, field.balls.heading[0]) == (Thing.BOX, Side.BOTTOM, heading)


@pytest.mark.parametrize(("y", "heading"), [(414, 300), (419, 300), (421, 225)])
def test_a_tip_returns_the_ball_until_its_centre_is_below_the_top(core, y, heading):
    field = Field(core, paddle=200)
    field.ball(194 - 20, y - 20, 135)
    field.next_events()
    assert field.balls.heading[0] == heading


@pytest.mark.parametrize(("y", "heading"), [(201, 41), (250, 90), (299, 139)])
def test_an_upright_paddle_aims_too(core, y, heading):
    world = World(*px(800, 500, 10), walls(open_side=Side.LEFT), Rng(1), Balls.empty(1))
    world.boxes.add(*px(30, 210, 15, 80), face=Side.RIGHT)
    world.balls.add(*px(400, y), 270, px(3))
    core.Sweeper(world, Tables(react, aim=fan(50))).run(1000)
    assert world.balls.heading[0] == heading


@pytest.mark.parametrize("left", [230, 260, 400])
def test_a_paddle_driven_into_a_ball_pushes_it_ahead_however_far_it_jumps(core, left):
    field = Field(core, paddle=200)
    field.ball(290, 428, 225)
    field.move_paddle(left)
    assert field.place() == (left + 78, 428)
    field.run()
    assert field.balls.heading[0] == 135
    assert is_clear(field)


@pytest.mark.parametrize("left", [215, 260, 400])
def test_a_paddle_driven_under_a_ball_scoops_it_up(core, left):
    field = Field(core, paddle=200)
    field.ball(290, 418, 150)
    field.move_paddle(left)
    assert [event.thing for event in field.run()] == [Thing.BOX]
    assert field.place()[1] < 414


@pytest.mark.parametrize(("y", "floor", "out"), [(424, 0, 414), (433, 0, 444), (433, 1, 414)])
def test_a_ball_squeezed_against_a_wall_pops_out_by_the_nearest_free_way(core, y, floor, out):
    field = Field(core, paddle=100, floor=floor)
    field.ball(20, y, 270, 0)
    for left in range(99, -1, -1):
        field.move_paddle(left)
        field.run()
        assert is_clear(field)
    assert field.place()[1] == out


@pytest.mark.parametrize("speed", [2, 13, 64])
def test_no_flailing_paddle_ever_has_a_ball_inside_it(core, speed):
    field, rng = Field(core, paddle=100, floor=True), Rng.seeded(speed)
    field.ball(300, 428, 93, speed)
    for _ in range(400):
        width = rng.between(36, 324)
        field.move_paddle(rng.choice([0, 560 - width, rng.below(560 - width)]), width)
        assert is_clear(field)
        field.run()
        assert is_clear(field)
        if field.place()[1] < 380:
            field.balls.heading[0] = rng.between(100, 260)


def test_a_widening_paddle_pushes_a_ball_aside(core):
    field = Field(core, paddle=200)
    field.ball(190, 430, 180)
    field.move_paddle(182, width=108)
    assert field.place() == (176, 430)


def test_a_paddle_that_has_vanished_touches_nothing(core):
    field = Field(core, paddle=0)
    field.ball(236, 410, 180)
    field.move_paddle(0, solid=False)
    field.run(3)
    field.move_paddle(200, solid=False)
    assert field.place() == (236, 425)
    assert [event.thing for event in field.next_events()] == [Thing.EDGE]


def test_a_floor_that_appears_lifts_a_ball_out_of_itself(core):
    field = Field(core, paddle=0, floor=True)
    field.sweeper.place_box(1, *px(0, 440, 560, 20), False)
    field.ball(300, 430, 180)
    assert field.run(5) == []
    field.sweeper.place_box(1, *px(0, 440, 560, 20))
    assert field.place() == (300, 434)
    assert [(event.thing, event.which) for event in field.run()] == [(Thing.BOX, 1)]


def test_a_box_that_rises_into_a_balls_path_is_hit(core):
    field = Field(core, paddle=0)
    field.ball(236, 100, 180)
    field.run(3)
    field.sweeper.place_box(0, *px(200, 200, 72, 18))
    assert [(event.thing, event.y) for event in field.next_events()] == [(Thing.BOX, px(194))]


def test_a_sticky_paddle_holds_and_carries_a_ball_and_lets_it_go_as_aimed(core):
    field = Field(core, paddle=200)
    field.world.boxes.kind[0] = STICKY
    field.ball(257, 400, 180)
    field.run(10)
    assert (field.place(), field.balls.status[0]) == ((257, 414), HELD)
    field.move_paddle(20)
    assert field.place() == (77, 414)
    field.balls.release()
    assert field.run() == []
    assert (field.balls.heading[0], field.balls.status[0]) == (30, FLYING)


def test_the_side_of_a_sticky_paddle_does_not_hold(core):
    field = Field(core, paddle=200)
    field.world.boxes.kind[0] = STICKY
    field.ball(190, 430, 90)
    field.run()
    assert (field.balls.heading[0], field.balls.status[0]) == (270, FLYING)


def test_a_held_ball_stays_on_a_shrinking_paddle_and_inside_the_field(core):
    field = Field(core, paddle=200)
    field.ball(202, 414, 0, status=HELD)
    field.move_paddle(218, width=36)
    assert field.place() == (218, 414)
    field.move_paddle(0, width=36)
    assert field.place() == (6, 414)


def test_a_paddle_does_not_push_the_shots_that_pass_it(core):
    field = Field(core, paddle=200)
    field.ball(236, 425, 0, mode=SHOT)
    field.move_paddle(210)
    assert field.place() == (236, 425)

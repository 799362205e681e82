from threading import Event

from brickout.ui import clock


def test_in_counted_time_a_turn_is_so_many_steps_and_a_thread_takes_none():
    steps, done, go = iter(range(100)), [], Event()
    with clock.counted(0.25):
        assert not clock.take_a_turn(steps, 2)
        assert next(steps) == 8
        waiting = clock.on_a_thread(lambda: done.append(go.wait()))
        go.set()
        assert list(waiting) == []
        assert done == [True]


def test_counted_time_ends_with_its_block():
    with clock.counted(1):
        with clock.counted(5):
            assert [clock.now(), clock.now()] == [0, 5]
        assert [clock.now(), clock.now()] == [0, 1]

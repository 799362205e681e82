"""Times this checkout against another built one, and checks that both give the same results.

    python -m tests.core.compare ../other-checkout [--core pure] [CASE ...]

Each checkout runs in a process of its own, and they take turns round by round. Every tick is one
call, and the figure is the thread's processor time for a ball-tick over all the rounds.
"""

import argparse
import json
import os
import subprocess
import sys
from functools import partial
from hashlib import blake2b
from itertools import count
from pathlib import Path
from time import thread_time_ns

import numpy as np

import brickout
from brickout.core.choose import choose_core
from brickout.core.headings import PIXEL, Side
from brickout.core.rng import Rng
from brickout.core.tables import Reaction, Report, Tables, fan
from brickout.core.world import Balls, Bricks, World, walls
from brickout.games.catalogue import GAMES
from brickout.games.protocol import Setup

TABLES = Tables(
    lambda _mode, _kind: Reaction(damage=1, report=Report.NEVER), aim=fan(60, 4), off_level=10
)


def storm(core, ticks, stage):
    """Yield rounds of whole ticks of a stage as the bot plays it, from 5,000 balls up."""
    entry = GAMES["storm"]
    game = entry.rules.start(Setup(seed=7, stage=stage), core)
    bot = entry.bot(game)
    while True:
        spent = work = 0
        for _ in range(ticks):
            command, balls = bot.command(), game.trace()["balls"]
            start = thread_time_ns()
            game.step(command)
            lasted = thread_time_ns() - start
            if game.over or game.state.stage != stage:  # that tick painted the next stage
                return
            if balls >= 5000:
                spent, work = spent + lasted, work + balls
        yield spent, work, game.state.score


def scattered(share):
    return lambda random, rows, columns: random.random((rows, columns)) < share


def bands(_random, rows, columns):
    return np.repeat(np.arange(rows)[:, None] % 22 < 7, columns, axis=1)


def caves(random, rows, columns):
    rock = random.random((rows, columns))
    for _ in range(40):
        rock = sum(np.roll(rock, way, axis) for way in (-1, 0, 1) for axis in (0, 1)) / 6
    return rock > np.quantile(rock, 0.6)


def picture(_random, rows, columns):
    y, x = np.ogrid[-1 : 1 : rows * 1j, -1 : 1 : columns * 1j]
    return x**2 + (y + 0.3) ** 2 < 0.5


def field(core, ticks, pattern, columns, rows, cell, radius, speed, balls=10_000, paddle=True):
    """Yield rounds of a closed field with a moving paddle. Lengths are in pixels."""
    random = np.random.default_rng(1)
    cell, radius, speed = (round(each * PIXEL) for each in (cell, radius, speed))
    filled = pattern(random, rows, columns)
    bricks = Bricks.empty(columns, rows, cell, cell)
    bricks.strength[:] = (filled * random.integers(100, 256, filled.shape)).astype("u1").tobytes()
    width, height = columns * cell, rows * cell + 60 * PIXEL * paddle
    world = World(width, height, radius, walls(), Rng(1), Balls.empty(balls), bricks)
    row, column = np.divmod(random.choice(np.flatnonzero(~filled), balls), columns)
    for array, cells, size in (world.balls.x, column, width), (world.balls.y, row, height):
        np.frombuffer(array, "i4")[:] = np.clip(cells * cell + cell // 2, radius, size - radius)
    np.frombuffer(world.balls.heading, "i4")[:] = random.integers(360, size=balls)
    world.balls.count = balls
    world.balls.set_speed(speed)
    box = height - 30 * PIXEL, width // 6, 12 * PIXEL
    if paddle:
        world.boxes.add(0, *box, face=Side.TOP)
    sweeper = core.Sweeper(world, TABLES)
    sweeper.run(2)
    lefts = (abs(tick * 8 * PIXEL % width - width // 2) for tick in count())
    for _ in range(20):
        start = thread_time_ns()
        for _ in range(ticks):
            if paddle:
                sweeper.place_box(0, next(lefts), *box)
            sweeper.step()
        spent = thread_time_ns() - start
        state = b"".join([*world.balls.columns(), bricks.strength])
        yield spent, ticks * balls, blake2b(state).hexdigest()


# The ticks in a round, and what yields the rounds.
CASES = {
    **{f"storm-{stage}": (100, partial(storm, stage=stage)) for stage in (1, 3, 6)},
    **{
        name: (ticks, partial(field, pattern=pattern, **dict(zip(SIZES, sizes, strict=False))))
        for SIZES in [("columns", "rows", "cell", "radius", "speed", "balls", "paddle")]
        for name, ticks, pattern, *sizes in [
            ("bands", 60, bands, 572, 550, 9, 2.25, 3, 10_000, False),
            ("sparse", 40, scattered(0.005), 400, 300, 4, 2, 5),
            ("dense", 20, scattered(0.3), 200, 150, 12, 2, 3),
            ("caves", 40, caves, 500, 300, 4, 2, 4),
            ("large-cells", 40, scattered(0.2), 32, 20, 48, 6, 5),
            ("small-cells", 20, caves, 1000, 600, 1, 2, 6),
            ("million", 3, picture, 620, 272, 2, 1.5, 5, 1 << 20),
        ]
    },
}


def serve(case, core):
    """Run a round for each line of the input, and print its time, work and result."""
    assert Path(brickout.__file__).parents[1] == Path(os.environ["PYTHONPATH"])
    ticks, rounds = CASES[case]
    if core == "pure":
        ticks = max(ticks // 20, 1)
    for _, result in zip(sys.stdin, rounds(choose_core(core).core, ticks), strict=False):
        print(json.dumps(result), flush=True)


def compare(case, core, checkouts):
    """Return the nanoseconds a ball-tick of each checkout, and whether they agreed throughout."""
    workers = [
        subprocess.Popen(
            [sys.executable, "-B", "-P", __file__, checkout, case, "--core", core, "--serve"],
            env=os.environ | {"PYTHONPATH": str(checkout)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for checkout in checkouts
    ]
    rounds = [[] for _ in workers]
    running = dict(enumerate(workers))
    while running:
        for index, worker in list(running.items()):
            print(file=worker.stdin, flush=True)
            if line := worker.stdout.readline():
                rounds[index].append(json.loads(line))
            elif running.pop(index).wait():
                sys.exit(f"{checkouts[index]} failed")
    spent, work, results = zip(*(zip(*each, strict=True) for each in rounds), strict=True)
    return [sum(ns) / sum(n) for ns, n in zip(spent, work, strict=True)], results[0] == results[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("cases", nargs="*", help=f"any of {', '.join(CASES)}")
    parser.add_argument("--core", choices=["compiled", "pure"], default="compiled")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_intermixed_args()
    if options.serve:
        return serve(*options.cases, options.core)
    checkouts = options.checkout.resolve(), Path(__file__).resolve().parents[2]
    print(f"{'ns a ball-tick':14} {'other':>9} {'this':>9}  speed-up")
    all_agree = True
    for case in options.cases or CASES:
        (other, this), agree = compare(case, options.core, checkouts)
        verdict = "" if agree else "  THE RESULTS DIFFER"
        print(f"{case:14} {other:9.2f} {this:9.2f} {other / this:8.2f}x{verdict}", flush=True)
        all_agree &= agree
    return int(not all_agree)


if __name__ == "__main__":
    sys.exit(main())

"""The numbers that make Storm easy or hard. Lengths are in pixels and times in ticks."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from brickout.games.breakout.stats import Stats

TICK_RATE = 60

Ticks = Annotated[int, Meta(ge=1, le=3600 * TICK_RATE)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Points = Annotated[int, Meta(ge=0, le=10**6)]
Speed = Annotated[int, Meta(ge=60, le=2000)]  # pixels a second


@dataclass(frozen=True, slots=True)
class Stage:
    """These are the numbers that differ from stage to stage."""

    seconds: Annotated[int, Meta(ge=1, le=3600)]
    strength: Annotated[int, Meta(ge=1, le=255)]  # hits that the average brick takes
    paddle: Annotated[int, Meta(ge=20, le=600)]
    ball_speed: Speed
    capsule_speed: Speed
    harm: Percent  # the chance that a harmful capsule falls between two multipliers


@dataclass(frozen=True, slots=True)
class Tuning:
    """A game keeps its own copy of these in its state."""

    stages: Annotated[tuple[Stage, ...], Meta(min_length=1)]
    # A multiplier's factor is the first here whose number of balls has not been reached, or else
    # 2. Small swarms grow fastest, so a lost one is soon back.
    factors: Annotated[
        tuple[tuple[Points, Annotated[int, Meta(ge=2, le=99)]], ...], Meta(max_length=16)
    ] = ((100, 5), (5000, 3))
    plenty: Points = 10_000  # balls, from which every other multiplier comes as fire
    capsule_interval: Ticks = 110  # from one multiplier to the next
    help_chance: Percent = 30  # of another helpful capsule between two multipliers
    paddle_ticks: Ticks = 8 * TICK_RATE  # that it stays wide or narrow
    net_ticks: Ticks = 3 * TICK_RATE
    serve_net_ticks: Ticks = 7 * TICK_RATE  # a new ball comes with the net up
    fire_ticks: Ticks = 2 * TICK_RATE
    serve_ticks: Ticks = 2 * TICK_RATE  # after which a waiting ball launches itself
    collapse_at: Percent = 20  # of the bricks; when no more are left, the rest fall by themselves
    capsule_points: Points = 500
    points_per_second_left: Points = 2000


TUNING = Tuning(
    (
        Stage(seconds=85, strength=18, paddle=240, ball_speed=300, capsule_speed=190, harm=0),
        Stage(seconds=80, strength=18, paddle=225, ball_speed=315, capsule_speed=205, harm=15),
        Stage(seconds=75, strength=22, paddle=210, ball_speed=330, capsule_speed=220, harm=25),
        Stage(seconds=75, strength=23, paddle=195, ball_speed=345, capsule_speed=235, harm=35),
        Stage(seconds=70, strength=26, paddle=180, ball_speed=360, capsule_speed=250, harm=45),
        Stage(seconds=62, strength=34, paddle=165, ball_speed=375, capsule_speed=265, harm=55),
    )
)
OWN_PICTURE_TUNING = Tuning(TUNING.stages[1:2])


def base_stats(tuning: Tuning, stage: Stage) -> Stats:
    """Give the engine's numbers for a stage."""
    paddle, net, fire = tuning.paddle_ticks, tuning.net_ticks, tuning.fire_ticks
    return Stats(
        width=stage.paddle,
        grace=0,
        resize_speed=480,
        key_speed=180,
        top_key_speed=1200,
        key_acceleration=10_800,
        fall_speed=stage.capsule_speed,
        catch_depth=16,
        durations={"wide": paddle, "narrow": paddle, "net": net, "fire": fire},
    )

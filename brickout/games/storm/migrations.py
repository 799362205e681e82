"""Turns the snapshots of earlier releases into today's. The numbers here never change."""

from typing import Any

_PIXEL = 1024
_FIELD = {
    "width": 1240, "height": 604, "columns": 600, "rows": 200, "cell_width": 2, "cell_height": 2,
    "grid_left": 20, "grid_top": 20, "paddle_top": 572, "paddle_height": 16, "capsule_width": 64,
    "capsule_height": 30, "ball_radius": 3 * _PIXEL // 2, "most_balls": 20_000,
}  # fmt: skip


def from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    tuning, speed = old["tuning"], old["paddle_speed"]
    full = {"net": tuning["net_ticks"], "fire": tuning["fire_ticks"]}
    paddle = {
        "x": old["paddle"] * _PIXEL,
        "width": old["paddle_width"] * _PIXEL,
        "wanted_width": tuning["stages"][old["stage"] - 1]["paddle"] * _PIXEL,
        "push": abs(speed) // 3 * (1 if speed > 0 else -1),  # it gained 3 pixels a tick
    }
    return old | {
        "field": _FIELD,
        "paddles": [paddle],
        "capsules": [
            {
                "effect": each["power"],
                "x": each["x"] * _PIXEL,
                "y": each["y"],
                "amount": each["factor"],
            }
            for each in old["capsules"]
        ],
        "running": {
            name: {"left": left, "full": full.get(name, tuning["paddle_ticks"])}
            for name, left in old["running"].items()
        },
    }

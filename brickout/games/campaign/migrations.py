"""Turns the snapshots of earlier releases into today's. The numbers here never change."""

from hashlib import sha256
from typing import Any

import msgspec

from brickout.arithmetic import clamp
from brickout.games.campaign import playlist
from brickout.levels.bundled import campaign_set
from brickout.levels.kinds import BONUSES, Bonuses

_PIXEL = 1024
_SHOTS = 64
_FIELD = {
    "width": 560, "height": 460, "columns": 14, "rows": 19, "cell_width": 40, "cell_height": 20,
    "paddle_top": 420, "paddle_height": 14, "capsule_width": 40, "capsule_height": 20,
    "ball_radius": 6 * _PIXEL, "most_balls": 24,
}  # fmt: skip
_MODES = bytes((0, 1, 2, 4, 8, 9, 10, 12)).ljust(256, b"\xff")  # today's, by version 1's number
# The SHA-256 of the forty bundled levels, as version 1 encoded them.
_BUNDLED = "8a13ebc03eccdbf17496fa0197a7f502458c3107697d8ce3b52579cfd96b533f"


def campaign_from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    """Keep the level in play. After it, a game of the bundled levels goes on into today's."""
    encoded = playlist.unzip(old["levels"])
    if sha256(encoded).hexdigest() == _BUNDLED:
        old["levels"] = playlist.pack(campaign_set())
    return from_version_1(old, msgspec.msgpack.decode(encoded)["levels"][old["stage"] - 1])


def from_version_1(old: dict[str, Any], level: object) -> dict[str, Any]:
    """Migrate what the campaign and Endless share, given the level in play."""
    balls, running = old["world"]["balls"], old["running"]
    balls["mode"] = balls["mode"].translate(_MODES)
    if bonus_round := old["bonus_round"]:
        old["bonus_rounds"] = [bonus_round | {"ended": old["phase"] == "finished"}]
        old["phase"] = "finished"
    paddle = old.pop("paddle")
    bonuses = old.pop("bonuses").decode()
    return old | {
        "field": _FIELD,
        "level": level,
        "tuning": _tuning(old["tuning"]),
        "paddles": [paddle | {"still": paddle["still"] if "~" in running else 0}],
        "hidden": dict(Bonuses.from_letters(bonuses)),
        "capsules": [each | {"effect": BONUSES[each["char"]]} for each in old["capsules"]],
        "running": {BONUSES[char]: timer for char, timer in running.items()},
        "shots": _shots(old["shots"], old["tuning"]["shot_speed"] * _PIXEL // 120),
    }


def _tuning(old: dict[str, Any]) -> dict[str, Any]:
    gain = max(old["top_key_speed"] - old["key_speed"], 1)
    rates = {f"{name}_rate": rate for name, rate in old["bonus_rates"].items()}
    del old["lightning_after"]  # retuned with the Surge, so today's applies
    return old | {
        "key_acceleration": gain * 120 // old["key_ramp"] or 1,
        "turbo_margin": max(420 - old["turbo_line"], 0),
        "durations": {BONUSES[char]: ticks for char, ticks in old["durations"].items()},
        "bonus": {"ticks": old["bonus_round"], **rates},
    }


def _shots(old: list[dict[str, int]], speed: int) -> dict[str, Any]:
    """Make small balls of what were points, keeping them clear of the walls."""

    def column(values: list[int]) -> bytes:
        return b"".join(each.to_bytes(4, "little") for each in values).ljust(4 * _SHOTS, b"\0")

    return {
        "count": len(old),
        "x": column([clamp(shot["x"], 2 * _PIXEL, 558 * _PIXEL) for shot in old]),
        "y": column([clamp(shot["y"], 2 * _PIXEL, 420 * _PIXEL) for shot in old]),
        "heading": column([]),
        "speed": column([speed] * len(old)),
        "tag": column([shot["serial"] for shot in old]),
        "mode": bytes(_SHOTS),
        "status": bytes(_SHOTS),
    }

"""This package says how Cascade looks and sounds.

`scene` holds the parts together: the `wall` and its sky, the `sparks`, the `markings` that show a
build's rules on the field, the `powers` that answer its perks, the `hud`, the `cards` of a pick,
and `sounds`. Balls, paddles and the boss of a `duel` are drawn by `scenes.breakout`.
"""

from brickout.ui.scenes.cascade.scene import CascadeScene

__all__ = ["CascadeScene"]

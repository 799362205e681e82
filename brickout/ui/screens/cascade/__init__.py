"""Cascade's screens.

The main menu opens `lobby`, which leads to `play`, `daily`, `history` and the `collection`. The
pause menu adds the build and the transition `table`. `summary` draws a run wherever one is shown,
and `result` is the end of one.
"""

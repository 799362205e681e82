"""Sounds and tunes as recipes, their synthesis, and their playing."""

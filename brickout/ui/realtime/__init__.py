"""Runs a game or a replay against the clock."""

"""The one Breakout engine, on which the campaign, Endless and Storm are played.

`round.Round` has what they all share: a paddle for each seat, falling capsules and timed effects.
`level_round.LevelRound` adds the rules of a level, with its kinds of brick, combo and lives.
"""

"""The scene of any level's round, and its parts."""

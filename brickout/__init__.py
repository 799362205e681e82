"""Brickout: a brick game whose ball turns by state-transition tables."""

__version__ = "0.2.0"

"""The command line has one module a command, and `program` loads only the one that is asked for."""

from brickout.cli.program import command_line, main

__all__ = ["command_line", "main"]

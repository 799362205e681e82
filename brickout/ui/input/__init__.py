"""Keys, mouse and pads, from their names to the command of a tick."""

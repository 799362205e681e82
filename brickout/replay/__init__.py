"""A game as its inputs: recording it, the replay file, playing it back and checking it."""

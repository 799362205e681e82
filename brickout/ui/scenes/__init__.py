"""One scene a game, in a module that has the name of the game."""

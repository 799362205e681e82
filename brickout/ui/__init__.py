"""The Arcade window: input, drawing, sound, screens and one scene a game."""

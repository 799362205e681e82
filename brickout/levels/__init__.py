"""Levels: the model, its file formats and the bundled sets."""

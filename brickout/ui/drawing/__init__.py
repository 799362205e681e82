"""This package holds the canvas, and the tools with which pictures are made."""

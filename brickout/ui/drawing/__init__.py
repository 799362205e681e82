"""The means of drawing: the canvas, and the tools with which pictures are made."""

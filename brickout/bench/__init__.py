"""Compares the speed of the cores, and of what one would use instead."""

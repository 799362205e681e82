"""Geometry and transitions over contiguous arrays, written twice: in Cython and in Python."""

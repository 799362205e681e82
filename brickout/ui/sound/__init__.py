"""Sounds and music, made by code. docs/sound.md describes the notation and the mix.

music         how a scene asks for a piece
sounds        effects as recipes
harmony       keys and chords
synth         turns a recipe into samples
instruments   the band's instruments and drums
score         reads a piece from pieces/
arranger      turns a score into every player's notes, a bar at a time
band          chooses the layers and mixes them, a beat at a time
audio         plays all of it
"""

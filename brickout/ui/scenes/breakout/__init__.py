"""This package draws any level's round. `scene` holds the parts together, and none imports it.

layout     where a field lies on the canvas, and the `Moment` that every part is handed
setting    the landscape, its creatures and weather, and the rails
wall, paddle, balls, missiles      what the rules move
figure, boss      groups that have a look, and the fight with a boss
forces     steering and the Surge
feedback, sounds      the answers to events
hud, prompts          what is written
"""

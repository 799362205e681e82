"""The window. Each line here imports only the lines above it.

theme, rect, typeset   colours, sizes and type (with block_font and installed_fonts)
backend/               all that touches OpenGL, pyglet, the audio driver or a pad
drawing/               the canvas, and sketches for textures
input/                 keys, the actions that they stand for, and what is held
art/, sound/           pictures, sounds and music, made by code
widgets/               menus, buttons, cards and read-outs
scenes/                how each game looks
realtime/              runs a game or a replay against the clock
services               what screens share: settings, sound, the profile and the core
offscreen/             draws a replay into a GIF, or tries it out in a child process
screens/               the main menu, play, scores, settings, the editor and the rest
dispatcher             hands keys and clicks to the screen on top
app                    wires those together
launch                 opens the window, and runs the app in it
"""

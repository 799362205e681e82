"""The Arcade window. `launch` opens it, and `window_events` hands its events to `app`.

screens/, editor/   one `screen.Screen` each; `screens/menu.py` leads to them all
scenes/             one `scene.Scene` a game
playing/            running a game against the clock
parts/              menus, cards, read-outs and effects
art/                bricks, capsules, stars and scenery
drawing/            the canvas, and sketches for textures
backend/            OpenGL, pyglet, the audio driver and gamepads
sound/, input/
"""

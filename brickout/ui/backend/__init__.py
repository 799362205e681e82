"""This package holds all that touches OpenGL, pyglet, the audio driver or a gamepad.

It knows no screen: the window and the pads report to a listener. `startup` opens the window, and
`x11`, `macos` and `windows` each mend what pyglet gets wrong on that platform. The mends reach into
pyglet's private parts, which is why pyproject.toml bounds its version.
"""

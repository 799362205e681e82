"""The level editor. `screen.open_editor` is the way in; docs/editor.md is its manual."""

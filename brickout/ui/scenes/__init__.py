"""This package says how each game looks and sounds. `base` defines a scene; `table` lists them."""

"""How each game looks and sounds. `base` says what a scene is, and `table` lists them."""

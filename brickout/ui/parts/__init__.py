"""What screens and scenes are put together from: menus, cards, read-outs and effects."""

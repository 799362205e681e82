"""Menus, buttons, cards and read-outs, of which screens and scenes are made."""

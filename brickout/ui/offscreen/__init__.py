"""This package draws with no window on show, to export a replay or to try out a stranger's."""

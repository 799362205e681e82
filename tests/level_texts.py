"""Lets Babel find the names and hints of the bundled levels, as it finds `_()` in the source."""

import tomllib


def extract(file, keywords, comment_tags, options):
    for level in tomllib.load(file)["level"]:
        hints = [table.get("hint") for table in (level, *level.get("phase", ()))]
        for text in filter(None, (level["name"], *hints)):
            yield 0, "_", text, []

"""Lets Babel find the names and hints of the bundled levels, as it finds `_()` in the source."""

import tomllib


def extract(file, keywords, comment_tags, options):
    for level in tomllib.load(file)["level"]:
        for text in filter(None, (level["name"], level.get("hint"))):
            yield 0, "_", text, []

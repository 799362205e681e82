"""Makes text from files and users safe to show."""

import re
import unicodedata

# Control characters, line separators, marks that reorder text, and halves of surrogate pairs.
_UNSHOWABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def plain(text: str) -> str:
    """Make text into one line that is safe to show in a window or a terminal."""
    spaced = text.replace("\t", " ").replace("\n", " ")
    return unicodedata.normalize("NFC", _UNSHOWABLE.sub("", spaced)).rstrip()

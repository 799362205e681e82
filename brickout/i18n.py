"""Translation of visible text. Call `_` when the text is shown, since the language can change."""

import gettext
from pathlib import Path

LOCALE_FOLDER = Path(__file__).parent / "locale"
LANGUAGES = {"en": "English", "ko": "한국어"}

_translations = gettext.NullTranslations()


def set_language(language: str) -> None:
    """Translate into a language, or the "system" one; one without a catalogue gives English."""
    global _translations
    languages = None if language == "system" else [language]
    _translations = gettext.translation("brickout", LOCALE_FOLDER, languages, fallback=True)


def _(message: str) -> str:
    return _translations.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802 (gettext's own name for it)
    """Mark text in a table for extraction; whoever shows it passes it through `_`."""
    return message

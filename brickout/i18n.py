"""Translation of visible text. Call `_` when the text is shown, since the language can change."""

import ctypes
import gettext
import locale
import os
import re
import sys
from pathlib import Path

LOCALE_FOLDER = Path(__file__).parent / "locale"
LANGUAGES = {"en": "English", "ko": "한국어"}

_translations = gettext.NullTranslations()


def set_language(language: str) -> None:
    """Translate into one of `LANGUAGES`, or into the "system" one."""
    global _translations
    code = system_language() if language == "system" else language
    _translations = gettext.translation("brickout", LOCALE_FOLDER, [code], fallback=True)


def language() -> str:
    """Give the code of the language in use, which a cache of translated text needs in its key."""
    return _translations.info().get("language", "en")


def system_language() -> str:
    """Find the first of the user's languages that we have, or else English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, variables)), "")
    if sys.platform == "win32" and not wanted:
        wanted = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    codes = (re.split("[_.@-]", name)[0] for name in wanted.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")


def _(message: str) -> str:
    return _translations.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802 (gettext's own name for it)
    """Mark text in a table for extraction; whoever shows it passes it through `_`."""
    return message

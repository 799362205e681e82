import gettext
import io
import tomllib
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from fontTools.ttLib import TTFont

from brickout import i18n
from brickout.ui.theme import Font
from brickout.ui.typeset import BLOCK_FONTS, FONT_FOLDER

ROOT = Path(__file__).parents[1]
TRANSLATED = sorted(i18n.LANGUAGES.keys() - {"en"})


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def file_of(language, suffix):
    return i18n.LOCALE_FOLDER / language / "LC_MESSAGES" / f"brickout{suffix}"


def catalogue(language):
    return read_po(io.BytesIO(file_of(language, ".po").read_bytes()))


def messages(language):
    return {forms(each.id): forms(each.string) for each in catalogue(language) if each.id}


@pytest.fixture(scope="module")
def sources():
    mappings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["babel"]
    methods = [(each["pattern"], each["method"]) for each in mappings["mappings"]]
    return {forms(found[2]) for found in extract_from_dir(ROOT / "brickout", methods)}


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_string_is_translated_and_no_other(sources, language):
    assert {("Pause",), ("Rainbow",), ("Tulips",)} <= sources
    translated = {source for source, texts in messages(language).items() if all(texts)}
    assert translated == sources, "run `make translations`, and fill in what is new"


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_fields_of_its_source(language):
    for source, texts in messages(language).items():
        assert fields(texts[-1]) == fields(source[-1]), source


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalogue_is_up_to_date(language):
    fresh = io.BytesIO()
    write_mo(fresh, catalogue(language))
    shipped, wanted = (
        gettext.GNUTranslations(io.BytesIO(data))._catalog | {"": ""}
        for data in (file_of(language, ".mo").read_bytes(), fresh.getvalue())
    )
    assert shipped == wanted, "run `make translations`"


@pytest.mark.parametrize("font", [font for font in Font if font not in BLOCK_FONTS])
def test_the_fonts_have_every_glyph_of_every_language(sources, font):
    texts = [*sources, *(text for each in TRANSLATED for text in messages(each).values())]
    used = "".join(form for text in texts for form in text) + "".join(i18n.LANGUAGES.values())
    glyphs = TTFont(FONT_FOLDER / font.value).getBestCmap()
    assert {letter for letter in used + used.upper() if ord(letter) not in glyphs} <= {"\n"}


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "ko_KR.UTF-8"}, "ko"),
        ({"LANG": "ko_KR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "ja:ko:en"}, "ko"),
        ({"LANGUAGE": "en_US:ko"}, "en"),
        ({"LANG": "kok_IN"}, "en"),
    ],
)
def test_the_system_language_is_the_first_of_the_users_that_we_have(
    monkeypatch, environment, language
):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.setenv(name, environment.get(name, ""))
    assert i18n.system_language() == language

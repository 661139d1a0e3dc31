"""One catalogue a language, gathered from the `locale/` folders of Tablée and its games."""

import io
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from tablee.core.registry import game_class, game_names
from tablee.core.text import Text

LANGUAGES = {"en": "English", "fr": "Français"}
SOURCE_LANGUAGE = "en"
PACKAGE = Path(__file__).parent.parent
# Babel's own rule for French has a third form, for whole millions, which no text here needs.
_PLURAL_FORMS = {"fr": "nplurals=2; plural=(n > 1);"}


def empty_catalogue(language: str) -> Catalog:
    empty = Catalog(locale=language, fuzzy=False)
    if language in _PLURAL_FORMS:
        empty.mime_headers = [("Plural-Forms", _PLURAL_FORMS[language])]
    return empty


@cache
def catalogue(language: str) -> Catalog:
    merged = empty_catalogue(language)
    folders = [PACKAGE, *(game_class(name).folder() for name in game_names())]
    for path in sorted({path for top in folders for path in top.rglob(f"locale/{language}.po")}):
        with path.open("rb") as file:
            for message in read_po(file):
                if message.id:
                    merged[message.id] = message
    return merged


@cache
def translations(language: str) -> NullTranslations:
    if language == SOURCE_LANGUAGE:
        return NullTranslations()
    compiled = io.BytesIO()
    write_mo(compiled, catalogue(language))
    compiled.seek(0)
    return GNUTranslations(compiled)


def translate(text: Text, language: str) -> str:
    return text.render(translations(language))

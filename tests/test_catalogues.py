"""Every text has its French, with the same placeholders, and only one."""

import string
from collections import defaultdict

import pytest

from scripts import messages
from tablee.core.languages import PACKAGE, translate
from tablee.core.text import Text, _, ngettext

FOLDERS = sorted(path.parent for path in PACKAGE.rglob("locale"))


@pytest.fixture(scope="module")
def catalogues():
    return {folder: messages.updated(folder, "fr") for folder in FOLDERS}


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def placeholders(text):
    return {name for _text, name, _spec, _how in string.Formatter().parse(text) if name}


def test_no_translation_is_missing(catalogues):
    assert [found for one in catalogues.values() for found in messages.untranslated(one)] == []


def test_no_text_lies_outside_every_catalogue():
    orphans = [path for path in PACKAGE.rglob("*.*") if messages.owner_of(path) is None]
    assert [path for path in orphans if any(messages.messages_in(path))] == []


def test_catalogues_match_the_source(catalogues):
    stale = [
        folder
        for folder, catalogue in catalogues.items()
        if (folder / "locale/fr.po").read_bytes() != messages.written(catalogue)
    ]
    assert stale == [], "run scripts/messages"


def test_translations_keep_their_placeholders(catalogues):
    for catalogue in catalogues.values():
        for message in filter(lambda message: message.id, catalogue):
            wanted = placeholders(forms(message.id)[-1])
            optional = {"n"} if message.pluralizable else set()
            for translation in forms(message.string):
                assert wanted - optional <= placeholders(translation) <= wanted, message.id


def test_one_english_text_has_one_translation(catalogues):
    translations = defaultdict(set)
    for catalogue in catalogues.values():
        for message in filter(lambda message: message.id, catalogue):
            translations[message.id].add(tuple(forms(message.string)))
    assert {text: found for text, found in translations.items() if len(found) > 1} == {}


def test_french_counts_zero_as_singular_and_english_does_not(catalogues):
    message = next(
        message
        for catalogue in catalogues.values()
        for message in catalogue
        if message.pluralizable
        and placeholders(message.id[1]) == {"n"}
        and message.string[0] != message.string[1]
    )
    for count, english, french in [(0, 1, 0), (1, 0, 0), (2, 1, 1), (1_000_000, 1, 1)]:
        text = ngettext(*message.id, count)
        assert translate(text, "en") == message.id[english].format(n=count)
        assert translate(text, "fr") == message.string[french].format(n=count)


def test_values_are_translated_when_they_are_texts_and_never_otherwise():
    assert translate(Text("{a}", {"a": _("The game is over.")}), "fr") == "La partie est terminée."
    assert translate(Text("{a}", {"a": "The game is over. {b}"}), "fr") == "The game is over. {b}"


def test_calls_nested_in_javascript_are_found(tmp_path):
    source = tmp_path / "page.js"
    source.write_text('_("A {x}", { x: `${ngettext(\n"one",\n\'two\', 2)}` }); foo_("no");')
    assert list(messages.messages_in(source)) == ["A {x}", ("one", "two")]

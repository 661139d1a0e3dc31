"""Invisible characters in names, against the Unicode tables of Node's regular expressions."""

import json
import subprocess
import sys

import pytest

from tablee.community.people.invisible import DEFAULT_IGNORABLE
from tablee.community.people.names import clean_name, passes_for, passes_for_deleted
from tablee.core.languages import LANGUAGES, translate
from tablee.core.text import _
from tablee.runtime.refusals import Refusal
from tests.support.servers.community import PASSWORD
from tests.support.servers.programs import need_program
from tests.support.servers.site import refusal


def having(unicode_property):
    script = f"""const points = [...Array({sys.maxunicode + 1}).keys()];
    const has = (point) => /\\p{{{unicode_property}}}/u.test(String.fromCodePoint(point));
    console.log(JSON.stringify(points.filter(has)));"""
    return list(map(chr, json.loads(subprocess.check_output([need_program("node"), "-e", script]))))


def test_every_default_ignorable_character_is_refused_beside_a_latin_letter():
    ignorable = having("Default_Ignorable_Code_Point")
    assert DEFAULT_IGNORABLE.findall("".join(map(chr, range(sys.maxunicode + 1)))) == ignorable
    for char in ignorable:
        for name in char, f"Mallow{char}", f"Mal{char}low":
            with pytest.raises(Refusal):
                clean_name(name)
        assert passes_for(f"Mallow{char}", "Mallow"), ascii(char)


def test_every_emoji_can_be_coloured_and_joined():
    for emoji in having("Emoji"):
        name = f"{emoji}\ufe0f\u20e3" if emoji.isascii() else f"{emoji}\ufe0f\u200d{emoji}"
        assert clean_name(name) == name


@pytest.mark.parametrize(
    "name",
    [
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "👩🏽\u200d❤\ufe0f\u200d👨🏿",
        "علی\u200cرضا",
        "ශ්\u200dරී",
        "രാമന്\u200d",
        "葛\U000e0100城",
        "ᠨᠠ\u180bᠷ",
    ],
    ids=["Wales", "couple", "Persian", "Sinhala", "Malayalam", "Japanese", "Mongolian"],
)
def test_writing_keeps_the_invisible_characters_that_it_needs(name):
    assert clean_name(name) == name
    with pytest.raises(Refusal):
        clean_name(f"{name}\u200c\u200c")


def test_only_what_reads_as_a_deleted_player_is_reserved():
    for name in "DELETED  PLAYER", "DeIeted pIayer", "deleted_player 2", "Joueur supprime":
        assert passes_for_deleted(name), name
    for name in "Deleted", "Player 1", "Undeleted player", "Joueur", "10":
        assert not passes_for_deleted(name), name


async def test_the_site_says_why_it_refuses(sqlite_node):
    nobody = sqlite_node.nobody
    hidden = await nobody.post("/api/accounts", {"name": "Mallow\u2065", "password": PASSWORD})
    assert refusal(hidden) == (422, "bad-name") and "U+2065" in hidden.json()["message"]
    for language in LANGUAGES:
        name = translate(_("Deleted player"), language)
        assert refusal(await nobody.post("/api/guests", {"name": name})) == (422, "bad-name")

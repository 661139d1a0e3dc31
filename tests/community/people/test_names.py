"""Which names are allowed, and when two count as the same."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablee.community.people import guests
from tablee.community.people.names import clean_name, name_key, passes_for_a_bot, suggest_name
from tablee.core.languages import LANGUAGES
from tablee.runtime.refusals import Refusal
from tests.support.servers.community import PASSWORD, read, register
from tests.support.servers.site import refusal, succeeded


@pytest.mark.parametrize(
    "twin",
    ["ZOÉ A", "zoe\u0301 a", "Ｚｏé Ａ", "Zoé\u00a0 A", "Zo\u200dé A", "Zоé А", "Zoé A\u3164"],
    ids=["case", "decomposed", "wide", "spaces", "joiner", "cyrillic", "filler"],
)
def test_names_that_look_alike_are_one_name(twin):
    assert name_key(twin) == name_key("Zoé A") != name_key("Zoe A")


@pytest.mark.parametrize(
    "name",
    ["", "  ", "\u3164", "a" * 31, "a\0b", "a\nb", "\x1b[2J", "a\u202eb", "a\ud800"],
    ids=ascii,
)
def test_unusable_names_are_refused(name):
    with pytest.raises(Refusal):
        clean_name(name)


@pytest.mark.parametrize("name", ["a" * 30, "e\u0301" * 30, "👩‍🚀", "می\u200cخواهم"], ids=ascii)
def test_unusual_names_are_kept_as_typed(name):
    assert clean_name(name) == name


@given(st.text(max_size=40))
@pytest.mark.slow
def test_a_key_can_be_stored_and_is_its_own_key(text):
    key = name_key(text)
    assert "\0" not in key
    assert name_key(key) == key


def test_only_the_names_of_the_sites_bots_are_reserved():
    for name in "Expert bot", "bot:easy", "Robot aléatoire", "medium_BOT 2", "Ada 🤖":
        assert passes_for_a_bot(name), name
    for name in "Abbot", "Expert", "bot 7", "Sherpa bot":
        assert not passes_for_a_bot(name), name


@pytest.mark.parametrize("language", LANGUAGES)
def test_suggested_names_are_valid_and_varied(language):
    names = {suggest_name(language) for _ in range(200)}
    assert len(names) > 20
    assert all(clean_name(name) == name for name in names)


async def test_names_are_trimmed_and_shown_as_typed_and_as_text(node):
    for typed in "Zoé", "李雷", "<b>x</b>", "=1+1", " Ada ", "{name}":
        player = await node.guest(typed)
        table = await player.create(public=True)
        assert player.name == table["seats"][0]["name"] == typed.strip()
        page = (await player.get(f"/players/{player.id}")).text
        assert typed.strip().replace("<", "&lt;").replace(">", "&gt;") in page
        assert "<b>x" not in page
    empty = await node.nobody.post("/api/guests", {"name": " "})
    assert refusal(empty) == (422, "bad-name")
    assert empty.json()["message"] == "Please enter a name."


async def test_one_account_for_one_name_however_many_ask_at_once(node):
    bodies = [{"name": name, "password": PASSWORD} for name in ("ADA", "ada", " Ada ", "Ａda")]
    answers = await asyncio.gather(*(node.nobody.post("/api/accounts", body) for body in bodies))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]


async def test_a_guest_cannot_pass_for_an_account_or_a_bot(node, monkeypatch):
    earlier, other = await node.guest("ada"), await node.guest("Ada")
    await register(other, "Ada")
    renamed = (await read(earlier, "/api/me"))["name"]
    assert renamed.startswith("ada ") and renamed[4:].isdigit()

    for name, why in ("ADA", (409, "name-taken")), ("Expert bot", (422, "bad-name")):
        assert refusal(await node.nobody.post("/api/guests", {"name": name})) == why
        assert refusal(await earlier.request("PATCH", "/api/me", {"name": name})) == why

    monkeypatch.setattr(guests, "suggest_name", lambda _language: "Ada")
    succeeded(
        await node.nobody.post("/api/guests", await read(node.nobody, "/api/names/suggestion"))
    )

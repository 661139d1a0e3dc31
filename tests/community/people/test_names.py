"""Which names are allowed, and when two count as the same or look alike."""

import asyncio
import unicodedata

import pytest
from confusable_homoglyphs.confusables import confusables_data
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import URL, create_engine, insert

from tablee.community.people import guests
from tablee.community.people.names import (
    clean_name,
    name_key,
    name_skeleton,
    passes_for,
    passes_for_a_bot,
    suggest_name,
)
from tablee.community.people.passwords import Passwords
from tablee.core.languages import LANGUAGES
from tablee.runtime.refusals import Refusal
from tablee.storage.backup import restore
from tablee.storage.location import find_database
from tablee.storage.migrations import migrate
from tablee.storage.schema import community as schema
from tests.support.servers.community import PASSWORD, accounts, operator, read, register, sign_in
from tests.support.servers.site import refusal, succeeded

TAKEN = (409, "name-taken")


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


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Mallow", "MaIIow"),
        ("Mallow", "Ma11ow"),
        ("Mallow", "Ma|l0w"),
        ("Mallow", "rnallow"),
        ("mallow", "MaIIow"),
        ("MALLOW", "MaIIow"),
        ("Mallow", "Ꮇɑllօw"),
        ("Mallow", "MaⒾ\u200dIow"),
        ("Ian", "lan"),
        ("ALI", "AL1"),
        ("All", "AlI"),
        ("Ali", "AlI"),
        ("BOB", "B0B"),
        ("Zoé", "Z0é"),
        ("O'Neil", "O’Neil"),
        ("カナ", "力ナ"),
    ],
)
def test_look_alikes_pass_for_each_other(name, twin):
    assert passes_for(name, twin) and passes_for(twin, name)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Ali", "All"),
        ("Mila", "Mlia"),
        ("Ian", "Lan"),
        ("Iola", "Lola"),
        ("ALI", "ALL"),
        ("Zoé", "Zoe"),
        ("Zoé", "Zoè"),
        ("Søren", "Soren"),
        ("Łukasz", "Lukasz"),
        ("Ada 1", "Ada 7"),
    ],
)
def test_ordinary_names_stay_apart(name, other):
    assert not passes_for(name, other) and not passes_for(other, name)


def test_every_pair_of_unicodes_confusables_is_covered():
    pairs = [
        (listed.strip("\u200e"), partner["c"].strip("\u200e"))
        for listed, partners in confusables_data.items()
        for partner in partners
    ]
    # A skeleton starts by decomposing, so the data's rows for composed characters never apply.
    pairs = [pair for pair in pairs if unicodedata.is_normalized("NFD", " ".join(pair))]
    assert len(pairs) > 10_000
    assert [(a, b) for a, b in pairs if not passes_for(f"x{a}x", f"x{b}x")] == []


@given(st.text(max_size=30))
def test_a_skeleton_does_not_depend_on_the_unicode_form(text):
    assert name_skeleton(unicodedata.normalize("NFC", text)) == name_skeleton(text)


def test_look_alikes_of_the_sites_bots_are_reserved():
    for name in "Expert b0t", "Mediurn bot", "MEDIUM B0T 10", "Robot faci|e", "℮asy bot":
        assert passes_for_a_bot(name), name
    for name in "Lol bot", "bot 101", "Easy boot":
        assert not passes_for_a_bot(name), name


async def test_nobody_takes_a_look_alike_of_an_account(node):
    earlier = await node.guest("Ma11ow")
    mallow, ben = await accounts(node, "Mallow", "Ben")
    assert (await read(earlier, "/api/me"))["name"].startswith("Ma11ow ")
    twin = {"name": "MaIIow", "password": PASSWORD}
    for caller, method, path in [
        (node.nobody, "POST", "/api/accounts"),
        (node.nobody, "POST", "/api/guests"),
        (earlier, "PATCH", "/api/me"),
        (earlier, "POST", "/api/accounts"),
        (ben, "POST", "/api/bots"),
        (mallow, "POST", "/api/bots"),
    ]:
        answer = await caller.request(method, path, twin)
        assert refusal(answer) == TAKEN, path
        assert "looks too much like" in answer.json()["message"]
    assert (await sign_in(node, "MaIIow")).status_code == 401
    await accounts(node, "Ali", "All", "Ian", "Lan")


async def test_one_account_for_look_alikes_that_ask_at_once(node):
    bodies = [{"name": name, "password": PASSWORD} for name in ("Bill", "BiII", "Bi11", "Bil1")]
    answers = await asyncio.gather(*(node.nobody.post("/api/accounts", body) for body in bodies))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]


@pytest.fixture
async def older_backup(tmp_path):
    """A site at the first schema, which let in two look-alikes, with a report about one."""
    passwords = Passwords()
    account = {"kind": "account", "password_hash": await passwords.hash(PASSWORD), "created_at": 0}
    passwords.close()
    report = {"id": "r", "reporter_id": "a", "player_id": "b", "reason": "name", "created_at": 0}
    engine = create_engine(URL.create("sqlite", database=str(tmp_path / "backup")))
    with engine.begin() as connection:
        migrate(connection, "0001")
        for id, name in ("a", "Mallow"), ("b", "MaIIow"), ("c", "Bill"):
            named = {"id": id, "name": name, "name_key": name_key(name)}
            connection.execute(insert(schema.players), account | named)
        connection.execute(insert(schema.reports), report | {"details": "", "chat": "Boo"})
    engine.dispose()
    return tmp_path / "backup"


async def test_older_look_alikes_keep_working(
    older_backup, database, start_node, tmp_path, monkeypatch
):
    monkeypatch.setattr("tablee.community.people.naming.BACKFILL_BATCH", 2)
    await restore(older_backup, find_database(tmp_path / "data", database))
    node = await start_node(database=database)
    for id, name in ("a", "mallow"), ("b", "MaIIow"):
        assert succeeded(await sign_in(node, name))["id"] == id
        assert [
            p["id"] for p in (await read(node.nobody, f"/api/players?name={name}"))["players"]
        ] == [id]
    for name in "Ma11ow", "BiII":
        assert refusal(await node.nobody.post("/api/guests", {"name": name})) == TAKEN

    assert (await operator(node).rename("MaIIow", "Ben")).id == "b"
    (report,) = await operator(node).reports(handled_too=False)
    assert (report.player.name, report.name, report.chat) == ("Ben", "MaIIow", ["Boo"])
    assert (await operator(node).rename("Mallow", "MALLOW")).id == "a"

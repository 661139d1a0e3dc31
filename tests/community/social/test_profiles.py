"""What a profile shows of a player's games, and to whom."""

import re
from importlib import import_module

import pytest
import sqlalchemy as sa

from tablee.storage.schema.community import rivalries, standings
from tablee.tables.model.referee.leaving import ABSENCE
from tests.support.servers.community import (
    accounts,
    beat,
    game_between,
    ids,
    operator,
    read,
    words_of,
)
from tests.support.servers.site import succeeded
from tests.support.servers.tables import seen_when
from tests.support.servers.tournaments import evening

migration = import_module("tablee.storage.migrations.versions.0006_safe_defaults")
RAPID = {"bank": 600, "increment": 20}


def counts(totals):
    return totals["wins"], totals["draws"], totals["losses"]


async def record_of(player, reader):
    profile = await read(reader, f"/api/players/{player.id}")
    games = (await read(reader, f"/api/players/{player.id}/games"))["games"]
    return {
        "games": len(games),
        "totals": [counts(each) for each in profile["standings"]],
        "rivals": {each["player"]["name"]: counts(each) for each in profile["rivals"]},
    }


async def test_unlisted_unrated_games_show_only_to_their_players(node):
    ada, ben, mum = await accounts(node, "Ada", "Ben", "Mum")
    await beat(ada, ben, public=True)
    await beat(ben, ada, rated=True)
    paths = f"/api/players/{ada.id}", f"/api/players/{ada.id}/games", f"/api/players/{mum.id}"
    paths += ("/api/leaderboards/lost-cities",)
    before = [await read(node.nobody, path) for path in paths]
    node.clock.advance(60)
    await beat(ada, ben)
    await beat(ada, mum)

    assert [await read(node.nobody, path) for path in paths] == before
    shown = {"games": 2, "totals": [(1, 0, 1)], "rivals": {"Ben": (1, 0, 1)}}
    assert await record_of(ada, node.nobody) == shown
    with_mum = {"games": 3, "rivals": {"Ben": (1, 0, 1), "Mum": (1, 0, 0)}}
    assert await record_of(ada, mum) == shown | with_mum
    assert counts((await read(ben, f"/api/players/{ada.id}"))["against_me"]) == (2, 0, 1)
    rivals = {"Ben": (2, 0, 1), "Mum": (1, 0, 0)}
    assert await record_of(ada, ada) == {"games": 4, "totals": [(3, 0, 1)], "rivals": rivals}


async def test_a_retry_is_marked_as_practice_and_is_no_win_or_loss(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    over = await beat(ada, ben)
    sqlite_node.clock.advance(1)
    await ada.do(await ada.do(over, "retry", ply=2, seat=0, level="easy"), "resign")
    games = (await read(ada, f"/api/players/{ada.id}/games"))["games"]
    assert [game["practice"] for game in games] == [True, False]
    page = (await ada.get(f"/players/{ada.id}")).text
    retry, real = re.findall(r'<li class="listing past">.*?</li>', page, re.DOTALL)
    assert "Practice" in retry and "Loss" not in retry
    assert "Practice" not in real and "Win" in real


async def test_an_upgrade_counts_old_games_as_they_are_counted_today(node):
    ada, ben, cy = await accounts(node, "Ada", "Ben", "Cy")
    for winner, loser, details in (
        (ada, ben, {"public": True}),
        (ben, ada, {"rated": True}),
        (ada, ben, {}),
        (ada, cy, {}),
    ):
        await beat(winner, loser, **details)
        node.clock.advance(1)
    three = await game_between(ada, ben, cy, public=True)
    for leaver in ben, cy:
        await leaver.do(three, "resign")
    shared = await ada.create(seats=["me", "me"], public=True)
    for _seat in range(2):
        await ada.move(shared)
    await ada.do(shared, "resign")
    club = await evening(node, start=False, rounds=1)
    await club.enter(ada, cy)
    await club.do("start")
    await club.until(lambda seen: seen["pairings"] and seen["pairings"][0]["table"])
    succeeded(await club.attempt("remove", player=cy.id))
    await club.until(lambda seen: seen["pairings"][0]["state"] == "forfeit")

    def rows(connection):
        return [set(connection.execute(sa.select(table))) for table in (standings, rivalries)]

    def count_again(connection):
        forgotten = {f"shown_{outcome}": 0 for outcome in migration.OUTCOMES}
        connection.execute(standings.update().values(forgotten))
        connection.execute(rivalries.update().values(shown_at=None, **forgotten))
        blank = rows(connection)
        migration.count_shown_games(connection)
        return blank, rows(connection)

    today = await node.site.db.read(rows)
    blank, upgraded = await node.site.db.write(count_again)
    assert upgraded == today != blank


async def test_a_profile_shows_only_listed_games_that_the_player_is_still_in(node, clock):
    ada, ben, cy = [await node.guest(name) for name in ("Ada", "Ben", "Cy")]
    older = await game_between(ada, ben, public=True)
    unlisted = await game_between(ada, ben)
    await ada.create(public=True)
    await beat(ada, ben, public=True)
    await game_between(ben, cy, public=True)
    await ada.do(await game_between(ada, ben, cy, public=True), "resign")
    clock.advance(1)
    newer = await game_between(ada, cy, public=True)
    for reader in ada, node.nobody:
        profile = await read(reader, f"/api/players/{ada.id}")
        assert ids(profile["playing"]) == [newer["id"], older["id"]]
    page = (await node.nobody.get(f"/players/{ada.id}")).text
    assert (f'href="/t/{older["id"]}"' in page, unlisted["id"] in page) == (True, False)


@pytest.mark.parametrize(
    ("way", "left", "cause", "words"),
    [
        ("resign", "resign", None, "Ada resigned"),
        ("flag", "time", None, "Ada ran out of time"),
        ("claim", "time", "claim", "Ada did not come back"),
        ("ban", "resign", "ban", "Ada was banned"),
        ("deletion", "resign", "deletion", "A player deleted their account"),
    ],
)
async def test_the_history_says_who_left_and_why(sqlite_node, clock, way, left, cause, words):
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    table = await game_between(ada, ben, pace=RAPID)
    if way == "resign":
        await ada.do(table, "resign")
    elif way == "flag":
        clock.advance(2 * RAPID["bank"])
    elif way == "claim":
        clock.advance(ABSENCE)
        await ben.do(table, "claim")
    elif way == "ban":
        await operator(sqlite_node).ban(ada.id)
    else:
        succeeded(await ada.post("/api/me/deletion", {}))
    await seen_when(ben, table, lambda seen: seen["status"] == "over")

    (game,) = (await read(ben, f"/api/players/{ben.id}/games"))["games"]
    assert [(seat["left"], seat["cause"]) for seat in game["seats"]] == [
        (left, cause),
        (None, None),
    ]
    assert f"Lost Cities {words} just now" in await words_of(ben, f"/players/{ben.id}")

"""A series over tournaments of every format, with corrections, bans and deletions."""

import csv

from tablee.community.tournaments import planning
from tests.support.servers.community import PASSWORD, accounts, operator, read, words_of
from tests.support.servers.series import season
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tournaments import PLAN, evening


async def online(node, series, players, **plan):
    """Whoever is named first wins each game."""
    night = await evening(node, organiser=series.organiser, series=series.id, **plan)
    await night.enter(*players)
    await night.do("start")
    await night.play_out()
    return night


async def with_real_cards(node, series, player, added, winner):
    plan = {"series": series.id, "in_person": True, "pace": None, "rounds": 1}
    night = await evening(node, organiser=series.organiser, **plan)
    await night.enter(player)
    await night.do("add", name=added)
    (game,) = (await night.do("start"))["pairings"]
    names = {each["id"]: each["name"] for each in (await night.see())["standings"]}
    scores = [50 * (names[id] == winner) for id in game["players"]]
    await night.do("correct", round=1, player=player.id, scores=scores)
    await night.until(lambda seen: seen["status"] == "over")
    return night


async def test_the_best_results_of_every_format_add_up(node):
    olga, ada, ben, cy = await accounts(node, "Olga", "Ada", "Ben", "Cy")
    series = await season(olga, best=3)
    await online(node, series, [ada, ben, cy], format="round-robin")
    node.clock.advance(1)
    await online(node, series, [cy, ben], format="knockout")
    node.clock.advance(1)
    for winner in "Mamie", "Ben":
        await with_real_cards(node, series, ben, "Mamie", winner)
        node.clock.advance(1)
    unfinished = await evening(node, 2, olga, series=series.id)

    assert await series.table() == [(1, "Ben", 5), (2, "Ada", 3), (2, "Cy", 3), (2, "Mamie", 3)]
    seen = await series.see(node.nobody)
    results = [tuple(each.values()) for each in seen["standings"][0]["results"]]
    assert results == [(1, 2, 2, True), (2, 2, 1, True), (3, 2, 1, False), (4, 1, 2, True)]
    assert [each["status"] for each in seen["tournaments"]] == ["over"] * 4 + ["playing"]
    assert (await unfinished.see())["series"] == series.id
    page = await words_of(ben, f"/series/{series.id}")
    assert "Your place: 1 of 4. Your points: 5." in page
    assert "1 Ben 2 · 1 · (1) · 2 5 2 1 (1) 2 2 Ada 3 · – · – · – 3 3 – – –" in page
    assert "Your best 3 results count." in page


async def test_a_duplicate_tournament_counts_by_its_places(sqlite_node):
    olga, *players = await accounts(sqlite_node, "Olga", "Ada", "Ben")
    series = await season(olga)
    await online(sqlite_node, series, players, duplicate=True, rounds=1)
    assert await series.table() == [(1, "Ada", 2), (2, "Ben", 1)]


async def test_it_follows_corrections_bans_and_deletions(sqlite_node):
    node = sqlite_node
    olga, ada, ben = await accounts(node, "Olga", "Ada", "Ben")
    series = await season(olga, description="Ring Olga")
    night = await online(node, series, [ada, ben], rounds=1, description="At Olga's")
    assert await series.table() == [(1, "Ada", 2), (2, "Ben", 1)]
    await night.do("correct", round=1, player=ada.id, places=None)
    assert await series.table() == [(1, "Ada", 1.5), (1, "Ben", 1.5)]
    await operator(node).ban("Ada")
    assert await series.table() == [(1, "Ben", 1.5)]
    await operator(node).unban("Ada")
    succeeded(await ben.post("/api/me/deletion", {"password": PASSWORD}))
    assert await series.table() == [(1, "Ada", 1.5)]

    data = await read(olga, "/api/me/export")
    assert [each["description"] for each in data["series_organised"]] == ["Ring Olga"]
    assert [each["description"] for each in data["tournaments_organised"]] == ["At Olga's"]
    succeeded(await olga.post("/api/me/deletion", {"password": PASSWORD}))
    for path in f"/series/{series.id}", series.path, f"/tournaments/{night.id}", night.path:
        answer = await ada.get(path)
        assert (answer.status_code, "Olga" in answer.text) == (200, False)


async def test_whoever_only_forfeits_has_not_played(sqlite_node):
    olga, ada, ben = await accounts(sqlite_node, "Olga", "Ada", "Ben")
    series = await season(olga)
    night = await evening(sqlite_node, organiser=olga, series=series.id, rounds=1)
    await night.enter(ada, ben)
    await night.do("start")
    await night.do("leave", ben)
    await night.until(lambda seen: seen["status"] == "over")
    assert await series.table() == [(1, "Ada", 1)]


async def test_only_its_organiser_chooses_its_tournaments(sqlite_node, monkeypatch):
    node = sqlite_node
    olga, ada, ben = await accounts(node, "Olga", "Ada", "Ben")
    series, other = await season(olga), await season(olga, name="Spring")
    night, adas = (
        await online(node, other, [ada, ben], rounds=1),
        await evening(node, organiser=ada),
    )
    for id, expected in (series.id, (403, "not-organiser")), ("none", (422, "bad-tournament")):
        assert refusal(await ada.post("/api/tournaments", PLAN | {"series": id})) == expected
    assert refusal(await series.attempt("PUT", f"/tournaments/{adas.id}")) == (403, "not-organiser")

    monkeypatch.setattr(planning, "MAX_IN_SERIES", 1)
    for _again in range(2):
        await series.do("PUT", f"/tournaments/{night.id}")
    assert (len(await series.table()), await other.table()) == (2, [])
    one_more = await olga.post("/api/tournaments", PLAN | {"series": series.id})
    assert refusal(one_more) == (409, "series-full")
    await other.do("DELETE", f"/tournaments/{night.id}")
    assert (await night.see())["series"] == series.id

    await series.do("DELETE")
    assert (await night.see())["series"] is None
    assert refusal(await series.attempt("GET")) == (404, "no-such-series")


async def test_a_listed_tournament_does_not_give_away_an_unlisted_one(sqlite_node):
    node = sqlite_node
    olga, ada = await accounts(node, "Olga", "Ada")
    series = await season(olga)
    secret = await evening(node, organiser=olga, series=series.id, public=False)
    await series.do("PUT", "/weekly", tournament=secret.id, weekday=5, time="19:00", zone="UTC")

    async def shown_to(reader):
        paths = series.path, f"/series/{series.id}"
        return [secret.id in (await reader.get(path)).text for path in paths]

    assert (await read(ada, "/api/series"))["series"] == []
    assert await shown_to(ada) == [True, True]
    listed = await evening(node, organiser=olga, series=series.id)
    assert [each["id"] for each in (await read(ada, "/api/series"))["series"]] == [series.id]
    assert await shown_to(ada) == [False, False]
    await series.do("DELETE", f"/tournaments/{listed.id}")
    assert await shown_to(ada) == [False, False]
    assert "ask the organiser for its link" in await words_of(ada, f"/series/{series.id}")

    async def hidden():
        return sum(each["id"] is None for each in (await series.see(ada))["tournaments"])

    assert await hidden() == 2
    await secret.enter(ada)
    assert (await shown_to(ada), await hidden()) == ([True, True], 0)
    await secret.do("remove", player=ada.id)
    assert await hidden() == 1


async def test_the_spreadsheet_keeps_names_as_text_and_results_as_numbers(sqlite_node):
    node = sqlite_node
    olga, ada = await accounts(node, "Olga", "Ada")
    series, sum_ = await season(olga, best=1), await node.guest("=1+1")
    first = await online(node, series, [ada, sum_], rounds=1, name="@cup")
    await first.do("correct", round=1, player=ada.id, places=None)
    node.clock.advance(1)
    await online(node, series, [ada, sum_], rounds=1)
    path = f"/series/{series.id}/standings.csv"
    text = (await ada.get(path, headers={"Accept-Language": "fr"})).content.decode("utf-8-sig")
    head, *lines = csv.reader(text.splitlines(), delimiter=";")
    assert head[3:5] == ["'@cup (1, 2027-01-15)", "Club night (2, 2027-01-15)"]
    assert [line[:5] for line in lines] == [
        ["1", "Ada", "2", "1,5", "2"],
        ["2", "'=1+1", "1,5", "1,5", "1"],
    ]
    assert [line[5][-1] for line in lines] == ["1", "2"]


async def test_a_moderator_renames_a_series_but_not_another_moderators(sqlite_node):
    olga, mo = await accounts(sqlite_node, "Olga", "Mo")
    series = await season(olga, name="Rude")
    page, rename = f"/series/{series.id}", f"/parts/moderation/series/{series.id}/rename"
    assert 'id="rename"' not in (await mo.get(page)).text
    await operator(sqlite_node).set_moderator(mo.id, True)
    assert 'id="rename"' in (await mo.get(page)).text
    succeeded(await mo.post(rename, {"text": "Polite"}))
    assert (await series.see())["name"] == "Polite"
    log = await words_of(mo, "/moderation/log")
    assert "Series renamed" in log and "Rude → Polite" in log
    await operator(sqlite_node).set_moderator(olga.id, True)
    assert refusal(await mo.post(rename, {"text": "Mine"})) == (403, "moderator")

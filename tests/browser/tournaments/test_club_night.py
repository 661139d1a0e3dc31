"""Tournaments, as their organiser, their players and a projector show them."""

import re

from playwright.sync_api import expect

from tests.support.pages.audit import WIDE, audit, audit_whole_page, inspect
from tests.support.pages.browser import (
    PATIENCE,
    PHONE,
    call,
    move_elsewhere,
    register,
    wait_for_ply,
)
from tests.support.servers.tournaments import PLAN
from tests.support.servers.visitors import guest_client

AT_A_TABLE = re.compile(r"/t/\w+$")
WHILE_IT_IS_DOWN = ["ERR_CONNECTION", "WebSocket", "ERR_EMPTY_RESPONSE", "Failed to fetch"]


def play(pairing, pages):
    """Whoever entered first wins. Both must have been brought to the table."""
    seated = [pages[id] for id in pairing["players"]]
    for ply, page in enumerate(seated):
        page.wait_for_url(f"**/t/{pairing['table']}")
        wait_for_ply(page, ply)
        move_elsewhere(page)
    loser = max(pairing["players"], key=list(pages).index)
    call(pages[loser], f"/api/tables/{pairing['table']}/resign", {})


def test_a_five_player_swiss_with_a_no_show_and_a_restart(visit, start_server):
    server = start_server()
    olga = visit(None, url=server.url)
    register(olga, "Olga")
    olga.goto("/tournaments")
    olga.get_by_role("link", name="New tournament").click()
    olga.get_by_label("Name", exact=True).fill("Club <night>")
    olga.get_by_text("Schotten Totten").click()
    olga.get_by_label("Break between rounds").select_option("300")
    inspect(olga, "new")
    olga.get_by_role("button", name="Create the tournament").click()
    expect(olga.get_by_role("heading", level=1)).to_have_text("Club <night>")
    path = re.search(r"/tournaments/\w+", olga.url)[0]
    screen = visit(f"{path}/screen", url=server.url)

    pages = {}
    for name, french in ("Zoé", True), ("Ada", False), ("=1+1", False), ("Bartholomew", False):
        page = visit(path, url=server.url, viewport=PHONE, locale="fr-FR" if french else "en-GB")
        page.locator(".entry-form input").fill(name)
        page.locator(".entry-form button").click()
        expect(page.locator(".entrants .mine")).to_contain_text(name)
        pages[call(page, "/api/me")["id"]] = page
    zoe, ada, *_others = pages.values()
    absent = visit(None, name="Noah", url=server.url, viewport=PHONE)
    noah = call(absent, f"/api{path}/join", {}) and call(absent, "/api/me")["id"]
    expect(screen.get_by_role("heading", name="5 players")).to_be_visible()
    inspect(zoe, "waiting-fr")
    inspect(screen, "screen-waiting")
    ada.goto("/leaderboard")
    expect(ada.get_by_role("banner")).to_contain_text("Ada")
    for page in (olga, screen, *pages.values()):
        page.tolerated += WHILE_IT_IS_DOWN

    olga.keyboard.press("Escape")
    olga.get_by_role("button", name="Start now").click()
    olga.get_by_role("dialog").get_by_role("button", name="Start now").click()
    for number in 1, 2, 3:
        expect(screen.locator("#now-title")).to_have_text(f"Round {number} of 3")
        games = [one for one in call(olga, f"/api{path}")["pairings"] if one["state"] == "playing"]
        if number == 2:
            for id in {id for one in games for id in one["players"]} - {noah}:
                wait_for_ply(pages[id], 0)
            server.kill()
            for page in olga, screen:
                expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
            inspect(screen, "screen-down")
            server.start()
            for page in olga, screen:
                expect(page.locator("#unreachable")).to_be_hidden()
            inspect(olga, "round")
            assert audit_whole_page(olga, "round") == []
            inspect(screen, "screen-round")
        for pairing in games:
            if noah not in pairing["players"]:
                play(pairing, pages)
            else:
                (other,) = (pages[id] for id in pairing["players"] if id != noah)
                other.wait_for_url(AT_A_TABLE)
                wait_for_ply(other, 0)
                if pairing["players"][1] == noah:
                    move_elsewhere(other)
                expect(other.locator(".occasion")).to_be_visible()
                assert audit(other, "tournament table") == []
        if number < 3:
            start = olga.get_by_role("button", name="Start the round now")
            start.wait_for(timeout=PATIENCE + 70_000)
            if any(noah in pairing["players"] for pairing in games):
                absent.goto("/")
                absent.locator("#call").get_by_role("link", name="You missed a game").click()
                expect(absent.get_by_role("button", name="I am back")).to_be_visible()
                absent.goto(f"/t/{next(one['table'] for one in games if noah in one['players'])}")
                expect(absent.get_by_role("button", name="I am back").first).to_be_visible()
                absent.close()
            start.click()

    expect(screen.get_by_role("list", name="Podium")).to_be_visible()
    final = call(olga, f"/api{path}")
    noahs = [one["state"] for one in final["pairings"] if noah in one["players"]]
    assert noahs in (["forfeit"], ["bye", "forfeit"])
    assert len({one["round"] for one in final["pairings"]}) == 3
    winner = final["standings"][0]
    expect(screen.locator(".step-1")).to_contain_text(winner["name"])
    inspect(screen, "screen-podium")
    inspect(zoe, "ending-fr")
    zoe.goto(path)
    expect(zoe.get_by_role("heading", name="Résultats finaux")).to_be_visible()
    inspect(zoe, "podium-fr")
    assert audit_whole_page(zoe, "podium-fr") == []
    zoe.goto(f"/players/{winner['id']}")
    expect(zoe.locator("#tournaments")).to_contain_text("Club <night>")
    inspect(zoe, "profile-fr")


def test_an_organiser_mends_a_league_from_a_phone(visit):
    olga = visit(None, viewport=PHONE, locale="fr-FR", timezone_id="Asia/Tokyo")
    register(olga, "Organisatrice")
    plan = PLAN | {"name": "Ligue d’hiver", "format": "round-robin", "pace": {"days": 3}}
    path = "/tournaments/" + call(olga, "/api/tournaments", plan)["id"]
    people = [visit(None, name=name) for name in ("Ada", "Bo", "Cléopâtre-Alexandrine", "Dov")]
    for page in people:
        call(page, f"/api{path}/join", {})
    pages = {call(page, "/api/me")["id"]: page for page in people}
    first, second = call(olga, f"/api{path}/start", {})["pairings"]
    call(pages[first["players"][0]], f"/api/tables/{first['table']}/resign", {})
    loser = call(pages[first["players"][0]], "/api/me")["name"]

    olga.goto(path)
    olga.locator("[data-does=correct]").click()
    expect(olga.locator("dialog[open] .side")).to_contain_text([f"{loser}0", "1"])
    inspect(olga, "correction-fr")
    olga.get_by_role("dialog").get_by_role("button", name=loser).click()
    expect(olga.locator(".pairing del")).to_have_text(["0", "1"])
    expect(olga.locator(".standings-table .who").nth(1)).to_contain_text(loser)
    olga.locator("[data-does=pause]").click()
    olga.locator(f"[data-does=remove][data-player='{second['players'][0]}']").click()
    olga.get_by_role("dialog").get_by_role("button", name="Retirer").click()
    expect(olga.locator("#now-title")).to_contain_text("terminée")
    inspect(olga, "league-fr")
    olga.locator("[data-does=resume]").click()
    expect(olga.locator("#now-title")).to_have_text("Ronde 2 sur 3")
    olga.locator("[data-does=cancel]").click()
    olga.get_by_role("dialog").locator(".danger").click()
    expect(olga.locator("#now-title")).to_have_text("Annulé")


def test_a_set_time_is_typed_and_shown_in_each_readers_zone(visit):
    olga = visit(None, viewport=PHONE, locale="fr-FR", timezone_id="Asia/Tokyo")
    register(olga, "Horlogère")
    olga.goto("/tournaments/new")
    olga.locator("[name=name]").fill("Nuit blanche")
    olga.locator("label", has=olga.locator("[name=start][value=time]")).click()
    day = olga.evaluate("new Date(Date.now() + 3 * 864e5).toISOString().slice(0, 10)")
    olga.locator("[name=starts_at]").fill(f"{day}T20:30")
    olga.locator("[name=public]").check()
    inspect(olga, "new-fr")
    olga.locator("#plan > button").click()
    expect(olga.locator(".now time")).to_contain_text("20:30")
    ada = visit("/tournaments", viewport=PHONE, timezone_id="UTC")
    expect(ada.locator("li", has_text="Nuit blanche").locator("time")).to_contain_text("11:30")
    inspect(ada, "list")


def test_a_club_of_sixteen_fits_the_projector_and_namesakes_are_told_apart(visit, live_site):
    olga = visit(None, viewport={"width": 1280, "height": 720}, locale="fr-FR")
    register(olga, "Présidente")
    name = "Soirée du vendredi au club des Joyeux Meeples de Saint-Ouen"
    path = "/tournaments/" + call(olga, "/api/tournaments", PLAN | {"name": name})["id"]
    for number in range(16):
        with guest_client(live_site.url, "Sam" if number < 2 else f"Membre {number}") as guest:
            guest.post(f"/api{path}/join")
    olga.goto(f"{path}/screen")
    expect(olga.get_by_text("Sam (2)")).to_be_visible()
    expect(olga.locator(".invitation figcaption")).to_be_in_viewport(ratio=1)
    call(olga, f"/api{path}/start", {})
    for rows, count in (".pairing", 8), (".standings-table tbody tr", 16):
        expect(olga.locator(rows)).to_have_count(count)
        expect(olga.locator(rows).last).to_be_in_viewport(ratio=0.99)
    inspect(olga, "screen-sixteen")
    assert audit(olga, "screen-sixteen", [(1280, 720, WIDE), (1024, 768, WIDE)]) == []


def test_a_name_typed_on_the_home_page_comes_to_the_entry_form(visit):
    olga = visit(None)
    register(olga, "Hostess")
    made = call(olga, "/api/tournaments", PLAN)
    page = visit("/", viewport=PHONE)
    name = page.get_by_role("main").get_by_role("textbox").first
    name.fill("Maëlle")
    name.press("Enter")
    page.wait_for_function("() => JSON.stringify(localStorage).includes('Maëlle')")
    page.goto(f"/tournaments/{made['id']}")
    expect(page.locator(".entry-form input")).to_have_value("Maëlle")


def test_the_form_offers_and_sends_only_the_choices_of_the_chosen_format(visit):
    olga = visit(None)
    register(olga, "Formaliste")
    olga.goto("/tournaments/new")
    olga.locator("[name=name]").fill("League")

    def choose(name, value):
        olga.locator("label", has=olga.locator(f"[name='{name}'][value='{value}']")).click()

    choose("game", "time-splicers")
    choose("players.time-splicers", 3)
    expect(olga.get_by_label("Number of rounds")).to_be_visible()
    choose("format", "round-robin")
    expect(olga.get_by_label("Number of rounds")).to_be_hidden()
    expect(olga.locator(".choice-row:has([name='players.time-splicers'])")).to_be_hidden()
    with olga.expect_request("**/api/tournaments") as sent:
        olga.locator("#plan > button").click()
    assert sent.value.post_data_json["players"] == 2
    expect(olga.locator(".tournament-head")).to_contain_text("Round robin")

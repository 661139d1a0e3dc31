"""An evening of duplicate deals: its form, a secret table, the end of a game and the traveller."""

import random
from contextlib import ExitStack

from playwright.sync_api import expect

from tablee.web.identity import COOKIE
from tests.browser.tournaments.test_tournament_pages import enter
from tests.support.pages.audit import WIDE, audit, inspect
from tests.support.pages.browser import PHONE, assert_accessible, call, register

MEMBERS = ["Ada", "Bartholomew", "Cléopâtre", "Dov", "Eulalie de Montmorency", "Fen"]


def play_out(pairing, guests):
    rng, path = random.Random(pairing["number"]), f"/api/tables/{pairing['table']}"
    turn = 0
    while turn is not None:
        mover = guests[pairing["players"][turn]]
        table = mover.get(path).json()
        move = rng.choice([each for each in table["legal"] if each.endswith("deck")])
        turn = mover.post(f"{path}/moves", json={"ply": table["ply"], "move": move}).json()["turn"]


def become(page, guest, site):
    token = guest.headers["Authorization"].removeprefix("Bearer ")
    page.context.add_cookies([{"name": COOKIE, "value": token, "url": site.url}])


def test_a_duplicate_round_from_the_form_to_the_traveller(visit, live_site):
    olga = visit(None, viewport=PHONE)
    register(olga, "Dealer")
    olga.goto("/tournaments/new")
    olga.get_by_label("Name", exact=True).fill("Duplicate night")
    duplicate = olga.get_by_role("switch", name="Duplicate deals")
    olga.get_by_role("radio", name="Schotten Totten").check()
    expect(duplicate).to_be_hidden()
    olga.get_by_role("radio", name="Lost Cities").check()
    duplicate.check()
    olga.get_by_label("Number of rounds").select_option("1")
    inspect(olga, "plan-duplicate")
    olga.get_by_role("button", name="Create the tournament").click()
    expect(olga.locator(".tournament-head")).to_contain_text("Duplicate deals")
    path = "/tournaments/" + olga.locator("#live").get_attribute("data-tournament")

    with ExitStack() as stack:
        guests = enter(stack, live_site.url, path, MEMBERS)
        first, second, last = call(olga, f"/api{path}/start", {})["pairings"]
        play_out(first, guests)
        play_out(second, guests)
        expect(olga.get_by_text("compared when the round is over")).to_have_count(2)
        inspect(olga, "duplicate-round")
        table = f"/t/{first['table']}"
        olga.goto(table)
        expect(olga.get_by_role("heading", name="A secret deal")).to_be_visible()
        assert_accessible(olga)
        assert audit(olga, "sealed-table") == []

        ada = visit(None, viewport=PHONE, locale="fr-FR")
        become(ada, guests[first["players"][0]], live_site)
        ada.goto(table)
        expect(ada.locator("#still-sealed")).to_be_visible()
        expect(ada.locator("#review")).to_be_hidden()
        assert audit(ada, "sealed-ending") == []
        ada.get_by_role("link", name="Les résultats de toutes les tables").click()
        expect(ada.locator("#traveller")).to_contain_text("Cette donne reste secrète")
        play_out(last, guests)

        expect(olga.locator("#ending")).to_be_visible()
        expect(olga.locator("#review")).to_be_visible()
        expect(ada.locator(".traveller tbody")).to_have_count(3)
        worst = call(olga, f"/api{path}")["standings"][-1]["id"]
        become(ada, guests[worst], live_site)
    ada.reload()
    inspect(ada, "traveller")
    assert audit(ada, "traveller-desktop", [(1280, 1100, WIDE)]) == []
    ada.locator(".partings a").first.click()
    expect(ada.locator("#log")).to_be_attached()

    olga.goto(path)
    for answer, corrections in ("Half a point each", 2), ("Undo the correction", 0):
        olga.locator(f"[data-does=correct][data-player='{first['players'][0]}']").click()
        olga.get_by_role("button", name=answer).click()
        expect(olga.locator(".pairing del")).to_have_count(corrections)
    inspect(olga, "duplicate-results")

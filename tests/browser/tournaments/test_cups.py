"""A knockout's bracket, and an evening with real cards, on phones and on the projector."""

import json
import time
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.browser.games.test_score_pad import PAD, expect_totals, tap
from tests.browser.tournaments.test_tournament_pages import enter, forfeit_a_round, organise
from tests.support.pages.audit import WIDE, audit, inspect
from tests.support.pages.browser import PHONE, assert_accessible, call, register
from tests.support.servers.tournaments import IN_PERSON, PLAN

PROJECTORS = [(1920, 1080, WIDE), (1024, 768, WIDE)]
MEMBERS = ["Ada", "Bartholomew", "Cléopâtre", "Dov", "Eulalie de Montmorency", "Fen", "Gus"]


def test_a_bracket_fits_a_phone_and_the_projector_and_a_late_correction_says_so(visit, live_site):
    olga = visit(None, locale="fr-FR")
    register(olga, "Coupière")
    path = organise(olga, PLAN | {"format": "knockout"})
    with ExitStack() as stack:
        guests = enter(stack, live_site.url, path, [*MEMBERS, *(f"Membre {n}" for n in range(6))])
        call(olga, f"/api{path}/start", {})
        olga.goto(f"{path}/screen")
        expect(olga.locator(".bracket-match")).to_have_count(15)
        assert audit(olga, "bracket-screen", PROJECTORS) == []
        forfeit_a_round(olga, path, guests)
        expect(olga.locator("#now-title")).to_contain_text("Quarts de finale · Ronde 2")
    assert_accessible(olga)

    olga.goto(path)
    assert audit(olga, "bracket-desktop", [(1280, 1000, WIDE)]) == []
    olga.set_viewport_size(PHONE)
    inspect(olga, "bracket")
    olga.locator("[data-does=turn]").first.click()
    olga.locator("[data-does=correct]").first.click()
    expect(olga.get_by_role("dialog")).to_contain_text("ne peut plus changer qui s’est qualifié")
    olga.get_by_role("dialog").locator("[value='[0,1]']").click()
    expect(olga.locator(".bracket")).to_contain_text("avant la correction")


def test_a_player_sees_how_a_game_ended_and_is_then_taken_to_the_next(visit, live_site):
    olga = visit(None, viewport=PHONE)
    register(olga, "Matchmaker")
    path = organise(olga, PLAN | {"format": "knockout", "games": 5})
    call(olga, f"/api{path}/join", {})
    with ExitStack() as stack:
        guests = enter(stack, live_site.url, path, ["Ada"])
        olga.goto(path)
        call(olga, f"/api{path}/start", {})
        expect(olga.locator("body.stage")).to_contain_text("Ada")
        olga.wait_for_load_state("networkidle")
        forfeit_a_round(olga, path, guests)
        expect(olga.locator("#ending")).to_be_visible()
        expect(olga.locator("body")).to_contain_text("round 1 of 1, game 2")
        olga.wait_for_load_state("networkidle")
        # With time stopped, the page stays for as long as it takes to look at it.
        olga.clock.set_fixed_time(time.time())
        forfeit_a_round(olga, path, guests)
        expect(olga.locator("#match-score")).to_have_text("You lead the match 2–0.")
        expect(olga.locator("#next-begins")).to_be_visible()
        expect(olga.locator("#call")).to_be_empty()
        assert audit(olga, "match-ending", [(390, 844, WIDE)]) == []
        olga.locator("#next-begins a").click()
        expect(olga.locator("body")).to_contain_text("round 1 of 1, game 3")
        forfeit_a_round(olga, path, guests)
    expect(olga.locator("#match-score")).to_have_text("You win the final 3–0, and the tournament!")


def test_an_evening_with_real_cards(visit):
    olga = visit(None, viewport=PHONE)
    register(olga, "Cardkeeper")
    olga.goto("/tournaments/new")
    olga.get_by_label("Name", exact=True).fill("Fridaycup" * 6)
    for choice in "Lost Cities", "Knockout", "With real cards":
        olga.get_by_role("radio", name=choice).check()
    olga.get_by_label("A match is").select_option("3")
    expect(olga.get_by_role("radio", name="Boxed game")).to_be_checked()
    olga.get_by_role("radio", name="Standard game").first.check()
    inspect(olga, "plan-in-person")
    olga.get_by_role("button", name="Create the tournament").click()
    expect(olga.locator(".tournament-head")).to_contain_text("best of 3")
    path = "/tournaments/" + olga.locator("#live").get_attribute("data-tournament")

    phones = [visit(None, name=name, viewport=PHONE, has_touch=True) for name in ("Ada", "Ben")]
    by_id = {call(page, "/api/me")["id"]: page for page in phones}
    for page in phones:
        call(page, f"/api{path}/join", {})
    (pairing,) = call(olga, f"/api{path}/start", {})["pairings"]
    first, second = (by_id[id] for id in pairing["players"])
    for page in phones:
        page.goto(path)
    stored = {"rules": "two-to-ten", "colours": 5, "names": ["Mum", ""], "round": 0, "player": 0}
    stored["cards"] = [[["Rx", "Rx", "R9"], []], [[], []], [[], []]]
    first.evaluate("pad => localStorage['tablee.lost-cities-score-pad'] = pad", json.dumps(stored))
    expect(first.locator(".my-table .table-number")).to_have_text("Table 1")

    first.get_by_role("link", name="Score pad").tap()
    expect(first.get_by_role("button", name="Send the result")).to_be_visible()
    expect(first.locator("[data-laid=Y1]")).to_be_visible()
    expect(first.locator("[data-sheet]")).to_have_count(2)
    tap(first, "Y8 Y9 Y10")
    inspect(first, "pad-in-person")
    first.get_by_role("button", name="Send the result").tap()
    assert audit(first, "send-result") == []
    first.get_by_role("button", name="Send", exact=True).tap()
    expect(first.locator(".my-table")).to_contain_text("It counts once an opponent confirms it.")
    expect(second.get_by_role("button", name="Confirm")).to_be_visible()
    inspect(second, "confirm-result")
    second.get_by_role("button", name="Confirm").tap()
    expect(first.locator(".my-table")).to_contain_text("Game 2")
    assert call(olga, f"/api{path}")["pairings"][0]["scores"] == [7, 0]

    # The everyday pad is as it was, and can send a result too.
    first.goto(PAD)
    expect_totals(first, "−33", "0")
    first.get_by_role("button", name="Send the result").tap()
    first.get_by_role("button", name="Swap the scores").tap()
    first.get_by_role("button", name="Send", exact=True).tap()
    expect(second.locator(".my-table")).to_contain_text("−33")
    second.get_by_role("button", name="Send another result").tap()
    second.get_by_role("spinbutton").last.fill("12")
    second.get_by_role("button", name="Send", exact=True).tap()
    for page in first, olga:
        expect(page.locator("#round")).to_contain_text("The players disagree")
    inspect(first, "disagreement")

    inspect(olga, "to-settle")
    olga.locator(".notice", has_text="12").get_by_role("button", name="Count this result").click()
    expect(first.locator(".now")).to_contain_text("Your place: 1 of 2.")
    olga.get_by_role("button", name="Correct the result").last.click()
    for field, score in zip(olga.get_by_role("spinbutton").all(), ("0", "13"), strict=True):
        field.fill(score)
    assert audit(olga, "enter-result") == []
    olga.get_by_role("button", name="Save").click()
    expect(first.locator("#round")).to_contain_text("(13)")
    inspect(first, "cup-over")


def test_the_projector_follows_a_large_cup_with_real_cards_to_its_podium(visit):
    olga = visit(None)
    register(olga, "Cupbearer")
    path = organise(olga, IN_PERSON | {"format": "knockout"})
    for name in [*MEMBERS, *(f"Member {n}" for n in range(17))]:
        call(olga, f"/api{path}/add", {"name": name})
    seen = call(olga, f"/api{path}/start", {})
    olga.goto(f"{path}/screen")
    expect(olga.locator(".bracket .table-number")).to_have_count(8)
    assert audit(olga, "large-cup", PROJECTORS) == []
    while game := next((each for each in seen["pairings"] if not each["points"]), None):
        result = {"round": game["round"], "player": game["players"][0], "scores": [30, 12]}
        seen = call(olga, f"/api{path}/correct", result)
    expect(olga.locator(".podium .name")).to_have_count(4)
    assert audit(olga, "cup-podium", PROJECTORS) == []


def test_the_organiser_adds_those_with_no_phone_and_the_projector_numbers_the_tables(visit):
    olga = visit(None, viewport=PHONE, locale="fr-FR")
    register(olga, "Tablière")
    path = organise(olga, IN_PERSON | {"rounds": 3})
    olga.goto(path)
    olga.locator("[data-opens=add]").click()
    olga.locator("#addition input").fill("Mamie")
    olga.keyboard.press("Enter")
    expect(olga.locator(".entrants")).to_contain_text("Mamie")
    assert audit(olga, "add-entrant") == []
    olga.keyboard.press("Escape")
    for name in MEMBERS:
        call(olga, f"/api{path}/add", {"name": name})
    call(olga, f"/api{path}/start", {})
    olga.locator("[data-does=settle]").first.click()
    olga.get_by_role("button", name="n’était pas là").first.click()
    expect(olga.locator("[data-does=bringBack]")).to_be_visible()
    inspect(olga, "organiser-in-person")
    olga.locator("[data-does=bringBack]").click()
    expect(olga.locator("[data-does=bringBack]")).to_have_count(0)

    olga.goto(f"{path}/screen")
    expect(olga.locator(".table-number strong")).to_have_text(["2", "3", "4", "1"])
    assert audit(olga, "screen-in-person", PROJECTORS) == []


def test_a_player_on_another_page_is_told_their_table(visit):
    olga, ada = visit(None), visit(None, name="Ada", viewport=PHONE, locale="fr-FR")
    register(olga, "Caller")
    path = organise(olga, IN_PERSON)
    call(olga, f"/api{path}/add", {"name": "Mamie"})
    call(ada, f"/api{path}/join", {})
    ada.goto("/tournaments")
    call(olga, f"/api{path}/start", {})
    expect(ada.locator("#call")).to_contain_text("Mamie")
    inspect(ada, "table-notice")
    ada.locator("#call a").click()
    expect(ada.locator(".my-table .table-number")).to_have_text("Table 1")
    expect(ada.locator(".inbox-button .count").first).to_have_text("1")
    ada.goto(PAD)
    expect(ada.locator(".inbox-button .count").first).to_have_text("1")
    expect(ada.locator("#call")).to_be_empty()

"""Quick match, challenges and the lobby, as two people meet them."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.pages.browser import (
    PHONE,
    assert_accessible,
    call,
    overflows_sideways,
    register,
    table_of,
    wait_for_ply,
)

AT_A_TABLE = re.compile("/t/")


@pytest.fixture
def url(start_server):
    """A site of its own, where nobody else is seeking."""
    return start_server().url


def test_quick_match_is_in_sight_on_a_phone_and_says_that_a_bot_will_be_offered(visit):
    page = visit("/", viewport=PHONE)
    pace = page.locator("tablee-quick-match").get_by_role("button", name="3 days")
    expect(pace).to_be_in_viewport(ratio=1)
    pace.click()
    search = page.get_by_role("dialog")
    expect(search).to_contain_text("within 20 seconds, you will be offered a bot")
    expect(search.get_by_role("timer")).to_have_text(re.compile(r"0:0[1-9]"))
    assert_accessible(page)
    search.get_by_role("button", name="Cancel").click()


def test_one_search_in_two_tabs_gives_one_game(visit, url):
    ada = visit("/", name="Ada", url=url)
    twin = ada.context.new_page()
    twin.goto("/lobby")
    bo = visit("/", name="Bo", url=url)
    for page in ada, twin:
        page.locator("tablee-quick-match").get_by_role("button", name="10 min").click()
        expect(page.get_by_role("dialog")).to_contain_text("you will be offered a bot")
    bo.get_by_role("button", name="10 min").click()
    for page in ada, twin, bo:
        page.wait_for_url(AT_A_TABLE)
    assert ada.url == twin.url == bo.url
    assert len(call(ada, "/api/tables")["tables"]) == 1


def test_an_account_meets_a_guest_by_agreeing_to_an_unrated_game(visit, url):
    ada, bo = visit(None, url=url), visit("/", name="Bo", url=url, viewport=PHONE)
    register(ada, "Ada")
    ada.goto("/")
    for page in ada, bo:
        page.get_by_role("button", name="10 min").click()
    expect(bo.get_by_role("dialog")).to_contain_text("You will meet if they agree")
    expect(ada.get_by_role("dialog")).to_contain_text("the same game, but unrated")
    assert call(ada, "/api/tables")["tables"] == []
    ada.get_by_role("button", name="Play unrated").click()
    for page in ada, bo:
        page.wait_for_url(AT_A_TABLE)
        wait_for_ply(page, 0)
    assert (ada.url, table_of(ada)["rated"]) == (bo.url, False)


def test_no_clock_is_never_rated_and_a_listed_challenge_shows_on_the_profile(visit, url):
    ada, bo = visit(None, url=url), visit(None, url=url)
    register(ada, "Ada")
    profile = f"/players/{register(bo, 'Bo')['id']}"
    bo.goto("/leaderboard")
    ada.goto(profile)
    ada.get_by_role("button", name="Challenge").click()
    ada.get_by_label("List the game").check()
    expect(ada.get_by_label("Rated game")).to_be_checked()
    ada.get_by_role("button", name=re.compile("No clock.*Unrated")).click()
    bo.get_by_role("button", name="Accept").click()
    bo.wait_for_url(AT_A_TABLE)
    table = table_of(bo)
    assert (table["rated"], table["public"]) == (False, True)
    expect(visit(profile, url=url).locator(f"a[href='/t/{table['id']}']")).to_be_visible()


def test_blocking_a_challenger_takes_their_card_away(visit):
    ada, bo = visit("/leaderboard", name="Ada"), visit(None, name="Bo")
    call(bo, "/api/challenges", {"player": call(ada, "/api/me")["id"], "game": "lost-cities"})
    expect(ada.locator("#call")).to_contain_text("Bo challenges you")
    ada.request.put(f"/api/players/{call(bo, '/api/me')['id']}/relation", data={"kind": "block"})
    expect(ada.locator("#call .entry")).to_have_count(0)
    expect(ada.locator(".inbox-button .count")).to_be_hidden()


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_dates_are_the_readers(visit, zone):
    """At any hour, one of these zones is on another day than UTC."""
    page = visit(None, name="Ada", timezone_id=zone)
    player = call(page, "/api/me")["id"]
    since = datetime.fromtimestamp(
        call(page, f"/api/players/{player}")["created_at"], ZoneInfo(zone)
    )
    page.goto(f"/players/{player}")
    expect(page.locator("time.date")).to_have_text(f"{since.day} {since:%B %Y}")


def test_a_challenge_is_in_reach_over_a_dialog_and_warns_of_a_running_clock(visit):
    small = {"width": 320, "height": 568}
    ada = visit(None, name="Benoîte-Maximilienne", viewport=small, is_mobile=True, locale="fr")
    bo = visit(None, name="Bo")
    timed = {"game": "lost-cities", "seats": ["open", "me"], "pace": {"bank": 600, "increment": 5}}
    call(bo, f"/api/tables/{call(ada, '/api/tables', timed)['id']}/join", {})
    ada.goto("/")
    ada.get_by_role("button", name="Réglages").click()
    ada.locator("#settings #call").get_by_role("button", name="Fermer").click()
    call(bo, "/api/challenges", {"player": call(ada, "/api/me")["id"], "game": "lost-cities"})
    ada.locator("#settings").get_by_role("button", name="Accepter").click()
    expect(ada.get_by_role("dialog", name="Commencer une autre partie")).to_be_visible()
    assert not overflows_sideways(ada)

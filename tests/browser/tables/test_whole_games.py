"""Whole games, from the home page to the end screen, as people play them."""

import pytest
from playwright.sync_api import expect

import tablee
from tests.support.pages import lost_cities_clicks, schotten_totten_clicks, time_splicers_clicks
from tests.support.pages.boards import FORCED
from tests.support.pages.browser import PHONE, call, sensible_move, table_of, wait_for_ply

pytestmark = pytest.mark.timeout(900)

SERVER_DOWN = r"ERR_CONNECTION_(REFUSED|RESET)|ERR_EMPTY_RESPONSE|WebSocket connection to"


def play_on(pages, make_move, until_ply=None):
    """Each seat's page makes its moves. Bots, and turns that end by themselves, are waited for."""
    watcher = next(iter(pages.values()))
    while (table := table_of(watcher))["status"] == "playing" and table["ply"] != until_ply:
        page = pages.get(table["turn"], watcher)
        seen = table if page is watcher else table_of(page)
        if seen["ply"] == table["ply"] and seen["legal"] not in FORCED:
            wait_for_ply(page, seen["ply"])
            make_move(page, sensible_move(seen))
        page.wait_for_function(
            "ply => document.querySelector('tablee-board').dataset.ply > ply", arg=table["ply"]
        )
    return table


def assert_result_is_shown(page, table):
    result = tablee.replay(call(page, f"/api/tables/{table['id']}/record"))
    expect(page.locator("#ending")).to_be_visible()
    shown = page.locator("#standings .score").all_inner_texts()
    assert sorted(int(score.replace("−", "-")) for score in shown) == sorted(result.scores())
    expect(page.locator("#standings .winner")).to_have_count(len(result.winners))
    expect(page.locator("#summary")).not_to_be_empty()


def accept_invitation(visit, host, name, **options):
    guest = visit(host.locator("#invitation input").input_value(), **options)
    guest.locator("#join input").fill(name)
    guest.get_by_role("button", name="Take a seat").click()
    return guest


def test_lost_cities_between_two_browsers_with_a_kill_and_a_reload(visit, start_server):
    server = start_server()
    ada = visit("/", url=server.url)
    ada.get_by_label("Your name").fill("Ada")
    ada.locator("[data-game=lost-cities]").get_by_role("button", name="Invite friends").click()
    bo = accept_invitation(visit, ada, "Bo", url=server.url, viewport=PHONE)
    wait_for_ply(ada, 0)
    pages = {0: ada, 1: bo}
    play_on(pages, lost_cities_clicks.click_move, until_ply=10)

    for page in pages.values():
        page.tolerated.append(SERVER_DOWN)
    move = sensible_move(table_of(ada))
    wait_for_ply(ada, 10)
    server.kill()
    expect(ada.get_by_text("Reconnecting…")).to_be_visible()
    lost_cities_clicks.click_move(ada, move)
    server.start()
    for page in pages.values():
        wait_for_ply(page, 11)
    assert table_of(bo)["view"]["moves"][10:] == [move]

    play_on(pages, lost_cities_clicks.click_move, until_ply=21)
    bo.reload()
    table = play_on(pages, lost_cities_clicks.click_move)
    for page in pages.values():
        assert_result_is_shown(page, table)

    ada.locator("#rematch").click()
    expect(ada.get_by_role("heading", name="Waiting for Bo to accept")).to_be_visible()
    bo.locator("#ending").get_by_role("button", name="Accept the rematch").click()
    for page in pages.values():
        wait_for_ply(page, 0)
    rematch = table_of(ada)
    assert [seat["name"] for seat in rematch["seats"]] == ["Bo", "Ada"]
    assert rematch["tally"] == [int(seat in table["winners"]) for seat in (1, 0)]


def test_time_splicers_with_two_browsers_and_two_bots(visit):
    ada = visit("/")
    card = ada.locator("[data-game=time-splicers]")
    card.get_by_role("radio", name="4").check()
    card.get_by_text("More options").click()
    card.get_by_label("Crystals to win").select_option("2")
    card.get_by_role("button", name="Invite friends").click()
    bo = accept_invitation(visit, ada, "Bo", viewport=PHONE)
    for missing in "2 more players", "1 more player":
        expect(ada.get_by_role("heading", name=missing)).to_be_visible()
        ada.get_by_role("button", name="Add a bot").first.click()
    wait_for_ply(ada, 0)
    assert [seat["kind"] for seat in table_of(ada)["seats"]] == ["human", "human", "bot", "bot"]

    table = play_on({0: ada, 1: bo}, time_splicers_clicks.click_move)
    for page in ada, bo:
        assert_result_is_shown(page, table)


def test_schotten_totten_between_two_people_by_mouse_and_by_keyboard(visit):
    ada = visit("/")
    ada.get_by_label("Your name").fill("Ada")
    ada.locator("[data-game=schotten-totten]").get_by_role("button", name="Invite friends").click()
    bo = accept_invitation(visit, ada, "Bo", viewport=PHONE)
    wait_for_ply(ada, 0)
    bo.context.add_cookies([{"name": "lang", "value": "fr", "url": bo.url.partition("/t/")[0]}])
    bo.reload()

    def make_move(page, move):
        clicks = schotten_totten_clicks
        (clicks.click_move if page is ada else clicks.key_move)(page, move)

    table = play_on({0: ada, 1: bo}, make_move)
    for page in ada, bo:
        assert_result_is_shown(page, table)
        expect(page.locator("[data-owner]")).to_have_count(len(table["view"]["claims"]))
    expect(bo.locator("#announcements")).to_contain_text("revendique la borne")


def test_a_whole_game_by_keyboard_in_french(visit):
    page = visit("/", locale="fr-CA", viewport=PHONE)
    start = page.locator("[data-game=lost-cities]").get_by_role("button", name="Défier un robot")
    for _press in range(30):
        if start.evaluate("button => button === document.activeElement"):
            break
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_have_text("À vous de jouer")

    table = play_on({0: page}, lost_cities_clicks.key_move)
    assert_result_is_shown(page, table)
    expect(page.locator("#announcements")).to_contain_text("Robot facile")
    expect(page.locator("#ending").get_by_role("button", name="Revanche")).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: table["id"] not in url)
    assert table_of(page)["seat"] == 1

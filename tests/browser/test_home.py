"""From the home page to a table: choices, names, invitations and the waiting room."""

import pytest
from playwright.sync_api import expect

from tests.support.fixtures_browser import PLAIN_HOST
from tests.support.pages.browser import PHONE, call, open_table, table_of, wait_for_ply


def test_one_click_starts_a_game_under_the_suggested_name(visit):
    page = visit("/", viewport=PHONE)
    expect(page.get_by_label("Your name")).not_to_have_value("")
    suggested = page.get_by_label("Your name").input_value()
    assert page.context.cookies() == []
    play = page.get_by_role("button", name="Play a bot").first
    expect(play).to_be_in_viewport(ratio=1)
    play.click()
    expect(page).to_have_title("● Your turn · Lost Cities · Tablée")
    assert [seat["name"] or seat["level"] for seat in table_of(page)["seats"]] == [
        suggested,
        "easy",
    ]


def test_the_last_choice_is_remembered_and_shown_at_the_table(visit):
    page = visit("/")
    card = page.locator("[data-game=lost-cities]")
    card.get_by_role("radio", name="Boxed game").check()
    card.locator("[name=level]").select_option("expert")
    page.reload()
    expect(card.get_by_role("radio", name="Boxed game")).to_be_checked()
    card.get_by_text("More options").click()
    card.get_by_label("Continents").select_option("6")
    card.get_by_label("Pace").select_option(label="5 min + 10 s a turn")
    expect(card.get_by_role("radio", name="Boxed game")).not_to_be_checked()
    card.get_by_role("button", name="Play a bot").click()

    expect(page.locator(".bar")).to_contain_text("Six continents · Three rounds · 5 min + 10 s")
    table = table_of(page)
    chosen = {"rules": "two-to-ten", "expeditions": 6, "rounds": 3, "take_back": False}
    assert (table["options"], table["seats"][1]["level"]) == (chosen, "expert")
    clock = page.locator("tablee-seat[seat='0'] .clock.running")
    expect(clock).to_contain_text("4:")


def test_my_games_put_those_awaiting_me_first(visit):
    page = visit(None, name="Ada")
    call(page, "/api/tables", {"game": "time-splicers", "seats": ["me", "open"]})
    mine = call(page, "/api/tables", {"game": "lost-cities", "seats": ["me", "bot:easy"]})
    page.goto("/")
    expect(page.locator("#my-games .headline")).to_have_text(["Your turn", "Waiting for players"])
    page.locator("#my-games .entry").first.click()
    page.wait_for_url(f"**/t/{mine['id']}")


def test_a_link_takes_no_seat_and_the_host_can_start_with_fewer(visit):
    host = visit(None, name="Ada")
    table = open_table(host, "time-splicers", ["me", "open", "open", "open"])
    expect(host.locator("#invitation .local-only")).to_contain_text("tablee serve --host 0.0.0.0")
    guest = visit(table["url"])
    expect(guest.get_by_role("heading", name="Ada invites you to play")).to_be_visible()
    assert guest.context.cookies() == []
    expect(host.locator("#start")).to_be_hidden()

    guest.locator("#join input").fill(" <b>李雷</b> ")
    guest.keyboard.press("Enter")
    expect(host.locator("#seats bdi")).to_have_text(["Ada", "<b>李雷</b>"])
    host.get_by_role("button", name="Start with 2 players").click()
    expect(guest.locator("tablee-seat .seat-name")).to_have_text(["Ada", "<b>李雷</b>"])
    assert table_of(guest)["seat"] == 1


def test_a_closed_waiting_room_says_so(visit):
    host = visit(None, name="Ada")
    guest = visit(open_table(host, seats=["me", "open"])["url"])
    host.get_by_role("button", name="Close the table").click()
    host.get_by_role("dialog").get_by_role("button", name="Close the table").click()
    expect(guest.get_by_text("Ada closed the table.")).to_be_visible()
    expect(host.locator("#toasts")).to_have_text("The table is closed.")


def test_plain_http_on_the_home_network(visit, live_site):
    address = f"http://{PLAIN_HOST}:{live_site.port}"
    host = visit("/", url=address, viewport=PHONE)
    assert host.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    host.get_by_role("button", name="Invite friends").first.click()
    host.get_by_role("button", name="Copy the link").click()
    expect(host.get_by_text("Link copied")).to_be_visible()
    expect(host.locator(".local-only")).to_have_count(0)
    host.wait_for_function("() => document.querySelector('#invitation .qr img').naturalWidth > 0")

    guest = visit("/", url=address)
    guest.get_by_label("Your name").evaluate("box => { box.maxLength = 200; box.select() }")
    guest.keyboard.press("ControlOrMeta+V")
    expect(guest.get_by_label("Your name")).to_have_value(host.url)
    guest.goto(host.url)
    guest.locator("#join input").fill("Bo")
    guest.get_by_role("button", name="Take a seat").click()
    wait_for_ply(guest, 0)

    host.get_by_role("button", name="Menu").click()
    host.get_by_role("button", name="Settings").click()
    host.get_by_label("Notify me").click()
    expect(host.get_by_text("Notifications need HTTPS")).to_be_visible()
    expect(host.get_by_label("Notify me")).not_to_be_checked()


CUT_OFF_CHOICES = """() => {
  const pen = document.createElement("canvas").getContext("2d");
  return [...document.querySelectorAll(".options select")].flatMap((select) => {
    const style = getComputedStyle(select);
    pen.font = `${style.fontSize} ${style.fontFamily}`;
    const padding = parseFloat(style.paddingLeft) + parseFloat(style.paddingRight);
    const room = select.clientWidth - padding - 16;
    const labels = [...select.options].map((option) => option.text);
    return labels.filter((label) => pen.measureText(label).width > room);
  });
}"""


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_every_option_can_be_read_once_chosen_on_a_phone(visit, locale):
    page = visit("/", viewport=PHONE, locale=locale)
    page.evaluate(
        "document.querySelectorAll('.game-card details').forEach((it) => (it.open = true))"
    )
    assert page.locator(".options select:visible").count() > 6
    assert page.evaluate(CUT_OFF_CHOICES) == []

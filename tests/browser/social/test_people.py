"""Seeing who is at the table, and being called from any page."""

from playwright.sync_api import expect

from tests.support.pages.browser import (
    PHONE,
    assert_accessible,
    call,
    move_elsewhere,
    overflows_sideways,
    sit_down_together,
    wait_for_ply,
)

LEFT_EDGE = """(element, word) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
    while (!walker.nextNode().data.includes(word));
    range.setStart(walker.currentNode, walker.currentNode.data.indexOf(word));
    range.setEnd(walker.currentNode, range.startOffset + word.length);
    return range.getBoundingClientRect().x;
}"""


def test_a_clock_that_starts_while_i_am_on_another_page_calls_me(visit):
    ada, bo = visit(None, name="Ada", viewport=PHONE), visit(None, name="Bo")
    terms = {"game": "lost-cities", "seats": ["me", "open"], "pace": {"bank": 300}}
    table = call(ada, "/api/tables", terms)
    ada.goto("/games/lost-cities/rules")
    expect(ada.get_by_role("banner")).to_contain_text("Ada")
    call(bo, f"/api/tables/{table['id']}/join", {})

    card = ada.locator("#call .entry")
    expect(card).to_contain_text("Lost Cities with Bo")
    expect(card.get_by_role("timer")).to_contain_text(["left", "Go back within"])
    expect(ada.locator(".inbox-button .count")).to_have_text("1")
    assert ada.title().startswith("● Your turn")
    assert not overflows_sideways(ada)
    assert_accessible(ada)
    card.get_by_role("link", name="Your turn").click()
    wait_for_ply(ada, 0)


def test_a_challenge_that_is_put_off_waits_in_a_list(visit):
    ada, bo = visit(None, name="Ada"), visit("/credits", name="Bo")
    table = call(
        ada, "/api/challenges", {"player": call(bo, "/api/me")["id"], "game": "lost-cities"}
    )
    bo.get_by_role("button", name="Answer later").click()
    bo.goto("/leaderboard")
    bo.get_by_role("button", name="Waiting for you 1").click()
    expect(bo.locator("#call")).to_be_empty()
    inbox = bo.get_by_role("dialog", name="Waiting for you")
    expect(inbox).to_contain_text("Ada challenges you")
    assert_accessible(bo)
    inbox.get_by_role("button", name="Decline").click()
    expect(bo.locator(".inbox-button .count")).to_be_hidden()
    assert call(ada, f"/api/tables/{table['id']}")["aborted"] == "declined"


def test_a_take_back_request_is_in_the_title_here_and_elsewhere(visit):
    ada, bo = sit_down_together(visit)
    elsewhere = bo.context.new_page()
    elsewhere.goto("/credits")
    move_elsewhere(ada)
    move_elsewhere(bo)
    ada.get_by_role("button", name="Take back").click()
    for page, title in (bo, "Lost Cities"), (elsewhere, "Credits"):
        expect(page).to_have_title(f"● Ada would like to take back a move · {title} · Tablée")


def test_a_plate_opens_a_players_card_and_a_muted_player_can_be_reported(visit):
    ada, bo = sit_down_together(visit)
    plate = ada.locator("tablee-seat").get_by_role("button", name="About Bo")
    plate.click()
    card = ada.get_by_role("dialog", name="Bo")
    expect(card).to_contain_text("Guest, with no rating")
    profile = card.get_by_role("link", name="See their profile")
    expect(profile).to_have_attribute("href", f"/players/{call(bo, '/api/me')['id']}")
    assert_accessible(ada)
    card.get_by_role("button", name="Mute player").click()
    expect(card).to_be_hidden()
    plate.click()
    card.get_by_role("button", name="Report").click()
    ada.get_by_label("Reason").select_option("abuse")
    with ada.expect_response("**/api/reports") as sent:
        ada.get_by_role("button", name="Send the report").click()
    assert sent.value.ok
    assert sent.value.request.post_data_json["table"] in ada.url


def test_two_hebrew_names_keep_their_order_in_an_english_sentence(visit):
    first, second, host = "דוד", "שרה", visit(None, name="Ada")
    seats = ["me", "open", "open"]
    table = call(host, "/api/tables", {"game": "time-splicers", "seats": seats})
    for name in first, second:
        call(visit(None, name=name), f"/api/tables/{table['id']}/join", {})
    host.goto("/")
    entry = host.locator("#my-games .entry")
    expect(entry).to_contain_text(second)
    assert entry.evaluate(LEFT_EDGE, first) < entry.evaluate(LEFT_EDGE, second)
    host.evaluate(
        """async (names) => {
            const { _ } = await import("/static/js/i18n.js");
            document.querySelector("h1").textContent = _("Score: {first} 3, {second} 2", names);
        }""",
        {"first": first, "second": second},
    )
    heading = host.locator("h1")
    assert heading.evaluate(LEFT_EDGE, first) < heading.evaluate(LEFT_EDGE, second)

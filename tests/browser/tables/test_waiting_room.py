"""What a table's page tells someone who has no seat there."""

from playwright.sync_api import expect

from tests.support.pages.browser import assert_accessible, call, open_table, sit_down_together


def test_a_stranger_cannot_tell_a_hidden_host_from_an_absent_one(visit):
    host, guest = visit(None, name="Ada"), visit(None, name="Bo")
    assert host.request.patch("/api/me/privacy", data={"hides_presence": True}).ok
    table = open_table(host, "time-splicers", ["me", "open", "open"])
    guest.goto(table["url"])
    badges = guest.locator("#seats li").first.locator(".badge")
    expect(badges).to_have_text(["Host"])

    host.goto("about:blank")
    guest.reload()
    expect(badges).to_have_text(["Host"])
    guest.get_by_role("button", name="Take a seat").click()
    expect(badges).to_have_text(["Host", "Away"])


def test_a_spectator_is_not_told_that_a_hidden_player_is_away(visit):
    ada, _bo = sit_down_together(visit)
    assert ada.request.patch("/api/me/privacy", data={"hides_presence": True}).ok
    spectator = visit(ada.url)
    expect(spectator.locator("tablee-seat[seat='1'] .presence")).to_have_accessible_name(
        "Connected"
    )
    expect(spectator.locator("tablee-seat[seat='0'] .presence")).to_have_count(0)


def test_only_the_one_who_blocks_is_told_of_the_block(visit):
    ada, bo = visit(None, name="Ada"), visit(None, name="Bo")
    ada.request.put(f"/api/players/{call(bo, '/api/me')['id']}/relation", data={"kind": "block"})
    wish = {"game": "lost-cities", "seats": ["me", "open"]}
    adas, bos = (call(page, "/api/tables", wish) for page in (ada, bo))

    bo.tolerated.append("403")
    bo.goto(adas["url"])
    expect(bo.locator("#room h2")).to_have_text("Ada invites you to play")
    bo.get_by_role("button", name="Take a seat").click()
    expect(bo.locator("#toasts")).to_have_text("You cannot play with this player.")
    assert "block" not in bo.locator("body").inner_text().lower()

    ada.goto(bos["url"])
    expect(ada.locator("#room h2")).to_have_text("You have blocked Bo")
    expect(ada.get_by_role("button", name="Take a seat")).to_be_hidden()
    assert_accessible(ada)
    ada.locator("#seats").get_by_role("button", name="Bo").click()
    ada.get_by_role("button", name="Unblock").click()
    ada.get_by_role("button", name="Take a seat").click()
    expect(ada.locator("tablee-board[data-ply]")).to_be_visible()

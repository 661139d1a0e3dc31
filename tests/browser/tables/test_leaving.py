"""What those who stay are told, and can do, when someone goes."""

from playwright.sync_api import expect

from tests.support.pages.audit import audit
from tests.support.pages.browser import (
    PHONE,
    assert_accessible,
    call,
    choose_in_menu,
    move_elsewhere,
    open_table,
    sit_down_together,
    table_of,
    wait_for_ply,
)
from tests.support.servers.community import PASSWORD

CLOCK = {"bank": 600, "increment": 20}


def a_turn_each(*pages):
    for page in pages:
        seat = table_of(page)["seat"]
        while move_elsewhere(page)["turn"] == seat:
            pass


def test_a_stranger_closes_the_tab_and_the_other_claims_or_calls_off(visit):
    """Both tables wait out the same real minute."""
    ada, bo = sit_down_together(visit, pace=CLOCK)
    cy, di = sit_down_together(visit, pace=CLOCK)
    ada.set_viewport_size(PHONE)
    a_turn_each(ada, bo, ada, cy)
    bo.goto("/lobby")
    expect(bo.locator("#call")).to_contain_text("or you may lose by absence")
    for page in bo, di:
        page.close()

    notice = ada.locator("[data-notice=away]")
    expect(notice).to_contain_text("Bo is disconnected")
    claim = notice.get_by_role("button", name="Claim the win")
    expect(claim).to_be_disabled()
    assert_accessible(ada)
    claim.click(timeout=90_000)
    told = "Bo was gone for a minute, so Ada claimed the win."
    expect(ada.get_by_role("dialog", name="You win!")).to_contain_text(told)
    expect(ada.locator("#log")).to_contain_text(told)
    expect(ada.get_by_role("dialog").get_by_role("button", name="New opponent")).to_be_visible()
    returned = bo.context.new_page()
    returned.goto("/")
    expect(returned.locator("#call")).to_contain_text("You lost: you were away for a minute")

    cy.locator("[data-notice=away]").get_by_role("button", name="Call the game off").click()
    expect(cy.get_by_role("dialog", name="Game called off")).to_contain_text("does not count")


def test_a_departure_from_a_larger_table_is_told_with_who_and_why(visit):
    ada, bo = sit_down_together(visit, "time-splicers", ("me", "open", "bot:random"))
    a_turn_each(ada, bo)
    expect(ada.locator("#status")).to_have_text("Your turn")
    choose_in_menu(bo, "Resign")
    bo.get_by_role("dialog", name="Resign this game?").get_by_role("button", name="Resign").click()
    told = "Bo resigned. A bot took over the seat."
    expect(ada.locator(".toast")).to_have_text(told)
    expect(ada.locator("#log")).to_contain_text(told)
    expect(bo.get_by_text("You have left this game.")).to_be_visible()


def test_a_deleted_player_is_named_as_one_and_offered_no_rematch(visit):
    ada, bo = sit_down_together(visit)
    a_turn_each(ada, bo)
    bo.goto("about:blank")
    call(bo, "/api/me/deletion", {})
    ending = ada.get_by_role("dialog", name="You win!")
    expect(ending).to_contain_text("A player deleted their account")
    expect(ending.get_by_role("row", name="Deleted player").first).to_be_visible()
    expect(ending).not_to_contain_text("esigned")
    expect(ending.get_by_role("button", name="Rematch")).to_be_hidden()


def test_a_new_password_elsewhere_leads_through_signing_in_back_to_the_seat(visit):
    ada, _bo = sit_down_together(visit)
    address, name = ada.url, "Locked out"
    call(ada, "/api/accounts", {"name": name, "password": PASSWORD})
    ada.reload()
    wait_for_ply(ada, 0)
    ada.tolerated += ["401"]
    phone = visit(None)
    call(phone, "/api/sessions", {"name": name, "password": PASSWORD})
    change = {"current": PASSWORD, "password": "another horse"}
    assert phone.request.put("/api/me/password", data=change).ok

    ada.get_by_role("button", name="Sign in again").click()
    form = ada.locator("form").first
    form.get_by_label("Name").fill(name)
    form.get_by_label("Password").fill("another horse")
    form.get_by_role("button", name="Sign in").click()
    ada.wait_for_url(address)
    expect(ada.locator("#status")).to_have_text("Your turn")


def test_a_host_removes_a_bot_and_is_asked_before_the_table_closes(visit):
    ada, bo = visit(None, name="Ada"), visit(None, name="Bo")
    seats = ["me", "open", "bot:easy", "open"]
    table = call(ada, "/api/tables", {"game": "time-splicers", "seats": seats})
    call(bo, f"/api/tables/{table['id']}/join", {})
    for page in ada, bo:
        page.goto(f"/t/{table['id']}")
    ada.get_by_role("button", name="Remove").click()
    expect(bo.get_by_text("Free seat")).to_have_count(2)

    ada.get_by_role("button", name="Close the table").click()
    ada.keyboard.press("Escape")
    assert table_of(ada)["status"] == "waiting"
    ada.get_by_role("button", name="Close the table").click()
    ada.get_by_role("dialog").get_by_role("button", name="Close the table").click()
    expect(ada.locator(".toast")).to_have_text("The table is closed.")
    expect(bo.locator("#closed")).to_contain_text("Ada closed the table.")


def test_a_host_closes_a_table_of_bots(visit, start_server):
    page = visit(name="Ada", url=start_server(bot_pause=2).url, viewport=PHONE)
    open_table(page, seats=["bot:random", "bot:random"], options={"rounds": 3})
    spectator = visit(None, viewport={"width": 320, "height": 568}, locale="fr")
    spectator.goto(page.url)
    expect(spectator.locator("#board")).to_contain_text("Pioche")
    assert audit(spectator, "lost-cities fr spectator") == []
    choose_in_menu(page, "Close the table")
    question = page.get_by_role("dialog", name="Close this table?")
    assert_accessible(page)
    question.get_by_role("button", name="Close the table").click()
    expect(page.get_by_role("dialog")).to_contain_text("The host closed this table.")

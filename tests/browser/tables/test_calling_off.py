"""What the page says before a rated game is dropped, and when a stand-in moves."""

from playwright.sync_api import expect

from tests.support.pages.browser import (
    PHONE,
    assert_accessible,
    call,
    choose_in_menu,
    move_elsewhere,
    open_table,
)
from tests.support.servers.community import PASSWORD


def test_the_dialog_says_whether_dropping_a_rated_hand_loses(visit):
    ada, bo = visit(None, viewport=PHONE), visit(None)
    for page, name in (ada, "Choosy Ada"), (bo, "Patient Bo"):
        call(page, "/api/accounts", {"name": name, "password": PASSWORD})

    def ask_to_resign():
        wish = {"game": "lost-cities", "seats": ["me", "open"], "rated": True}
        table = call(ada, "/api/tables", wish)
        call(bo, f"/api/tables/{table['id']}/join", {})
        ada.goto(f"/t/{table['id']}")
        ada.wait_for_selector("tablee-board[data-ply]")
        choose_in_menu(ada, "Resign")

    ask_to_resign()
    question = ada.get_by_role("dialog", name="Call this game off?")
    expect(question).to_contain_text("It will not count")
    question.get_by_role("button", name="Call the game off").click()
    expect(ada.get_by_role("dialog", name="Game called off")).to_be_visible()

    ask_to_resign()
    question = ada.get_by_role("dialog", name="Resign this game?")
    expect(question).to_contain_text(
        "another rated game early. The game will end, and you will lose"
    )
    question.get_by_role("button", name="Resign").click()
    expect(ada.get_by_role("dialog", name="Patient Bo wins")).to_be_visible()


def test_a_game_that_someone_has_lost_is_left_and_not_called_off(visit):
    ada, bo, cy = pages = visit(None, viewport=PHONE), visit(None), visit(None)
    for page, name in zip(pages, ("Excused Ada", "Staying Bo", "Choosy Cy"), strict=True):
        call(page, "/api/accounts", {"name": name, "password": PASSWORD})
    for guests in [cy], [ada, cy]:
        seats = ["me", *["open"] * len(guests)]
        table = call(bo, "/api/tables", {"game": "time-splicers", "seats": seats, "rated": True})
        for page in guests:
            call(page, f"/api/tables/{table['id']}/join", {})
        call(cy, f"/api/tables/{table['id']}/resign", {})
    ada.goto(f"/t/{table['id']}")
    ada.wait_for_selector("tablee-board[data-ply]")
    choose_in_menu(ada, "Resign")
    question = ada.get_by_role("dialog", name="Leave this game?")
    expect(question).to_contain_text("It will count for the others, but not for you.")
    question.get_by_role("button", name="Leave the table").click()
    expect(ada.get_by_role("dialog", name="Staying Bo wins")).to_be_visible()
    ada.wait_for_timeout(800)


def test_a_stand_in_is_marked_on_the_seat_and_told_in_the_log(visit):
    page = visit(None, name="Ada")
    open_table(page, seats=["me", "bot:expert"])
    move_elsewhere(page)
    expect(page.get_by_role("img", name="A simpler bot stood in")).to_be_visible()
    expect(page.locator("#log")).to_contain_text("Expert bot was not ready")
    assert_accessible(page)

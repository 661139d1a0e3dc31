"""What a table's page says and offers is true, and can be told apart, on a phone and in French."""

import pytest
from playwright.sync_api import expect

from tablee.core.languages import translate
from tablee.core.text import Text
from tablee.tables.model.pace import DAY
from tablee.web.community.presenting import Formatter
from tests.support.pages.browser import (
    PHONE,
    assert_accessible,
    call,
    move_elsewhere,
    open_table,
    register,
    sit_down_together,
    table_of,
)


@pytest.mark.parametrize(
    ("wish", "terms"),
    [
        ({}, ["Standard game", "No clock"]),
        (
            {
                "options": {"rules": "two-to-ten", "rounds": 3},
                "pace": {"bank": 180, "increment": 5},
            },
            ["Boxed game", "three rounds", "3 min + 5 s a turn"],
        ),
    ],
)
def test_an_invitation_names_the_version_and_the_clock_before_the_seat(visit, wish, terms):
    host = visit(None, name="Ada")
    table = call(host, "/api/tables", {"game": "lost-cities", "seats": ["me", "open"], **wish})
    guest = visit(f"/t/{table['id']}", viewport=PHONE)
    seat = guest.get_by_role("button", name="Take a seat")
    expect(seat).to_be_in_viewport(ratio=1)
    for words in terms:
        told = guest.locator("#room").get_by_text(words)
        expect(told).to_be_in_viewport(ratio=1)
        assert told.bounding_box()["y"] < seat.bounding_box()["y"]
    assert_accessible(guest)


def test_a_phone_says_where_the_chat_is_and_opens_it_at_a_new_line(visit):
    ada, bo = sit_down_together(visit)
    ada.set_viewport_size(PHONE)
    expect(ada.locator("#open-panel .short")).to_contain_text("Chat")
    # Lines that are there when the chat is first read are not news.
    expect(ada.locator("tablee-chat .chat-phrases button").first).to_be_attached()
    call(bo, f"/api/tables/{table_of(bo)['id']}/chat", {"text": "Tea first"})
    ada.locator("#open-panel.unread").click()
    expect(ada.locator("#pane-chat").get_by_text("Tea first")).to_be_visible()


@pytest.mark.parametrize("other", ["Undo", "Take back", "Call the game off"])
def test_cancel_shares_its_french_word_with_no_button_beside_it(other):
    assert translate(Text("Cancel"), "fr") not in translate(Text(other), "fr")


def test_a_move_is_typed_in_french(visit):
    page = visit(None, name="Zoé", locale="fr")
    move = open_table(page, "schotten-totten")["legal"][0]
    _play, card, _at, stone = move.split()
    page.locator("#typing summary").click()
    page.locator("#move-box input").fill(f"jouer {card} à la borne {stone}")
    page.keyboard.press("Enter")
    expect(page.locator("#log li").first).to_contain_text("Zoé")
    assert table_of(page)["view"]["moves"][0] == move


@pytest.mark.parametrize(
    ("language", "day", "words"),
    [
        ("fr", 1, ">1er janvier 1970<"),
        ("fr", 11, ">11 janvier 1970<"),
        ("en", 1, "January 1, 1970"),
    ],
)
def test_the_server_writes_the_first_of_a_month_as_its_language_does(language, day, words):
    assert words in Formatter(language, now=0).date((day - 1) * DAY)


def test_the_browser_writes_the_first_of_a_month_as_french_does(visit):
    page = visit("/credits", locale="fr-FR", timezone_id="Europe/Paris")
    written = page.evaluate(
        """async (dates) => {
            const { h } = await import("/static/js/dom.js");
            const { localiseDates } = await import("/community/static/dates.js");
            const times = dates.map(([kind, datetime]) => h("time", { class: kind, datetime }));
            const root = h("p", {}, times);
            localiseDates(root);
            return [...root.children].map((time) => [time.textContent, time.title]);
        }""",
        [
            ["date", "2020-12-31T23:30:00Z"],
            ["date", "2021-01-21T12:00:00Z"],
            ["moment", "2021-03-01T00:01:00Z"],
        ],
    )
    first, later, moment = written
    assert (first[0], later[0]) == ("1er janvier 2021", "21 janvier 2021")
    assert first[1].startswith("1er janvier 2021")
    assert moment[0].startswith("lun. 1er mars 2021")


@pytest.mark.parametrize(("name", "called"), [(None, "Learner"), ("Ada", "Ada")])
def test_a_puzzles_log_gives_the_solver_a_name(visit, name, called):
    page = visit("/puzzles/lost-cities?daily=true", name=name)
    expect(page.locator("#log")).to_contain_text(f"{called} plays")
    expect(page.locator("#log")).not_to_contain_text("Me plays")


def test_someone_who_was_removed_is_not_said_to_have_left(visit):
    organiser = visit(None)
    register(organiser, "Remover")
    plan = {"name": "Trio", "game": "time-splicers", "format": "swiss", "players": 3, "rounds": 1}
    plan["pace"] = {"days": 1}
    path = "/api/tournaments/" + call(organiser, "/api/tournaments", plan)["id"]
    pages = [visit(None, name=name) for name in ("Ada", "Bo", "Cy")]
    for page in pages:
        call(page, f"{path}/join", {})
    [pairing] = call(organiser, f"{path}/start", {})["pairings"]
    ada, bo, _cy = pages
    ada.goto(f"/t/{pairing['table']}")

    def remove(page):
        call(organiser, f"{path}/remove", {"player": call(page, "/api/me")["id"]})

    remove(ada)
    expect(ada.locator("[data-notice=left]")).to_contain_text("The organiser removed you")
    remove(bo)
    expect(ada.locator("#circumstances")).to_contain_text("Only one player is still in the game.")
    expect(ada.locator("#main")).not_to_contain_text("have left")
    ada.goto(f"/players/{call(ada, '/api/me')['id']}")
    expect(ada.locator(".departure")).to_have_text("2 players did not finish")


def test_no_rematch_is_offered_with_someone_whom_i_block(visit):
    ada, bo = sit_down_together(visit)
    for page in ada, bo:
        move_elsewhere(page)
    table = table_of(bo)
    call(bo, f"/api/tables/{table['id']}/resign", {})
    expect(ada.locator("#rematch")).to_be_visible()
    ada.keyboard.press("Escape")
    ada.locator("tablee-seat").get_by_role("button", name="About Bo").click()
    ada.get_by_role("button", name="Block").click()
    for _look in "at once", "after a reload":
        expect(ada.locator("[data-notice=over]")).to_contain_text("New opponent")
        expect(ada.locator("#rematch")).to_have_attribute("hidden", "")
        ada.reload()

"""From an empty board to a link that another browser opens, and a lesson: on a phone, in French."""

import re

import pytest
from playwright.sync_api import expect

import tablee
from tablee.ai.review.lessons import shipped_cases
from tests.support.games.questions import CITIES
from tests.support.pages.audit import audit, inspect
from tests.support.pages.browser import PHONE, assert_accessible, table_of, wait_for_ply
from tests.support.pages.lost_cities_clicks import click_move

pytestmark = pytest.mark.slow

STONES = "schotten-totten_hand.B1B6G2G7P2R6_mine.Y8.P1R1_theirs.R9..B9B2"
SPLICERS = "time-splicers_hand.B2B6R9V_table.B5G9_meeples.portal.B5_crystals.2.1"


def tap_cards(page, place, cards):
    page.locator(f".place[data-key='{place}']").tap()
    for card in re.findall(r"[A-Z][\dx]*", cards):
        page.locator(f"#deck [data-key='{card}']").tap()


def position_in(page):
    return re.search(r"position=([\w.-]+)", page.url)[1]


def phone(visit, path, **more):
    page = visit(None, locale="fr", viewport=PHONE, has_touch=True, **more)
    page.tolerated.append("status of 503")  # The page waits for the expert to warm up.
    page.goto(path)
    return page


def test_a_position_is_typed_in_tried_out_and_shared(visit, start_server):
    server = start_server(bot_workers=1, rate_limits=None)
    page = phone(visit, "/practice", url=server.url)
    page.locator("#analysis [href$='lost-cities']").tap()
    expect(page.locator("#status")).to_have_text("Il manque 8 cartes à votre main.")
    fields = dict(field.split(".") for field in CITIES.split("_")[1:])
    tap_cards(page, "hand.0", fields.pop("hand") + "B9")
    expect(page.locator("#status")).to_have_text("Votre main a 1 carte de trop.")
    tap_cards(page, "hand.0", "B9")
    for name, cards in fields.items():
        tap_cards(page, f"{name}.0", cards)
    expect(page.locator("#status")).to_have_text(re.compile(r"Prêt\s: 31 cartes"))
    page.reload()
    expect(page.locator("#status")).to_contain_text("31 cartes")
    inspect(page, "set-up")
    page.locator("#analyse").tap()

    moves = page.locator(".choices [data-move]")
    game, view = tablee.parse_position(CITIES)
    expect(moves).to_have_count(len(view.legal), timeout=240_000)
    assert position_in(page) == CITIES
    page.locator("#open-panel").tap()
    page.locator("[data-move='play R10 draw deck']").tap()
    expect(page.locator("#notices")).to_contain_text("Le 10 d’Asie condamne")
    faults = audit(page, "analysis")
    page.locator("#notices .more").tap()
    expect(page.locator(".mark[data-named]")).to_have_attribute("data-key", "0R")
    notice, board = (page.locator(each).bounding_box() for each in ("#notices", "#board"))
    assert notice["y"] + notice["height"] <= board["y"] + 1
    assert_accessible(page)
    faults += audit(page, "analysis why")

    page.locator("#open-panel").tap()
    error = page.locator("[data-move='play R10 draw deck'] small")
    before = error.text_content()
    page.locator("#deeper").tap()
    expect(error).not_to_have_text(before)
    page.get_by_role("button", name="Arrêter").tap()
    assert float(error.text_content()[1:].replace(",", ".")) < float(before[1:].replace(",", "."))
    assert_accessible(page)
    faults += audit(page, "analysis moves")
    page.locator("#close-panel").tap()

    click_move(page, "play G7 draw deck")
    wait_for_ply(page, 1)
    page.get_by_role("button", name="Choisir les cartes").tap()
    if (wanted := page.locator("[data-wanted='G9']")).count():
        wanted.tap()
    expect(page.locator("#dealt fieldset").first.get_by_role("button")).to_have_accessible_name(
        "9 d’Amérique"
    )
    assert_accessible(page)
    page.get_by_role("button", name="Terminé").tap()
    reply = next(
        move for move in tablee.parse_position(position_in(page))[1].legal if move.endswith("deck")
    )
    click_move(page, reply)
    wait_for_ply(page, 2)
    line_end = position_in(page)
    assert "G9" in tablee.parse_position(line_end)[1].hand

    page.get_by_role("button", name="Aller au début").tap()
    wait_for_ply(page, 0)
    click_move(page, "discard Yx draw deck")
    wait_for_ply(page, 1)
    page.reload()
    wait_for_ply(page, 1)
    page.locator("#open-panel").tap()
    page.locator("#tab-lines").tap()
    expect(page.locator(".lines button")).to_have_count(4)
    faults += audit(page, "analysis lines")
    page.locator(".lines button").last.tap()
    wait_for_ply(page, 2)
    page.locator(".bar [data-opens=share]").tap()
    link = page.locator("#share input").input_value()
    assert link.endswith(line_end) and faults == []

    friend = visit(link, url=server.url)
    expect(friend).to_have_title(re.compile("Lost Cities: what would you play"))
    view = tablee.parse_position(line_end)[1]
    best = friend.locator(".choices [data-move]").first
    expect(best).to_have_attribute("data-move", tablee.evaluate(game, view)[0].move)
    friend.get_by_role("button", name="Play from here").click()
    friend.locator("#start-game").click()
    friend.wait_for_url(re.compile("/t/"))
    wait_for_ply(friend, 0)
    assert table_of(friend)["view"]["hand"] == [*view.hand]


def test_stones_and_timelines_are_set_up_too(visit):
    page = phone(visit, "/analyse/set-up?position=schotten-totten")
    for place, cards in ("hand.0", "B1B6G2G7P2R6"), ("mine.0", "Y8"), ("mine.1", "P1R1"):
        tap_cards(page, place, cards)
    expect(page.locator("#status")).to_contain_text("Vous en avez posé 3 et votre adversaire 0")
    tap_cards(page, "theirs.0", "R9B2")
    tap_cards(page, "theirs.2", "B9B2")
    expect(page.locator("#status")).to_contain_text("36 cartes")
    assert position_in(page) == STONES
    inspect(page, "set-up stones")

    page.goto("/analyse/set-up?position=time-splicers")
    tap_cards(page, "hand.0", "B2B6R9V")
    tap_cards(page, "table.0", "B5G9B6B7")
    expect(page.locator("#status")).to_contain_text("effondrés sur la ligne bleue")
    tap_cards(page, "table.0", "B7")
    tap_cards(page, "hand.0", "B6")
    for seat, (spot, crystals) in enumerate([("portal", "2"), ("B5", "1")]):
        page.locator(f"[data-key='meeples.{seat}'] select").select_option(spot)
        page.locator(f"[data-key='crystals.{seat}'] input").fill(crystals)
    expect(page.locator("#status")).to_contain_text("50 cartes")
    inspect(page, "set-up timelines")
    page.tolerated.append("status of 409")  # This site has no expert, and the board says so.
    page.locator("#analyse").tap()
    expect(page.locator("#notices")).to_contain_text("sans son expert")
    assert position_in(page) == SPLICERS


def test_the_score_pad_leads_to_the_board(visit):
    page = phone(visit, "/games/lost-cities/score-pad")
    page.locator("[data-laid='R5']").tap()
    page.get_by_role("link", name="Demander à l’expert").tap()
    expect(page.locator(".place[data-key='mine.0']")).to_contain_text("5 d’Asie")
    expect(page.locator("#deck [data-key='R1']")).to_have_count(0)


def test_a_lesson_ends_with_its_exercises(visit):
    page, faults = phone(visit, "/practice"), []
    page.locator("#lessons summary").first.tap()
    page.get_by_role("link", name="Quand attendre un pari").tap()
    for step in range(6):
        page.wait_for_selector(f"body[data-step='{step}']")
        if step == 3:
            expect(page.locator(".mark[data-named]")).to_be_visible()
            assert_accessible(page)
            faults += audit(page, "lesson example")
        page.locator("#next").tap()
    for number, case in enumerate(shipped_cases(type(tablee.load("lost-cities")))["wagers"][1:], 1):
        expect(page.locator("#lesson")).to_contain_text(f"Exercice {number} sur 3")
        click_move(page, case.values[0].move)
        expect(page.locator("#lesson")).to_contain_text("Bravo")
        page.locator("#next").tap()
    expect(page.locator("#lessons li", has_text="attendre un pari")).to_contain_text("Terminé")
    assert faults == []

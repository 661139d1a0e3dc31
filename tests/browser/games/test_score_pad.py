"""The Lost Cities score pad."""

import random

from playwright.sync_api import expect

from tablee.games.lost_cities.cards import RULE_SETS, Column
from tests.support.pages.audit import audit, audit_whole_page
from tests.support.pages.browser import PHONE, assert_accessible, overflows_sideways

PAD = "/games/lost-cities/score-pad"


def tap(page, cards):
    for card in cards.split():
        page.locator(f"[data-laid='{card}'][aria-pressed='false']").first.tap()


def expect_totals(page, *totals):
    expect(page.locator("[data-total]")).to_have_text(list(totals))


def test_rounds_add_up_under_either_rules_and_survive_a_reload(visit):
    page = visit(PAD, viewport=PHONE, has_touch=True)
    page.get_by_label("Player 1", exact=True).fill("<b>Zoé</b>")
    tap(page, "Rx Rx Rx R2 R3 R4 R5 R6")
    expect_totals(page, "20", "0")
    page.get_by_role("button", name="Next: Player 2, round 1").tap()
    tap(page, "Wx")
    page.get_by_role("button", name="<b>Zoé</b>, round 3").tap()
    tap(page, "Y5 Y8 Y10")
    page.reload()
    expect_totals(page, "23", "−40")
    assert not overflows_sideways(page)
    assert_accessible(page)

    page.get_by_label("Cards 1 to 10").check()
    expect_totals(page, "3", "−40")
    page.get_by_role("button", name="Wipe the pad").tap()
    page.get_by_role("dialog").get_by_role("button", name="Wipe the pad").tap()
    expect_totals(page, "0", "0")


def test_a_card_has_one_owner_and_can_be_taken_off(visit):
    page = visit(PAD, has_touch=True)
    tap(page, "G9 G10")
    page.tap("[data-sheet='0 1']")
    tap(page, "G10")
    page.get_by_role("dialog").get_by_role("button", name="Cancel").tap()
    expect_totals(page, "−1", "0")
    tap(page, "G10")
    page.get_by_role("button", name="Move the card").tap()
    expect_totals(page, "−11", "−10")
    expect(page.locator(".lc-standing")).to_have_text("Player 2 leads by 1.")
    page.tap("[data-laid='G10']")
    expect_totals(page, "−11", "0")


def test_the_winner_is_named_and_a_long_score_keeps_to_one_line(visit):
    page = visit(PAD, viewport=PHONE, has_touch=True, locale="fr")
    page.tap("[data-sheet='2 0']")
    tap(page, "Rx Rx Rx Gx Gx Gx Bx B6")
    page.tap("[data-sheet='2 1']")
    tap(page, "Y10")
    expect_totals(page, "−188", "−10")
    standing = page.locator(".lc-standing")
    expect(standing).to_have_text("Joueur 2 mène de 178.")
    page.get_by_role("button", name="Terminer la partie").tap()
    expect(standing).to_have_text("Joueur 2 l’emporte de 178.")
    tap(page, "Y9")
    expect(standing).to_have_text("Joueur 2 mène de 187.")
    page.get_by_label("Joueur 1", exact=True).fill("Maximilienne")
    page.get_by_label("Joueur 2", exact=True).fill("Marie-Hélène de la Villardière")
    page.evaluate("scrollTo(0, 0)")
    assert audit(page, "score-pad") + audit_whole_page(page, "score-pad") == []


def test_each_wager_box_toggles_itself(visit):
    page = visit(PAD, viewport=PHONE, has_touch=True)
    boxes = page.locator("[data-laid='Rx']")
    boxes.last.tap()
    page.reload()
    assert [box.get_attribute("aria-pressed") for box in boxes.all()] == ["false", "false", "true"]
    expect_totals(page, "−40", "0")
    boxes.last.tap()
    expect_totals(page, "0", "0")


def test_a_pad_that_lists_a_wager_twice_opens_whole(visit):
    """As the first release of the pad stored it."""
    cards = [[["Rx", "R5", "Rx", "G10"], ["Rx"]], [[], []], [["Y9"], ["B8"]]]
    pad = {"rules": "two-to-ten", "colours": 5, "names": ["Tom", "Zoé"], "cards": cards}
    page = visit(PAD, viewport=PHONE, has_touch=True)
    page.evaluate(
        "pad => localStorage.setItem('tablee.lost-cities-score-pad', JSON.stringify(pad))",
        pad | {"round": 0, "player": 0},
    )
    page.reload()
    expect_totals(page, "−66", "−52")
    expect(page.locator(".lc-standing")).to_have_text("Zoé leads by 14.")
    boxes = page.locator("[data-laid='Rx']")
    expect(boxes.last).to_have_attribute("data-theirs", "")
    boxes.last.tap()
    page.get_by_role("button", name="Move the card").tap()
    expect_totals(page, "−81", "−12")
    boxes.first.tap()
    expect_totals(page, "−66", "−12")


def test_the_pad_scores_as_the_engine_does(visit):
    rng = random.Random(0)
    cases = [
        (["R" + face for face in rng.sample(rule_set.faces, size)], name)
        for name, rule_set in RULE_SETS.items()
        for size in list(range(len(rule_set.faces) + 1)) * 10
    ]
    scores = visit(PAD).evaluate(
        """async cases => {
            const {reckon} = await import("/games/lost-cities/static/scoring.js");
            return cases.map(([cards, rules]) => reckon(cards, rules).score);
        }""",
        cases,
    )
    assert scores == [RULE_SETS[name].score(Column(cards)) for cards, name in cases]

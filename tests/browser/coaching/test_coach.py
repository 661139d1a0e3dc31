"""From a lost game, through its review, to a solved mistake: on a phone, in French."""

from functools import partial

import msgspec
import pytest
from playwright.sync_api import expect

import tablee
from tablee.ai.review.commentary import commentary
from tablee.ai.review.puzzles import shipped
from tablee.core.languages import translate
from tests.support.games.records import reference_record
from tests.support.games.reviews import harsh_review
from tests.support.games.seeded import SEED
from tests.support.pages.audit import audit
from tests.support.pages.browser import (
    PHONE,
    assert_accessible,
    call,
    open_table,
    table_of,
    wait_for_ply,
)
from tests.support.pages.lost_cities_clicks import click_move

pytestmark = pytest.mark.slow

GAME = tablee.load("lost-cities")


def harm(move, ply):
    """The highest card is given away. Wagers are played late, since an early one may be sound."""
    action, card, *_draw = move.split()
    if card.endswith("x"):
        return 11 if action == "play" and ply > 20 else -1
    return int(card[1:]) if action == "discard" else -1


def throw_the_game(page):
    while (table := table_of(page))["status"] == "playing":
        if moves := [move for move in table["legal"] if move.endswith("deck")]:
            move = {"ply": table["ply"], "move": max(moves, key=partial(harm, ply=table["ply"]))}
            call(page, f"/api/tables/{table['id']}/moves", move)
    assert table["winners"] == [1]
    return table


def test_a_lost_game_is_reviewed_and_a_mistake_is_put_right(visit):
    page = visit(None, name="Zoé", locale="fr", viewport=PHONE)
    open_table(page, seats=("me", "bot:strong"))
    table = throw_the_game(page)
    # The verdict is this deal's: in others, the stand-in errs as badly as Zoé.
    record = call(page, f"/api/tables/{table['id']}/record")
    assert record["shuffles"] == GAME.new(SEED).record()["shuffles"]
    expect(page.locator("#next-level")).to_contain_text("Robot amateur")
    faults = audit(page, "coach end")
    page.locator("#review").click()
    slips = page.locator(".mistakes button")
    expect(page.locator(".verdict")).to_be_visible(timeout=240_000)
    expect(slips.first).to_be_visible()
    expect(page.locator("#pane-review h2")).to_have_text("Zoé")
    expect(page.locator(".verdict")).to_contain_text("Les choix ont décidé")
    assert_accessible(page)
    faults += audit(page, "coach review")

    ply = int(slips.first.get_attribute("data-ply"))
    decisions = call(page, f"/api/tables/{table['id']}/review")["review"]["decisions"]
    worst = next(each for each in decisions if each["ply"] == ply)
    expect(slips.first).to_contain_text(f"Coup {ply + 1} ")
    slips.first.click()
    wait_for_ply(page, ply)
    expect(page.locator("#place")).to_contain_text(f"{ply + 1} /")
    expect(page.locator("#notices")).to_contain_text(translate(GAME.describe(worst["best"]), "fr"))
    faults += audit(page, "coach mistake")
    page.locator("#open-panel").click()
    page.locator("#tab-choices").click()
    assert_accessible(page)
    faults += audit(page, "coach choices")
    page.locator(".choices button").nth(1).click()
    suggestion = "document.querySelector('tablee-board').scene.suggestion"
    page.wait_for_function(f"move => {suggestion} === move", arg=worst["candidates"][1]["move"])
    assert page.locator("#retry-level").input_value() == "strong"

    page.locator("#open-panel").click()
    page.locator("#tab-review").click()
    page.get_by_role("link", name="Apprendre de mes erreurs").click()
    wait_for_ply(page, ply)
    faults += audit(page, "coach exercise")
    click_move(page, worst["move"])
    expect(page.locator("#lesson")).to_contain_text("le coup que vous aviez joué")
    click_move(page, worst["best"])
    expect(page.locator("#lesson")).to_contain_text("Bravo")
    expect(page.locator("#lesson")).to_contain_text("reverrez cette position demain")
    assert_accessible(page)
    faults += audit(page, "coach solved")
    page.locator("#next").click()
    expect(page.locator("#lesson")).to_contain_text("Exercice 2 sur")

    page.goto(f"/players/{call(page, '/api/me')['id']}#progress")
    expect(page.locator("#progress")).to_contain_text("1 partie analysée")
    assert_accessible(page)
    assert faults + audit(page, "coach profile") == []


def test_a_visitor_solves_the_puzzle_of_the_day_and_gives_up_on_another(visit):
    page = visit("/practice", locale="fr", viewport=PHONE)
    assert_accessible(page)
    faults = audit(page, "practice")
    page.get_by_role("link", name="Problème du jour").first.click()
    path = page.evaluate("JSON.parse(document.querySelector('#page-data').textContent).path")
    puzzle = next(each for each in shipped(type(GAME)) if path.endswith(each.id))
    click_move(page, puzzle.values[0].move)
    expect(page.locator("#lesson")).to_contain_text("Votre série : 1 jour")

    page.goto("/puzzles/time-splicers")
    page.wait_for_selector("tablee-board[data-ply]")
    faults += audit(page, "puzzle")
    page.get_by_role("button", name="Solution").click()
    expect(page.locator("#next")).to_be_enabled()
    assert_accessible(page)
    assert faults + audit(page, "puzzle solution") == []


def test_unchecked_moves_are_not_counted_as_good_ones(visit):
    page = visit(None, name="Zoé", locale="fr", viewport=PHONE)
    record = reference_record("lost-cities-default")
    review = harsh_review(record)
    for each in review["decisions"]:
        each.update(grade="good", kind=None, cost=0, after=each["before"], unchecked=True)
    shown = msgspec.to_builtins(commentary(record, review, partial(translate, language="fr")))
    job = {"status": "done", "progress": 1, "review": review}
    page.route("**/review", lambda route: route.fulfill(json=job))
    page.route("**/parts/review/*", lambda route: route.fulfill(json=shown))
    page.goto(f"/t/{call(page, '/api/records', record)['id']}/replay#review")
    count = sum(each["seat"] == 0 for each in review["decisions"])
    expect(page.get_by_text(f"{count} coups non vérifiés", exact=True)).to_be_visible()
    assert not audit(page, "coach unchecked")

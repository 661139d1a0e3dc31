"""Each tutorial, followed to the end on the real board."""

import pytest
from playwright.sync_api import expect

import tablee
from tablee.core.languages import translate
from tests.support.pages.audit import audit
from tests.support.pages.boards import BOARDS
from tests.support.pages.browser import PHONE, table_of

FITS = "words => words.scrollHeight <= words.clientHeight"


def wait_for_step(page, index):
    page.wait_for_selector(f"body[data-step='{index}']")


@pytest.mark.parametrize("name", BOARDS)
def test_the_learner_makes_the_moves_and_goes_on_to_a_real_game(visit, name):
    """In French on the smallest phone, where the words have the least room."""
    tutorial = tablee.load(name).tutorial()
    state = tablee.load(name, **tutorial.options).new(seed=0, shuffles=tutorial.shuffles)
    page = visit(None, viewport={"width": 320, "height": 568}, locale="fr")
    page.clock.install()
    page.goto(f"/games/{name}/tutorial")
    words, sizes = page.locator("#lesson p"), set()

    for index, step in enumerate(tutorial.steps):
        wait_for_step(page, index)
        if step.say:
            expect(words).to_have_text(translate(step.say, "fr"))
            assert words.evaluate(FITS), step.say
            sizes.add(page.locator("#board").bounding_box()["height"])
        if step.look:
            expect(page.locator("[data-pointed]:visible").first).to_be_visible()
        if step.look in ("turns", "piles"):
            expect(page.locator(".ts-banner")).to_have_count(0)
            assert audit(page, f"{name} fr lesson-{step.look}") == []
        if step.move and state.turn == 0:
            BOARDS[name].click_move(page, step.move)
        elif step.say:
            page.locator("#next").click()
        else:
            page.clock.fast_forward(700)
        if step.move:
            state.play(step.move)

    assert len(sizes) == 1
    shown = page.evaluate("document.querySelector('tablee-board').scene.view")
    assert shown == state.view(0).to_dict()
    page.locator("#first-game").click()
    expect(page.locator("#status")).to_have_text("À vous de jouer")
    assert table_of(page)["game"] == name


@pytest.mark.parametrize(
    ("name", "index", "wrong"),
    [("lost-cities", 1, "[data-held='R9']"), ("time-splicers", 2, "[data-tool='G6']")],
)
def test_a_wrong_tap_is_answered_and_the_learner_can_go_back_and_reload(visit, name, index, wrong):
    step = tablee.load(name).tutorial().steps[index]
    page = visit(f"/games/{name}/tutorial#step={index}", viewport=PHONE)
    wait_for_step(page, index)
    page.locator(wrong).click(force=True)
    expect(page.locator(".toast")).to_contain_text("Not that one. For now: Play")
    BOARDS[name].click_move(page, step.move)
    expect(page.locator("#lesson p")).not_to_have_text(str(step.say))
    words = page.locator("#lesson p").inner_text()
    page.reload()
    expect(page.locator("#lesson p")).to_have_text(words)
    page.get_by_role("button", name="Back").click()
    wait_for_step(page, index)
    BOARDS[name].click_move(page, step.move)
    expect(page.locator("#lesson p")).to_have_text(words)


def test_the_time_splicers_tutorial_has_every_action_and_event_of_note():
    tutorial = tablee.load("time-splicers").tutorial()
    state = tablee.load("time-splicers", **tutorial.options).new(shuffles=tutorial.shuffles)
    verbs = set()
    for move in filter(None, (step.move for step in tutorial.steps)):
        verbs |= {move.split()[0]} if state.turn == 0 else set()
        state.play(move)
    assert verbs == {move.split()[0] for move in state.game.all_moves()}
    kinds = {event.kind for event in state.view(0).events}
    assert (kinds, state.winners) == (
        {"fixed-point", "lifted", "empty", "partial", "complete"},
        [0],
    )

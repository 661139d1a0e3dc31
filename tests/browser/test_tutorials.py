"""Each tutorial, followed to the end on the real board."""

import pytest
from playwright.sync_api import expect

import tablee
from tests.support import lost_cities_clicks, time_splicers_clicks
from tests.support.browser import PHONE, table_of

BOARDS = {"lost-cities": lost_cities_clicks, "time-splicers": time_splicers_clicks}


@pytest.mark.parametrize("name", BOARDS)
def test_the_learner_makes_the_moves_and_goes_on_to_a_real_game(visit, name):
    tutorial = tablee.load(name).tutorial()
    state = tablee.load(name, **tutorial.options).new(seed=0, shuffles=tutorial.shuffles)
    page = visit(None, viewport=PHONE)
    page.clock.install()
    page.goto(f"/games/{name}/tutorial")
    guide = page.locator("[data-notice=lesson]")

    for index, step in enumerate(tutorial.steps):
        page.wait_for_selector(f"body[data-step='{index}']")
        if step.say:
            expect(guide).to_contain_text(str(step.say))
        if step.move and state.turn == 0:
            BOARDS[name].click_move(page, step.move)
        elif step.say:
            guide.get_by_role("button").click()
        else:
            page.clock.fast_forward(2000)
        if step.move:
            state.play(step.move)

    assert (
        page.evaluate("document.querySelector('tablee-board').scene.view")
        == state.view(0).to_dict()
    )
    page.get_by_role("button", name="Play an easy bot").click()
    expect(page.locator("#status")).to_have_text("Your turn")
    assert table_of(page)["game"] == name

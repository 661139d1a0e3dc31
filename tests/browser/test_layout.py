"""Every word can be read and every control tapped, on any phone, in either language."""

from functools import partial

import msgspec
import pytest
from playwright.sync_api import expect

import tablee
from tablee.ai.review.commentary import commentary
from tablee.core.languages import translate
from tablee.core.records import positions
from tests.support.games.lost_cities_deals import crowded
from tests.support.games.records import reference_record
from tests.support.games.reviews import harsh_review
from tests.support.games.time_splicers_positions import crowded_record
from tests.support.pages.audit import ROOMY, TIGHT, audit, faults_of
from tests.support.pages.browser import (
    PHONE,
    call,
    finish,
    resume,
    wait_for_ply,
    with_a_long_reason,
)

LONG_NAMES = "Marie-Hélène de la Villardière", "Wolfgang Maximilian Wojciechow"
SEATS = {
    "lost-cities": ["me", "open"],
    "schotten-totten": ["me", "open"],
    "time-splicers": ["me", "open", *["bot:medium"] * 4],
}
WHOLE_GAMES = {
    "lost-cities": "lost-cities-six-colours-three-rounds",
    "schotten-totten": "schotten-totten-rare-100",
    "time-splicers": "time-splicers-6-players",
}
EVERY_GAME_AND_LANGUAGE = pytest.mark.parametrize(
    ("name", "language"), [(name, language) for name in SEATS for language in ("en", "fr")]
)


def late_position(name):
    """The record of a crowded position, and the state that it ends on."""
    if name == "schotten-totten":
        record = reference_record(WHOLE_GAMES[name])
        state = next(each for each in positions(record) if each.ply == 40)
        return state.record(), state
    record = crowded().record() if name == "lost-cities" else crowded_record()
    state = tablee.replay(record)
    if name == "lost-cities":
        record["shuffles"] += [state.game.deck()] * (state.game.rounds - len(state.shuffles))
    return record, state


def serve_a_review(page, record, language):
    """One that finds fault with every move. A real one needs the compiled expert."""
    review = harsh_review(record)
    shown = msgspec.to_builtins(
        commentary(record, review, partial(translate, language=language[:2]))
    )
    job = {"status": "done", "progress": 1, "review": review}
    page.route("**/review", lambda route: route.fulfill(json=job))
    page.route("**/parts/review/*", lambda route: route.fulfill(json=shown))


@EVERY_GAME_AND_LANGUAGE
def test_a_game_from_its_opening_to_its_review(visit, name, language):
    page = visit(None, name=LONG_NAMES[0], locale=language, viewport=PHONE, has_touch=True)
    rival = visit(None, name=LONG_NAMES[1])
    faults = []

    def look(scene):
        faults.extend(
            audit(page, f"{name} {language} {scene}", TIGHT if language == "fr" else ROOMY)
        )

    finish(page, reference_record(WHOLE_GAMES[name]))
    expect(page.locator("#ending")).to_be_visible()
    look("end")

    record, state = late_position(name)
    resume(page, record, state.ply, state.turn, level="medium")
    expect(page.locator("#pane-cards > :not(.empty)")).to_be_attached()
    look("crowded")
    page.route("**/hint", with_a_long_reason)
    page.locator("#hint").tap()
    expect(page.locator("[data-notice=hint]")).to_be_visible()
    look("hint")
    page.locator("[data-held='G6'], [data-tool][data-ready], .st-held").first.tap()
    look("choice")
    page.locator("#open-panel").tap()
    page.locator("#tab-cards").tap()
    look("tracker")

    serve_a_review(page, record, language)
    page.goto(f"/t/{call(page, '/api/records', record)['id']}/replay#review")
    expect(page.locator(".mistakes")).to_be_visible()
    look("review")
    plies = page.locator(".mistakes button").evaluate_all("all => all.map(b => +b.dataset.ply)")
    page.locator(f".mistakes [data-ply='{max(plies)}']").tap()
    wait_for_ply(page, max(plies))
    look("mistake")
    page.goto(page.url.partition("#")[0] + f"#ply={state.ply}&hands=open")
    wait_for_ply(page, state.ply)
    look("open-hands")

    # Last, since its clock would call from any other page.
    terms = {"game": name, "seats": SEATS[name], "pace": {"bank": 1800, "increment": 20}}
    table = call(page, "/api/tables", terms)
    call(rival, f"/api/tables/{table['id']}/join", {})
    rival.goto(f"/t/{table['id']}")
    page.goto(f"/t/{table['id']}")
    expect(page.locator("#pane-cards > :not(.empty)")).to_be_attached()
    wait_for_ply(rival, 0)
    expect(page.locator("[data-notice]")).to_have_count(0)
    look("opening")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("fault", "styles"),
    [
        ("clipped text", ".bar .heading h1 { width: 2em; overflow: hidden; white-space: nowrap }"),
        ("broken word", ".bar .heading h1 { width: 1.5em; overflow-wrap: anywhere }"),
        ("covered text", ".ts-sky .ts-huddle { inset: 0 30% 50% 0 }"),
        ("covered control", ".ts-hand { translate: 0 50px; position: relative; z-index: 9 }"),
        (
            "clipped text",
            ".ts-prompt { height: 5px; overflow: auto; * { visibility: visible !important } }",
        ),
        (
            "touching figures",
            ".ts-stats { gap: 0; * { margin: 0 } :is(svg, small) { display: none } }",
        ),
        ("overlapping controls", ".ts-hand { translate: 0 14px }"),
        ("small control", ".ts-end { max-height: 20px; min-height: 0 !important }"),
        ("sideways scrolling", "body.stage { min-width: 400px }"),
    ],
)
def test_the_audit_finds_a_planted_fault(visit, fault, styles):
    page = visit("/games/time-splicers/tutorial", viewport=PHONE, bypass_csp=True)
    wait_for_ply(page, 0)
    assert faults_of(page) == []
    page.add_style_tag(content=styles)
    assert any(found.startswith(fault) for found in faults_of(page))

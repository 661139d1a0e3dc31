"""The Lost Cities board, by mouse, finger and keyboard."""

import pytest
from playwright.sync_api import expect

from tablee.games.lost_cities.cards import RULE_SETS, Column
from tests.support.games.lost_cities_deals import crowded, last_turn_of_round, stacked
from tests.support.pages.audit import audit
from tests.support.pages.browser import (
    DESKTOP,
    PHONE,
    PHONE_ON_ITS_SIDE,
    assert_accessible,
    call,
    centre,
    overflows_sideways,
    table_of,
    wait_for_ply,
)
from tests.support.pages.lost_cities_clicks import click_move, key_move

# What a finger would hit in the middle of each element, or the card that the element is on.
HIDDEN = """selector => [...document.querySelectorAll(selector)].filter(element => {
    const {x, y, width, height} = element.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return !width || !(element.closest(".lc-card") ?? element).contains(top);
}).map(element => element.outerHTML)"""


def upload(page, state):
    record = state.record()
    record["shuffles"] += [state.game.deck()] * (state.game.rounds - len(state.shuffles))
    return call(page, "/api/records", record)["id"]


def sit_at(visit, state, **options):
    """A page at this position, in the seat that must move, against a random bot."""
    page = visit(None, name="Ada", **options)
    wish = {"ply": state.ply, "seat": state.turn, "level": "random"}
    table = call(page, f"/api/tables/{upload(page, state)}/retry", wish)
    page.goto(f"/t/{table['id']}")
    wait_for_ply(page, state.ply)
    return page


def opening():
    state = stacked("R2 R5 R7 Gx G4 B9 W3 W6", "B4", draws="G8 Y9")
    state.play("play R5 draw deck")
    state.play("discard B4 draw deck")
    return state


def column(page, seat, colour):
    return page.locator(f".lc-column[data-seat='{seat}'][data-colour='{colour}']")


def move_at(page, ply):
    wait_for_ply(page, ply + 2)
    return table_of(page)["view"]["moves"][ply]


def test_previews_show_and_nothing_is_final_until_the_draw(visit):
    page = sit_at(visit, opening())
    page.click("[data-held='R2']")
    expect(page.get_by_role("button", name="It cannot follow Asia 5")).to_be_disabled()
    page.click("[data-held='R7']")
    play = page.locator(".lc-choice[data-do='play']")
    expect(play).to_contain_text(
        "−15 → −8 Only higher cards can follow it. Add cards worth 8 to get back to 0."
    )
    expect(page.locator(".lc-choice[data-do='discard']")).to_contain_text("could start with it")
    assert_accessible(page)

    column(page, 0, "R").click()
    expect(column(page, 0, "R")).to_have_accessible_name("Asia: 5, 7. Score: −8")
    page.get_by_role("button", name="Change my mind").click()
    expect(column(page, 0, "R")).to_have_accessible_name("Asia: 5. Score: −15")

    page.get_by_role("button", name="Oceania pile, top first: 4").click()
    expect(page.get_by_role("dialog").get_by_role("img", name="Oceania 4")).to_be_visible()
    page.keyboard.press("Escape")
    page.click("[data-held='B9']")
    page.get_by_role("button", name="Discard on the Oceania pile").dblclick()
    expect(page.locator("[data-do='draw']")).to_have_count(1)
    assert table_of(page)["ply"] == 2
    page.click("[data-source='deck']")
    assert move_at(page, 2) == "discard B9 draw deck"


def test_a_move_shows_before_the_server_has_heard_of_it(visit):
    page = sit_at(visit, opening())
    page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    page.route("**/moves", lambda _route: None)
    click_move(page, "play Gx draw B")
    expect(column(page, 0, "G").locator("[data-card='Gx']")).to_be_visible()
    expect(page.locator("[data-held='B4']")).to_be_visible()
    assert table_of(page)["ply"] == 2


def test_cards_can_be_dragged_with_animations_on(visit):
    page = sit_at(visit, opening(), reduced_motion="no-preference")
    page.drag_and_drop("[data-held='G4']", ".lc-column[data-seat='0'][data-colour='Y']", steps=3)
    page.drag_and_drop("[data-do='draw'][data-source='B']", ".lc-hand", steps=3)
    assert move_at(page, 2) == "play G4 draw B"
    page.drag_and_drop("[data-held='R2']", ".lc-column[data-seat='0'][data-colour='R']", steps=3)
    expect(page.locator(".lc-table")).to_have_attribute("data-step", "place")
    page.drag_and_drop("[data-held='R2']", "[data-source='R']", steps=3)
    page.click("[data-do='draw'][data-source='deck']")
    assert move_at(page, 4) == "discard R2 draw deck"
    expect(page.locator(".dragged, .lc-ghost")).to_have_count(0)


def test_the_focus_follows_a_move_made_with_keys(visit):
    page = sit_at(visit, opening())
    for key in ("8", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("[data-held='R7']")).to_be_focused()
    for key in ("ArrowLeft", "ArrowLeft", "Enter", "Enter", "Enter"):
        page.keyboard.press(key)
    assert move_at(page, 2) == "play G8 draw deck"
    expect(page.locator(".lc-hand :focus")).to_have_count(1)
    key_move(page, "discard W6 draw deck")
    assert move_at(page, 4) == "discard W6 draw deck"


@pytest.mark.parametrize("language", ["en-GB", "fr-FR"])
def test_everything_is_in_sight_with_long_columns_on_any_screen(visit, language):
    page = sit_at(visit, crowded(), locale=language, has_touch=True)
    page.tap("[data-held='G6']")
    expect(page.locator(".lc-choice[data-do='discard'] span")).not_to_be_empty()
    essentials = ".lc-held, .lc-pile, .lc-score, .lc-total, .lc-trail b, .lc-choice > *"
    for screen in (PHONE, PHONE_ON_ITS_SIDE, DESKTOP):
        page.set_viewport_size(screen)
        assert not overflows_sideways(page)
        assert page.evaluate(HIDDEN, essentials) == []
        sizes = page.locator(".lc-held, .lc-pile, .lc-choice").evaluate_all(
            "all => all.map(one => Math.min(one.offsetWidth, one.offsetHeight))"
        )
        assert min(sizes) >= 36
    expect(column(page, 0, "Y").locator(".lc-card")).to_have_count(13)


def test_the_longest_preview_fits_the_smallest_phone(visit):
    page = sit_at(visit, stacked("Rx R1 R3 R4 R5 R7 R10 G2"), locale="fr", viewport=PHONE)
    page.click("[data-held='R10']")
    expect(page.locator(".lc-choice").first).to_contain_text("votre pari, 1, 3–5 ou 7")
    assert audit(page, "lost-cities fr longest-preview") == []
    # On a phone held sideways, this card is lifted from the row just under the preview.
    page.click("[data-held='R3']")
    expect(page.locator(".lc-choice").first).to_contain_text("Encore 17")
    assert audit(page, "lost-cities fr lifted-card") == []


def test_a_finished_round_stays_until_it_is_dismissed(visit):
    state = last_turn_of_round()
    page = sit_at(visit, state, viewport=PHONE)
    click_move(page, f"discard {state.view(1).hand[0]} draw deck")
    expect(page.locator(".lc-prompt")).to_contain_text("Round 1 is over")
    page.reload()
    expect(column(page, 1, "G")).to_have_accessible_name("Americas: 7, 8, 9, 10. Score: 14")
    page.get_by_role("button", name="Details").click()
    expect(page.get_by_role("row", name="Asia")).to_contain_text("6 (23 − 20) × 2")
    assert_accessible(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="On to round 2").click()
    expect(column(page, 1, "G")).to_have_accessible_name("Americas: no card. Score: 0")
    expect(page.locator("[data-held][aria-disabled='false']")).to_have_count(8)


def test_a_replay_can_show_both_hands(visit):
    page, state = visit(None, name="Ada", viewport=PHONE), opening()
    page.goto(f"/t/{upload(page, state)}/replay#ply=2&seat=0&hands=open")
    cards = page.locator(".lc-fan [data-card]")
    expect(cards).to_have_count(8)
    assert cards.evaluate_all("all => all.map(c => c.dataset.card)") == list(state.view(1).hand)


def test_the_log_names_each_mover_and_the_card_taken(visit):
    page = sit_at(visit, opening())
    click_move(page, "play R7 draw B")
    expect(page.locator("#log li").nth(2)).to_have_text("Ada plays Asia 7 and takes Oceania 4.")
    expect(page.locator("#log li").nth(1)).to_contain_text("bot discards Oceania 4 and draws")


def test_the_rules_page_scores_its_pictures_as_the_engine_does(visit):
    page = visit("/games/lost-cities/rules", viewport=PHONE, locale="fr-FR")
    examples = page.locator(".lc-example", has_text="=").all()
    assert len(examples) == 4
    for example in examples:
        cards = example.locator(".lc-card").evaluate_all("all => all.map(c => c.dataset.card)")
        shown = example.inner_text().split("=")[1].replace("−", "-")
        assert int(shown) == RULE_SETS["one-to-ten"].score(Column(cards))
    expect(page.get_by_role("heading", name="Règles maison")).to_be_visible()
    assert not overflows_sideways(page)
    assert_accessible(page)


def test_two_quick_taps_on_neighbours_both_count_and_a_second_finger_drops_nothing(visit):
    page = sit_at(visit, opening(), viewport=PHONE, has_touch=True, is_mobile=True)
    spots = {card: centre(page.locator(f"[data-held='{card}']")) for card in ("W3", "W6")}
    for spot in spots.values():
        page.touchscreen.tap(**spot)
    expect(page.locator("[data-held='W6']")).to_have_attribute("aria-pressed", "true")

    devtools = page.context.new_cdp_session(page)
    target, other = centre(column(page, 0, "W")), centre(column(page, 0, "Y"))

    def touch(kind, *points):
        fingers = [point | {"id": int(point is other)} for point in points]
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    touch("Start", spots["W3"])
    touch("Move", target)
    expect(page.locator(".dragged")).to_be_visible()
    touch("Start", target, other)
    touch("End", other)
    expect(page.locator(".dragged")).to_be_visible()
    expect(page.locator(".lc-table")).to_have_attribute("data-step", "place")
    touch("End")
    expect(column(page, 0, "W")).to_have_accessible_name("Europe: 3. Score: −17")


def test_the_last_turns_promise_nothing_that_cannot_happen(visit):
    state = stacked("R2 R5 R7 R8 R9 R10", "B4")
    state.play("play R2 draw deck")
    while (view := state.view(state.turn)).deck_size > 3:
        state.play(f"discard {next(card for card in view.hand if card[0] != 'R')} draw deck")
    page = sit_at(visit, state)
    expect(page.locator(".lc-near .lc-note")).to_have_text("Turns left 2Cards to play 2")
    page.click("[data-held='R5']")
    expect(page.locator(".lc-choice[data-do='play']")).to_contain_text("back to 0 is out of reach")
    page.click("[data-held='R9']")
    expect(page.locator(".lc-choice[data-do='play']")).to_contain_text(
        "no longer play your 5, 7 or 8"
    )

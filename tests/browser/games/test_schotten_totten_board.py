"""What is this board's own: proofs, previews, a stone's details, passes and rounds."""

import pytest
from playwright.sync_api import expect

from tablee.core.records import positions
from tablee.games.schotten_totten.formations import FormationKind
from tests.support.games.records import RECORDS, reference_record
from tests.support.games.schotten_totten_deals import (
    first_position,
    game_by,
    one_stone_is_open,
    played,
)
from tests.support.pages.audit import audit
from tests.support.pages.browser import (
    PHONE,
    assert_accessible,
    call,
    centre,
    resume,
    table_of,
    wait_for_ply,
)
from tests.support.pages.schotten_totten_clicks import click_move, controls


@pytest.fixture
def page(visit):
    """On a phone, with three 5s against red 1 and 2 at stone 1, and red 3 in hand."""
    page = visit(None, name="Ada", viewport=PHONE, has_touch=True)
    state = played("B5@1 R1@1 G5@1 R2@1 Y5@1 O9@9", ("R3", ""))
    resume(page, state.record(), state.ply, 0)
    expect(page.locator(".st-tracker")).to_be_attached()
    return page


def test_a_finger_sees_the_preview_first_and_the_proof_stays_in_sight(page):
    stone = page.locator("[data-stone='0'] .st-stone")
    before = centre(stone)
    page.locator("[data-held='R3']").tap()
    expect(page.locator("[data-settles='wins']")).to_have_count(8)
    page.locator("[data-stone='4']").tap()
    expect(page.locator(".st-guide")).to_contain_text(
        "Keeps open a colour run worth 12. Wins stone 1."
    )
    assert table_of(page)["ply"] == 6
    assert audit(page, "schotten-totten en confirm") == []
    page.locator("[data-stone='4']").tap()
    wait_for_ply(page, 8)

    why = "on the table, nothing can beat three of a kind worth 15."
    expect(page.locator(".st-guide")).to_contain_text(f"Stone 1 won by proof: with 3 {why}")
    expect(page.locator(".st-guide").get_by_role("img", name="red 3")).to_be_visible()
    expect(page.locator("[data-proves]")).to_have_attribute("data-card", "R3")
    expect(page.locator("#announcements")).to_contain_text(
        f"Ada claims stone 1 by proof: with red 3 {why}"
    )
    assert centre(stone)["y"] > centre(page.locator("[data-card='Y5']").first)["y"] > before["y"]
    assert audit(page, "schotten-totten en proof") == []
    assert_accessible(page)


@pytest.mark.parametrize(
    ("script", "claims", "told"),
    [
        ("R7@1 B1@2 R8@1 B3@3 R9@1", "before-play", "Vous perdrez la borne 1 après ce tour."),
        ("B5@1 R1@1 G5@1 R2@1 Y5@1 R3@9", "after-play", "Vous aurez la borne 1 après"),
    ],
)
def test_a_stone_that_is_won_and_waits_to_be_claimed_is_told(visit, script, claims, told):
    page = visit(None, name="Ada", viewport=PHONE, locale="fr")
    state = played(script, claims=claims)
    resume(page, state.record(), state.ply, state.turn)
    expect(page.locator(".st-guide")).to_contain_text(told)
    expect(page.locator("[data-owner]")).to_have_count(0)
    assert audit(page, f"schotten-totten fr {claims}") == []


def test_a_stone_tells_what_each_side_can_still_make(page):
    page.get_by_role("button", name="Stone 1. Ada: blue 5, green 5, yellow 5.").tap()
    theirs, mine = page.locator("dialog[open] .st-details").all()
    expect(theirs).to_contain_text("At best, a colour worth 12.")
    expect(theirs).to_contain_text("Only cards in your hand would win it")
    expect(theirs.get_by_role("img", name="red 3 (in your hand)")).to_be_visible()
    expect(mine).to_contain_text("Made three of a kind worth 15.")
    assert audit(page, "schotten-totten en stone") == []
    assert_accessible(page)


def test_an_open_stone_follows_the_game(page):
    page.locator("[data-stone='4']").tap()
    mine = page.locator("dialog[open] .st-details").last
    expect(mine.locator("h3 .st-chips")).to_have_count(0)
    call(page, f"/api/tables/{table_of(page)['id']}/moves", {"ply": 6, "move": "play R3 at 5"})
    expect(mine.locator("h3").get_by_role("img", name="red 3")).to_be_visible()


def test_a_full_side_refuses_a_card_and_says_why(page):
    page.locator("[data-held='R3']").tap()
    page.locator("[data-stone='0']").tap(force=True)
    expect(page.locator(".toast")).to_have_text("You already have three cards at stone 1.")
    page.locator("[data-held='R3']").drag_to(page.locator("[data-stone='2']"), steps=4)
    wait_for_ply(page, 8)
    assert table_of(page)["view"]["moves"][6] == "play R3 at 3"


def test_a_forced_pass_is_made_for_me(visit):
    records = (reference_record(path.stem) for path in sorted(RECORDS.glob("schotten*")))
    record = next(each for each in records if "pass" in each["moves"])
    ply = record["moves"].index("pass")
    page = visit(None, name="Ada", viewport=PHONE)
    resume(page, record, ply, next(each.turn for each in positions(record) if each.ply == ply))
    expect(page.locator("#log")).to_contain_text("Ada has nowhere to play, and passes.")


def test_a_finished_round_stays_until_i_go_on(visit):
    whole = game_by("random", 1, rounds=3)
    first = whole.view(None).past_rounds[0]
    last_move = whole.record()["moves"][first.end - 1]
    page = visit(None, name="Ada", viewport=PHONE, locale="fr")
    resume(page, whole.record(), first.end - 1, first.winner)
    if last_move != "pass":
        click_move(page, last_move)
    expect(page.locator(".st-guide")).to_contain_text("Ada gagne la manche 1")
    expect(page.locator("[data-owner]")).to_have_count(len(first.claims))
    assert audit(page, "schotten-totten fr round") == []
    page.locator("[data-do='next']").click()
    expect(page.locator("[data-held]")).to_have_count(6)
    expect(page.locator(".st-round")).to_have_text("Manche 2/3")


def test_the_only_open_stone_is_previewed_and_confirmed_like_any_other(visit):
    state = first_position(one_stone_is_open)
    move = state.view(state.turn).legal[0]
    card, stone = controls(move)
    page = visit(None, name="Ada", viewport=PHONE, has_touch=True)
    resume(page, state.record(), state.ply, state.turn)
    page.tap(card)
    page.tap(stone)
    expect(page.locator(".st-guide")).to_contain_text(f"Stone {move[-1]}")
    expect(page.locator(".st-guide").get_by_role("button", name="Play")).to_be_visible()
    assert table_of(page)["ply"] == state.ply
    page.tap(stone)
    expect(page.locator("tablee-board")).not_to_have_attribute("data-ply", str(state.ply))
    assert table_of(page)["view"]["moves"][state.ply] == move


@pytest.mark.parametrize(
    ("language", "marked"), [("en", "marked cards"), ("fr", "cartes marquées")]
)
def test_two_proofs_are_told_one_at_a_time_each_with_its_own_cards(visit, language, marked):
    def latest_proofs(view):
        return [c for c in view.claims if c.ply >= len(view.moves) - 1 and len(c.proof) > 3]

    state = first_position(lambda view: len({c.proof for c in latest_proofs(view)}) == 2)
    page = visit(None, name="Ada", viewport=PHONE, has_touch=True, locale=language)
    resume(page, state.record(), state.ply, state.turn)
    expect(page.locator(".st-tracker")).to_be_attached()
    proofs = {claim.stone: claim.proof for claim in latest_proofs(state.view(None))}
    while proofs:
        proof = proofs.pop(int(page.locator("[data-told]").get_attribute("data-stone")))
        expect(page.locator(".st-guide")).to_contain_text(f" {len(proof)} {marked}")
        glowing = page.locator("[data-proves]").evaluate_all("all => all.map(c => c.dataset.card)")
        assert sorted(glowing) == sorted(proof)
        assert audit(page, f"schotten-totten {language} proofs-{len(proofs)}") == []
        page.tap(".st-pager")
    assert_accessible(page)
    if language == "en":
        expect(page.locator("#log")).to_contain_text("needs a card that is already on the table")


def test_only_the_emblems_that_are_on_the_board_are_named(page):
    state = played("O9@9 R1@1", ("R3", ""))
    resume(page, state.record(), state.ply, 0)
    page.locator("[data-held='R3']").tap()
    # Beside orange 9, red 3 shares no colour or number, and is too far off for a run.
    names = ["Colour run", "Sum"]
    expect(page.locator(".st-legend")).to_have_text(names)
    kinds, at_the_stones = (
        page.locator(f"{where} .st-emblem").evaluate_all("all => all.map(e => e.dataset.kind)")
        for where in (".st-legend", ".st-place")
    )
    assert set(kinds) == set(at_the_stones)
    assert [FormationKind(int(kind)).name for kind in kinds] == [
        n.upper().replace(" ", "_") for n in names
    ]

"""A game from another package, with no board and no art. Its bot needs no compiler, so it is
also the game on which the review is run for real."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.support.games.plain_games import BareStones, Eighth, PlainStones, Seventh
from tests.support.games.schotten_totten_deals import first_position, one_stone_is_open
from tests.support.pages.audit import audit
from tests.support.pages.browser import (
    PHONE,
    assert_accessible,
    call,
    open_table,
    resume,
    table_of,
    wait_for_ply,
)
from tests.support.paths import ROOT
from tests.support.servers.server import seeded_server

EXAMPLE = ROOT / "examples" / "high-tide"
PLAIN = BareStones, PlainStones, Seventh, Eighth


@pytest.fixture(scope="module")
def live_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("third-game")
    installed = folder / "high_tide-1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: tablee-high-tide\nVersion: 1.0\n")
    plain = [f"{kind.name} = {kind.__module__}:{kind.__name__}" for kind in PLAIN]
    entries = ["[tablee.games]", "high-tide = high_tide:HighTide", *plain]
    (installed / "entry_points.txt").write_text("\n".join(entries))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(
            "PYTHONPATH",
            os.pathsep.join(map(str, [folder, EXAMPLE, ROOT])),
            prepend=os.pathsep,
        )
        with seeded_server(folder) as server:
            yield server


def test_it_has_a_card_on_the_home_page_and_plays_on_the_generic_board(visit):
    page = visit("/", viewport=PHONE)
    card = page.locator("[data-game=high-tide]")
    expect(card.locator(".cover")).to_have_attribute("src", re.compile("/static/img/cover.svg$"))
    card.get_by_role("button", name="Play a bot").click()
    wait_for_ply(page, 0)
    expect(page.locator(".hand .plain-card")).to_have_text(table_of(page)["view"]["hand"])
    expect(page.locator(".fields")).to_contain_text("Deck size12")
    assert_accessible(page)
    for ply in range(0, 18, 2):
        wait_for_ply(page, ply)
        page.locator(".moves button").first.click()
    expect(page.locator("#ending")).to_be_visible()
    expect(page.locator("#log .note").last).to_contain_text("played to its end")
    table = table_of(page)
    names = [table["seats"][0]["name"], "Easy bot"]
    lines = [f"{names[ply % 2]}: {move}" for ply, move in enumerate(table["view"]["moves"])]
    expect(page.locator("#log li:not(.note)")).to_have_text(lines)


@pytest.mark.parametrize(("name", "stone"), [("bare-stones", "at 4"), ("plain-stones", "4")])
def test_a_turn_of_54_moves_is_a_card_and_then_a_place(visit, name, stone):
    page = visit(None, name="Ada", viewport=PHONE)
    card = open_table(page, name)["view"]["hand"][2]
    expect(page.locator("#board button:not(.seat-open)")).to_have_count(6)
    page.locator(".hand").get_by_role("button", name=card).click()
    expect(page.locator(".prompt")).to_have_text(f"play {card}…")
    page.locator("#board").get_by_role("button", name=stone, exact=True).click()
    wait_for_ply(page, 2)
    expect(page.locator("#log li").first).to_have_text(f"Ada: play {card} at 4")
    if name == "plain-stones":
        expect(page.locator(".places tbody").last.locator("td").nth(3)).to_have_text(card)
        expect(page.locator(".fields")).not_to_contain_text("Complete first")
        assert audit(page, "generic") == []
    assert_accessible(page)


def test_a_card_with_one_place_left_is_picked_up_and_not_played(visit):
    state = first_position(one_stone_is_open)
    _play, card, _at, stone = state.view(state.turn).legal[0].split()
    page = visit(None, name="Ada", viewport=PHONE, has_touch=True)
    resume(page, state.record() | {"game": "bare-stones"}, state.ply, state.turn)
    page.locator(".hand").get_by_role("button", name=card).tap()
    expect(page.locator("#board").get_by_role("button", name="Cancel")).to_be_visible()
    assert table_of(page)["ply"] == state.ply
    page.locator("#board").get_by_role("button", name=f"at {stone}", exact=True).tap()
    expect(page.locator("#log")).to_contain_text(f"Ada: play {card} at {stone}")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_with_eight_games_any_is_two_taps_from_the_first_screen(visit, language):
    page = visit("/", viewport=PHONE, locale=language)
    expect(page.locator(".quick-match")).to_be_visible()
    assert page.locator(".shelf a[href^='#game-']").count() == 8
    for link in page.locator(".shelf a").all():
        expect(link).to_be_in_viewport(ratio=1)
    assert audit(page, f"home {language} eight") == []
    page.get_by_role("link", name="Time Splicers").click()
    expect(page.locator("#game-time-splicers [data-company=bot]")).to_be_in_viewport(ratio=1)
    page.goto("/lobby")
    expect(page.locator(".quick-match .pace").last).to_be_in_viewport(ratio=1)
    assert audit(page, f"lobby {language} eight") == []


def test_the_review_finds_a_blunder_and_shows_the_better_move(visit):
    # Seat 0 can reach the wall of 13 with the 4, but pours the 9 over it. The rest is even.
    deal = [
        "4",
        "4",
        "9",
        "5",
        "8",
        "8",
        "1",
        "1",
        "2",
        "2",
        "3",
        "3",
        "5",
        "6",
        "6",
        "7",
        "7",
        "9",
    ]
    moves = [f"pour {card}" for card in (4, 5, 9)]
    left = [{"seat": 0, "ply": 3, "reason": "resign"}]
    record = {"format": 1, "game": "high-tide", "shuffles": [deal], "moves": moves, "left": left}
    page = visit(None, name="Ada")
    table = call(page, "/api/records", record)
    page.goto(f"/t/{table['id']}")
    page.get_by_role("button", name="Review this game").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    # Mistakes are listed as they are confirmed, and the verdict only once the review is done.
    expect(page.locator(".verdict")).to_be_visible()

    page.get_by_role("button", name="Move 3 · ").click()
    wait_for_ply(page, 2)
    expect(page.locator(".moves .primary")).to_have_text("pour 4")
    expect(page.locator("[data-notice=comment]")).to_contain_text("Player 1 chose “pour 9”")
    review = call(page, f"/api/tables/{table['id']}/review")["review"]
    legend = [f"Player {seat + 1}{chance:.0%}" for seat, chance in enumerate(review["chances"][-1])]
    page.keyboard.press("End")
    page.get_by_label("Chart with all hands known").check()
    expect(page.locator(".chart li")).to_have_text(legend)
    expect(page.locator(".verdict")).to_contain_text("A player left")
    assert_accessible(page)

    page.reload()
    expect(page.locator(".chart")).to_be_visible()

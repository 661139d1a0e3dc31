"""After playing: the replay, the record as a file, and playing the deal again."""

import json

from playwright.sync_api import expect

import tablee
from tests.support.games.records import reference_record
from tests.support.pages.browser import call, finish, table_of, wait_for_ply

RECORD = reference_record("lost-cities-default")
MOVES = len(RECORD["moves"])


def hand(ply, seat):
    earlier = RECORD | {"moves": RECORD["moves"][:ply], "scores": None, "winners": None}
    return list(tablee.replay(earlier).view(seat).hand)


def wait_for_hand(page, cards):
    held = "[...document.querySelectorAll('[data-held]')].map(card => card.dataset.held)"
    page.wait_for_function(f"cards => {held}.join() === cards.join()", arg=cards)


def upload(page, data):
    page.get_by_label("Open a saved game").set_input_files(
        {"name": "game.json", "mimeType": "application/json", "buffer": data}
    )


def test_a_saved_game_is_uploaded_stepped_through_shared_and_downloaded(visit):
    page = visit("/")
    page.tolerated.append("422")
    upload(page, json.dumps(RECORD | {"scores": [0, 0]}).encode())
    expect(page.locator(".toast.error")).to_contain_text("The record gives scores [0, 0]")
    upload(page, json.dumps(RECORD, indent=2).replace("\n", "\r\n").encode("utf-16"))
    wait_for_ply(page, 0)

    page.get_by_role("button", name="Next move").click()
    page.keyboard.press("ArrowRight")
    wait_for_ply(page, 2)
    page.get_by_role("button", name="Go to the end").click()
    wait_for_ply(page, MOVES)
    page.get_by_role("slider").fill("40")
    wait_for_hand(page, hand(40, 0))
    page.get_by_label("Seen by").select_option("1")
    wait_for_hand(page, hand(40, 1))
    page.get_by_label("Show all hands").check()

    page.get_by_role("button", name="Share").click()
    friend = visit(page.get_by_label("Link to share").input_value())
    wait_for_hand(friend, hand(40, 1))
    hands = friend.evaluate("document.querySelector('tablee-board').scene.hands")
    assert hands == [hand(40, 0), hand(40, 1)]
    friend.get_by_role("button", name="Play through").click()
    friend.wait_for_function("() => document.querySelector('tablee-board').dataset.ply > 41")

    friend.get_by_role("button", name="Menu").click()
    with friend.expect_download() as download:
        friend.get_by_role("link", name="Download the record").click()
    saved = json.loads(download.value.path().read_text())
    assert (saved["moves"], saved["shuffles"]) == (RECORD["moves"], RECORD["shuffles"])


def test_try_again_from_here_and_from_the_other_seat(visit):
    page = visit(None, name="Ada")
    replay = f"/t/{call(page, '/api/records', RECORD)['id']}/replay#ply=20&seat=0"
    for label, ply, seat in ("Try again from here", 20, 0), ("Player 2", 0, 1):
        page.goto(replay)
        wait_for_ply(page, 20)
        page.get_by_role("button", name="Try again", exact=True).click()
        page.locator("#retry").get_by_role("button", name=label).click()
        expect(page.locator("#status")).to_have_text("Your turn")
        table = table_of(page)
        assert table["view"]["moves"][:ply] == RECORD["moves"][:ply]
        assert (table["seat"], table["view"]["hand"]) == (seat, hand(ply, seat))


def test_a_record_saved_from_the_end_screen_keeps_its_names(visit):
    page = visit(None, name="Zoé <b>")
    finish(page, RECORD)
    names = page.locator("#standings bdi")
    expect(names).to_have_count(2)
    with page.expect_download() as download:
        page.locator("#ending").get_by_role("link", name="Download the record").click()
    page.goto("/")
    upload(page, download.value.path().read_bytes())
    wait_for_ply(page, 0)
    assert sorted(page.locator(".seat-name").all_inner_texts()) == ["Medium bot", "Zoé <b>"]
    # Nobody vouches for a name in a file, so others are not shown it.
    stranger = visit(page.url)
    expect(stranger.locator(".seat-name")).to_have_text(["Player 1", "Player 2"])

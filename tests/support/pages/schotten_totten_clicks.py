"""Making a given Schotten Totten move on the real board, as a player would."""

READY = ".st-table:is([data-step='pick'], [data-finished])"


def hand_on_screen(page):
    return page.locator("[data-held]").evaluate_all("cards => cards.map(c => c.dataset.held)")


def controls(move):
    _play, card, _at, stone = move.split()
    return [f"[data-held='{card}'][aria-disabled='false']", f".st-lane[data-choose='at {stone}']"]


def click_move(page, move):
    if page.wait_for_selector(READY).get_attribute("data-finished") is not None:
        page.click("[data-do='next']")
    for selector in controls(move):
        page.click(selector)


def key_move(page, move):
    _play, card, _at, stone = move.split()
    page.wait_for_selector(".st-table[data-step='pick']")
    page.keyboard.press(str(hand_on_screen(page).index(card) + 1))
    page.keyboard.press(stone)

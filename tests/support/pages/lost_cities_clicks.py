"""Making a given Lost Cities move on the real board, as a player would."""

READY = ".lc-table[data-step='pick'], .lc-table[data-finished]"
MOST_KEYS = 80


def hand_on_screen(page):
    return page.locator("[data-held]").evaluate_all("cards => cards.map(c => c.dataset.held)")


def controls(move):
    action, card, _draw, source = move.split()
    return [
        f"[data-held='{card}'][aria-disabled='false']",
        f".lc-choice[data-do='{action}']",
        f"[data-do='draw'][data-source='{source}']",
    ]


def click_move(page, move):
    if _round_is_on_show(page):
        page.click("[data-do='next']")
    for selector in controls(move):
        page.locator(selector).first.click()


def key_move(page, move):
    if _round_is_on_show(page):
        _reach_and_press(page, "[data-do='next']")
    page.wait_for_selector(".lc-table[data-step='pick']")
    for selector in controls(move):
        _reach_and_press(page, selector)


def _round_is_on_show(page):
    return page.wait_for_selector(READY).get_attribute("data-finished") is not None


def _reach_and_press(page, selector):
    """Tab, forwards or backwards, until the control has the focus; then press Enter."""
    key_towards = """selector => {
        const focused = document.activeElement;
        if (focused.matches(selector)) return "Enter";
        const place = focused.compareDocumentPosition(document.querySelector(selector));
        return place & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
    }"""
    for _press in range(MOST_KEYS):
        key = page.evaluate(key_towards, selector)
        page.keyboard.press(key)
        if key == "Enter":
            return
    raise AssertionError(f"the keyboard cannot reach {selector}")

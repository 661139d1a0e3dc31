"""Make a Time Splicers move as a player would. Each waits until the board offers the move.

At a live table the board ends a turn by itself when nothing else is legal: don't ask for that.
"""

from playwright.sync_api import Page, expect

MOST_TABS = 100


def click_move(page: Page, move: str) -> None:
    for selector in controls(move):
        page.locator(selector).first.click()
    if move.startswith(("move", "portal")) and page.locator(".ts-confirm").is_visible():
        page.locator(".ts-confirm").click()  # The overflow warning.


def key_move(page: Page, move: str) -> None:
    for selector in controls(move):
        _tab_to(page, selector)
        page.keyboard.press("Enter")
    if move.startswith(("move", "portal")) and page.locator(".ts-confirm").is_visible():
        page.keyboard.press("Enter")


def controls(move: str) -> list[str]:
    verb, _, card = move.partition(" ")
    place = f'[data-place][data-move="{move}"]'
    tool = f'[data-tool="{card if verb == "play" else verb}"][data-ready]'
    if verb == "end":
        return [".ts-end[data-ready]"]
    if verb in ("play", "freeze"):
        return [tool, ".ts-confirm[data-ready]"]
    return [tool, place] if verb in ("jump", "vortex") else [place]


def _tab_to(page: Page, selector: str) -> None:
    control = page.locator(selector).first
    expect(control).to_be_visible()
    for _ in range(MOST_TABS):
        key = control.evaluate(
            """control => control === document.activeElement ? null
                : control.compareDocumentPosition(document.activeElement)
                    & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab" """
        )
        if key is None:
            return
        page.keyboard.press(key)
    raise AssertionError(f"The Tab key never reaches {selector}")

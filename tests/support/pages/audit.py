"""The layout audit of `audit.js`, on each phone and in each font."""

import os
from pathlib import Path

from tests.support.pages.browser import assert_accessible
from tests.support.servers.programs import missing

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").strip().removesuffix(";")
WIDE, NARROW = "DejaVu Sans", "Roboto"
PACKAGES = {WIDE: "fonts-dejavu-core", NARROW: "fonts-roboto-unhinted"}
TIGHT = [(320, 568, WIDE), (360, 640, WIDE), (640, 320, WIDE)]
ROOMY = [(360, 640, NARROW), (390, 844, WIDE)]
"""Phones and fonts are sampled. French, the longer language, gets the tight ones."""
LEAST = {"*": 24, "#board button:not(.seat-open, .ts-cell)": 34, ".bar :is(a, button)": 40}

SET_FONT = """async font => {
    document.documentElement.style.setProperty("--sans", `"${font}"`);
    dispatchEvent(new Event("resize"));
    // Two frames, so that whatever follows a change of size has run.
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    await Promise.allSettled(document.getAnimations().map((running) => running.finished));
    return new FontFace("probe", `local("${font}")`).load().then(() => true, () => false);
}"""
SHOW_FLOATING = """visibility => {
    for (const box of document.querySelectorAll("body > :is(#toasts, #call)"))
        box.style.visibility = visibility;
}"""
"""Toasts and the inbox's card float over a page on purpose, and can be put away."""


def faults_of(page, least=LEAST):
    """What is wrong with the page as it stands."""
    return page.evaluate(SCRIPT, {"width": page.viewport_size["width"], "least": least})


def audit(page, scene, screens=TIGHT):
    """The faults on every screen. With `AUDIT_PICTURES=FOLDER`, it also saves what it saw."""
    found, size = [], page.viewport_size
    for width, height, font in screens:
        page.set_viewport_size({"width": width, "height": height})
        if not page.evaluate(SET_FONT, font):
            missing(font, f"apt-get install {PACKAGES[font]}")
        where = f"{scene} {width}x{height} {font}"
        found += [f"{where}: {fault}" for fault in faults_of(page)]
        if folder := os.environ.get("AUDIT_PICTURES"):
            page.screenshot(path=Path(folder, where.replace(" ", "-") + ".png"))
    page.set_viewport_size(size)
    return found


def audit_whole_page(page, scene, screens=TIGHT[:1]):
    """The faults of a page that scrolls, on screens made tall enough to show all of it."""
    found, size = [], page.viewport_size
    page.evaluate(SHOW_FLOATING, "hidden")
    for width, height, font in screens:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SET_FONT, font)
        if not page.locator("dialog[open]").count():
            height = page.evaluate("document.documentElement.scrollHeight")
        found += audit(page, scene, [(width, height, font)])
    page.evaluate(SHOW_FLOATING, "")
    page.set_viewport_size(size)
    return found


def inspect(page, scene):
    """For a page that scrolls: it is accessible, and fits the narrowest phone in a wide font."""
    assert_accessible(page)
    if folder := os.environ.get("AUDIT_PICTURES"):
        page.screenshot(path=Path(folder, f"{scene}.png"), full_page=True)
    faults = audit_whole_page(page, scene)
    assert not faults, "\n".join(faults)
    page.evaluate('document.documentElement.style.removeProperty("--sans")')

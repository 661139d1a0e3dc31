"""The notice that a table shows while its bots are being compiled."""

from playwright.sync_api import expect

from tests.support.pages.audit import audit
from tests.support.pages.browser import assert_accessible, open_table

AS_IF_WARMING = """
const parse = JSON.parse;
JSON.parse = (text) => parse(text, (key, value) => key === "warming" || value);
"""


def test_a_table_says_so_while_a_stand_in_plays(visit):
    page, answers = visit(name="Ada", viewport={"width": 320, "height": 568}, locale="fr"), ["true"]
    page.add_init_script(AS_IF_WARMING)
    page.route("**/parts/warming/lost-cities", lambda route: route.fulfill(body=answers[-1]))
    open_table(page, seats=["me", "bot:expert"])
    notice = page.locator("[data-notice=warming]")
    expect(notice).to_contain_text("Les robots s’échauffent")
    assert_accessible(page)
    assert audit(page, "lost-cities fr warming") == []
    answers.append("false")
    expect(notice).to_have_count(0)

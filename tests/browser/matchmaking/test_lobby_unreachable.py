"""The lobby while the server is out of reach."""

from playwright.sync_api import expect

from tests.support.pages.browser import PHONE


def test_the_lobby_says_that_it_is_out_of_date_until_the_server_is_back(visit):
    page = visit(None, name="Ada", viewport=PHONE)
    page.tolerated.append("ERR_INTERNET_DISCONNECTED")
    # Once the read that follows the socket's opening is over, only its loss can cause another.
    with page.expect_request_finished(lambda request: request.url.endswith("/parts/lobby")):
        page.goto("/lobby")
    banner, online = page.get_by_text("The server cannot be reached"), page.locator("#online")
    expect(banner).to_be_hidden()

    page.context.set_offline(True)
    expect(banner).to_be_visible()
    expect(online).to_be_hidden()

    page.context.set_offline(False)
    expect(banner).to_be_hidden()
    expect(online).to_be_visible()

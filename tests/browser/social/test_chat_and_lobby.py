"""What an open page asks for when a line is said, or when someone comes to the lobby."""

from playwright.sync_api import expect

from tests.support.pages.browser import assert_accessible, call, sit_down_together, table_of


def requests_of(page, ending):
    asked = []
    page.on("request", lambda request: request.url.endswith(ending) and asked.append(request.url))
    return asked


def test_a_spectator_gets_lines_without_asking_until_the_game_ends(visit):
    ada, _bo = sit_down_together(visit, public=True)
    table = table_of(ada)["id"]
    call(ada, f"/api/tables/{table}/chat", {"text": "Before"})
    cy = visit(None, name="Cy")
    asked = requests_of(cy, "/chat")
    cy.goto(f"/t/{table}")
    cy.get_by_role("tab", name="Chat").click()
    lines = cy.locator(".chat-line")
    expect(lines).to_have_count(1)
    for text in "One", "Two":
        call(ada, f"/api/tables/{table}/chat", {"text": text})
    expect(lines).to_contain_text(["Before", "One", "Two"])
    assert len(asked) == 1

    call(ada, f"/api/tables/{table}/resign", {})
    expect(lines).to_have_count(0)
    assert "those who played or wrote" in cy.locator(".chat-lines").get_attribute("data-empty")
    assert_accessible(cy)
    call(cy, f"/api/tables/{table}/chat", {"text": "Pity"})
    expect(lines).to_contain_text(["Pity"])
    expect(lines).to_have_count(1)


def test_the_lobby_counts_a_newcomer_without_asking(visit, start_server):
    url = start_server().url
    idler = visit(None, url=url, name="Idler")
    asked = requests_of(idler, "/parts/lobby")
    with idler.expect_response("**/parts/lobby"):
        idler.goto("/lobby")
    ada = visit("/lobby", url=url, name="Ada")
    expect(idler.locator("#online")).to_have_text("2 players online")
    assert len(asked) == 1
    call(ada, "/api/tables", {"game": "lost-cities", "seats": ["me", "open"], "public": True})
    expect(idler.locator("#open-tables")).to_contain_text("Ada")

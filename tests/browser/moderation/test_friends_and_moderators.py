"""The directory and the friends list, and a moderator's pages."""

from playwright.sync_api import expect

from tests.support.commands import tablee_command
from tests.support.pages.audit import inspect
from tests.support.pages.browser import PHONE, call, open_table, register


def test_i_follow_someone_and_then_watch_and_challenge_them(visit):
    fay, gus = visit(None, viewport=PHONE), visit(None)
    register(fay, "Fay")
    register(gus, "Gustave")
    gus.goto("/lobby")
    fay.goto("/players?name=gus")
    fay.get_by_role("button", name="Follow").click()
    friends = fay.locator("#friends")
    expect(friends.get_by_role("button", name="Challenge Gustave")).to_be_visible()
    inspect(fay, "directory")

    table = open_table(gus, public=True)
    fay.goto("/lobby")
    expect(friends).to_contain_text("Playing Lost Cities")
    expect(friends.get_by_role("link", name="Watch")).to_have_attribute("href", f"/t/{table['id']}")
    inspect(fay, "lobby")

    gus.goto("/account#privacy")
    for label in "Keep me out", "Hide when", "Take challenges only":
        with gus.expect_response("**/api/me/privacy"):
            gus.get_by_label(label).check()
    fay.goto("/players?name=gus")
    expect(friends).to_contain_text("Gustave")
    expect(friends).not_to_contain_text("Playing")
    assert call(fay, "/api/directory?name=gus")["members"] == []


def test_a_moderator_handles_a_report_in_french_on_a_phone(visit, start_server):
    server = start_server(public_url="http://games.example.org")
    mo = visit(None, url=server.url, viewport=PHONE, locale="fr-FR")
    ada, rude = visit(None, url=server.url, name="Ada"), visit(None, url=server.url)
    register(mo, "Maud")
    culprit = register(rude, "Grossier")["id"]
    tablee_command("admin", "promote", "Maud", "--data", server.settings["data"])
    table = call(ada, "/api/tables", {"game": "lost-cities", "seats": ["me", "open"]})["id"]
    call(rude, f"/api/tables/{table}/join", {})
    call(rude, f"/api/tables/{table}/chat", {"text": "<b>Bouh</b>"})
    call(ada, "/api/reports", {"player": culprit, "table": table, "reason": "abuse"})

    mo.goto("/account")
    expect(mo.locator(".site-header .inbox-button .count")).to_have_text("1")
    mo.locator(".site-header .inbox-button").click()
    inspect(mo, "bell-fr")
    mo.get_by_role("link", name="1 signalement en attente").click()
    expect(mo.get_by_text("<b>Bouh</b>")).to_be_visible()
    inspect(mo, "reports-fr")
    mo.locator(f"a[href='/moderation/players/{culprit}']").first.click()
    mo.wait_for_load_state()
    mo.locator("#rename input").fill("Poli")
    with mo.expect_event("load"):
        mo.locator("#rename button").click()
    expect(mo.get_by_role("heading", level=1)).to_have_text("Poli")
    inspect(mo, "dossier-fr")
    mo.locator("[data-closes-table]").click()
    with mo.expect_event("load"):
        mo.get_by_role("dialog").locator(".danger").click()
    expect(mo.locator("#playing-title")).to_be_hidden()

    rude.goto("/lobby")
    notice = rude.locator("#call")
    expect(notice).to_contain_text("It was Grossier, and is now Poli.")
    inspect(rude, "renamed")
    notice.get_by_role("button", name="I understand").click()
    expect(notice).to_be_empty()
    rude.goto("about:blank")

    mo.locator("#ban").click()
    mo.get_by_role("dialog").locator(".danger").click()
    expect(mo.locator("[data-posts$=unban]")).to_be_visible()
    assert rude.request.get("/api/me").status == 403
    mo.goto("/moderation/invitations")
    inspect(mo, "invitations-fr")
    mo.locator("[name=note]").fill("Pour Inès")
    mo.locator("#invite button").click()
    link = mo.get_by_role("dialog").get_by_role("textbox").input_value()
    assert link.startswith("http://games.example.org/account?invitation=")
    expect(mo.get_by_role("dialog").get_by_role("img")).to_be_visible()
    inspect(mo, "invited-fr")
    mo.goto("/moderation/log")
    expect(mo.locator(".acts li").filter(has_text="Poli").filter(has_text="Maud")).to_have_count(3)
    inspect(mo, "log-fr")


def test_a_phone_shows_the_clubs_name_and_folds_a_long_welcome(visit, start_server):
    server = start_server()
    mo = visit(None, url=server.url, viewport=PHONE, locale="fr-FR")
    register(mo, "Maud")
    tablee_command("admin", "promote", "Maud", "--data", server.settings["data"])
    welcome = "Nous jouons chaque vendredi. " * 100 + "À bientôt."
    call(mo, "/parts/moderation/club", {"name": "Club des explorateurs", "welcome": welcome})
    mo.goto("/")
    expect(mo.locator(".site-header .inbox-button")).to_be_visible()
    assert mo.locator(".brand span").bounding_box()["width"] > 50
    expect(mo.locator("tablee-quick-match")).to_be_in_viewport()
    inspect(mo, "club-folded-fr")
    mo.set_viewport_size(PHONE)
    mo.locator("#club summary").click()
    expect(mo.get_by_text("À bientôt.")).to_be_visible()
    expect(mo.locator("#club .opening")).to_be_hidden()

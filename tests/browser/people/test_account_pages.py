"""A confirmation before, a word after, and a way back."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.commands import tablee_command
from tests.support.pages.browser import (
    PHONE,
    assert_accessible,
    call,
    open_table,
    overflows_sideways,
    register,
)
from tests.support.servers.community import PASSWORD


def account_page(visit, name, **options):
    page = visit(None, **options)
    register(page, name)
    page.goto("/account")
    return page


def press(page, name):
    """The button of that name in the topmost dialog."""
    page.locator("dialog[open]").last.get_by_role("button", name=name, exact=True).click()


def sign_in(page, name):
    page.fill("#sign-in [name=name]", name)
    page.fill("#sign-in [name=password]", PASSWORD)
    page.keyboard.press("Enter")


def test_no_run_of_escapes_loses_the_recovery_code(visit):
    page = visit("/account")
    page.fill("#register [name=name]", "Escapist")
    page.fill("#register [name=password]", PASSWORD)
    page.keyboard.press("Enter")
    secret, question = page.locator("dialog[open] .secret"), page.get_by_text("Close for good?")
    code = secret.text_content()
    page.keyboard.press("Escape")
    expect(question).to_be_visible()
    assert_accessible(page)
    for _stroke in range(7):
        page.keyboard.press("Escape")
        expect(secret).to_have_text(code)
    while question.count():
        press(page, "Cancel")
        expect(question).to_have_count(0)

    press(page, "Close")
    expect(question).to_be_visible()
    press(page, "Close anyway")
    expect(page.locator("#toasts")).to_have_text("Your account is ready.")
    page.reload()
    expect(page.locator("#toasts")).to_be_empty()


def test_grave_steps_ask_before_and_tell_after(visit):
    page = account_page(visit, "Careful")
    as_bot = {"Authorization": "Bearer " + call(page, "/api/bots", {"name": "Careless"})["token"]}
    page.reload()
    for button, agreement, word, headers in [
        ("Revoke", "Revoke", "The token no longer works.", as_bot),
        ("Delete", "Delete for good", "The bot has been deleted.", {}),
        ("Sign out everywhere", "Sign out everywhere", "You are signed out on every device.", {}),
    ]:
        for answer in "Cancel", agreement:
            assert page.request.get("/api/me", headers=headers).ok
            page.get_by_role("button", name=button, exact=True).click()
            press(page, answer)
            if answer == "Cancel":
                expect(page.locator("dialog[open]")).to_have_count(0)
        expect(page.locator("#toasts")).to_have_text(word)
    assert not page.request.get("/api/me", headers=as_bot).ok
    assert not page.request.get("/api/me").ok


@pytest.mark.parametrize("way", ["password", "recovery", "code", "new account"])
def test_every_way_in_leads_back_to_the_table(visit, way):
    desk, name = visit(None, name="Wanderer"), f"Back by {way}"
    table = f"/t/{open_table(desk, seats=['me', 'open'])['id']}"
    desk.goto("about:blank")
    page = visit(f"/sign-in?next={table}")
    if way in ("password", "recovery"):
        made = call(desk, "/api/accounts", {"name": name, "password": PASSWORD})
    if way == "password":
        sign_in(page, name)
    elif way == "code":
        page.get_by_text("I have a code from another device").click()
        page.fill("#code [name=code]", call(desk, "/api/me/transfer", {})["code"])
        page.keyboard.press("Enter")
    else:
        if way == "recovery":
            page.get_by_text("I forgot my password").click()
            page.fill("#recover [name=code]", made["recovery_code"])
        else:
            page.get_by_role("link", name="Create an account").click()
            page.wait_for_url(re.compile("/account"))
        form = "#recover" if way == "recovery" else "#register"
        page.fill(f"{form} [name=name]", name)
        page.fill(f"{form} [name=password]", PASSWORD)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Done").click()
    page.wait_for_url(table)
    assert page.request.get("/api/me").ok


def test_a_banned_player_signs_in_downloads_and_deletes(visit, live_site):
    call(visit(None), "/api/accounts", {"name": "Outcast", "password": PASSWORD})
    assert (
        tablee_command("admin", "ban", "Outcast", "--data", live_site.settings["data"]).returncode
        == 0
    )
    page = visit("/sign-in", viewport=PHONE)
    page.tolerated.append("403")
    sign_in(page, "Outcast")
    expect(page.get_by_role("heading", name="You are banned")).to_be_visible()
    page.goto("/lobby")
    page.get_by_role("link", name="Download or delete my data").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(Path(download.value.path()).read_bytes())["player"]["name"] == "Outcast"
    assert_accessible(page)
    assert not overflows_sideways(page)
    page.get_by_role("button", name="Delete my account").click()
    page.fill("#deletion [name=password]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#toasts")).to_have_text("Your account has been deleted.")


def test_a_choice_in_the_settings_becomes_the_servers_cookie(visit):
    page = visit("/credits")
    page.get_by_role("button", name="Settings").click()
    with page.expect_response("/preferences") as saved:
        page.get_by_label("Dark").check()
    assert saved.value.header_value("set-cookie").startswith("theme=dark;")

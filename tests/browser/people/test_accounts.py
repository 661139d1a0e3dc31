"""One player's way through the account pages, from guest to account."""

from playwright.sync_api import expect

from tests.support.pages.browser import PHONE, assert_accessible, call, overflows_sideways


def read_secret(page):
    secret = page.text_content("dialog[open] .secret")
    page.get_by_role("button", name="Done").click()
    return secret


def test_a_guest_moves_to_a_phone_makes_an_account_recovers_it_and_deletes_it(visit):
    desk = visit("/account", name="Eve")
    eve = call(desk, "/api/me")["id"]
    assert_accessible(desk)
    desk.get_by_role("button", name="Get a code").click()
    phone = visit(f"/sign-in#code={read_secret(desk)}", viewport=PHONE)
    expect(phone.get_by_label("One-time code")).not_to_be_empty()
    assert_accessible(phone)
    phone.get_by_role("button", name="Continue here").click()
    expect(phone.locator("#name")).to_have_value("Eve")

    # Making the account signs the phone out, and then it tries a wrong password.
    phone.tolerated.append("401")
    desk.locator("#register").get_by_label("Name").fill("Ève Accounts")
    desk.locator("#register").get_by_label("Password").fill("correct horse")
    desk.get_by_role("button", name="Create my account").click()
    recovery_code = read_secret(desk)
    desk.get_by_label("Name of the bot").fill("Ève's bot")
    desk.get_by_role("button", name="Create").click()
    token = read_secret(desk)
    expect(desk.locator("#bots li")).to_contain_text("Ève's bot")
    as_bot = {"Authorization": f"Bearer {token}"}
    assert desk.request.get("/api/me", headers=as_bot).json()["kind"] == "program"

    phone.goto("/sign-in")
    phone.fill("#sign-in [name=name]", "ève accounts")
    phone.fill("#sign-in [name=password]", "forgotten")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("alert")).to_have_text("Wrong name or password.")
    phone.get_by_text("I forgot my password").click()
    for name, value in (
        ("name", "ève accounts"),
        ("code", recovery_code),
        ("password", "a new one!"),
    ):
        phone.fill(f"#recover [name={name}]", value)
    phone.keyboard.press("Enter")
    assert read_secret(phone) != recovery_code
    expect(phone.locator("#name")).to_have_value("Ève Accounts")

    phone.goto("/account")
    assert_accessible(phone)
    assert not overflows_sideways(phone)
    phone.get_by_role("button", name="Delete my account").click()
    phone.fill("#deletion [name=password]", "a new one!")
    phone.keyboard.press("Enter")
    phone.wait_for_url("/")
    assert phone.request.get(f"/api/players/{eve}").status == 404

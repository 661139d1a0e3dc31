"""A tournament's pages stay true and readable, whatever befalls it."""

from contextlib import ExitStack

from playwright.sync_api import expect

from tests.support.commands import tablee_command
from tests.support.pages.audit import WIDE, audit, audit_whole_page, inspect
from tests.support.pages.browser import PHONE, call, register
from tests.support.servers.tournaments import PLAN
from tests.support.servers.visitors import guest_client

LEAGUE = PLAN | {"format": "round-robin", "pace": {"days": 3}}


def organise(page, plan):
    return "/tournaments/" + call(page, "/api/tournaments", plan)["id"]


def enter(stack, url, path, names):
    """Each new guest's client, by id."""
    guests = [stack.enter_context(guest_client(url, name)) for name in names]
    for guest in guests:
        guest.post(f"/api{path}/join")
    return {guest.get("/api/me").json()["id"]: guest for guest in guests}


def forfeit_a_round(page, path, guests):
    for pairing in call(page, f"/api{path}")["pairings"]:
        if pairing["state"] == "playing":
            loser = next(guests[id] for id in pairing["players"] if id in guests)
            loser.post(f"/api/tables/{pairing['table']}/resign")


def test_a_league_of_five_and_its_correction_fit_a_phone(visit, live_site):
    olga = visit(None, viewport=PHONE, locale="fr-FR")
    register(olga, "Odile")
    path = organise(olga, LEAGUE | {"pause": 300})
    call(olga, f"/api{path}/join", {})
    with ExitStack() as stack:
        guests = enter(stack, live_site.url, path, ["Ada", "Bartholomew", "Cléopâtre", "Dov"])
        call(olga, f"/api{path}/start", {})
        forfeit_a_round(olga, path, guests)
        olga.goto(path)
        expect(olga.get_by_role("timer")).to_be_visible()
        assert audit_whole_page(olga, "league-of-five") == []

        # A game against one of them, in which it is her turn, puts a card in the corner.
        seats = {"game": "lost-cities", "seats": ["me", "open"], "pace": {"days": 3}}
        table = call(olga, "/api/tables", seats)["id"]
        next(iter(guests.values())).post(f"/api/tables/{table}/join")
    expect(olga.locator("#call .entry")).to_be_visible()
    olga.locator("[data-does=correct]").first.click()
    expect(olga.get_by_role("dialog")).to_be_visible()
    assert audit(olga, "correction") == []


def test_the_projector_keeps_its_figures_apart(visit, live_site):
    olga = visit(None, locale="fr-FR")
    register(olga, "Projectionniste")
    path = organise(olga, PLAN | {"game": "time-splicers", "players": 4, "rounds": 4})
    with ExitStack() as stack:
        guests = enter(stack, live_site.url, path, [f"Membre {n}" for n in range(11)])
        call(olga, f"/api{path}/start", {})
        olga.goto(f"{path}/screen")
        for pairing in call(olga, f"/api{path}")["pairings"]:
            for id in pairing["players"][1:]:
                guests[id].post(f"/api/tables/{pairing['table']}/resign")
    expect(olga.locator("#now-title")).to_have_text("Ronde 2 sur 4")
    assert audit(olga, "screen-figures", [(1920, 1080, WIDE), (1024, 768, WIDE)]) == []


def test_pages_follow_a_new_name_and_say_why_a_table_was_closed(visit, start_server):
    server = start_server()
    olga, maud = (visit(None, url=server.url) for _each in range(2))
    register(olga, "Olga")
    register(maud, "Maud")
    tablee_command("admin", "promote", "Maud", "--data", server.settings["data"])
    path = organise(olga, LEAGUE)
    with ExitStack() as stack:
        enter(stack, server.url, path, ["Ada", "Ben", "Cy", "Dov"])
    first, second = call(olga, f"/api{path}/start", {})["pairings"]

    olga.goto(path)
    screen = visit(f"{path}/screen", url=server.url)
    call(maud, f"/parts/moderation{path}/rename", {"text": "Winter $& league"})
    for page in olga, screen:
        expect(page.get_by_role("heading", level=1)).to_have_text("Winter $& league")
        expect(page).to_have_title("Winter $& league · Tablée")

    olga.goto(f"/t/{first['table']}")
    call(maud, "/parts/moderation/close-table", {"text": first["table"]})
    expect(olga.locator("#ending")).to_contain_text("Only this game was called off.")
    expect(olga.locator("#ending")).not_to_contain_text("cancelled")
    olga.goto(f"/t/{second['table']}")
    call(olga, f"/api{path}/cancel", {})
    expect(olga.locator("#ending")).to_contain_text("The tournament was cancelled.")


def test_a_missed_round_tells_the_organiser_and_a_no_show_returns_from_their_table(
    visit, live_site
):
    olga, noah = visit(None, viewport=PHONE), visit(None, name="Noah", viewport=PHONE)
    register(olga, "Timekeeper")
    path = organise(olga, PLAN | {"pace": {"bank": 1}, "rounds": 3})
    call(noah, f"/api{path}/join", {})
    with ExitStack() as stack:
        enter(stack, live_site.url, path, ["Ada"])
    olga.goto("/tournaments")
    (pairing,) = call(olga, f"/api{path}/start", {})["pairings"]
    olga.locator("#call").get_by_role("link", name="Your tournament is paused").click()
    expect(olga.locator(".now")).to_contain_text("Too many players are away")
    inspect(olga, "stalled")

    noah.goto(f"/t/{pairing['table']}")
    back = noah.get_by_role("button", name="I am back").last
    expect(back).to_be_visible()
    expect(noah.locator("#ending")).to_contain_text("Game called off")
    expect(noah.locator("#ending")).to_contain_text("Nobody came in time.")
    assert audit(noah, "sitting-out") == []
    back.click()
    expect(noah.locator(".now")).to_contain_text("you will be taken to your table")
    olga.get_by_role("button", name="Resume").click()
    expect(noah.locator(".now")).to_contain_text("The forfeited games start again in 0:")


def test_the_organiser_ends_a_tournament_whose_last_round_was_missed(visit, live_site):
    olga = visit(None)
    register(olga, "Latekeeper")
    path = organise(olga, PLAN | {"pace": {"bank": 1}, "rounds": 1})
    with ExitStack() as stack:
        enter(stack, live_site.url, path, ["Ada", "Ben"])
    olga.goto(path)
    call(olga, f"/api{path}/start", {})
    olga.get_by_role("button", name="End with these standings").click()
    olga.get_by_role("dialog").get_by_role("button", name="End with these standings").click()
    expect(olga.locator(".now")).to_contain_text("Final results")

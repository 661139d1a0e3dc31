"""A members-only club's season of three evenings, for its organiser and a player on a phone."""

import os
import re
import time
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tablee.core.languages import translate
from tablee.core.text import Text
from tests.support.commands import tablee_command
from tests.support.pages.audit import inspect
from tests.support.pages.browser import PHONE, call, move_elsewhere, register, wait_for_ply
from tests.support.servers.community import PASSWORD
from tests.support.servers.tournaments import PLAN

LOCALES = {"en": "en-GB", "fr": "fr-FR"}
CLUB = "Les Explorateurs du vendredi soir"


class Member:
    """Someone at a browser, whose buttons and fields are named here in English."""

    def __init__(self, visit, url, language, **options):
        self.language = language
        self.page = visit(
            None, url=url, locale=LOCALES[language], timezone_id="Europe/Paris", **options
        )

    def reads(self, english, **values):
        return translate(Text(english, values), self.language)

    def press(self, label, role="button"):
        self.page.get_by_role(role, name=self.reads(label), exact=True).last.click()

    def field(self, label):
        return self.page.locator("label.field:visible", has_text=self.reads(label)).first.locator(
            "input, select, textarea"
        )

    def choose(self, label):
        self.page.get_by_role("radio", name=self.reads(label), exact=True).check()

    def join(self, link, name):
        self.page.goto(link)
        self.look_at("invitation")
        self.page.locator("[name=name]").fill(name)
        self.page.locator("[name=password]").fill(PASSWORD)
        self.press("Create my account")
        self.press("Done")
        self.page.wait_for_url(re.compile(r"\d/$"))
        self.id = call(self.page, "/api/me")["id"]

    def create_tournament(self):
        self.press("Create the tournament")
        return "/tournaments/" + self.page.locator("#live").get_attribute("data-tournament")

    def look_at(self, scene):
        """French is the longer language, so it is the one that has to fit."""
        if self.language == "fr" or "AUDIT_PICTURES" in os.environ:
            inspect(self.page, f"season-{scene}-{self.page.viewport_size['width']}-{self.language}")


def open_the_club(olga, zoe, data):
    code = tablee_command("admin", "invite", "--data", data).stdout.split()[-1]
    olga.join(f"/account?invitation={code}", "Olga")
    tablee_command("admin", "promote", "Olga", "--data", data)
    olga.page.goto("/moderation/club")
    olga.field("Name").fill(CLUB)
    olga.field("Pinned notice").fill("The side door is <open> from 7.")
    olga.field("Welcome text").fill("We play every Friday.\nBeginners are welcome.")
    olga.look_at("front-page")
    olga.press("Save")
    expect(olga.page.locator(".brand")).to_have_text(CLUB)
    olga.press("Invitations", "link")
    olga.field("Whom is it for?").fill("Everyone")
    olga.field("Accounts that it can make").fill("50")
    olga.press("Make the code")
    link = olga.page.get_by_label(olga.reads("Invitation link")).input_value()
    olga.press("Done")

    zoe.page.goto("/tournaments")
    expect(zoe.page.locator("main .notice")).to_have_text(
        zoe.reads("This site is for its members.")
    )
    assert CLUB not in zoe.page.content()
    zoe.look_at("stranger")
    zoe.join(link, "Zoé")


def play_online(path, winner, loser):
    """Both are taken to their table by their own pages."""
    (game,) = call(winner.page, f"/api{path}")["pairings"]
    for ply, id in enumerate(game["players"]):
        page = (winner if id == winner.id else loser).page
        page.wait_for_url(f"**/t/{game['table']}")
        wait_for_ply(page, ply)
        move_elsewhere(page)
    call(loser.page, f"/api/tables/{game['table']}/resign", {})
    for member in winner, loser:
        member.page.goto(path)
        expect(member.page.locator(".podium")).to_be_visible()


def enter_and_start(olga, zoe, players):
    zoe.press("Enter")
    olga.press("Play too")
    expect(olga.page.locator(".entrants li")).to_have_count(players)
    olga.press("Start now")
    olga.page.get_by_role("dialog").get_by_role("button", name=olga.reads("Start now")).click()
    olga.page.wait_for_selector("tablee-board, #round")


@pytest.mark.parametrize("languages", ["en fr", "fr en"])
def test_three_evenings_of_which_one_is_on_real_cards(visit, start_server, languages):
    server, (hers, theirs) = start_server(members_only="true"), languages.split()
    olga = Member(visit, server.url, hers)
    zoe = Member(visit, server.url, theirs, viewport=PHONE, has_touch=True)
    open_the_club(olga, zoe, server.settings["data"])

    olga.page.goto("/tournaments")
    olga.press("New series", "link")
    olga.field("Name").fill("Autumn season")
    olga.field("Description").fill("The winner keeps the trophy for a year.")
    olga.field("Results that count").fill("2")
    olga.look_at("new-series")
    olga.press("Create the series")
    series = "/series/" + olga.page.locator("#series").get_attribute("data-series")

    # The first evening is online, and its time changes after Zoé has entered.
    today = date.today()
    friday = today + timedelta(days=(4 - today.weekday()) % 7 + 7)
    olga.press("New tournament", "link")
    olga.field("Name").fill("Friday night")
    olga.field("Description").fill("Bring a snack.")
    olga.choose("Lost Cities")
    olga.choose("At a set time")
    olga.page.locator("[name=starts_at]").fill(f"{friday}T19:00")
    olga.page.locator("[name=public]").check()
    first = olga.create_tournament()
    zoe.page.goto("/")
    expect(zoe.page.locator("#club")).to_contain_text("The side door is <open> from 7.")
    zoe.look_at("home")
    zoe.page.locator(".next-event").tap()
    zoe.press("Enter")
    olga.press("Edit", "link")
    olga.page.locator("[name=starts_at]").fill(f"{friday}T19:30")
    olga.field("Description").fill("Bring a snack, and a friend.")
    olga.look_at("edit")
    olga.press("Save")
    expect(zoe.page.locator("#description")).to_have_text("Bring a snack, and a friend.")
    expect(zoe.page.locator("#call")).to_contain_text("19:30")
    zoe.look_at("new-time")
    zoe.press("I understand")
    expect(zoe.page.locator("#call")).to_be_empty()
    zoe.press("Withdraw")
    enter_and_start(olga, zoe, 2)
    play_online(first, zoe, olga)

    # The second is a copy of it, played with real cards, and with someone who has no phone.
    olga.press("Make a copy", "link")
    expect(olga.page.locator("[name=starts_at]")).to_have_value(f"{friday + timedelta(7)}T19:30")
    olga.choose("With real cards")
    olga.choose("Round robin")
    olga.field("Break between rounds").select_option("300")
    second = olga.create_tournament()
    call(olga.page, f"/api{second}/add", {"name": "Mamie"})
    zoe.page.goto(series)
    zoe.page.locator("#coming a").tap()
    enter_and_start(olga, zoe, 3)
    play_with_real_cards(second, olga, zoe)

    # The third is made by the weekly repeat.
    olga.page.goto(series)
    olga.press("Repeat weekly")
    olga.field("Copy the settings of").select_option(first.rpartition("/")[2])
    olga.look_at("weekly")
    olga.press("Save")
    expect(olga.page.locator("#coming")).to_contain_text("19:30")
    third = olga.page.locator("#coming .list a").get_attribute("href")
    for member in olga, zoe:
        member.page.goto(third)
    enter_and_start(olga, zoe, 2)
    play_online(third, olga, zoe)

    zoe.page.locator("#series a").tap()
    rows = zoe.page.locator("#standings tbody tr")
    lines = ["1 Zoé 2 · 3 · (1) 5", "2 Olga 1 · (1) · 2 3", "3 Mamie – · 2 · – 2"]
    expect(rows).to_have_text(lines, use_inner_text=True)
    zoe.look_at("series")
    olga.page.goto(series)
    olga.look_at("series")
    olga.page.goto("/")
    olga.look_at("home")


def play_with_real_cards(path, olga, zoe):
    """Zoé beats both, and sends her results herself. Mamie beats Olga."""
    for round in 1, 2, 3:
        for member in olga, zoe:
            title = member.reads("Round {number} of {count}", number=round, count=3)
            expect(member.page.locator("#now-title")).to_have_text(title)
        seen = call(olga.page, f"/api{path}")
        (game,) = (each for each in seen["pairings"] if each["state"] == "playing")
        scores = [{zoe.id: 60, olga.id: 20}.get(id, 40) for id in game["players"]]
        sender = zoe if zoe.id in game["players"] else olga
        sender.page.locator("[data-does=report]").click()
        for field, score in zip(sender.page.get_by_role("spinbutton").all(), scores, strict=True):
            field.fill(str(score))
        sender.press("Send")
        if {zoe.id, olga.id} == set(game["players"]):
            olga.press("Confirm")
        else:
            # Mamie has no phone, so the organiser confirms what was sent.
            expect(olga.page.locator("#round .sent")).to_be_visible()
            olga.page.locator("[data-does=settle]").click()
            olga.press("Save")
        if round < 3:
            olga.press("Start the round now")
    expect(zoe.page.locator(".podium")).to_be_visible()


def test_the_form_gives_back_every_setting_that_it_was_opened_with(visit):
    page = visit(None)
    register(page, "Copyist")
    earlier = call(page, "/api/tournaments", PLAN)["id"]
    series = call(page, "/api/series", {"name": "Copies"})["id"]
    for plan in (
        {"duplicate": True, "rounds": 4, "pace": {"bank": 77}, "pause": 45, "series": series},
        {"format": "knockout", "games": 7, "seeded_by": earlier, "in_person": True, "pace": None},
        {"game": "time-splicers", "players": 4, "rated": True, "starts_at": time.time() + 999},
    ):
        made = call(page, "/api/tournaments", PLAN | plan | {"description": "Tea\nand cake"})
        page.goto(f"/tournaments/{made['id']}/edit")
        page.get_by_role("button", name="Save").click()
        page.wait_for_selector("#live")
        saved = call(page, f"/api/tournaments/{made['id']}")
        # The form names the default preset, which a program may leave out.
        assert saved | {"preset": None} == made

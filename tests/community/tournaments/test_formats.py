"""A format is one object: a new one needs only the registry, and an unknown one is refused."""

import pytest
from sqlalchemy import select, update

from tablee.community.tournaments.formats.base import Format
from tablee.community.tournaments.formats.registry import FORMATS
from tablee.community.tournaments.scoring import POINT
from tablee.community.tournaments.standings import Crosstable
from tablee.core.text import Text
from tablee.storage.schema.tournaments import tournaments
from tests.support.servers.community import read, register
from tests.support.servers.site import refusal
from tests.support.servers.tournaments import PLAN, evening


class Cup(Format):
    """Only the unbeaten are paired."""

    name = "cup"
    most_entrants = 5
    options = ()
    bye_points = POINT
    has_fixed_schedule = True
    tie_breaks = ()
    title, summary = Text("Tiny cup"), Text("Lose and you are out.")
    pairing_rule, bye_rule = Text("Winners meet winners."), Text("A bye takes you through.")
    entries_closed = Text("The draw is made.")

    def check_options(self, players, rounds):
        pass

    def usual_rounds(self, players):
        return (players - 1).bit_length()

    def can_go_on(self, state):
        return len(self.unbeaten(state)) > 1

    def pair(self, state, apart, blocks):
        left = self.unbeaten(state)
        return [tuple(left[first : first + 2]) for first in range(0, len(left), 2)]

    def is_blocked_by_absence(self, state):
        return False

    def standings(self, state):
        version = state.tournament.scoring_version
        return Crosstable(state.field, state.shown_pairings, version).ranked()

    def tie_break_notes(self, tournament):
        return []

    def unbeaten(self, state):
        results = (zip(each.players, each.points, strict=True) for each in state.pairings)
        beaten = {id for game in results for id, points in game if not points}
        return [id for id in state.active if id not in beaten]


@pytest.fixture
def cup(monkeypatch):
    monkeypatch.setitem(FORMATS, "cup", Cup())


async def text_of(player, path):
    answer = await player.request("GET", path)
    assert answer.status_code == 200
    return answer.text


async def test_a_registered_format_runs_by_its_own_rules_and_shows_its_own_texts(sqlite_node, cup):
    club = await evening(sqlite_node, 4, format="cup", rounds=7)
    late = await club.attempt("join", await sqlite_node.guest("Late"))
    assert late.json() == {"error": "entries-closed", "message": "The draw is made."}

    seen = await club.play_out()
    assert [each["round"] for each in seen["pairings"]] == [1, 1, 2]
    lines = [(each["place"], each["points"], each["tie_breaks"]) for each in seen["standings"]]
    assert lines == [(1, 2, []), (2, 1, []), (3, 0, []), (3, 0, [])]

    page = await text_of(club.organiser, f"/tournaments/{club.id}")
    assert all(text in page for text in ("Tiny cup", "Winners meet", "A bye takes you through."))
    assert not any(text in page for text in ("Cross-table", "Buchholz", "told apart", "Swiss"))
    assert "Tiny cup" in await text_of(club.organiser, "/tournaments")
    assert "Lose and you are out." in await text_of(club.organiser, "/tournaments/new")
    sheet = await text_of(club.organiser, f"/tournaments/{club.id}/standings.csv")
    assert '"Points","Points in round 1"' in sheet


async def test_a_formats_own_limit_of_entrants_holds(sqlite_node, cup):
    club = await evening(sqlite_node, 5, format="cup", start=False)
    answer = await club.attempt("join", await sqlite_node.guest("Sixth"))
    assert refusal(answer) == (409, "tournament-full")


async def test_a_stored_format_that_is_unknown_is_refused_by_name(sqlite_node):
    db = sqlite_node.site.db
    club = await evening(sqlite_node, 4)
    other = await evening(sqlite_node, organiser=club.organiser)
    rename = update(tournaments).filter_by(id=club.id).values(format="ladder")
    await db.write(lambda connection: connection.execute(rename))

    for answer in await club.organiser.request("GET", club.path), await club.attempt("pause"):
        assert refusal(answer) == (409, "unknown-format")
        assert "“ladder”" in answer.json()["message"]
    paused = select(tournaments.c.paused).filter_by(id=club.id)
    assert await db.read(lambda connection: connection.scalar(paused)) is False
    listed = await read(club.organiser, "/api/tournaments")
    assert [each["id"] for each in listed["tournaments"]] == [other.id]


async def test_the_api_names_the_formats_in_its_description_and_in_its_error(sqlite_node):
    olga = await register(sqlite_node.nobody, "Olga")
    answer = await olga.post("/api/tournaments", PLAN | {"format": "cup"})
    assert refusal(answer) == (422, "malformed")
    assert "`format` is one of swiss, round-robin, knockout, not 'cup'" in answer.json()["message"]
    shapes = (await read(olga, "/openapi.json"))["components"]["schemas"]
    for name in "TournamentPlan", "TournamentSummary":
        assert shapes[name]["properties"]["format"]["enum"] == ["knockout", "round-robin", "swiss"]

"""A round's deal: giving it to each table, and revealing it once nobody has it left to play."""

from collections import defaultdict

from msgspec.structs import replace
from sqlalchemy import Connection, select

from tablee.community.tournaments import store
from tablee.community.tournaments.duplicate.comparing import matchpoints
from tablee.community.tournaments.model import Tournament
from tablee.community.tournaments.store import Change
from tablee.core.game import AnyGame
from tablee.storage.schema.tables import seats
from tablee.storage.schema.tournaments import pairings
from tablee.tables.live import shared_deals
from tablee.tables.model.events import Setup


def deal_id(tournament: Tournament, round: int) -> str:
    return f"tournament {tournament.id} round {round}"


def game_of(tournament: Tournament) -> AnyGame:
    usual = tournament.terms.game_for(tournament.players)
    return usual.from_options({**usual.options, **usual.duplicate_options})


def with_the_deal(connection: Connection, tournament: Tournament, setup: Setup) -> Setup:
    """A table's setup, with the cards of the round that is being opened."""
    game, id = game_of(tournament), deal_id(tournament, tournament.round)
    shuffles = shared_deals.shuffles_of(connection, id, game)
    return replace(setup, options=dict(game.options), deals=shuffles, shared_deal=id)


def reveal_if_last(change: Change) -> None:
    """In the transaction of a game's result, so that whoever hears of it finds the round over.

    A game that nobody came to may yet be played again, and then the director says when.
    """
    tournament = change.tournament
    unsettled = store.find_pairings(
        change.connection,
        pairings.c.tournament_id == tournament.id,
        pairings.c.round == tournament.round,
        pairings.c.state.in_(("planned", "playing", "forfeit")),
    )
    if all(each.state == "forfeit" and not each.is_deserted for each in unsettled):
        reveal(change)


def reveal(change: Change) -> None:
    """Compare the games that were played to their end, which have waited with no points."""
    tournament = change.tournament
    played = store.find_pairings(
        change.connection,
        pairings.c.tournament_id == tournament.id,
        pairings.c.round == tournament.round,
        pairings.c.state == "played",
        pairings.c.points.is_(None),
    )
    results = select(seats.c.table_id, seats.c.score).order_by(seats.c.seat)
    results = results.where(seats.c.table_id.in_([each.table_id for each in played]))
    scores = defaultdict(list)
    for row in change.connection.execute(results):
        scores[row.table_id].append(row.score)
    earned = matchpoints([scores[each.table_id] for each in played])
    for pairing, points in zip(played, earned, strict=True):
        change.set_pairing(pairing, points=points, scores=scores[pairing.table_id])
    change.unseal(deal_id(tournament, tournament.round))
    change.set(revealed_round=tournament.round)

"""Giving a tournament's players their seeds, once, as it starts."""

import math

from sqlalchemy import Connection, bindparam, update

from tablee.community.results.stats import ratings_of
from tablee.community.tournaments import store
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.runtime.refusals import Refusal
from tablee.storage.schema.tournaments import entrants


def write_seeds(connection: Connection, seen: TournamentSnapshot) -> None:
    """By place in the earlier tournament, then by rating, then by lot. Who has none comes after."""
    tournament = seen.tournament
    places = _places_in(connection, tournament.seeded_by) if tournament.seeded_by else {}
    ratings = ratings_of(connection, seen.active)

    def merit(id: str) -> tuple[float, float]:
        rating, _provisional = ratings.get((id, tournament.game), (None, False))
        return places.get(id, math.inf), math.inf if rating is None else -rating

    theirs = update(entrants).filter_by(tournament_id=tournament.id, player_id=bindparam("id"))
    order = enumerate(sorted(seen.active, key=merit), 1)
    connection.execute(theirs, [{"id": id, "seed": seed} for seed, id in order])


def _places_in(connection: Connection, tournament_id: str) -> dict[str, int]:
    """As they stand. There are none if it never started, and then it may have been swept away."""
    try:
        earlier = store.snapshot(connection, tournament_id)
    except Refusal:
        return {}
    return {each.player: each.place for each in earlier.standings if earlier.round}

"""What a finished game changes: totals, ratings, and the scores between players."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any

from sqlalchemy import Connection, Row, Table, insert, select, update

from tablee.community.people import players
from tablee.community.results.ratings import Skill, rate, tier_after
from tablee.storage.database import Database
from tablee.storage.schema.coaching import level_records
from tablee.storage.schema.community import rating_changes, rivalries, standings
from tablee.storage.statements import upsert
from tablee.tables.live.call_offs import excuse
from tablee.tables.model.table import Table as GameTable

NO_GAMES = {"wins": 0, "draws": 0, "losses": 0}
NO_RATING = {"rated_games": 0, "tier": "unrated", **Skill()._asdict()}


def record_result(db: Database, connection: Connection, table: GameTable, now: float) -> None:
    """Run this in the transaction that ends the game, so that it happens exactly once."""
    places = table.position.places()
    if places is None or table.hotseat or table.practice:
        return
    # A player who left before their first move is not counted, if `excuse` lets them off.
    excused = table.excused | {
        n
        for n in sorted(table.forfeits)
        if excuse(db, connection, table, n, table.seats[n].cause, now)
    }
    contenders = {n: seat for n, seat in enumerate(table.seats) if n not in excused}
    if excused and len(contenders) < 2:
        return
    players.lock(db, connection, *table.players)
    place = {seat.player: places[n] for n, seat in contenders.items() if seat.player}
    people = players.by_id(connection, place).values()
    remaining = [person.id for person in people if person.kind != "deleted"]
    win = "wins" if places.count(0) == 1 else "draws"
    shown = is_shown_to_all(table)
    dates = {"last_at": now} | ({"shown_at": now} if shown else {})
    totals = [
        {
            "player_id": id,
            "game": table.game.name,
            **NO_RATING,
            **_counts_for("losses" if place[id] else win, shown),
        }
        for id in remaining
    ]
    scores = [
        {
            "player_id": one,
            "other_id": other,
            **dates,
            **_counts_for(_outcome(place[one], place[other]), shown),
        }
        for one, other in permutations(remaining, 2)
    ]
    _add_counts(connection, standings, totals)
    _add_counts(connection, rivalries, scores, replacing=list(dates))
    levels = {seat.level for seat in table.seats if seat.kind == "bot"}
    if len(place) == len(levels) == 1 and not (table.has_stand_in or table.played_for):
        counts = [{key: row[key] for key in ("player_id", "game", *NO_GAMES)} for row in totals]
        _add_counts(
            connection, level_records, [row | {"level": min(map(str, levels))} for row in counts]
        )
    if table.setup.rated:
        _apply_ratings(connection, table, place, now)


def _apply_ratings(
    connection: Connection, table: GameTable, place: Mapping[str, int], now: float
) -> None:
    at_this_game = standings.c.game == table.game.name
    query = select(standings).where(at_this_game, standings.c.player_id.in_(place))
    rows: dict[str, Row[Any]] = {row.player_id: row for row in connection.execute(query)}
    # Someone who deleted their account during the game counts as a newcomer.
    before = [Skill(rows[id].mu, rows[id].sigma) if id in rows else Skill() for id in place]
    for player_id, old, new in zip(place, before, rate(before, [*place.values()]), strict=True):
        if player_id not in rows:
            continue
        games = rows[player_id].rated_games + 1
        connection.execute(
            update(standings)
            .where(at_this_game, standings.c.player_id == player_id)
            .values(rated_games=games, tier=tier_after(games), **new._asdict())
        )
        connection.execute(
            insert(rating_changes).values(
                table_id=table.id,
                player_id=player_id,
                game=table.game.name,
                number=games,
                before=old.rating,
                after=new.rating,
                ended_at=now,
            )
        )


def _outcome(own: int, other: int) -> str:
    return "wins" if own < other else "losses" if own > other else "draws"


def _counts_for(outcome: str, shown: bool) -> dict[str, int]:
    """One game. If anyone may see it, it also goes into the counts that anyone may see."""
    counts = NO_GAMES | {outcome: 1}
    return counts | {f"shown_{name}": count * shown for name, count in counts.items()}


def _add_counts(
    connection: Connection, totals: Table, rows: list[dict[str, Any]], replacing: Sequence[str] = ()
) -> None:
    """Insert the rows, or add their games to those that are there."""
    if rows:
        new = upsert(connection, totals)
        counts = (name for name in rows[0] if name.removeprefix("shown_") in NO_GAMES)
        changes = {name: totals.c[name] + new.excluded[name] for name in counts}
        replaced = {name: new.excluded[name] for name in replacing}
        adding = new.on_conflict_do_update(
            index_elements=totals.primary_key, set_=changes | replaced
        )
        connection.execute(adding, rows)


def is_shown_to_all(table: GameTable) -> bool:
    """Whether anyone may learn of a finished game. A rating is public, so its games are too."""
    return table.setup.public or table.setup.rated

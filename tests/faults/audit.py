"""After the faults: what the clients were told, against what is stored."""

import json
from collections import Counter
from functools import partial

from sqlalchemy import select

import tablee
from tablee.storage.backup import without_upgrading
from tablee.storage.location import find_database
from tablee.storage.schema.tables import events
from tablee.tables.live.replays import read_log
from tests.faults.tournament import ENTRANTS, PLAN


async def audit(data, database, games, tournaments):
    """Return the number of moves in the logs."""
    db = find_database(data, database)
    async with without_upgrading(db):
        for swiss in tournaments:
            await db.read(partial(check_tournament, swiss))
        return sum([await db.read(partial(check_game, game)) for game in games])


def check_game(game, connection):
    query = select(events).where(events.c.table_id == game.id).order_by(events.c.version)
    rows = connection.execute(query).all()
    assert [row.version for row in rows] == list(range(1, len(rows) + 1)), "the log has a gap"

    stored = [json.loads(row.data) for row in rows]
    moves = [event["move"] for event in stored if event["type"] == "moved"]
    assert dict(enumerate(moves)) == game.promised, f"{game.id}: the log is not what was shown"
    assert game.acknowledged.items() <= game.promised.items(), f"{game.id}: a move was lost"

    assert not any(event["type"] == "left" for event in stored), f"{game.id}: a flag fell"

    truth = tablee.replay(read_log(connection, game.id).table().position.record())
    assert truth.ply == len(moves) and truth.winners is not None
    for player in game.players:
        assert player.table["version"] == len(rows), f"{game.id}: a client ended behind"
        assert player.table["view"] == truth.view(player.table["seat"]).to_dict()
    return len(moves)


def check_tournament(swiss, connection):
    """The points are worked out again from the games' logs alone."""
    assert list(swiss.rounds) == list(range(1, PLAN["rounds"] + 1))
    points, shown = Counter(), set()
    for tables in swiss.rounds.values():
        seated = [id for _table, players in tables for id in players]
        assert len(seated) == len(set(seated)) == ENTRANTS, "someone was paired twice, or not"
        for table, players in tables:
            winners = read_log(connection, table).table().position.winners if table else [0]
            points.update({players[seat]: 1 / len(winners) for seat in winners})
            shown.add(table)
    standings = {each["id"]: each["points"] for each in swiss.last["standings"]}
    assert Counter(standings) == points, "a result was not counted once"

    openings = connection.execute(select(events).where(events.c.version == 1))
    opened = {row.table_id for row in openings if swiss.id in row.data}
    assert opened == shown - {None}, "a table was opened twice"

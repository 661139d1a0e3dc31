"""After the faults: what the clients were told, against what is stored."""

import json
from collections import Counter
from functools import partial

import pytest
from sqlalchemy import select

import tablee
from tablee.storage.backup import without_upgrading
from tablee.storage.location import find_database
from tablee.storage.schema.tables import events
from tablee.tables.live.replays import read_log
from tablee.tables.live.shared_deals import sealed_tables
from tests.faults.tournament import CUP, ENTRANTS, PLAN
from tests.support.servers.duplicate import points_by_the_rule


async def audit(data, database, games, tournaments):
    """Return the number of moves in the logs."""
    db = find_database(data, database)
    async with without_upgrading(db):
        for followed in tournaments:
            await db.read(partial(check_tournament, followed))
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


def check_tournament(followed, connection):
    """The points are worked out again from the games' logs alone."""
    CHECKS[followed.last["format"]](followed, connection)
    points, shown = Counter(), set()
    for tables in followed.rounds.values():
        games = {table: players for table, players in tables if table}
        earned = _points_of_a_round(connection, games, followed.last["duplicate"])
        for players, by_seat in zip(games.values(), earned, strict=True):
            points.update(dict(zip(players, by_seat, strict=True)))
        points.update(players[0] for table, players in tables if not table)
        shown.update(games)
    standings = {each["id"]: each["points"] for each in followed.last["standings"]}
    assert standings == pytest.approx(dict(points)), "a result was not counted once"

    openings = connection.execute(select(events).where(events.c.version == 1))
    opened = {row.table_id for row in openings if followed.id in row.data}
    assert opened == shown, "a table was opened twice"


def _check_swiss(followed, _connection):
    assert list(followed.rounds) == list(range(1, PLAN["rounds"] + 1))
    for tables in followed.rounds.values():
        seated = [id for _table, players in tables for id in players]
        assert len(seated) == len(set(seated)) == ENTRANTS["swiss"], "paired twice, or not at all"


def _check_knockout(followed, connection):
    """Each match stopped when the logs say that it was won, and only its winner went on."""
    places = {each["id"]: each["place"] for each in followed.last["standings"]}
    still_in, needed = set(places), CUP["games"] // 2 + 1
    for tables in followed.rounds.values():
        assert {id for _table, players in tables for id in players} == still_in
        wins, out = Counter(), set()
        for table, players in tables:
            if table:
                assert out.isdisjoint(players), "a match went on after it was won"
                (winner,) = read_log(connection, table).table().position.winners
                wins[players[winner]] += 1
                if wins[players[winner]] == needed:
                    out.add(players[1 - winner])
        still_in -= out
        assert {places[id] for id in out} == {len(still_in) + 1}
    assert [places[id] for id in still_in] == [1]


CHECKS = {"swiss": _check_swiss, "knockout": _check_knockout}


def _points_of_a_round(connection, table_ids, duplicate):
    states = [read_log(connection, id).table().position for id in table_ids]
    if not duplicate:
        return [[(seat in it.winners) / len(it.winners) for seat in (0, 1)] for it in states]
    assert len({each.shuffles for each in states}) == 1, "a round had several deals"
    assert not sealed_tables(connection, table_ids), "a deal was left sealed"
    return [map(float, each) for each in points_by_the_rule(states)]

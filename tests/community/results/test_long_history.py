"""Lists do the same work however many games are stored. Work is SQLite's own count of steps."""

from sqlalchemy import insert

from tablee.community.matchmaking import challenges
from tablee.community.results import stats
from tablee.community.social import profiles
from tablee.storage.schema import community as schema
from tablee.storage.schema.tables import seats, tables

GAME = "lost-cities"


def store_games(connection, numbers):
    """Rated public games of the player `ada`, each against someone new."""

    def add(table, make):
        connection.execute(insert(table), [make(number, f"id{number}") for number in numbers])

    flags = {"rated": True, "public": True, "practice": False, "uploaded": False}
    totals = {"wins": 1, "draws": 0, "losses": 0}
    person = {"kind": "account", "created_at": 0}
    ended = {"game": GAME, "options": {}, "status": "over"} | flags
    skill = {"game": GAME, "rated_games": 10, "tier": "established", "sigma": 1} | totals
    change = {"player_id": "ada", "game": GAME, "before": 1500, "after": 1500}
    add(schema.players, lambda _n, id: person | {"id": id, "name": id, "name_key": id})
    add(tables, lambda n, id: ended | {"id": id, "created_at": n, "ended_at": n})
    for seat in 0, 1:
        human = {"seat": seat, "kind": "human", "score": seat, "won": bool(seat)}
        add(
            seats,
            lambda n, id, human=human: (
                human | {"table_id": id, "ended_at": n, "player_id": id if human["won"] else "ada"}
            ),
        )
    add(schema.standings, lambda n, id: skill | {"player_id": id, "mu": n})
    add(schema.rating_changes, lambda n, id: change | {"table_id": id, "number": n, "ended_at": n})
    add(schema.rivalries, lambda n, id: totals | {"player_id": "ada", "other_id": id, "last_at": n})
    if 0 in numbers:
        connection.execute(
            insert(schema.players), person | {"id": "ada", "name": "A", "name_key": "a"}
        )
        connection.execute(insert(schema.standings), skill | {"player_id": "ada", "mu": 0})


def steps_of(query, connection):
    steps = []
    connection.connection.dbapi_connection.set_progress_handler(lambda: steps.append(1), 1)
    query(connection)
    connection.connection.dbapi_connection.set_progress_handler(None, 0)
    return len(steps)


async def test_ten_times_the_games_cost_no_more(sqlite_node):
    db, community = sqlite_node.site.db, sqlite_node.site.community
    await (await sqlite_node.guest("Ben")).create(public=True)
    queries = {
        "lobby": community.lobby._read,
        "profile": lambda c: profiles.profile(c, community.online, "ada", "id1"),
        "history": lambda c: profiles.history(c, "ada", None, page=2),
        "leaderboard": lambda c: stats.leaderboard(c, GAME),
        "challenges": lambda c: challenges.awaiting(c, "ada"),
    }

    def work_after(numbers):
        def work(connection):
            store_games(connection, numbers)
            return {name: steps_of(query, connection) for name, query in queries.items()}

        return db.write(work)

    few, many = await work_after(range(300)), await work_after(range(300, 3000))
    assert few["history"] > 0
    assert {name: (few[name], many[name]) for name in few if many[name] > 1.1 * few[name]} == {}

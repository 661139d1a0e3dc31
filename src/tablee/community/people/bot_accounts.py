"""Bot accounts: players run by a program, each belonging to a person's account."""

from collections import defaultdict
from collections.abc import Collection
from itertools import combinations

from sqlalchemy import Connection, func, select

from tablee.community.people import naming, players, tokens
from tablee.community.people.names import name_key
from tablee.community.people.players import Player
from tablee.community.people.tokens import Credentials
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema import community as schema

MAX_BOTS = 5


def with_their_bots(connection: Connection, player_id: str) -> list[str]:
    """The ids of every seat that one person can play."""
    return [player_id, *(bot.id for bot in owned_by(connection, player_id))]


def owned_by(connection: Connection, owner_id: str) -> list[Player]:
    columns = schema.players.c
    owned = select(*players.PUBLIC_COLUMNS).where(
        columns.owner_id == owner_id, columns.kind == "program"
    )
    # Sorted here, since a database's order depends on its collation.
    return sorted(
        map(players.player_in, connection.execute(owned)), key=lambda bot: name_key(bot.name)
    )


def find_owned(connection: Connection, owner_id: str, bot_id: str) -> Player:
    for bot in owned_by(connection, owner_id):
        if bot.id == bot_id:
            return bot
    raise Refusal(Kind.NOT_FOUND, "no-such-player", _("You have no such bot."))


def same_owner_pairs(connection: Connection, player_ids: Collection[str]) -> set[frozenset[str]]:
    """The pairs of these players that are an account and its bot, or bots of one account."""
    columns = schema.players.c
    person = func.coalesce(columns.owner_id, columns.id)
    people = defaultdict(list)
    for id, owner in connection.execute(
        select(columns.id, person).where(columns.id.in_(player_ids))
    ):
        people[owner].append(id)
    return {frozenset(pair) for group in people.values() for pair in combinations(group, 2)}


def create(
    db: Database, connection: Connection, owner_id: str, name: str, now: float
) -> Credentials:
    if players.locked(db, connection, owner_id).kind != "account":
        raise players.needs_account()
    if len(owned_by(connection, owner_id)) >= MAX_BOTS:
        text = _("An account can have {limit} bots at most.", limit=MAX_BOTS)
        raise Refusal(Kind.CONFLICT, "too-many-bots", text)
    bot = naming.add_player(db, connection, name, "program", now, owner_id=owner_id)
    return tokens.new_credentials(connection, bot, now)


def revoke_token(db: Database, connection: Connection, owner_id: str, bot_id: str) -> Player:
    players.lock(db, connection, bot_id)
    bot = find_owned(connection, owner_id, bot_id)
    tokens.revoke_tokens(db, connection, bot.id)
    return bot


def replace_token(
    db: Database, connection: Connection, owner_id: str, bot_id: str, now: float
) -> Credentials:
    return tokens.new_credentials(connection, revoke_token(db, connection, owner_id, bot_id), now)

"""A player's right to have their data erased."""

from sqlalchemy import Connection, delete, select, update

from tablee.community import players, retention
from tablee.storage.database import Database
from tablee.storage.schema import coaching
from tablee.storage.schema import community as schema
from tablee.storage.schema.matchmaking import seeks

NO_NAME = "?"


def erase(db: Database, connection: Connection, player_id: str, now: float) -> None:
    """Leave an id without a name in past games and tournaments, and what `retention` keeps."""
    players.lock(db, connection, player_id)
    was = connection.execute(select(schema.players).filter_by(id=player_id).with_for_update()).one()
    if was.kind == "deleted":
        return
    reported = retention.keep_reports(connection, player_id, now)
    if was.kind in players.REGISTERED and (reported or was.banned):
        retention.rest_name(connection, was.name, now)
    rivalries = schema.rivalries
    opponents = select(rivalries.c.other_id).where(rivalries.c.player_id == player_id)
    connection.execute(
        delete(rivalries).where(
            rivalries.c.player_id.in_(opponents), rivalries.c.other_id == player_id
        )
    )
    for table in schema.relations, schema.follows:
        connection.execute(delete(table).filter_by(other_id=player_id))
    # What was done to them stays in the log, but not their names.
    connection.execute(
        update(schema.moderation_log).filter_by(player_id=player_id).values(detail="")
    )
    for table in (
        *coaching.PERSONAL,
        rivalries,
        schema.chat_lines,
        schema.follows,
        schema.rating_changes,
        schema.relations,
        seeks,
        schema.standings,
        schema.transfer_codes,
    ):
        connection.execute(delete(table).filter_by(player_id=player_id))
    players.revoke_tokens(db, connection, player_id)
    nothing = dict.fromkeys(("password_hash", "recovery_hash", "owner_id"))
    nameless = {"name": NO_NAME, "name_key": "", "name_skeleton": ""}
    players.change(
        db, connection, player_id, kind="deleted", moderator=False, **nameless, **nothing
    )

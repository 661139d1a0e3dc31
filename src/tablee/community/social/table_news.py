"""Turns what happens at a table into events on its players' streams."""

from sqlalchemy import Connection

from tablee.community.social.streams import (
    LOBBY_CHANGED,
    StreamEvent,
    Streams,
    chat_changed,
    inbox_topic,
    player_topic,
)
from tablee.tables.model.needs import need_of
from tablee.tables.model.table import Table


def announce_listing(streams: Streams, connection: Connection, table: Table) -> None:
    """The table opened, or its status or its players changed."""
    # The chat too, since whether spectators may write depends on the status.
    news = [chat_changed(table.id), *([LOBBY_CHANGED] if table.setup.public else [])]
    for player_id in table.players:
        invited = table.status == "waiting" and not table.seats_of(player_id)
        event = StreamEvent("challenge" if invited else "table", table.id)
        news.append((player_topic(player_id), event))
    streams.publish(connection, news)


def announce_turn(streams: Streams, table: Table) -> None:
    if table.awaited:
        streams.send(player_topic(table.awaited), StreamEvent("turn", table.id))


def announce_needs(streams: Streams, before: Table, after: Table) -> None:
    """Refresh the inbox of each player whose need changed, unless `announce_turn` tells them."""
    # Nearly every event is an ordinary move, which can change only the mover's need.
    if after.ply == before.ply + 1 and after.turn is not None and not before.takeback:
        if before.awaited and before.awaited != after.awaited:
            streams.send(inbox_topic(before.awaited), StreamEvent("inbox", after.id))
        return
    for player_id in after.players:
        need = need_of(after, player_id)
        if need != need_of(before, player_id) and (need != "turn" or before.awaited == player_id):
            streams.send(inbox_topic(player_id), StreamEvent("inbox", after.id))

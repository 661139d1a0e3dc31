"""Who appears in the rankings of the deal of the day. Each rule is about a row of `players`."""

from sqlalchemy import ColumnElement, exists

from tablee.community.social.visibility.presence import block_between
from tablee.storage.schema.community import follows, players


def is_ranked_for(viewer: str | None, closed: bool) -> ColumnElement[bool]:
    """Until the deal closes, even a nameless result would show that a hidden player has come."""
    may_be_seen = ~players.c.hides_presence | (players.c.id == (viewer or ""))
    return ~players.c.banned if closed else ~players.c.banned & may_be_seen


def is_named_to(viewer: str | None) -> ColumnElement[bool]:
    """A player who keeps out of the directory is named only to those whom they follow."""
    viewer = viewer or ""
    follows_viewer = exists().where(
        follows.c.player_id == players.c.id, follows.c.other_id == viewer
    )
    willing = ~players.c.unlisted | (players.c.id == viewer) | follows_viewer
    return willing & ~block_between(players.c.id, viewer)

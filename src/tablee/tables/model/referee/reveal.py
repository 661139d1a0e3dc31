"""Who may see how much of a game. Everything that shows its cards, moves or scores asks here.

A deal that several tables share is *sealed* until all have played it: see `live/shared_deals.py`.
Until then, even a finished game shows each of its players their own view, and others nothing.
"""

from collections.abc import Container

from tablee.core.text import _
from tablee.tables.model.referee import checks
from tablee.tables.model.table import Table


def may_watch(viewer: str | None, players: Container[str], sealed: bool) -> bool:
    """Whether someone gets a view, the moves, the scores and the chat of a table of `players`."""
    return not sealed or viewer in players


def may_reveal(table: Table, sealed: bool) -> bool:
    """Whether the hidden cards may be shown: in a record, replay, review, retry or export."""
    return table.status == "over" and not sealed


def check_may_reveal(table: Table, sealed: bool) -> None:
    if may_reveal(table, sealed):
        return
    if table.status == "over":
        raise checks.conflict("deal-sealed", _("This deal is secret until all have played it."))
    raise checks.not_over(table)

"""What happened at a table besides the moves, so that pages can tell it in words."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablee.tables.model.events import Left

IncidentKind = Literal[
    "resign",
    "time",
    "claim",
    "ban",
    "deletion",
    "no-show",
    "removal",
    "lend",
    "reclaim",
    "takeback",
    "stand-in",
]
REPEATABLE = ("lend", "reclaim", "takeback")
MOST_INCIDENTS = 30
"""Every message about a table lists them, so past this the oldest repeatable one is dropped.

So use the list for display only. Who made a move is in `Table.movers` and `Table.stand_ins`.
"""


class Incident(Struct, frozen=True, gc=False):
    """What happened to `seat` after `ply` moves. `by` is the seat that claimed or lent."""

    kind: IncidentKind
    ply: int
    seat: int
    by: int | None = None


Incidents = tuple[Incident, ...]


def departure(left: Left, ply: int) -> Incident:
    return Incident(left.cause or left.reason, ply, left.seat, left.by)


def with_incident(earlier: Incidents, latest: Incident) -> Incidents:
    # A take-back does not undo incidents. The later ones move to the ply where play resumes.
    kept = [replace(each, ply=min(each.ply, latest.ply)) for each in earlier]
    if len(kept) >= MOST_INCIDENTS:
        kept.remove(next((each for each in kept if each.kind in REPEATABLE), kept[0]))
    return (*kept, latest)

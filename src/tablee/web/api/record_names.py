"""The players' names in a record that is saved as a file. The rules never read them."""

from collections.abc import Mapping
from typing import Any

from starlette.requests import Request

from tablee.community.names import clean_name
from tablee.core.errors import InvalidRecord
from tablee.core.languages import translate
from tablee.core.text import _
from tablee.web.api import shapes
from tablee.web.shell.labels import BOT_NAMES
from tablee.web.shell.language import language_of

MOST_SEATS = 20


def names_at(table: shapes.Table, request: Request) -> list[str | None]:
    """Null for a deleted player, and for someone unnamed who shared another's device."""
    names: list[str | None] = []
    for seat in table.seats:
        if seat.level:
            names.append(translate(BOT_NAMES[seat.level], language_of(request)))
        else:
            twins = (other for other in table.seats if other.player == seat.player)
            owns_device = seat.number == min(other.number for other in twins)
            names.append(seat.nickname or (seat.name if owns_device else None))
    return names


def names_in(record: Mapping[str, Any]) -> list[str | None]:
    names = record.get("names") or []
    if not isinstance(names, list) or not all(isinstance(name, str | None) for name in names):
        raise InvalidRecord(_("A record’s “names” must be a list, with a name or null a seat."))
    return [clean_name(name) if name and name.strip() else None for name in names[:MOST_SEATS]]

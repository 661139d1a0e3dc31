"""The players' names in a record that is saved as a file. The rules never read them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from starlette.requests import Request

from tablee.ai.bots.levels import BOT_NAMES
from tablee.community.people.names import clean_name
from tablee.core.languages import translate
from tablee.core.text import _
from tablee.runtime.refusals import Refusal
from tablee.web.api import shapes
from tablee.web.shell.language import language_of

MOST_SEATS = 20


def names_at(table: shapes.ShownTable, request: Request) -> list[str | None]:
    """Null for a deleted player, and for someone unnamed who shared another's device."""
    names: list[str | None] = []
    for seat in table.seats:
        if seat.stand_in:
            names.append(translate(_("Bot with a stand-in"), language_of(request)))
        elif seat.level:
            names.append(translate(BOT_NAMES[seat.level], language_of(request)))
        else:
            twins = (other for other in table.seats if other.player == seat.player)
            owns_device = seat.number == min(other.number for other in twins)
            names.append(seat.nickname or (seat.name if owns_device else None))
    return names


def names_in(record: Mapping[str, Any]) -> list[str | None]:
    """A name that could not be shown is left out: it is no reason to refuse the game."""
    names = record.get("names")
    return [_usable(name) for name in names[:MOST_SEATS]] if isinstance(names, list) else []


def _usable(name: object) -> str | None:
    with suppress(Refusal):
        if isinstance(name, str):
            return clean_name(name)
    return None

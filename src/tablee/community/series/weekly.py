"""A time of the week on a local clock, through daylight saving. Pure functions."""

from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Meta, Struct

from tablee.community.people.codes import Id
from tablee.core.text import _, excerpt
from tablee.runtime.refusals import Kind, Refusal

WEEK = timedelta(weeks=1)
_zones = cache(available_timezones)


class Weekly(Struct, frozen=True, forbid_unknown_fields=True):
    """Each week, a copy of `tournament` starts on this `weekday`, from 1 for Monday to 7.

    `time` is such as `19:30`, on the clocks of a `zone` such as `Europe/Paris`.
    """

    tournament: Id
    weekday: Annotated[int, Meta(ge=1, le=7)]
    time: Annotated[str, Meta(pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$", max_length=5)]
    zone: str

    def check_zone(self) -> None:
        if self.zone not in _zones():
            text = _("There is no time zone called “{zone}”.", zone=excerpt(self.zone))
            raise Refusal(Kind.INVALID, "unknown-zone", text)

    def day_of(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, ZoneInfo(self.zone)).date()

    def next_after(self, moment: float) -> float:
        """As in calendars (RFC 5545, 3.3.5): a time that comes twice means the first, and one that
        the clocks skip is read as if they had not changed, so 02:30 becomes 03:30.
        """
        today, local = self.day_of(moment), time.fromisoformat(self.time)
        # From the last such day, since a skipped time can move past midnight.
        day = today - timedelta(days=(today.isoweekday() - self.weekday) % 7)
        while (start := datetime.combine(day, local, ZoneInfo(self.zone)).timestamp()) <= moment:
            day += WEEK
        return start

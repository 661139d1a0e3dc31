"""The days of the daily puzzle and the daily deal, and a player's streak of them."""

from collections.abc import Container
from datetime import date, timedelta
from itertools import count

from tablee.tables.model.pace import DAY

EPOCH = date(1970, 1, 1)
GRACE = 1800
"""The seconds after midnight in which what was begun still counts for the day before."""


def day_of(time: float) -> int:
    """Counted from 1970 in UTC, so that it is the same for everyone."""
    return int(time // DAY)


def date_of(day: int) -> date:
    return EPOCH + timedelta(day)


def day_number(day: date) -> int:
    return (day - EPOCH).days


def days_in_a_row(days: Container[int], today: int) -> int:
    """Up to today or, since today is not over, up to yesterday."""
    last = today if today in days else today - 1
    return next(length for length in count() if last - length not in days)

"""Dates in a page. They are written in UTC, until `dates.js` puts them in the reader's zone."""

import re
from datetime import UTC, datetime

from babel.dates import format_datetime
from markupsafe import Markup
from starlette.requests import Request

from tablee.community.results.days import day_of

OFFSET_COOKIE = "utc-offset"
OFFSETS = range(-12 * 60, 14 * 60 + 1)
"""In minutes east of UTC. The pages of puzzles keep the cookie up to date."""


def own_day(request: Request, time: float) -> int:
    """The day on the reader's own calendar."""
    given = request.cookies.get(OFFSET_COOKIE, "")
    minutes = int(given) if re.fullmatch("-?[0-9]{1,3}", given) else 0
    return day_of(time + 60 * minutes * (minutes in OFFSETS))


def moment(time: float, language: str) -> Markup:
    """A date and a time of day."""
    words = format_datetime(datetime.fromtimestamp(time, UTC), "short", locale=language)
    return time_element(time, "moment", f"{words} UTC")


def time_element(time: float, kind: str, words: str) -> Markup:
    instant = datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds")
    return Markup('<time class="{}" datetime="{}">{}</time>').format(kind, instant, words)

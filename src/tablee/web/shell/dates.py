"""Dates in a page. They are written in UTC, until `dates.js` puts them in the reader's zone."""

from datetime import UTC, datetime

from babel.dates import format_datetime
from markupsafe import Markup


def moment(time: float, language: str) -> Markup:
    """A date and a time of day."""
    words = format_datetime(datetime.fromtimestamp(time, UTC), "short", locale=language)
    return time_element(time, "moment", f"{words} UTC")


def time_element(time: float, kind: str, words: str) -> Markup:
    instant = datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds")
    return Markup('<time class="{}" datetime="{}">{}</time>').format(kind, instant, words)

"""Every tournament format. The API, the form and the pages offer what is listed here."""

from tablee.community.tournaments.formats.base import Format
from tablee.community.tournaments.formats.knockout import Knockout
from tablee.community.tournaments.formats.round_robin import RoundRobin
from tablee.community.tournaments.formats.swiss import Swiss
from tablee.community.tournaments.model import Tournament, conflict
from tablee.core.text import _

FORMATS: dict[str, Format] = {each.name: each for each in (Swiss(), RoundRobin(), Knockout())}
"""The first is the form's default."""


def format_of(tournament: Tournament) -> Format:
    """A stored format can be unknown here if a later version of the site made the tournament."""
    if tournament.format not in FORMATS:
        text = _(
            "This site cannot run a tournament in the format “{name}”.", name=tournament.format
        )
        raise conflict("unknown-format", text)
    return FORMATS[tournament.format]

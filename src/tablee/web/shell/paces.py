"""The paces that forms offer, and their names."""

from tablee.core.text import Text, _, ngettext
from tablee.tables.model.pace import DAY, Pace
from tablee.tables.model.table import RATED_TURN

PACES = (
    None,
    Pace(bank=180, increment=5),
    Pace(bank=300, increment=10),
    Pace(bank=600, increment=20),
    Pace(days=1),
    Pace(days=3),
)


def pace_name(pace: Pace | None, rated: bool = False) -> Text:
    """A rated table that was opened with no clock still limits each turn, and says so."""
    if pace is None and rated:
        pace = Pace(days=round(RATED_TURN / DAY))
    if pace is None:
        return _("No clock")
    if pace.days:
        return ngettext("{n} day a turn", "{n} days a turn", pace.days)
    minutes, seconds = divmod(pace.bank or 0, 60)
    bank = f"{minutes}:{seconds:02}" if seconds else minutes
    return _("{bank} min + {increment} s a turn", bank=bank, increment=pace.increment)

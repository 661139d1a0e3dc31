"""Every kind of report. The report form, the API and the moderators' pages all read this list.

A new kind needs a line here, and its French in `community/locale/fr.po`. Every report quotes the
player's chat, and times their turns if it names a table: see `evidence.py`.
Stored reports name their kind by its key, so renaming or removing one needs a migration.
"""

from typing import NamedTuple

from tablee.core.text import Text, _


class ReportKind(NamedTuple):
    label: Text
    times_last_game: bool = False
    """If the report names no table, time the turns of the last game between the two players."""


REPORT_KINDS = {
    "abuse": ReportKind(_("Insults or harassment")),
    "cheating": ReportKind(_("Cheating")),
    "stalling": ReportKind(_("Stalling on purpose"), times_last_game=True),
    "name": ReportKind(_("Offensive name")),
    "other": ReportKind(_("Something else")),
}
"""By the `reason` that the API and the database use, in the order of the form."""

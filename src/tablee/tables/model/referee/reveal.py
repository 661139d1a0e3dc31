"""Whether a game's hidden cards may be shown yet.

Records, replays, reviews, retries and both exports ask here and nowhere else. To keep some deal
secret for longer than its game lasts, add the rule to `may_reveal`, by `table.setup.origin`.
"""

from tablee.tables.model.referee import checks
from tablee.tables.model.table import Table


def may_reveal(table: Table) -> bool:
    return table.status == "over"


def check_may_reveal(table: Table) -> None:
    if not may_reveal(table):
        raise checks.not_over(table)

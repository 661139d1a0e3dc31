"""The rate limits of single routes. Each route calls `throttle` with one of them.

The limits that apply to every request are in `limits.py`. docs/hosting.md and docs/accounts.md
state both kinds.
"""

from starlette.requests import HTTPConnection

from tablee.community.people.names import name_key
from tablee.web.guards.allowances import address_of
from tablee.web.rates import Rate, SharedRate
from tablee.web.site import site_of

NEW_GUESTS = Rate("guests", burst=1_500, per_minute=60)
NEW_TABLES = Rate("tables", burst=100, per_minute=30)
HINTS = Rate("hints", burst=60, per_minute=30)
ANALYSIS = SharedRate(Rate("analysis", burst=400, per_minute=120), callers=10)
UPLOADS = SharedRate(Rate("uploads", burst=30, per_minute=6), callers=10)
REVIEWS = SharedRate(Rate("reviews", burst=20, per_minute=4), callers=20)

# One address runs out of guesses at a name long before everyone does, so that a stranger cannot
# easily lock the owner out.
GUESSES_HERE = Rate("guesses-here", burst=10, per_minute=1)
GUESSES_ANYWHERE = Rate("guesses-anywhere", burst=100, per_minute=10)
PASSWORDS = Rate("passwords", burst=1_000, per_minute=60)
CODE_GUESSES = Rate("codes", burst=300, per_minute=10)
TRANSFERS = Rate("transfers", burst=10, per_minute=5)
RENAMES = Rate("renames", burst=20, per_minute=5)
CHAT = Rate("chat", burst=10, per_minute=20)
CHALLENGES = Rate("challenges", burst=20, per_minute=6)
TOURNAMENTS = Rate("tournaments", burst=40, per_minute=1)
EDITS = Rate("edits", burst=120, per_minute=20)
ENTRIES = Rate("entries", burst=60, per_minute=20)
RESULTS = Rate("results", burst=300, per_minute=30)
REPORTS = Rate("reports", burst=10, per_minute=0.2)
DOWNLOADS = Rate("downloads", burst=30, per_minute=3)
EXPORTS = Rate("exports", burst=5, per_minute=1)


def throttle(connection: HTTPConnection, rate: Rate | SharedRate, key: str | None = None) -> None:
    """Count one use against `key`, by default the caller's address, or refuse with a 429."""
    site_of(connection).limiter.spend(rate, address_of(connection.scope), key)


def throttle_guess(connection: HTTPConnection, name: str) -> None:
    """Count one try at the password or the recovery code of the account with this name."""
    key = name_key(name)
    throttle(connection, PASSWORDS)
    throttle(connection, GUESSES_HERE, f"{address_of(connection.scope)} {key}")
    throttle(connection, GUESSES_ANYWHERE, key)

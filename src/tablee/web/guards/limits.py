"""The limits that the guards hold. docs/hosting.md states them."""

from tablee.web.rates import Rate

HEAD_BYTES = 64_000
BODY_BYTES = 64_000
MESSAGE_BYTES = 4_096
NESTING = 32
READ_SECONDS = 30
REQUESTS_AT_ONCE = 4
UNANSWERED_REQUESTS = 1_000

# One address may be a whole club, so what it shares is far above what one player gets.
SOCKETS_A_PLAYER = 100
SOCKETS_AN_ADDRESS = 2_000

ADDRESS_REQUESTS = Rate("address", burst=10_000, per_minute=12_000)
NEW_GUESTS = Rate("guests", burst=200, per_minute=20)
UPLOADS = Rate("uploads", burst=30, per_minute=6)
REVIEWS = Rate("reviews", burst=20, per_minute=4)

PLAYER_REQUESTS = Rate("player", burst=1_000, per_minute=3_000)
NEW_TABLES = Rate("tables", burst=100, per_minute=30)
HINTS = Rate("hints", burst=60, per_minute=30)

SOCKET_MESSAGES = Rate("messages", burst=500, per_minute=3_000)

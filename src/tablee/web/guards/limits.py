"""The limits that apply to every request and socket. docs/hosting.md states them."""

from tablee.web.rates import Rate, SharedRate

HEAD_BYTES = 64_000
BODY_BYTES = 64_000
MESSAGE_BYTES = 4_096
NESTING = 32
READ_SECONDS = 30
REQUESTS_AT_ONCE = 4
UNANSWERED_REQUESTS = 5_000
IDLE_SECONDS = 130
"""Longer than proxies keep an idle connection (Caddy: 120 s). Were the site to close one first,
the proxy might be sending a request down it just then, and would answer 502."""

# An address's limits allow for the largest tournament and its audience behind one router: 256
# players, 200 spectators and 500 people in the lobby. `benchmarks.club` runs that.
SOCKETS_A_PLAYER = 100
SOCKETS_AN_ADDRESS = 5_000

# Visitors and players have separate limits, so that a crowd of visitors cannot block a move.
PLAYER_REQUESTS = SharedRate(Rate("player", burst=1_000, per_minute=3_000), callers=20)
VISITOR_REQUESTS = Rate("visitors", burst=20_000, per_minute=24_000)


SOCKET_MESSAGES = Rate("messages", burst=500, per_minute=3_000)

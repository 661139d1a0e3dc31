"""Recognising, well enough to count them, someone who is not a player and so has no cookie."""

from starlette.requests import HTTPConnection

from tablee.community.people import codes

MARK_LENGTH = 6
"""Too short to tell an address from."""


def visitor_mark(connection: HTTPConnection) -> str:
    """The same for a page and for its socket."""
    address = connection.client.host if connection.client else ""
    return codes.digest(f"{address} {connection.headers.get('user-agent')}")[:MARK_LENGTH]

"""A rough fingerprint of a visitor with no cookie, so that they count once as online."""

from starlette.requests import HTTPConnection

from tablee.community.people import codes

MARK_LENGTH = 6
"""Too short for the visitor's address to be recovered from it."""


def visitor_mark(connection: HTTPConnection) -> str:
    """The same for a page and for its socket."""
    address = connection.client.host if connection.client else ""
    return codes.digest(f"{address} {connection.headers.get('user-agent')}")[:MARK_LENGTH]

"""The parameters, answers and helpers that several features' routes use."""

from typing import Annotated

from fastapi import Path, Query
from msgspec import Meta, Struct
from starlette.requests import HTTPConnection

from tablee.community.people.codes import ID_PATTERN, digest

MARK_LENGTH = 6

PathId = Annotated[str, Path(pattern=ID_PATTERN)]
Page = Annotated[int, Query(ge=1, le=100_000)]
FormText = Annotated[str, Meta(max_length=1000)]
SoughtName = Annotated[str, Query(max_length=100)]


class Done(Struct):
    """A success with nothing else to report."""

    ok: bool = True


def visitor_mark(connection: HTTPConnection) -> str:
    """A fingerprint by which a visitor with no cookie counts once as online.

    It is too short for their address to be recovered from it.
    """
    address = connection.client.host if connection.client else ""
    return digest(f"{address} {connection.headers.get('user-agent')}")[:MARK_LENGTH]

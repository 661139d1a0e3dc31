"""The types of parameters and answers that several features' routes use."""

from typing import Annotated

from fastapi import Path, Query
from msgspec import Meta, Struct

from tablee.community.people.codes import ID_PATTERN

PathId = Annotated[str, Path(pattern=ID_PATTERN)]
Page = Annotated[int, Query(ge=1, le=100_000)]
FormText = Annotated[str, Meta(max_length=1000)]
SoughtName = Annotated[str, Query(max_length=100)]


class Done(Struct):
    """A success with nothing else to report."""

    ok: bool = True

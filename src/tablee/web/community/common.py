"""What the community's routes share."""

from typing import Annotated

from fastapi import Path, Query, Request, Response
from msgspec import Struct

from tablee.community.people.codes import ID_PATTERN
from tablee.community.people.guests import Credentials
from tablee.web.messages import JsonResponse
from tablee.web.shell.set_aside import switch_to

PathId = Annotated[str, Path(pattern=ID_PATTERN)]
SoughtName = Annotated[str, Query(max_length=100)]


class Done(Struct):
    """The answer when there is nothing to tell but success."""

    ok: bool = True


async def signed_in(request: Request, credentials: Credentials) -> Response:
    response = JsonResponse(credentials)
    await switch_to(request, response, credentials.id, credentials.token)
    return response

"""The answers that set or clear the session cookie."""

from fastapi import Request, Response

from tablee.community.people.tokens import Credentials
from tablee.web.community.common import Done
from tablee.web.identity import clear_cookie
from tablee.web.messages import JsonResponse
from tablee.web.shell.set_aside import switch_to


async def signed_in(request: Request, credentials: Credentials) -> Response:
    response = JsonResponse(credentials)
    await switch_to(request, response, credentials.id, credentials.token)
    return response


def signed_out() -> Response:
    response = JsonResponse(Done())
    clear_cookie(response)
    return response

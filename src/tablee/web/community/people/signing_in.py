"""The answers that set or clear the session cookie."""

from contextlib import suppress
from functools import partial

from fastapi import Request, Response

from tablee.coaching.puzzles import adopt_attempts
from tablee.community.people.tokens import Credentials
from tablee.runtime.refusals import Refusal
from tablee.web.community.common import Done
from tablee.web.identity import clear_cookie, community_of, identify
from tablee.web.messages import JsonResponse
from tablee.web.shell.set_aside import switch_to


async def signed_in(request: Request, credentials: Credentials) -> Response:
    response = JsonResponse(credentials)
    await switch_to(request, response, credentials.id, credentials.token)
    return response


async def signed_in_to_account(request: Request, credentials: Credentials) -> Response:
    """The puzzles that this browser has tried as a guest then count for the account."""
    with suppress(Refusal):  # The browser's token may be stale, or banned.
        if (guest := await identify(request)) and guest.kind == "guest":
            adopt = partial(adopt_attempts, guest_id=guest.id, account_id=credentials.id)
            await community_of(request).db.write(adopt)
    return await signed_in(request, credentials)


def signed_out() -> Response:
    response = JsonResponse(Done())
    clear_cookie(response)
    return response

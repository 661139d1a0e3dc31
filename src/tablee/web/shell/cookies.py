"""Cookies that last as long as they are used.

Browsers keep a cookie for 400 days at most, and Safari one that a script set for only seven. So the
server sets each of them again with every page.
"""

import re
from collections.abc import Collection, Mapping, Sequence

from starlette.requests import Request
from starlette.responses import Response

from tablee.core.languages import LANGUAGES
from tablee.web.identity import COOKIE, COOKIE_SECONDS, over_https, set_cookie, token_of, visitor_of

PREFERENCES: Mapping[str, Collection[str]] = {
    "lang": LANGUAGES,
    "theme": ("auto", "light", "dark"),
    "motion": ("auto", "reduce"),
}
GUESTS_COOKIE = "tablee-guests"
MAX_GUESTS = 10
TOKEN = re.compile(r"[\w-]{1,100}", re.ASCII)


def renew_cookies(request: Request, response: Response) -> Response:
    """Set the cookies again on a page's response. This works on a 304 too."""
    # What a script fetched may arrive after a sign-in or a new choice, and must not undo it.
    destination = request.headers.get("sec-fetch-dest", "document")
    if destination != "document" or request.url.path.startswith("/parts/"):
        return response
    token = request.cookies.get(COOKIE)
    if token and token == token_of(request) and visitor_of(request):
        set_cookie(request, response, token)
    if GUESTS_COOKIE in request.cookies:
        set_guest_tokens(request, response, guest_tokens(request))
    for name, values in PREFERENCES.items():
        if (value := request.cookies.get(name, "")) in values:
            set_preference(request, response, name, value)
    return response


def guest_tokens(request: Request) -> list[str]:
    """The tokens of the guests that the browser has set aside, without any found to be expired."""
    sent = TOKEN.findall(request.cookies.get(GUESTS_COOKIE, ""))[:MAX_GUESTS]
    return getattr(request.state, "guest_tokens", sent)


def set_guest_tokens(request: Request, response: Response, tokens: Sequence[str]) -> None:
    """With none, the cookie is deleted."""
    value, seconds = ".".join(tokens[:MAX_GUESTS]), COOKIE_SECONDS if tokens else 0
    secure = over_https(request)
    response.set_cookie(GUESTS_COOKIE, value, seconds, secure=secure, httponly=True, samesite="lax")


def set_preference(request: Request, response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, COOKIE_SECONDS, secure=over_https(request), samesite="lax")

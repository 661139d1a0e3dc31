"""The community's templates, with what they all need."""

from pathlib import Path
from typing import Any

from fastapi import Request, Response
from markupsafe import Markup

from tablee.web.community.presenting import Formatter
from tablee.web.identity import community_of, visitor_of
from tablee.web.shell.language import language_of
from tablee.web.shell.rendering import fragment, render

TEMPLATES = Path(__file__).parent
"""A template is named by its path from here, such as `social/templates/profile.html`."""


def page(request: Request, template: str, /, **values: Any) -> Response:
    return render(request, template, folder=TEMPLATES, **_common_values(request) | values)


def part(request: Request, template: str, /, **values: Any) -> Markup:
    return fragment(request, template, TEMPLATES, **_common_values(request) | values)


def _common_values(request: Request) -> dict[str, Any]:
    show = Formatter(language_of(request), community_of(request).clock.now())
    return {"me": visitor_of(request), "show": show}

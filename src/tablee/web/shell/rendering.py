"""Jinja templates, in the visitor's language."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.requests import Request
from starlette.responses import Response

from tablee.ai.bots.levels import BOT_NAMES, LADDER, LEVEL_NAMES
from tablee.community.club import FrontPage
from tablee.community.moderation.report_kinds import REPORT_KINDS
from tablee.core.languages import LANGUAGES, SOURCE_LANGUAGE, translate, translations
from tablee.core.text import Text
from tablee.web.identity import community_of, is_outsider, visitor_of
from tablee.web.shell.assets.files import SHELL_FILES, site_files
from tablee.web.shell.assets.page_links import with_versioned_files
from tablee.web.shell.cookies import renew_cookies
from tablee.web.shell.language import language_of
from tablee.web.shell.responses import Content

TEMPLATES = Path(__file__).parent / "templates"


def render(
    request: Request,
    template: str,
    /,
    *,
    folder: Path = TEMPLATES,
    status: int = 200,
    **values: Any,
) -> Response:
    """A page from a template in `folder`, which may extend `base.html`."""
    page = fragment(request, template, folder, **values)
    response = Content.of(page.encode(), "text/html").respond(request, status, private=True)
    return renew_cookies(request, response)


def fragment(request: Request, template: str, folder: Path, /, **values: Any) -> Markup:
    environment = _environment(folder, language_of(request))
    outsider = is_outsider(request)
    drawn = environment.get_template(template).render(
        request=request,
        visitor=None if outsider else visitor_of(request),
        outsider=outsider,
        club=FrontPage() if outsider else community_of(request).club.front_page,
        **values,
    )
    return Markup(with_versioned_files(drawn))


@cache
def _environment(folder: Path, language: str) -> Environment:
    catalogue = translations(language)

    def localised(value: object) -> object:
        return translate(value, language) if isinstance(value, Text) else value

    def fill(pattern: str, values: dict[str, object]) -> Markup:
        # Markup.format escapes each value, unless it is markup already.
        filled = {name: _isolated(localised(value)) for name, value in values.items()}
        return escape(pattern).format(**filled)

    def gettext(message: str, /, **values: object) -> Markup:
        return fill(catalogue.gettext(message), values)

    def ngettext(singular: str, plural: str, n: int, /, **values: object) -> Markup:
        return fill(catalogue.ngettext(singular, plural, abs(n)), {"n": n, **values})

    environment = Environment(
        loader=FileSystemLoader([folder, TEMPLATES]),
        autoescape=True,
        # Like the files that they name, templates are read once.
        auto_reload=False,
        undefined=StrictUndefined,
        finalize=localised,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["localised"] = localised
    environment.policies["json.dumps_kwargs"] = {"default": localised, "separators": (",", ":")}
    environment.globals.update(
        _=gettext,
        ngettext=ngettext,
        icon_symbols=_icon_symbols(),
        import_map=Markup(site_files().import_map),
        language=language,
        languages=LANGUAGES,
        levels={level: LEVEL_NAMES[level] for level in LADDER},
        bot_names=BOT_NAMES,
        report_kinds=REPORT_KINDS,
        source_language=SOURCE_LANGUAGE,
    )
    return environment


def _icon_symbols() -> Markup:
    """With a prefix, so that no symbol shares an id with a part of the page."""
    lines = (SHELL_FILES / "img/icons.svg").read_text(encoding="utf-8").splitlines()
    return Markup("".join(lines[1:-1]).replace('<symbol id="', '<symbol id="icon-'))


def _isolated(value: object) -> object:
    """Two right-to-left names in one sentence would otherwise swap places."""
    if isinstance(value, str) and {"R", "AL", "AN"} & set(map(unicodedata.bidirectional, value)):
        return "\u2068" + value + "\u2069"
    return value

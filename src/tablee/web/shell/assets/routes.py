"""Serving the site's files. A request picks from a list, so no path can lead out of a folder."""

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from tablee.web.shell.assets import styles
from tablee.web.shell.assets.files import site_files
from tablee.web.shell.responses import Content


def install(app: FastAPI) -> None:
    """Call this first: routes are tried in order, and most requests are for files."""
    app.add_route("/v/{version}/{address:path}", _versioned_file, include_in_schema=False)
    for prefix in site_files().prefixes:
        app.add_route(prefix + "/{name:path}", _plain_file, include_in_schema=False)
    app.add_route("/messages/{language}.js", _plain_file, include_in_schema=False)


async def _versioned_file(request: Request) -> Response:
    address = "/" + request.path_params["address"]
    current = request.path_params["version"] == site_files().version
    # A page from before an upgrade can use new pictures, but new scripts may not fit its old ones.
    # The 404 makes it reload: see `rescue.js`.
    if not current and address.endswith(".js"):
        raise HTTPException(404)
    sheets = address.split(styles.SEPARATOR)
    content = styles.joined(*sheets) if styles.can_join(sheets) else _content(address)
    return content.respond(request, immutable=current)


async def _plain_file(request: Request) -> Response:
    """For what must keep one address, such as the service worker and the app's icons."""
    return _content(request.scope["path"]).respond(request)


def _content(address: str) -> Content:
    if address not in site_files().bodies:
        raise HTTPException(404)
    return site_files().content(address)

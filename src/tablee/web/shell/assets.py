"""Scripts, styles and pictures, served from a folder."""

from functools import lru_cache
from pathlib import Path

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from tablee.web.shell.responses import Content

SHELL_FILES = Path(__file__).parent / "static"
# Not `mimetypes`: on Windows it trusts the registry, which often calls scripts plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


def serve_files(app: FastAPI, prefix: str, *folders: Path) -> None:
    """Serve the folders' files under `prefix`, such as `/static`."""
    # A request only ever picks from this list, so no path can lead out of the folder.
    files = {
        path.relative_to(folder).as_posix(): path
        for folder in folders
        for path in folder.rglob("*")
        if path.suffix in MEDIA_TYPES
    }

    async def asset(request: Request) -> Response:
        path = files.get(request.path_params["name"])
        if path is None:
            raise HTTPException(404)
        return _content(path, path.stat().st_mtime_ns).respond(request)

    app.add_route(prefix + "/{name:path}", asset, include_in_schema=False)


@lru_cache(maxsize=512)
def _content(path: Path, _modified: int) -> Content:
    return Content.of(path.read_bytes(), MEDIA_TYPES[path.suffix])

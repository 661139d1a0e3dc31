"""Compressed answers that a browser can keep and check again cheaply."""

import gzip
import hashlib
from dataclasses import dataclass
from typing import Self

from starlette.requests import Request
from starlette.responses import Response

LARGE = 100_000
"""From this size, a body is compressed at the fastest level, to keep the response quick."""


@dataclass(frozen=True)
class Content:
    """A body, compressed once however often it is sent."""

    media_type: str
    plain: bytes
    gzipped: bytes
    etag: str

    @classmethod
    def of(cls, body: bytes, media_type: str) -> Self:
        digest = hashlib.blake2b(body, digest_size=10).hexdigest()
        effort = 6 if len(body) < LARGE else 1
        return cls(media_type, body, gzip.compress(body, effort, mtime=0), f'W/"{digest}"')

    def respond(
        self, request: Request, status: int = 200, *, private: bool = False, immutable: bool = False
    ) -> Response:
        """The browser revalidates its copy at each use, unless it is `immutable`."""
        keeping = "max-age=31536000, immutable" if immutable else "no-cache"
        headers = {
            "Cache-Control": f"{'private' if private else 'public'}, {keeping}",
            "ETag": self.etag,
            "Vary": "Accept-Encoding, Accept-Language, Cookie" if private else "Accept-Encoding",
        }
        if status == 200 and self.etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        wants_gzip = "gzip" in request.headers.get("accept-encoding", "")
        if wants_gzip and len(self.gzipped) < len(self.plain):
            headers["Content-Encoding"] = "gzip"
            return Response(self.gzipped, status, headers, self.media_type)
        return Response(self.plain, status, headers, self.media_type)

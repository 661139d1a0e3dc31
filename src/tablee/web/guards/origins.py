"""Protection against cross-site request forgery (CSRF)."""

from collections.abc import Mapping
from urllib.parse import urlsplit

Headers = Mapping[bytes, bytes]


class Origins:
    """The site's own origins are the one in the `Host` header, and its public address."""

    def __init__(self, public_url: str | None) -> None:
        self._public = _origin_of(public_url) if public_url else None

    def is_foreign(self, headers: Headers, secure: bool) -> bool:
        # Browsers never add this header by themselves, nor let another site add it.
        if headers.get(b"authorization", b"")[:7].lower() == b"bearer ":
            return False
        fetched_from = headers.get(b"sec-fetch-site")
        origin = headers.get(b"origin")
        if origin is None:
            return fetched_from in (b"cross-site", b"same-site")
        if fetched_from == b"same-origin" or origin == self._public:
            return False
        host = headers.get(b"host", b"").lower()
        if origin == b"https://" + host.removesuffix(b":443"):
            return False
        return secure or origin != b"http://" + host.removesuffix(b":80")

    def shows_https(self, headers: Headers) -> bool:
        """Whether the visitor uses HTTPS, as far as a tunnel or proxy lets that be seen."""
        by_name = b"https://" + headers.get(b"host", b"").lower().removesuffix(b":443")
        origin = headers.get(b"origin", b"")
        return by_name in (self._public, origin) or (
            origin == self._public and origin.startswith(b"https:")
        )


def _origin_of(url: str) -> bytes:
    """The address as a browser writes it in `Origin`."""
    parts = urlsplit(url)
    default_port = ":443" if parts.scheme == "https" else ":80"
    host = parts.netloc.lower().removesuffix(default_port)
    return f"{parts.scheme}://".encode() + host.encode("idna")

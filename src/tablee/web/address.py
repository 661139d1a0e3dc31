"""The address that invitations carry."""

import ipaddress
import socket
from urllib.parse import urlsplit

from tablee.core.errors import TableeError
from tablee.core.text import Text, excerpt
from tablee.web.settings import Settings

EVERY_INTERFACE = ("0.0.0.0", "::", "")


def invitation_address(settings: Settings) -> str:
    """The best address for other people to use, with no slash at the end."""
    if settings.public_url:
        return _checked(settings.public_url)
    host = _network_host() if settings.host in EVERY_INTERFACE else settings.host
    return _http_address(host, settings.port)


def own_address(settings: Settings) -> str:
    """The address for a browser on this computer."""
    host = "127.0.0.1" if settings.host in EVERY_INTERFACE else settings.host
    return _http_address(host, settings.port)


def _http_address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_local(address: str) -> bool:
    """Whether an address works on this computer only."""
    host = ""
    try:
        host = urlsplit(address).hostname or ""
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _checked(public_url: str) -> str:
    try:
        parts = urlsplit(public_url.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or parts.path.strip("/") or parts.query or parts.username:
        raise TableeError(
            Text(
                "--public-url must look like https://games.example.org, with no path, "
                "not “{given}”.",
                {"given": excerpt(public_url, 80)},
            )
        )
    return f"{parts.scheme}://{parts.netloc.lower()}"


def _network_host() -> str:
    # Connecting a UDP socket sends nothing: it only asks the system which interface it would use.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return "127.0.0.1"
        return str(probe.getsockname()[0])

"""The address that invitations carry."""

import ipaddress
import socket
from urllib.parse import urlsplit

from tablee.core.errors import TableeError
from tablee.core.text import Text, excerpt
from tablee.web.settings import Settings

EVERY_INTERFACE = ("0.0.0.0", "::", "")
VIRTUAL_INTERFACES = (
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tun",
    "utun",
    "vbox",
    "veth",
    "vir",
    "vm",
    "wg",
)
"""How the names of containers', virtual machines' and VPNs' interfaces begin."""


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
    """This computer's likeliest address on the home network, or loopback if it has none."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (
            name.lower().startswith(VIRTUAL_INTERFACES),
            not entry.address.startswith("192.168."),
            entry.address,
        )
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up
        and entry.family == socket.AF_INET
        and not entry.address.startswith(("127.", "169.254."))
    ]
    return min(found)[-1] if found else "127.0.0.1"

"""Bundling a page's adjacent style sheets, and those that they import, into one response.

Over HTTP/1.1 a browser fetches six files at a time, so on a slow link their number is what counts.
"""

import re
from functools import lru_cache
from urllib.parse import urljoin

from tablee.web.shell.assets.files import site_files
from tablee.web.shell.responses import Content

SEPARATOR = ","
MOST_JOINED = 8

linked: set[str] = set()
"""The bundles that this node's pages link to. Requests for any other are rate-limited."""

_IMPORT = re.compile(r'^@import "([^"]+)"(?: layer\(([\w-]+)\))?;', re.M)
_URL = re.compile(r"""(url\(["']?)([^"')#?]+)""")


def can_join(addresses: list[str]) -> bool:
    """An `@import` that is left, such as one with a condition, must start a sheet of its own."""
    return len(set(addresses)) == len(addresses) <= MOST_JOINED and all(
        _is_sheet(address) and "@import" not in _standalone(address) for address in addresses
    )


def link(addresses: list[str]) -> str:
    address = f"/v/{site_files().version}{SEPARATOR.join(addresses)}"
    linked.add(address)
    return address


@lru_cache(maxsize=64)
def joined(*addresses: str) -> Content:
    return Content.of("\n".join(map(_standalone, addresses)).encode(), "text/css")


def _is_sheet(address: str) -> bool:
    return address.endswith(".css") and address in site_files().bodies


@lru_cache(maxsize=256)
def _standalone(address: str, importers: tuple[str, ...] = ()) -> str:
    """The sheet with its imports inlined and its URLs absolute, so that it works in a bundle."""
    files = site_files()

    def picture(url: re.Match[str]) -> str:
        target = urljoin(address, url[2])
        return url[1] + files.versioned(target) if target in files.bodies else url[0]

    def imported(rule: re.Match[str]) -> str:
        target, chain = urljoin(address, rule[1]), (*importers, address)
        if target in chain or not _is_sheet(target):
            return rule[0]
        sheet = _standalone(target, chain)
        return f"@layer {rule[2]} {{\n{sheet}}}" if rule[2] else sheet

    text = files.bodies[address].decode("utf-8-sig", errors="replace")
    return _IMPORT.sub(imported, _URL.sub(picture, text))

"""The site's scripts, styles and pictures, read once, under one version.

Source code names a file by its plain address, such as `/static/js/dom.js`. Pages ask for it at
`/v/VERSION/static/js/dom.js`, which browsers may keep for good. All files share the version, so a
page can never mix the modules of two releases.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from urllib.parse import urljoin

from tablee.core.languages import LANGUAGES
from tablee.core.registry import game_class, game_names
from tablee.web.shell.assets.catalogue import browser_catalogue
from tablee.web.shell.responses import Content

WEB = Path(__file__).parents[2]
SHELL_FILES = WEB / "shell/static"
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

# Finds static imports. Missing one only costs a round trip, so a regular expression will do.
_IMPORT = re.compile(rb"""^(?:(?:import|export)\b[^;"'()]*?\bfrom|import)\s*["']([^"']+)""", re.M)


class Files:
    def __init__(self, prefixes: Iterable[str], bodies: Mapping[str, bytes]) -> None:
        self.prefixes = tuple(prefixes)
        self.bodies = bodies
        """By plain address."""
        digest = hashlib.blake2b(digest_size=5)
        for address, body in sorted(bodies.items()):
            digest.update(b"%b %d %b" % (address.encode(), len(body), body))
        self.version = digest.hexdigest()
        moved = {f"{prefix}/": f"/v/{self.version}{prefix}/" for prefix in self.prefixes}
        self.import_map = json.dumps({"imports": moved}, separators=(",", ":"))
        """The import map that sends imports of plain addresses to the versioned ones."""
        self.content = cache(self._content)

    def versioned(self, address: str) -> str:
        """The address at which pages ask for a file. Anything else is returned as it is."""
        return f"/v/{self.version}{address}" if address in self.bodies else address

    def serves(self, path: str) -> bool:
        """Whether a request is for one of the files, at either of its addresses."""
        return path.removeprefix(f"/v/{self.version}") in self.bodies

    def with_imports(self, modules: Iterable[str]) -> list[str]:
        """These modules and all that they import, nearest first."""
        found = [module for module in dict.fromkeys(modules) if module in self.bodies]
        for module in found:
            for name in _IMPORT.findall(self.bodies[module]):
                if (address := urljoin(module, name.decode())) in self.bodies.keys() - found:
                    found.append(address)
        return found

    def _content(self, address: str) -> Content:
        return Content.of(self.bodies[address], MEDIA_TYPES[Path(address).suffix])


@cache
def site_files() -> Files:
    """Read once, so that an upgrade under a running server changes nothing until it restarts."""
    folders = {
        # One address for both, since the boards of outside games import from it.
        "/static": [SHELL_FILES, WEB / "pages/static"],
        "/community/static": [WEB / "community/static"],
    }
    for name in game_names():
        folders[f"/games/{name}/static"] = [game_class(name).folder() / "static"]
    prefixes = list(folders)
    for folder in WEB.glob("community/*/static"):
        folders[f"/community/static/{folder.parent.name}"] = [folder]
    bodies = {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for prefix in folders
        for folder in folders[prefix]
        for path in folder.rglob("*")
        if path.suffix in MEDIA_TYPES
    }
    messages = {f"/messages/{language}.js": browser_catalogue(language) for language in LANGUAGES}
    return Files(prefixes, bodies | messages)

"""Which pages a search engine may index."""

import re

from tablee.core.registry import game_names

_LESSONS_AND_RULES = ("rules", "tutorial")
_INDEXABLE = re.compile(rf"/|/games/[^/]+/({'|'.join(_LESSONS_AND_RULES)})")


def is_indexable(path: str) -> bool:
    """Only the home page, the rules and the lessons, which name nobody."""
    return _INDEXABLE.fullmatch(path) is not None


def robots_txt() -> str:
    """The same for crawlers (RFC 9309), with the files that they need to draw those pages."""
    folders = ["/v/", "/static/", "/community/static/", "/messages/", "/games/*/static/"]
    pages = [f"/games/{game}/{page}" for game in game_names() for page in _LESSONS_AND_RULES]
    allowed = [f"Allow: {path}" for path in ("/$", *pages, *folders)]
    return "\n".join(["User-agent: *", *allowed, "Disallow: /", ""])

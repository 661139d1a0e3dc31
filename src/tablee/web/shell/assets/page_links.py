"""Pointing a page at the versioned addresses of its files, so that they load together and once.

Templates, those of outside games too, write plain addresses. Users' text is escaped by then, so it
cannot pass for a tag.
"""

import re
from functools import lru_cache

from tablee.web.shell.assets import styles
from tablee.web.shell.assets.files import site_files

_ADDRESS = re.compile(r'(<(?:script|link|img)\b[^<>]*? (?:src|href)=")(/[^"]+)')
_MODULE = re.compile(r'<(?:script type="module" src|link rel="modulepreload" href)="([^"]+)"')
_NEXT_MODULE = re.compile(r'<link rel="prefetch" href="([^"]+\.js)">')
_SHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)">\s*')
_SHEETS = re.compile(f"(?:{_SHEET.pattern})+")


def with_versioned_files(markup: str) -> str:
    head, end_of_head, body = markup.partition("</head>")
    if not end_of_head:
        return _versioned(markup)
    preloads = _preloads(tuple(_MODULE.findall(head)), tuple(_NEXT_MODULE.findall(head)))
    head = _SHEETS.sub(lambda links: _one_link(links[0]), _NEXT_MODULE.sub("", head))
    return _versioned(head) + preloads + end_of_head + _versioned(body)


def _versioned(markup: str) -> str:
    return _ADDRESS.sub(lambda tag: tag[1] + site_files().versioned(tag[2]), markup)


@lru_cache(maxsize=256)
def _preloads(modules: tuple[str, ...], next_modules: tuple[str, ...]) -> str:
    """Name all imports up front, or the browser would find them one level at a time.

    Those to prefetch for the next page come last. They are preloads too, since Safari has no
    prefetch, and a preload is not run.
    """
    needed = site_files().with_imports(modules)
    links = [f'<link rel="modulepreload" href="{each}">' for each in needed if each not in modules]
    links += [
        f'<link rel="modulepreload" fetchpriority="low" href="{each}">'
        for each in site_files().with_imports(next_modules)
        if each not in needed
    ]
    return _versioned("".join(links))


@lru_cache(maxsize=256)
def _one_link(links: str) -> str:
    if not styles.can_join(sheets := _SHEET.findall(links)):
        return links
    return f'<link rel="stylesheet" href="{styles.link(sheets)}">\n'

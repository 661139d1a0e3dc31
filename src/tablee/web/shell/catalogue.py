"""The part of a language's catalogue that scripts need."""

import json
from functools import cache

from tablee.core.languages import catalogue
from tablee.web.shell.responses import Content


@cache
def browser_catalogue(language: str) -> Content:
    messages = {
        message.id if isinstance(message.id, str) else message.id[0]: message.string
        for message in catalogue(language)
        if message.string and any(path.endswith(".js") for path, _line in message.locations)
    }
    data = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    return Content.of(f"globalThis.tableeMessages={data};\n".encode(), "text/javascript")

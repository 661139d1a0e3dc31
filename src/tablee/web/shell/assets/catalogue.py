"""The part of a language's catalogue that scripts need."""

import json

from tablee.core.languages import catalogue


def browser_catalogue(language: str) -> bytes:
    messages = {
        message.id if isinstance(message.id, str) else message.id[0]: message.string
        for message in catalogue(language)
        if message.string and any(path.endswith(".js") for path, _line in message.locations)
    }
    data = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    return f"globalThis.tableeMessages={data};\n".encode()

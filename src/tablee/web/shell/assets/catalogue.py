"""The part of a language's catalogue that scripts need."""

import json

from tablee.ai.bots.levels import BOT_NAMES
from tablee.core.languages import catalogue, translate


def browser_catalogue(language: str) -> bytes:
    messages = {
        message.id if isinstance(message.id, str) else message.id[0]: message.string
        for message in catalogue(language)
        if message.string and any(path.endswith(".js") for path, _line in message.locations)
    }
    bots = {level: translate(name, language) for level, name in BOT_NAMES.items()}
    texts = {"tableeMessages": messages, "tableeBotNames": bots}
    data = json.dumps(texts, ensure_ascii=False, separators=(",", ":"))
    return f"Object.assign(globalThis,{data});\n".encode()

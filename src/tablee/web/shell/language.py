"""Which language a visitor reads."""

from starlette.requests import HTTPConnection

from tablee.core.languages import LANGUAGES, SOURCE_LANGUAGE


def language_of(connection: HTTPConnection) -> str:
    """The visitor's own choice, or else the best of the browser's languages."""
    if (chosen := connection.cookies.get("lang", "")) in LANGUAGES:
        return chosen
    best, best_weight = SOURCE_LANGUAGE, 0.0
    for entry in connection.headers.get("accept-language", "").lower().split(","):
        tag, _, quality = entry.partition(";")
        language = tag.strip().partition("-")[0]
        if language in LANGUAGES and (weight := _weight(quality)) > best_weight:
            best, best_weight = language, weight
    return best


def _weight(quality: str) -> float:
    try:
        return float(quality.strip().removeprefix("q=") or 1)
    except ValueError:
        return 0.0

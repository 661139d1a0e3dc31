"""Turns a user's file into text, in whichever of the documented encodings it was saved."""

import re

ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
)


def decode_text(data: bytes) -> str:
    """The text, with `\\n` for every line end. Raises `UnicodeError` if no encoding fits."""
    # Slow to import, and most programs never read a file.
    import chardet

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise UnicodeError("not text")
    # Joined files have byte-order marks in the middle, and some tools pad the end.
    text = data.decode(found["encoding"]).replace("\ufeff", "").rstrip("\x00\x1a")
    return re.sub(r"\r{1,2}\n|\r", "\n", text)

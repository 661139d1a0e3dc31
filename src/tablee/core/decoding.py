"""Turns a user's file into text, in whichever of the documented encodings it was saved."""

import re

ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
)
# UTF-8's commonest byte sequences, such as "Ã©" for "é", which no Windows-1252 text would hold.
_UTF_8 = re.compile(rb"[\xc3-\xc5][\x80-\xbf]|\xe2\x80|\xf0\x9f|(?:[\xce-\xef][\x80-\xbf]{1,2}){2}")


def decode_text(data: bytes) -> str:
    """The text, with `\\n` for every line end. Raises `UnicodeError` if no encoding fits."""
    # Slow to import, and most programs never read a file.
    import chardet

    # Some tools pad the end. In UTF-16 and UTF-32, the last character may end in zeros of its own.
    body = data.rstrip(b"\0\x1a")
    data = data[: len(body) + -len(body) % 4] if b"\0" in body else body
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise UnicodeError("not text")
    if found["encoding"] == "Windows-1252" and _UTF_8.search(data):
        raise UnicodeError("damaged UTF-8")
    # Joined files have byte-order marks in the middle.
    text = data.decode(found["encoding"]).replace("\ufeff", "").rstrip("\x00\x1a")
    return re.sub(r"\r{1,2}\n|\r", "\n", text)

"""Writing a CSV file that a spreadsheet opens safely, and sending a file to be saved."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from babel.numbers import get_decimal_symbol
from fastapi import Response

from tablee.core.languages import translate
from tablee.core.text import Text

FORMULA_AFTER_SEPARATOR = re.compile(r"""(?<=[,;\t])(?=[\s"]*[-=+@－＝＋＠])""")


def as_csv(rows: Iterable[Iterable[Text | str | int]], language: str) -> bytes:
    """Where numbers have a decimal comma, spreadsheets expect semicolons between cells."""
    point = get_decimal_symbol(language)
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if point == "," else ",", quoting=csv.QUOTE_ALL)
    for row in rows:
        writer.writerow(translate(it, language) if isinstance(it, Text) else it for it in row)
    return file.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """Quotes don't stop a spreadsheet from reading a formula or a number. An apostrophe does.

    A spreadsheet that expects the other separator ignores the quotes, and begins a cell at each one
    inside the name.
    """
    first = unicodedata.normalize("NFKC", name)[:1]
    name = FORMULA_AFTER_SEPARATOR.sub("'", name)
    return name if first.isalpha() else f"'{name}"


def attachment(data: bytes, media_type: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(data, media_type=media_type, headers=headers)

"""Bring the catalogues up to date with the source, and list what lacks a translation.

A message belongs to the nearest folder above its file that has a `locale/`.
"""

import argparse
import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from tablee.core.languages import LANGUAGES, PACKAGE, SOURCE_LANGUAGE, empty_catalogue

MessageId = str | tuple[str, str]

# Babel's own Python and JavaScript extractors lose a call that is nested in another.
_STRING = r"""\s*("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')\s*"""
_JS_CALL = re.compile(rf"(?<![\w$])(?:_\({_STRING}|ngettext\({_STRING},{_STRING})[,)]")


def messages_in(path: Path) -> Iterator[MessageId]:
    if path.suffix == ".py":
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("_"), [ast.Constant(str(text)), *_]):
                    yield text
                case ast.Call(
                    ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), *_]
                ):
                    yield one, many
    elif path.suffix == ".js":
        for text, one, many in _JS_CALL.findall(path.read_text("utf-8")):
            yield ast.literal_eval(text) if text else ast.literal_eval(f"{one}, {many}")
    elif path.suffix == ".html":
        options = {"silent": "false", "trimmed": "true"}
        for _line, message, *_rest in extract_from_file("jinja2", path, options=options):
            yield message if isinstance(message, str) else (message[0], message[1])


def owner_of(path: Path) -> Path | None:
    return next((folder for folder in path.parents if (folder / "locale").is_dir()), None)


def updated(folder: Path, language: str) -> Catalog:
    """The folder's catalogue, with just the messages that its source uses now."""
    known = Catalog()
    if (path := folder / "locale" / f"{language}.po").exists():
        with path.open("rb") as file:
            known = read_po(file)
    catalogue = empty_catalogue(language)
    for source in sorted(folder.rglob("*.*")):
        if owner_of(source) == folder:
            for message in messages_in(source):
                before = known.get(message if isinstance(message, str) else message[0])
                string = before.string if before and before.id == message else None
                catalogue.add(message, string, [(source.relative_to(folder).as_posix(), 0)])
    return catalogue


def written(catalogue: Catalog) -> bytes:
    # Babel's header has dates, which would change the file at every run.
    header = (
        'msgid ""\nmsgstr ""\n'
        f'"Language: {catalogue.locale}\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    )
    for message in catalogue:
        message.flags.clear()
    body = io.BytesIO()
    write_po(body, catalogue, width=100, omit_header=True, include_lineno=False)
    return header.encode() + body.getvalue().rstrip() + b"\n"


def untranslated(catalogue: Catalog) -> list[MessageId]:
    return [
        message.id
        for message in catalogue
        if message.id and not all(message.string if message.pluralizable else [message.string])
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="by default, all of the package's")
    folders = parser.parse_args().folders or [path.parent for path in PACKAGE.rglob("locale")]
    lacking = 0
    for folder in folders:
        (folder / "locale").mkdir(exist_ok=True)
        for language in LANGUAGES.keys() - {SOURCE_LANGUAGE}:
            catalogue = updated(folder.resolve(), language)
            path = folder / "locale" / f"{language}.po"
            path.write_bytes(written(catalogue))
            if missing := untranslated(catalogue):
                print(f"{path} lacks:", *(repr(message) for message in missing), sep="\n  ")
                lacking += len(missing)
    sys.exit(1 if lacking else 0)


if __name__ == "__main__":
    main()

"""Write the shapes that the server sends as TypeScript, for the browser code's type checks.

A test fails when a `server.d.ts` is out of date: run this script then.
"""

import json
from pathlib import Path

from msgspec import Struct, inspect

from tablee.ai.review.commentary import Commentary
from tablee.coaching.lines import LineEnd
from tablee.community.people.former_names import Rename
from tablee.core.languages import PACKAGE
from tablee.core.view import View
from tablee.games.lost_cities import previews as lost_cities
from tablee.games.lost_cities.view import LostCitiesView
from tablee.games.schotten_totten import previews as schotten_totten
from tablee.games.schotten_totten.view import SchottenTottenView
from tablee.games.time_splicers import previews as time_splicers
from tablee.games.time_splicers.view import TimeSplicersView
from tablee.web.api.shapes import ShownTable
from tablee.web.community.tournaments.presenting import RealTable
from tablee.web.pages.analysis_parts import Checked, Deepened, ShownReason
from tablee.web.pages.exercise_pages import Outcome
from tablee.web.pages.review_parts import Opinion
from tablee.web.shell.inbox import Entry, Missed, PlayedDeal, Rescheduled, Seating, SetAside

SHAPES: dict[str, list[type]] = {
    "web/pages/static/js": [
        ShownTable,
        View,
        Commentary,
        Outcome,
        Opinion,
        LineEnd,
        Checked,
        Deepened,
        ShownReason,
    ],
    "web/shell/static/js/inbox": [
        Entry,
        Missed,
        PlayedDeal,
        Rename,
        Rescheduled,
        Seating,
        SetAside,
    ],
    "web/community/tournaments/static": [RealTable],
    "games/lost_cities/static": [
        LostCitiesView,
        lost_cities.Play,
        lost_cities.Discard,
        lost_cities.Tracker,
    ],
    "games/schotten_totten/static": [
        SchottenTottenView,
        schotten_totten.Play,
        schotten_totten.Tracker,
    ],
    "games/time_splicers/static": [TimeSplicersView, time_splicers.Preview, time_splicers.Tracker],
}
PLAIN = {
    inspect.AnyType: "any",
    inspect.BoolType: "boolean",
    inspect.EnumType: "number",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def spelt(kind: inspect.Type, declared: dict[str, str]) -> str:
    """A type in TypeScript. The structs that it names are added to `declared`."""
    match kind:
        case inspect.Metadata(type=inner):
            return spelt(inner, declared)
        case inspect.LiteralType(values=values):
            return " | ".join(map(json.dumps, values))
        case inspect.UnionType(types=types):
            return " | ".join(dict.fromkeys(spelt(each, declared) for each in types))
        case inspect.CollectionType(item_type=item):
            text = spelt(item, declared)
            return f"({text})[]" if "|" in text else f"{text}[]"
        case inspect.NamedTupleType(fields=fields):
            return f"[{', '.join(f'{each.name}: {spelt(each.type, declared)}' for each in fields)}]"
        case inspect.TupleType(item_types=items):
            return f"[{', '.join(spelt(each, declared) for each in items)}]"
        case inspect.DictType(value_type=value):
            return f"Record<string, {spelt(value, declared)}>"
        case (
            inspect.StructType(cls=struct, fields=fields)
            | inspect.DataclassType(cls=struct, fields=fields)
        ):
            omits = issubclass(struct, Struct) and struct.__struct_config__.omit_defaults
            lines = [
                f"  {field.encode_name}{'?' if omits and not field.required else ''}: "
                f"{spelt(field.type, declared)};\n"
                for field in fields
            ]
            declared[struct.__name__] = f"export type {struct.__name__} = {{\n{''.join(lines)}}};\n"
            return struct.__name__
    return PLAIN[type(kind)]


def declarations() -> dict[Path, str]:
    files = {}
    for folder, structs in SHAPES.items():
        declared = {
            "": "// What the server sends. Written by scripts/browser_types.py: do not edit.\n"
        }
        for struct in structs:
            spelt(inspect.type_info(struct), declared)
        files[PACKAGE / folder / "server.d.ts"] = "\n".join(declared.values())
    return files


if __name__ == "__main__":
    for path, text in declarations().items():
        path.write_text(text, encoding="utf-8")

"""What differs from one message to the next, so that a long game is not sent again and again."""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from tablee.core.view import View


def changes(before: Struct, after: Struct) -> dict[str, Any]:
    """The fields of `after` that differ. `static/js/changes.js` applies them.

    `+NAME` has what a list has gained at its end, and `~NAME` the changes within a view.
    """
    found: dict[str, Any] = {}
    fields = zip(after.__struct_encode_fields__, astuple(before), astuple(after), strict=True)
    for name, old, new in fields:
        if old is new or old == new:
            continue
        if type(old) is not type(new):
            found[name] = new
        elif isinstance(new, View):
            found["~" + name] = changes(old, new)
        elif type(new) is tuple and 0 < len(old) < len(new) and new[: len(old)] == old:
            found["+" + name] = new[len(old) :]
        else:
            found[name] = new
    return found

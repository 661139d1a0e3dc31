"""What differs from one message to the next, so that a long game is not sent again and again."""

from itertools import compress
from operator import is_not
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from tablee.core.view import View


def changes(before: Struct, after: Struct) -> dict[str, Any]:
    """The fields of `after` that differ. `static/js/changes.js` applies them.

    `+NAME` has what a list has gained at its end, and `~NAME` the changes within a view.
    """
    found: dict[str, Any] = {}
    olds, news = astuple(before), astuple(after)
    fields = zip(after.__struct_encode_fields__, olds, news, strict=True)
    for name, old, new in compress(fields, map(is_not, olds, news)):
        if type(old) is not type(new):
            found[name] = new
        elif type(new) is tuple and 0 < len(old) < len(new) and new[: len(old)] == old:
            found["+" + name] = new[len(old) :]
        elif isinstance(new, View):
            if within := changes(old, new):
                found["~" + name] = within
        elif old != new:
            found[name] = new
    return found

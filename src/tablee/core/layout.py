"""How the generic board lays out a game that has no board of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tablee.core.text import Text


@dataclass(frozen=True)
class Layout:
    """All of it is optional. Fields are those of the game's view."""

    colours: Mapping[str, str] = field(default_factory=dict)
    """A CSS colour, dark enough to read on ivory, for the cards whose name starts with each key."""
    labels: Mapping[str, Text] = field(default_factory=dict)
    """What to call a field, or a word of a move."""
    rows: Sequence[str] = ()
    """The fields that have an entry for each seat."""
    places: Sequence[str] = ()
    """The table's columns, as moves name them. A list with an item for each is spread over them."""
    owners: Sequence[str] = ()
    """The fields whose values are seats. Any other value there means nobody."""
    hidden: Sequence[str] = ()
    """The fields to leave off the board. They still reach the browser."""

    def __post_init__(self) -> None:
        for name in "rows", "places", "owners", "hidden":
            if isinstance(given := getattr(self, name), str):
                raise TypeError(f"A layout's {name} must be a sequence, such as ({given!r},).")
            object.__setattr__(self, name, tuple(map(str, given)))

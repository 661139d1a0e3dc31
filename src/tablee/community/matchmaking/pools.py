"""What a seeker asks of quick match. Those who ask for the same are a pool."""

from typing import Annotated, Self

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from tablee.community.matchmaking.terms import Terms

SEARCH_PATTERN = "^[A-Za-z0-9_-]{1,64}$"
MOST_ALSO = 5
WEIGHTS = {"game": 16, "preset": 2, "players": 4, "pace": 8, "rated": 1}
"""How much a difference in each field changes a game."""


class Wish(Terms, kw_only=True):
    """`search` is an id that the caller makes up for each new search.

    `also` has other wishes that would do as well.
    """

    players: int = 2
    # To Python, `$` alone also matches before a last line break.
    search: Annotated[str, Meta(pattern=SEARCH_PATTERN + r"(?!\n)")] | UnsetType = UNSET
    also: Annotated[list["Wish"], Meta(max_length=MOST_ALSO)] | UnsetType = UNSET

    @classmethod
    def of(cls, pool: str) -> Self:
        return msgspec.json.decode(pool, type=cls)

    def plain(self) -> Self:
        """The terms alone, spelled one way: two ways of asking for a game must share a pool."""
        preset = self.game_for(self.players).preset
        return replace(self, preset=preset.name if preset else None, search=UNSET, also=UNSET)

    def pool(self) -> str:
        return msgspec.json.encode(self.plain()).decode()

    def differences(self, other: "Wish") -> list[str]:
        """The names of the fields in which two wishes ask for something else."""
        mine, theirs = self.plain(), other.plain()
        return [name for name in WEIGHTS if getattr(mine, name) != getattr(theirs, name)]

    def distance(self, other: "Wish") -> int:
        return sum(WEIGHTS[name] for name in self.differences(other))


class Pool(Struct):
    """People who are looking for the same game. It is `mine` if the caller is one of them."""

    wish: Wish
    seekers: int
    mine: bool = False

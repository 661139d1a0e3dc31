"""The pools of quick match: the seekers who wish for the same game, on the same terms."""

from typing import Annotated, Any, Self

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace
from sqlalchemy import Connection, Select, select

from tablee.community.matchmaking.terms import Terms
from tablee.storage.schema.community import players
from tablee.storage.schema.matchmaking import seeks

SEARCH_PATTERN = "^[A-Za-z0-9_-]{1,64}$"
MOST_ALSO = 5
SILENCE_SECONDS = 8
"""A seeker who has not asked for this long is not paired."""
WEIGHTS = {"game": 16, "preset": 2, "players": 4, "pace": 8, "rated": 1}
"""How far apart two wishes are if they differ in this field."""


class Wish(Terms, kw_only=True):
    """The game that a seeker asks for. `search` is an id that the caller makes up for each search.

    `also` has other wishes that would do as well.
    """

    players: int = 2
    # To Python, `$` alone also matches before a last line break.
    search: Annotated[str, Meta(pattern=SEARCH_PATTERN + r"(?!\n)")] | UnsetType = UNSET
    also: Annotated[list["Wish"], Meta(max_length=MOST_ALSO)] | UnsetType = UNSET

    @classmethod
    def of(cls, pool: str) -> Self:
        return msgspec.json.decode(pool, type=cls)

    def canonical(self) -> Self:
        """The terms alone, in canonical form, so that equal wishes share a pool."""
        preset = self.game_for(self.players).preset
        return replace(self, preset=preset.name if preset else None, search=UNSET, also=UNSET)

    def pool(self) -> str:
        """The pool's key, which `of` turns back into a wish."""
        return msgspec.json.encode(self.canonical()).decode()

    def differences(self, other: "Wish") -> list[str]:
        """The names of the fields in which two wishes ask for something else."""
        mine, theirs = self.canonical(), other.canonical()
        return [name for name in WEIGHTS if getattr(mine, name) != getattr(theirs, name)]

    def distance(self, other: "Wish") -> int:
        return sum(WEIGHTS[name] for name in self.differences(other))


class Pool(Struct):
    """People who are looking for the same game. It is `mine` if the caller is one of them."""

    wish: Wish
    seekers: int
    mine: bool = False


def seeking(now: float) -> Select[*tuple[Any, ...]]:
    """The rows that can be paired, the longest wait first. A player may have several in a pool."""
    return (
        select(seeks)
        .join(players, players.c.id == seeks.c.player_id)
        .where(seeks.c.state == "seeking", seeks.c.seen_at >= now - SILENCE_SECONDS)
        .where(~players.c.banned)
        .order_by(seeks.c.since)
    )


def fullest_pools(connection: Connection, now: float, limit: int) -> dict[str, set[str]]:
    """The players in each of the pools that have the most."""
    pools: dict[str, set[str]] = {}
    for row in connection.execute(seeking(now)):
        pools.setdefault(row.pool, set()).add(row.player_id)
    return dict(sorted(pools.items(), key=lambda pool: (-len(pool[1]), pool[0]))[:limit])

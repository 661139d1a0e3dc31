"""Everyone meets everyone, by the circle method."""

from collections.abc import Sequence


def rounds_for(players: int) -> int:
    return players - 1 + players % 2


def pair(players: Sequence[str], round: int) -> list[tuple[str, ...]]:
    """The tables of a round, from 1, in seat order. With an odd number, one player is alone.

    Over all the rounds, each player has the first seat in half their games, to within one.
    """
    size, turn = rounds_for(len(players)), round - 1
    tables: list[tuple[str, ...]] = []
    for step in range(1, size // 2 + 1):
        facing = players[(turn + step) % size], players[(turn - step) % size]
        tables.append(facing if step % 2 else facing[::-1])
    at_the_hub = (players[turn], *players[size:])
    return [*tables, at_the_hub[::-1] if turn % 2 else at_the_hub]

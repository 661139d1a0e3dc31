"""Cards as numbers, for compiled code.

A card is `colour << 4 | rank`, where a wager has rank 0. A set holds cards of one colour: its two
low bits count the wagers, and bit `n + 1` is the number `n`. Sets add and subtract like numbers.
A column is a set, since its order follows from its cards.
"""

import numpy as np

from tablee.ai.compiled.vectors import bit_length, count_bits
from tablee.ai.compiler import inline

RANKS, COST, BONUS = 11, 20, 20

_TOTALS = np.array(
    [sum(n for n in range(1, RANKS) if (numbers >> (n - 1)) & 1) for numbers in range(1024)],
    np.int8,
)


@inline
def single(rank: int) -> int:
    """The set of just one card."""
    return (2 << rank) - (rank == 0)


@inline
def whole(lowest: int) -> int:
    """Every card of a colour."""
    return (2 << RANKS) - (2 << lowest) + 3


@inline
def copies(cards: int, rank: int) -> int:
    return cards & 3 if rank == 0 else (cards >> (rank + 1)) & 1


@inline
def wagers(cards: int) -> int:
    return cards & 3


@inline
def size(cards: int) -> int:
    return wagers(cards) + int(count_bits(cards >> 2))


@inline
def total(cards: int) -> int:
    return np.int64(_TOTALS[(cards >> 2) & 1023])  # type: ignore[return-value]


@inline
def highest(cards: int) -> int:
    """The highest number, or 0."""
    return int(bit_length(cards >> 2))


@inline
def accepts(column: int, rank: int) -> bool:
    return column < max(4, 2 << rank)


@inline
def fitting(column: int, cards: int) -> int:
    """Those of the cards that could still join the column."""
    return cards if column < 4 else cards & (-4 << highest(column))


@inline
def lower(cards: int, rank: int) -> int:
    """Those of the cards that playing this rank would shut out."""
    return 0 if rank == 0 else cards & ((2 << rank) - 1)


@inline
def score(column: int, bonus_length: int) -> int:
    points = (total(column) - COST) * (1 + wagers(column)) + BONUS * (size(column) >= bonus_length)
    return points * (column != 0)

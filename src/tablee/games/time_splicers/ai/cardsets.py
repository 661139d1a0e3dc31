"""Any set of cards as one integer, so that a rule is a few operations on bits.

A numbered card is bit `4 * number + colour`. The special cards are counters, below and above
those bits, so `cards + (1 << card)` adds a card of any kind and a sum of sets merges them.
"""

from tablee.ai.compiled.vectors import bit_length, count_bits, nth_bit
from tablee.ai.compiler import inline

VORTEX, FREEZE, UNKNOWN = 0, 56, 60
"""Where each counter starts. An unknown card is one that the planner may not look at."""

NUMBERED = (1 << 56) - (1 << 4)
FIRST_COLOUR = NUMBERED // 15
SINGULARITIES = 15 << (4 * 13)


@inline
def suit(colour: int) -> int:
    """Every card of a colour."""
    return FIRST_COLOUR << colour


@inline
def same_number(card: int) -> int:
    return 15 << (card & ~3)


@inline
def copies(cards: int, special: int) -> int:
    return (cards >> special) & 15


@inline
def size(cards: int) -> int:
    specials = copies(cards, VORTEX) + copies(cards, FREEZE) + copies(cards, UNKNOWN)
    return int(count_bits(cards & NUMBERED)) + specials


@inline
def colours_in(cards: int) -> int:
    """One bit for each colour that some numbered cards have."""
    cards |= cards >> 32
    cards |= cards >> 16
    cards |= cards >> 8
    return (cards | (cards >> 4)) & 15


@inline
def nth_card(cards: int, index: int) -> int:
    special = index - count_bits(cards & NUMBERED)
    if special < 0:
        return nth_bit(cards & NUMBERED, index)
    return VORTEX if special < copies(cards, VORTEX) else FREEZE


@inline
def span_around(table: int, card: int) -> int:
    """The cards of its colour from the one before it on the table to the one after, inclusive."""
    colour = suit(card & 3)
    after = table & colour & -(2 << card)
    before = table & colour & ((1 << card) - 1)
    return colour & (after ^ (after - 1)) & -(1 << int(bit_length(before >> 1)))


@inline
def runs_in(cards: int) -> int:
    """Those of some numbered cards that are in a run of three or more."""
    starts = cards & (cards >> 4) & (cards >> 8)
    return starts | (starts << 4) | (starts << 8)


@inline
def run_makers(some: int, others: int) -> int:
    """The cards that would make a run with one of `some` and one of `others`."""
    above = ((some << 4) & (others << 8)) | ((others << 4) & (some << 8))
    below = ((some >> 4) & (others >> 8)) | ((others >> 4) & (some >> 8))
    between = ((some << 4) & (others >> 4)) | ((others << 4) & (some >> 4))
    return (above | below | between) & NUMBERED


@inline
def paired_numbers(cards: int) -> int:
    """Every card of each number that some numbered cards have twice or more."""
    a, b, c, d = cards, cards >> 1, cards >> 2, cards >> 3
    return 15 * (((a & b) | (c & d) | ((a | b) & (c | d))) & FIRST_COLOUR)

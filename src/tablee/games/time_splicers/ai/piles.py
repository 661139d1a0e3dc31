"""Any heap of cards as one integer, so that a rule is a few operations on bits.

A numbered card is bit `4 * number + colour`. The special cards are counters, below and above
those bits, so `pile + (1 << card)` adds a card of any kind and `pile + pile` merges two.
"""

from tablee.ai.compiler import inline
from tablee.ai.vectors import bit_length, count_bits

VORTEX, FREEZE, UNKNOWN = 0, 56, 60
"""Where each counter starts. An unknown card is one that the planner may not look at."""

NUMBERED = (1 << 56) - (1 << 4)
FIRST_COLOUR = NUMBERED // 15
SINGULARITIES = 15 << 4 * 13


@inline
def suit(colour: int) -> int:
    """Every card of a colour."""
    return FIRST_COLOUR << colour


@inline
def same_number(card: int) -> int:
    return 15 << (card & ~3)


@inline
def copies(pile: int, special: int) -> int:
    return pile >> special & 15


@inline
def size(pile: int) -> int:
    specials = copies(pile, VORTEX) + copies(pile, FREEZE) + copies(pile, UNKNOWN)
    return int(count_bits(pile & NUMBERED)) + specials


@inline
def colours_in(cards: int) -> int:
    """One bit for each colour that some numbered cards have."""
    cards |= cards >> 32
    cards |= cards >> 16
    cards |= cards >> 8
    return (cards | cards >> 4) & 15


@inline
def nth_bit(word: int, index: int) -> int:
    """The place of a word's set bit number `index`, found by halving, without a branch."""
    place = 0
    for step in range(6):
        width = 32 >> step
        lower = count_bits(word >> place & (1 << width) - 1)
        beyond = (lower - 1 - index) >> 63
        index -= lower & beyond
        place += width & beyond
    return place


@inline
def nth_card(pile: int, index: int) -> int:
    cards = pile & NUMBERED
    special = index - count_bits(cards)
    if special < 0:
        return nth_bit(cards, index)
    return VORTEX if special < copies(pile, VORTEX) else FREEZE


@inline
def span_around(table: int, card: int) -> int:
    """The cards of its colour from the one before it on the table to the one after, inclusive."""
    colour = suit(card & 3)
    after = table & colour & -(2 << card)
    before = table & colour & (1 << card) - 1
    return colour & (after ^ after - 1) & -(1 << int(bit_length(before >> 1)))


@inline
def runs_in(cards: int) -> int:
    """Those of some numbered cards that are in a run of three or more."""
    starts = cards & cards >> 4 & cards >> 8
    return starts | starts << 4 | starts << 8


@inline
def run_makers(some: int, others: int) -> int:
    """The cards that would make a run with one of `some` and one of `others`."""
    above = (some << 4 & others << 8) | (others << 4 & some << 8)
    below = (some >> 4 & others >> 8) | (others >> 4 & some >> 8)
    between = (some << 4 & others >> 4) | (others << 4 & some >> 4)
    return (above | below | between) & NUMBERED

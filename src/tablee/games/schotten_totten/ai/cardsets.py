"""Sets of cards as bits of a word, and what a side can make of them.

A card is bit 10 × colour + number − 1. The spare bit keeps a run from crossing two colours.
A formation's *strength* is 32 × kind + sum.
"""

from tablee.ai.compiled.vectors import bit_length, count_bits, lowest_bit
from tablee.ai.compiler import helper, inline
from tablee.games.schotten_totten.formations import FormationKind

SUM, RUN, COLOUR, THREE_OF_A_KIND, COLOUR_RUN = map(int, FormationKind)
BLUES, ONES = 0x1FF, sum(1 << (10 * colour) for colour in range(6))
ALL, NEVER = BLUES * ONES, 4

Potential = tuple[int, int, int]
"""The fewest unseen cards that a formation needs, its best sum then, and the cards that fit it."""


@inline
def numbers(cards: int) -> int:
    """Nine bits: the cards with their colours forgotten."""
    cards |= cards >> 30
    return (cards | (cards >> 10) | (cards >> 20)) & BLUES


@inline
def top_sum(cards: int, count: int) -> int:
    total = 0
    for _card in range(count):
        number = bit_length(numbers(cards))
        same = cards & ((ONES << number) >> 1)
        total, cards = total + number, cards ^ (same & -same)
    return total


@inline
def _run(side: int, held: int, unseen: int) -> Potential:
    """A run is known by its lowest bit. It must reach the side's first bit and its last."""
    have, live = side | held, side | held | unseen
    runs = live & (live >> 1) & (live >> 2)
    if side:
        runs &= ((7 << lowest_bit(side)) >> 2) & ((7 << bit_length(side)) >> 3)
    low, middle, high = runs & have, runs & (have >> 1), runs & (have >> 2)
    three, two = low & middle & high, (low & middle) | (high & (low | middle))
    one = low | middle | high
    best = three if three else two if two else one if one else runs
    need = (three == 0) + (two == 0) + (one == 0) + (runs == 0)
    return need, 3 * bit_length(numbers(best)) + 3, best | (best << 1) | (best << 2)


@inline
def _group(side: int, held: int, unseen: int, group: int) -> Potential:
    """Any three cards of a group will do."""
    size = count_bits(side)
    used = min(3 - size, count_bits(held & group))
    need = 3 - size - used
    if side & ~group or count_bits(unseen & group) < need:
        return NEVER, 0, 0
    total = top_sum(side, size) + top_sum(held & group, used) + top_sum(unseen & group, need)
    return need, total, group


@inline
def prospect(kind: int, side: int, held: int, unseen: int) -> Potential:
    """For one kind. With an empty side, one number or one colour is sought only among the held."""
    if kind == COLOUR_RUN:
        return _run(side, held, unseen)
    if kind == SUM:
        return _group(side, held, unseen, ALL)
    if kind == RUN:
        need, total, fitting = _run(numbers(side), numbers(held), numbers(unseen))
        is_pair = count_bits(numbers(side)) < count_bits(side)
        return NEVER if is_pair else need, total, (fitting & ~numbers(side | held)) * ONES
    best, anchors = (NEVER, 0, 0), side & -side if side else held
    while anchors:
        card = lowest_bit(anchors)
        group = BLUES << (card - card % 10) if kind == COLOUR else ONES << (card % 10)
        found, anchors = _group(side, held, unseen, group), anchors & ~group
        if 32 * found[0] - found[1] < 32 * best[0] - best[1]:
            best = found
    return best


@helper
def strength(side: int, cards: int) -> int:
    """Of the best formation that these cards can make of a side, or 0. No filling is listed."""
    for kind in range(COLOUR_RUN, -1, -1):
        need, total, _fitting = prospect(kind, side, cards, 0)
        if need == 0:
            return 32 * kind + total
    return 0


@inline
def outs(pair: int, cards: int, target: int) -> int:
    """Those of the cards that give a side of two more strength than the target."""
    found, base = 0, top_sum(pair, 2)
    for kind in range(target >> 5, COLOUR_RUN + 1):
        need, _total, fitting = prospect(kind, pair, 0, cards)
        too_low = min(9, max(0, target - 32 * kind - base))
        found |= fitting & (((BLUES >> too_low) << too_low) * ONES) if need == 1 else 0
    return found & cards

"""A player with rules of thumb and no foresight: `easy`, and the network's sparring partners."""

from typing import NamedTuple

from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words, noise, uniform
from tablee.games.lost_cities.ai.cardsets import (
    COST,
    accepts,
    fitting,
    highest,
    lower,
    size,
    total,
    wagers,
)
from tablee.games.lost_cities.ai.kernel import (
    COLOURS,
    DECK_SIZE,
    DISCARD,
    PILES,
    STALL,
    TURN,
    column,
    list_puts,
    may_draw,
    top_rank,
)
from tablee.games.lost_cities.ai.sight import look


class Temper(NamedTuple):
    patience: float
    """How many cards it would skip in a column rather than discard."""
    caution: float
    """From 0 to 1: how much it minds opening a column that may not pay."""
    spite: float
    """From 0 to 1: how much it minds a discard that suits the other player."""
    appetite: float
    """Its chance of noticing a useful card on a pile."""
    whim: float
    """Noise on its choices."""


CASUAL = Temper(patience=2.0, caution=0.5, spite=0.2, appetite=0.3, whim=0.6)
BOLD = Temper(patience=1.5, caution=0.0, spite=1.0, appetite=1.0, whim=0.0)


@inline
def any_temper(rng: Words, reckless: bool) -> Temper:
    """A reckless player plays any card that fits, and never looks at the piles."""
    spite, whim = min(1.0, 2 * uniform(rng)), 0.7 * uniform(rng) ** 2
    if reckless:
        return Temper(100.0, 0.0, spite, 0.0, whim)
    patience, appetite = 1 + 8 * uniform(rng) ** 2, min(1.0, 1.5 * uniform(rng))
    return Temper(patience, uniform(rng) ** 2, spite, appetite, whim)


@helper
def habitual_move(state: Words, temper: Temper, rng: Words, puts: Words) -> int:
    best, least = 0, 1e9
    for index in range(list_puts(state, puts)):
        cost = reluctance(state, puts[index], temper) + temper.whim * noise(rng)
        if cost < least:
            best, least = puts[index], cost
    if state[STALL] < 4 and uniform(rng) < temper.appetite:
        for colour in range(state[COLOURS]):
            mine, rank = column(state, state[TURN], colour), top_rank(state[PILES + colour])
            useful = mine != 0 and 0 < rank - highest(mine) <= 4 and colour != best >> 4 & 7
            if useful and may_draw(state, best, colour + 1):
                return best | (colour + 1) << 8
    return best


@helper
def reluctance(state: Words, put: int, temper: Temper) -> float:
    """How bad this looks at a glance, in cards skipped."""
    sight, rank, deck = look(state, state[TURN], put >> 4 & 7), put & 15, int(state[DECK_SIZE])
    if put & DISCARD:
        gift = temper.spite * _use(sight.theirs, rank)
        return temper.patience + gift + _use(sight.mine, rank)
    hoped = fitting(sight.mine, sight.unseen)
    skipped = 0.7 * size(lower(hoped, rank)) * min(1.0, deck / 16)
    skipped += 1.5 * size(lower(fitting(sight.mine, sight.held), rank)) * min(1.0, deck / 8)
    if sight.mine >= 4 or (sight.mine != 0 and rank > 0):
        return skipped - rank * (1 + wagers(sight.mine)) / (4 + deck)
    prospect = total(sight.held - lower(sight.held, rank)) * min(1.0, deck / 10)
    prospect += total(hoped - lower(hoped, rank)) * deck / 120
    shortfall = max(0.0, COST + 4 * (rank == 0) - prospect)
    return skipped + shortfall * (temper.caution / 2 + 0.8 * (deck < 12))


@inline
def _use(cards: int, rank: int) -> float:
    """What a card is worth to the owner of a column."""
    if not accepts(cards, rank):
        return 0.0
    return (3 + rank) * (1 + wagers(cards)) / (8 if cards else 24)

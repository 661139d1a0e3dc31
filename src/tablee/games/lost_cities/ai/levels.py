"""What sets the levels apart, and the heuristic player: `easy`, and the network's partners."""

from typing import NamedTuple

from tablee.ai import rng as random
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words
from tablee.ai.valuation import Level
from tablee.games.lost_cities.ai import layout as at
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
from tablee.games.lost_cities.ai.features import colour_of
from tablee.games.lost_cities.ai.kernel import column, list_puts, may_draw, top_rank


class Style(NamedTuple):
    heuristic: bool = False  # whether it plays by the next four alone, without the network
    patience: float = 1.5  # how many cards it would skip in a column rather than discard
    caution: float = 0.0  # from 0 to 1: how much it minds opening a column that may not pay
    spite: float = 1.0  # from 0 to 1: how much it minds a discard that suits the other player
    alertness: float = 1.0  # its chance of noticing a useful card on a pile
    guidance: float = 0.0  # in training: the heuristic's share in the network's scores
    wager_noise: float = 0.0  # in training: more noise, on playing a wager


# Noise is in points for the network, and in cards skipped for the heuristic.
LEVELS = {
    "easy": Level(0.6, style=Style(True, patience=2.0, caution=0.5, spite=0.2, alertness=0.3)),
    "medium": Level(2.0, style=Style()),
    "expert": Level(effort=14_000, style=Style()),
}
RECKLESS_PATIENCE = 100.0


@inline
def reckless_level(first: float, second: float) -> Level:
    """From two uniform numbers: a player of any card that fits, who never looks at the piles."""
    style = Style(True, RECKLESS_PATIENCE, 0.0, min(1.0, 2 * first), 0.0, 0.0, 0.0)
    return Level(0.7 * second * second, 0, style)


@inline
def noise(_seen: Words, move: int, level: Level, rng: Words) -> float:
    plays_wager = (move & (at.DISCARD | 15)) == 0
    return float(level.noise + plays_wager * level.style.wager_noise) * random.noise(rng)


@helper
def heuristic_move(seen: Words, level: Level, rng: Words, puts: Words) -> int:
    best, least = 0, 1e9
    for index in range(list_puts(seen, puts)):
        cost = put_cost(seen, puts[index], level.style) + level.noise * random.noise(rng)
        if cost < least:
            best, least = puts[index], cost
    if seen[at.STALL] < 4 and random.uniform(rng) < level.style.alertness:
        for colour in range(seen[at.COLOURS]):
            mine, rank = column(seen, seen[at.TURN], colour), top_rank(seen[at.PILES + colour])
            useful = mine != 0 and 0 < rank - highest(mine) <= 4 and colour != ((best >> 4) & 7)
            if useful and may_draw(seen, best, colour + 1):
                return best | ((colour + 1) << 8)
    return best


@helper
def put_cost(seen: Words, put: int, style: Style) -> float:
    """How bad this looks at a glance, in cards skipped."""
    colour, rank, deck = colour_of(seen, (put >> 4) & 7), put & 15, int(seen[at.DECK_SIZE])
    mine, held, hoped = colour.mine, colour.held, fitting(colour.mine, colour.unseen)
    if put & at.DISCARD:
        return style.patience + style.spite * _use(colour.theirs, rank) + _use(mine, rank)
    skipped = 0.7 * size(lower(hoped, rank)) * min(1.0, deck / 16)
    skipped += 1.5 * size(lower(fitting(mine, held), rank)) * min(1.0, deck / 8)
    if mine >= 4 or (mine != 0 and rank > 0):
        return skipped - rank * (1 + wagers(mine)) / (4 + deck)
    prospect = total(held - lower(held, rank)) * min(1.0, deck / 10)
    prospect += total(hoped - lower(hoped, rank)) * deck / 120
    shortfall = max(0.0, COST + 4 * (rank == 0) - prospect)
    return skipped + shortfall * (style.caution / 2 + 0.8 * (deck < 12))


@inline
def _use(cards: int, rank: int) -> float:
    """What a card is worth to the owner of a column."""
    return accepts(cards, rank) * (3 + rank) * (1 + wagers(cards)) / (8 if cards else 24)

"""What sets the levels apart, and the heuristic player that guides the network."""

from typing import NamedTuple

from tablee.ai import rng as random
from tablee.ai.compiled.afterstates import Level
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words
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
    guidance: float = 0.0  # the heuristic's share in the network's scores
    wager_noise: float = 0.0  # in training: more noise, on playing a wager
    misjudgement: float = 0.0  # the most points by which it over- or underrates a put
    eagerness: float = 0.0  # points that it adds for playing a card rather than waiting
    blindness: float = 0.0  # from 0 to 1: how much of a small gift to the other it overlooks
    tolerance: float = 0.0  # the most points that it gives up by one move; 0 for no limit


def _learner(misjudgement: float, naivety: float, tolerance: float) -> Level:
    """The naiver it is, from 0 to 1, the more it plays on sight and overlooks piles and gifts."""
    style = Style(patience=2.0, spite=0.3, alertness=1 - 0.7 * naivety, guidance=0.3)
    style = style._replace(eagerness=2 + 8 * naivety, blindness=0.8 * naivety)
    return Level(style=style._replace(misjudgement=misjudgement, tolerance=tolerance))


LEVELS = {
    "beginner": _learner(32.0, 1.0, tolerance=14.0),
    "easy": _learner(20.0, 0.8, tolerance=12.0),
    "casual": _learner(12.8, 0.55, tolerance=10.5),
    "medium": _learner(7.7, 0.35, tolerance=9.0),
    "strong": _learner(3.4, 0.05, tolerance=7.0),
    "expert": Level(effort=24_000, style=Style()),
}
OBVIOUS = 10
"""Anyone sees a card that is worth this many points."""


@inline
def noise(seen: Words, move: int, level: Level, rng: Words) -> float:
    """In points for the network, and in cards skipped for the heuristic."""
    if level.style.misjudgement:
        return _learners_error(seen, move, level.style, rng[0] ^ seen[at.HANDS + seen[at.TURN]])
    plays_wager = (move & (at.DISCARD | 15)) == 0
    return float(level.noise + plays_wager * level.style.wager_noise) * random.noise(rng)


@helper
def _learners_error(seen: Words, move: int, style: Style, seed: int) -> float:
    """One error for a put, whatever the draw: or the many ways to draw from piles would win out."""
    seat, put, pile = seen[at.TURN], move & 0xFF, (move >> 8) - 1
    error = style.misjudgement * (2 * _uniform(seed, put) - 1)
    if put & at.DISCARD:
        gift = _worth(column(seen, 1 - seat, (put >> 4) & 7), put & 15)
        error += style.blindness * gift if gift < OBVIOUS else -style.misjudgement
    else:
        error += style.eagerness * min(1.0, seen[at.DECK_SIZE] / 16)
    if pile >= 0:
        worth = _worth(column(seen, seat, pile), top_rank(seen[at.PILES + pile]))
        overlooks = worth < OBVIOUS and _uniform(seed, 256) > style.alertness
        dawdles = worth == 0 and (put & at.DISCARD) != 0
        error -= OBVIOUS * overlooks + (0.5 + 0.5 * seen[at.TAKES + seat]) * dawdles
    return float(error)


@inline
def _uniform(seed: int, number: int) -> float:
    return (random.stream(seed, number) & 0xFFFF) / 0x10000


@inline
def _worth(cards: int, rank: int) -> int:
    """What a number would add to a column that is under way."""
    return rank * (1 + wagers(cards)) if cards and rank > 0 and accepts(cards, rank) else 0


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

"""Where a playout's points lie: the mover's expeditions, then the opponent's."""

from tablee.ai.compiled.afterstates import Floats
from tablee.ai.compiler import helper
from tablee.ai.rng import Words
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai.cardsets import COST, score, total, wagers
from tablee.games.lost_cities.ai.kernel import column

PARTS, MEASURES, TURNS = 2 * at.MAX_COLOURS, 3, 0


@helper
def measure(start: Words, end: Words, out: Floats) -> None:
    """A column's score, what its new wagers add to that, and whether it was started at all."""
    for part in range(PARTS):
        seat, colour = start[at.TURN] ^ (part // at.MAX_COLOURS), part % at.MAX_COLOURS
        cards = column(end, seat, colour)
        new_wagers = wagers(cards) - wagers(column(start, seat, colour))
        out[part, 0] = score(cards, start[at.BONUS_LENGTH])
        out[part, 1] = new_wagers * (total(cards) - COST)
        out[part, 2] = cards != 0

"""Who claims each stone in a playout: the mover's claims, then the opponent's."""

from tablee.ai.compiled.afterstates import Floats
from tablee.ai.compiler import helper
from tablee.ai.rng import Words
from tablee.games.schotten_totten.ai import kernel as at
from tablee.games.schotten_totten.cards import STONES

PARTS, MEASURES, TURNS = 2 * STONES, 1, 0


@helper
def measure(start: Words, end: Words, out: Floats) -> None:
    for part in range(PARTS):
        seat = start[at.TURN] ^ (part // STONES)
        out[part, 0] = (end[at.OWNED + seat] >> (part % STONES)) & 1

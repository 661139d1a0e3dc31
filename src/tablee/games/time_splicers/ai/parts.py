"""Who gets the next crystals in a playout: the mover's tokens, then each seat from the mover on."""

from tablee.ai.compiled.afterstates import Floats
from tablee.ai.compiler import helper
from tablee.ai.rng import Words
from tablee.games.time_splicers.ai import layout as at

PARTS, MEASURES, TURNS = 1 + at.MOST_SEATS, 1, 4


@helper
def measure(start: Words, end: Words, out: Floats) -> None:
    mover, players = start[at.TURN], start[at.PLAYERS]
    out[0, 0] = end[at.TOKENS + mover]
    for later in range(players):
        cell = at.CRYSTALS + (mover + later) % players
        out[1 + later, 0] = end[cell] - start[cell]

"""A seat's observation. docs/research.md has the layout."""

from tablee.ai.compiled.interfaces import Observations
from tablee.ai.compiled.vectors import write_bits
from tablee.ai.compiler import helper
from tablee.ai.rng import Words
from tablee.games.schotten_totten.ai import kernel as at

_SETS, _FLAGS = 19, 4 * 9


def size(_game: object) -> int:
    return _SETS * at.CARDS + _FLAGS + 6


@helper
def observe(state: Words, seat: int, out: Observations) -> None:
    for plane in range(_SETS):
        cards = state[at.SIDES + ((plane - 1) ^ seat) if plane else at.HANDS + seat]
        for colour in range(6):
            write_bits(out, at.CARDS * plane + 9 * colour, cards >> (10 * colour), 9)
    rest = out[_SETS * at.CARDS :]
    for rival in range(2):
        write_bits(rest, 9 * rival, state[at.OWNED + (seat ^ rival)], 9)
        for stone in range(9):
            rest[18 + 9 * rival + stone] = state[at.RANKS + 2 * stone + (seat ^ rival)] & 1
        rest[_FLAGS + rival] = state[at.TOTALS + (seat ^ rival)] / 10
    rest[-4], rest[-3] = state[at.DECK_SIZE] / 42, state[at.ROUNDS_LEFT] / 2
    rest[-2], rest[-1] = state[at.CLAIMS_WAIT], state[at.TURN] == seat

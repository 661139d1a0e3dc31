"""Playing a move forward on one guess at the hidden cards, to see what it is worth."""

import math
from typing import NamedTuple

from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words, uniform
from tablee.games.lost_cities.ai.habits import any_temper, habitual_move
from tablee.games.lost_cities.ai.kernel import DECK, DECK_SIZE, TURN, lead, play_in_round
from tablee.games.lost_cities.ai.network import Desk
from tablee.games.lost_cities.ai.valuation import dawdling, greediest, value_moves, win_chance

DEPTH, ENDGAME_DEPTH = 4, 8
"""The searcher's own further moves in a line. Longer lines gain less than their noise costs."""
ENDGAME = 12
"""From this size of deck down, lines usually reach the end of the round."""
LAST_CARDS = 2
"""Only this late is a move picked by its own spread: earlier, chasing it just loses points."""


class Terms(NamedTuple):
    """What all the lines of one search share."""

    point: float
    reckless: float
    """The chance that the other player is reckless."""


@helper
def play_line(line: Words, desk: Desk, move: int, terms: Terms) -> tuple[float, int]:
    """The worth of a move, and the work that it took to find. Each side sees only its own hand.

    The worth is the mean of the searcher's next estimates, whose errors partly cancel. Once the
    round is over, its outcome stands for those still to come.
    """
    seat, depth = line[TURN], ENDGAME_DEPTH if line[DECK_SIZE] <= ENDGAME else DEPTH
    reckless, temper = uniform(line) < terms.reckless, any_temper(line, True)
    cost, left, worths = 1, depth, 0.0
    play_in_round(line, move)
    while line[DECK_SIZE] and left:
        if line[TURN] == seat:
            best = _next_move(line, desk, terms.point)
            worths += worth(line, desk.leads[best], desk.spreads[best], terms.point)
            play_in_round(line, desk.moves[best])
            cost, left = cost + 1, left - 1
        elif reckless:
            _play_from_below(line, habitual_move(line, temper, line, desk.moves))
        else:
            _play_from_below(line, desk.moves[_next_move(line, desk, terms.point)])
            cost += 1
    worths += left * worth(line, float(lead(line, seat)), 0.0, terms.point)
    return worths / depth, cost


@helper
def _play_from_below(line: Words, move: int) -> None:
    """The other player draws from the bottom of the deck, which is as random as its top.

    So each side gets the same cards in every line, even after a draw from a pile.
    """
    if move >> 8 == 0:
        bottom, top = line[DECK], DECK + line[DECK_SIZE] - 1
        for place in range(DECK, top):
            line[place] = line[place + 1]
        line[top] = bottom
    play_in_round(line, move)


@helper
def _next_move(line: Words, desk: Desk, point: float) -> int:
    count = value_moves(line, desk, False)
    if line[DECK_SIZE] > LAST_CARDS:
        return greediest(line, desk, count, 0.0, line)
    best, most = 0, -math.inf
    for index in range(count):
        value = first_impression(line, desk, index, 0.0, point)
        if value > most:
            best, most = index, value
    return best


@inline
def first_impression(state: Words, desk: Desk, index: int, spread: float, point: float) -> float:
    """The worth of a move on the desk, by the network alone."""
    ahead = desk.leads[index] - dawdling(state, desk.moves[index])
    own_spread = state[DECK_SIZE] <= LAST_CARDS
    return worth(state, ahead, desk.spreads[index] if own_spread else spread, point)


@inline
def worth(state: Words, ahead: float, spread: float, point: float) -> float:
    """The chance of winning, plus `point` for each point of lead."""
    return win_chance(state, ahead, spread) + point * ahead

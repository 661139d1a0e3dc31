"""The levels of bot, and whole games between them."""

import numpy as np
from numpy.typing import NDArray

from tablee.ai.brain import LEVELS
from tablee.ai.chance import Words, stream
from tablee.ai.compiler import kernel
from tablee.games.lost_cities.ai.habits import CASUAL, habitual_move
from tablee.games.lost_cities.ai.kernel import (
    RNG,
    TURN,
    begin,
    goes_on,
    play,
    points,
    random_move,
)
from tablee.games.lost_cities.ai.network import Desks
from tablee.games.lost_cities.ai.search import POINT, Ledger, search
from tablee.games.lost_cities.ai.valuation import greediest, value_moves

RANDOM, EASY, MEDIUM, EXPERT = range(len(LEVELS))

MEDIUM_WHIM = 2.0
"""Points of noise on the network's values, which hold `medium` back."""


@kernel
def choose(
    state: Words, level: int, budget: float, desks: Desks, ledger: Ledger, rng: Words
) -> int:
    desk = desks.careful
    if level == RANDOM:
        return random_move(state)
    if level == EASY:
        return habitual_move(state, CASUAL, rng, desk.moves)
    if level == MEDIUM:
        count = value_moves(state, desk, False)
        return int(desk.moves[greediest(state, desk, count, MEDIUM_WHIM, rng)])
    best = 0
    for index in range(search(state, desks, ledger, budget, POINT, rng)):
        if ledger.worths[index] > ledger.worths[best]:
            best = index
    return int(ledger.moves[best])


@kernel
def play_games(
    state: Words,
    levels: Words,
    desks: Desks,
    ledger: Ledger,
    seed: int,
    first: int,
    scores: NDArray[np.int32],
) -> int:
    moves = 0
    for row in range(len(scores)):
        state[RNG] = stream(seed, first + row)
        begin(state)
        while goes_on(state):
            play(state, choose(state, levels[state[TURN]], 1.0, desks, ledger, state))
            moves += 1
        scores[row, 0], scores[row, 1] = points(state, 0), points(state, 1)
    return moves

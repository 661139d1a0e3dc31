"""Whole games on the fast path."""

import math

import numpy as np
from numpy.typing import NDArray

from tablee.ai.chance import Words, stream
from tablee.ai.compiler import inline, kernel
from tablee.ai.vectors import Blocks
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.kernel import deal, list_moves, play, random_move
from tablee.games.time_splicers.ai.knowledge import hide
from tablee.games.time_splicers.ai.planning import Style
from tablee.games.time_splicers.ai.search import Search, decide

Scores = NDArray[np.int32]


@kernel
def play_randomly(state: Words, rng: Words, seed: int, first: int, scores: Scores) -> int:
    """`play_games` with every seat random, which needs neither the network nor its compiling."""
    moves = 0
    for row in range(len(scores)):
        start_game(state, rng, seed, first + row)
        while state[at.PHASE] != at.OVER:
            play(state, random_move(state, rng))
            moves += 1
        write_scores(state, scores[row])
    return moves


@kernel
def play_games(
    net: Blocks,
    search: Search,
    styles: tuple[Style, ...],
    state: Words,
    seen: Words,
    rng: Words,
    seed: int,
    first: int,
    scores: Scores,
) -> int:
    """Fill in the scores of games `first`, `first + 1`…, and return the moves made.

    A seat whose slip is infinite plays at random.
    """
    moves = 0
    for row in range(len(scores)):
        start_game(state, rng, seed, first + row)
        while state[at.PHASE] != at.OVER:
            seat = state[at.TURN]
            if styles[seat].slip == math.inf or list_moves(state, search.moves) == 1:
                move = random_move(state, rng)
            else:
                hide(state, seat, seen)
                move = decide(net, seen, search, rng, styles[seat])
            play(state, move)
            moves += 1
        write_scores(state, scores[row])
    return moves


@inline
def start_game(state: Words, rng: Words, seed: int, number: int) -> None:
    """The cards and the players draw on separate generators, so a deal is the same for any bots."""
    state[at.RNG], rng[0] = stream(seed, 2 * number), stream(seed, 2 * number + 1)
    deal(state)


@inline
def write_scores(state: Words, scores: Scores) -> None:
    for seat in range(len(scores)):
        scores[seat] = state[at.CRYSTALS + seat]

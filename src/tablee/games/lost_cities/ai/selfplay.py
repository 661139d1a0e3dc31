"""Rounds that the network plays for practice, and the lessons drawn from them by TD(λ)."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.chance import Words, below, noise, stream, uniform
from tablee.ai.compiler import helper, kernel
from tablee.games.lost_cities.ai.cardsets import single
from tablee.games.lost_cities.ai.features import (
    CONTEXT,
    INPUTS,
    Inputs,
    describe_colour,
    describe_context,
)
from tablee.games.lost_cities.ai.habits import STEADY, any_temper, habitual_move, reluctance
from tablee.games.lost_cities.ai.kernel import (
    BONUS_LENGTH,
    COLOURS,
    DECK_SIZE,
    HAND_SIZE,
    HANDS,
    LOWEST,
    MAX_COLOURS,
    RNG,
    ROUNDS,
    TAKE_BACK,
    TURN,
    begin,
    card_in,
    lead,
    play,
)
from tablee.games.lost_cities.ai.network import Desk
from tablee.games.lost_cities.ai.sight import after_put, after_taking, look
from tablee.games.lost_cities.ai.valuation import dawdling, scored_by, value_moves

TRACE = 0.65
"""The λ of TD(λ): how far a lesson looks past the next estimate."""
SPARRING = 0.35
"""The share of rounds played against rules of thumb, so that the network learns to spot them."""
VENTURES = 0.06
"""The share of moves chosen with much more noise than usual."""
BLUNDERS = 0.004
"""The share of moves made almost at random, so that the network can also judge bad moves."""

# A lesson's notes.
SEAT, COLOUR_COUNT, FROM_DECK, HABITUAL, LEAD, BEST, CHOSEN, TARGET, OUTCOME = range(9)


class Lessons(NamedTuple):
    """Positions just after a move, each as its maker saw it, and what came of them."""

    context: Inputs
    colours: Inputs
    unseen: Inputs
    hidden: Inputs
    """Those of the unseen cards that the other player really held."""
    notes: NDArray[np.float32]


def new_lessons(count: int) -> Lessons:
    return Lessons(
        np.zeros((count, CONTEXT), np.int16),
        np.zeros((count, MAX_COLOURS, INPUTS), np.int16),
        np.zeros((count, MAX_COLOURS), np.int16),
        np.zeros((count, MAX_COLOURS), np.int16),
        np.zeros((count, OUTCOME + 1), np.float32),
    )


@kernel
def practise(
    state: Words, desk: Desk, lessons: Lessons, games: int, whim: float, guidance: float
) -> int:
    """Play rounds with mixed options, and return the number of lessons written.

    `guidance` favours small steps up a column. Without it at first, self-play learns to open none.
    """
    written = 0
    for _game in range(games):
        _pick_options(state)
        begin(state)
        partner = below(state, 2) if uniform(state) < SPARRING else -1
        temper = any_temper(state)
        first = written
        while state[DECK_SIZE]:
            if state[TURN] == partner:
                play(state, habitual_move(state, temper, state, desk.moves))
                continue
            move, best, chosen = _explore(state, desk, whim, guidance)
            if written < len(lessons.notes):
                _record(state, move, lessons, written)
                notes = lessons.notes[written]
                notes[BEST], notes[CHOSEN], notes[HABITUAL] = best, chosen, partner >= 0
                written += 1
            play(state, move)
        _look_back(state, lessons.notes[first:written])
    return written


@helper
def _pick_options(state: Words) -> None:
    state[LOWEST] = 1 + below(state, 2)
    state[BONUS_LENGTH] = 10 - state[LOWEST]
    state[COLOURS] = 5 + (uniform(state) < 0.15)
    state[TAKE_BACK] = uniform(state) < 0.08
    state[ROUNDS] = 1


@helper
def _explore(state: Words, desk: Desk, whim: float, guidance: float) -> tuple[int, float, float]:
    """A move to try, the lead that the best move promises, and the lead that this one does."""
    mood = uniform(state)
    whim *= 50 if mood < BLUNDERS else 5 if mood < VENTURES else 1
    count = value_moves(state, desk, mood < BLUNDERS)
    best, chosen, most = -math.inf, 0, -math.inf
    for index in range(count):
        move = desk.moves[index]
        best = max(best, desk.leads[index])
        worth = desk.leads[index] - dawdling(state, move) + whim * noise(state)
        if guidance:
            worth -= guidance * reluctance(state, move, STEADY)
        if worth > most:
            chosen, most = index, worth
    return desk.moves[chosen], best, desk.leads[chosen]


@helper
def _record(state: Words, move: int, lessons: Lessons, row: int) -> None:
    seat = state[TURN]
    describe_context(state, lessons.context[row])
    for colour in range(state[COLOURS]):
        sight = look(state, seat, colour)
        if colour == move >> 4 & 7:
            sight = after_put(sight, move)
        if colour + 1 == move >> 8:
            sight = after_taking(sight)
        describe_colour(sight, state[BONUS_LENGTH], lessons.colours[row, colour])
        lessons.unseen[row, colour], lessons.hidden[row, colour] = sight.unseen, -sight.known
    for slot in range(HAND_SIZE):
        card = card_in(state[HANDS + 1 - seat], slot)
        lessons.hidden[row, card >> 4] += single(card & 15)
    notes = lessons.notes[row]
    notes[SEAT], notes[COLOUR_COUNT], notes[FROM_DECK] = seat, state[COLOURS], move >> 8 == 0
    notes[LEAD] = lead(state, seat) + scored_by(state, move)


@helper
def _look_back(state: Words, notes: NDArray[np.float32]) -> None:
    """Give each of a finished round's lessons its target, along each player's own moves."""
    for seat in range(2):
        outcome = lead(state, seat)
        target = float(outcome)
        for row in range(len(notes) - 1, -1, -1):
            if notes[row, SEAT] == seat:
                notes[row, TARGET], notes[row, OUTCOME] = target, outcome
                # Only the surprise is passed back, so that exploring is not held against a move.
                target = notes[row, BEST] + TRACE * (target - notes[row, CHOSEN])
            else:
                # Nor is the other player's exploring a gift to count on.
                target -= notes[row, BEST] - notes[row, CHOSEN]


@kernel
def spar(state: Words, desk: Desk, games: int) -> float:
    """The network's share of wins against assorted rules of thumb, on fixed deals."""
    wins = 0.0
    for game in range(games):
        state[RNG] = stream(0, game // 2)
        _pick_options(state)
        begin(state)
        temper, seat = any_temper(state), game % 2
        while state[DECK_SIZE]:
            if state[TURN] == seat:
                play(state, _explore(state, desk, 0.0, 0.0)[0])
            else:
                play(state, habitual_move(state, temper, state, desk.moves))
        wins += (1 + np.sign(lead(state, seat))) / 2
    return wins / games

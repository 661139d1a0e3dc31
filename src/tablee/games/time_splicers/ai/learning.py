"""Self-play and learning from it: TD(λ) along each seat's own plans."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiler import helper, inline, kernel
from tablee.ai.layers import accumulate, backward, clear, sigmoid
from tablee.ai.rng import Words, stream
from tablee.ai.vectors import Blocks, load, relu
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai import network
from tablee.games.time_splicers.ai.codec import hide
from tablee.games.time_splicers.ai.features import MOST_FACTS, describe
from tablee.games.time_splicers.ai.kernel import deal, play
from tablee.games.time_splicers.ai.network import CHANCE, DRIVE, HALVES, SECOND, evaluate
from tablee.games.time_splicers.ai.planning import (
    Plans,
    Style,
    best_of,
    outcome,
    plan,
    slip_into,
    value,
)

_LEARNER, _GREEDY = Style(), Style(greed=1.0)

_SECOND_ERROR, _FIRST_ERROR = SECOND + 1, SECOND + 2
WORK_ROWS = _FIRST_ERROR + 1


class Recipe(NamedTuple):
    slip: float
    """How far self-play strays from its best move, to explore."""
    trace: float
    """The λ of TD(λ)."""
    discount: float
    """What is left of the drive after a round."""


class Lessons(NamedTuple):
    """The ends of the plans that were followed, one a row."""

    facts: Words
    counts: Words
    turns: Words
    targets: NDArray[np.float64]
    """Until its game is over, a row holds the plan's own values here."""
    best: NDArray[np.float64]
    """The values of the best plan, which exploring may have passed over."""

    @classmethod
    def blank(cls, rows: int) -> "Lessons":
        counts, turns = np.empty((2, rows), np.int64)
        targets, best = np.empty((2, rows, 2))
        return cls(np.empty((rows, MOST_FACTS), np.int64), counts, turns, targets, best)


@kernel
def self_play(
    net: Blocks,
    blank_net: Blocks,
    plans: Plans,
    states: Words,
    seen: Words,
    rng: Words,
    seed: int,
    recipe: Recipe,
    greedy_seats: Words,
    lessons: Lessons,
) -> int:
    """Play a game in each state, and return the number of lessons. There are two a turn at most.

    A game's `greedy_seats` has a bit for each seat that the greedy player takes: it has the
    `blank_net`, all zeros, so that only its greed counts.
    """
    row = 0
    for number in range(len(states)):
        state, first_row = states[number], row
        # The cards and the players have separate generators, so a deal is the same for any weights.
        state[at.RNG], rng[0] = stream(seed, 2 * number), stream(seed, 2 * number + 1)
        deal(state)
        known = (-1, -1)
        while state[at.PHASE] != at.OVER:
            seat = state[at.TURN]
            hide(state, seat, seen)
            if greedy_seats[number] >> seat & 1:
                count = plan(blank_net, seen, plans, _GREEDY)
            else:
                count = plan(net, seen, plans, _LEARNER)
            chosen = slip_into(seen, plans, count, rng, recipe.slip)
            # Until a card is drawn, the later moves of a turn only carry out its plan.
            if known != (state[at.TURNS_FINISHED], state[at.DECK]):
                known = state[at.TURNS_FINISHED], state[at.DECK]
                _record(net, plans, seat, best_of(plans.values, count), chosen, lessons, row)
                lessons.turns[row] = state[at.TURNS_FINISHED]
                row += 1
            play(state, plans.moves[chosen])
        for seat in range(state[at.PLAYERS]):
            _set_targets(state, seat, recipe, lessons, first_row, row)
    return row


@helper
def _record(
    net: Blocks, plans: Plans, seat: int, best: int, chosen: int, lessons: Lessons, row: int
) -> None:
    end = plans.ends[chosen]
    hoped, got = value(net, plans.ends[best], seat, plans), value(net, end, seat, plans)
    for head in (DRIVE, CHANCE):
        lessons.best[row, head] = sigmoid(hoped[head])
        lessons.targets[row, head] = sigmoid(got[head])
    lessons.counts[row] = 0 if end[at.PHASE] == at.OVER else describe(end, seat, lessons.facts[row])


@inline
def _set_targets(
    state: Words, seat: int, recipe: Recipe, lessons: Lessons, first_row: int, end_row: int
) -> None:
    for head in (DRIVE, CHANCE):
        target, later = outcome(state, seat)[head], state[at.TURNS_FINISHED]
        for row in range(end_row - 1, first_row - 1, -1):
            turn = lessons.turns[row]
            if turn % state[at.PLAYERS] == seat:
                target *= recipe.discount if head == DRIVE and turn < later else 1
                surprise = target - lessons.targets[row, head]
                lessons.targets[row, head] = min(max(target, 0.0), 1.0)
                target, later = lessons.best[row, head] + recipe.trace * surprise, turn


@kernel
def learn(net: Blocks, gradient: Blocks, work: Blocks, lessons: Lessons, rows: Words) -> None:
    """Add the gradient of the cross-entropy on these lessons."""
    for row in rows:
        facts, count = lessons.facts[row], lessons.counts[row]
        guess = evaluate(net, work, facts, count)
        clear(work, _SECOND_ERROR)
        for head in (DRIVE, CHANCE):
            error = sigmoid(guess[head]) - lessons.targets[row, head]
            accumulate(gradient, network.HEADS + head, relu(load(work, SECOND)), error)
            accumulate(work, _SECOND_ERROR, load(net, network.HEADS + head), error)
        for unit in range(work.shape[1]):
            work[_SECOND_ERROR, unit] *= work[SECOND, unit] > 0
        accumulate(gradient, network.SECOND_BIAS, load(work, _SECOND_ERROR), 1.0)
        for half in range(HALVES):
            clear(work, _FIRST_ERROR)
            layer = network.SECOND_LAYER + 64 * half
            backward(net, gradient, layer, work, half, _SECOND_ERROR, _FIRST_ERROR)
            errors = load(work, _FIRST_ERROR)
            for index in range(count):
                accumulate(gradient, HALVES * facts[index] + half, errors, 1.0)

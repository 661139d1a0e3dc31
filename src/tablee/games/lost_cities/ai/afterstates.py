"""The lead that the network expects after each move, and the chance of winning that follows."""

import math
from typing import NamedTuple

import numpy as np

from tablee.ai.compiled.afterstates import (
    LEAD,
    SCORE,
    Floats,
    Level,
    Values,
    Workspace,
    best_of,
    write_values,
)
from tablee.ai.compiled.layers import accumulate, sigmoid
from tablee.ai.compiled.vectors import Blocks, add, load, store
from tablee.ai.compiler import helper, inline
from tablee.ai.facts import Inputs
from tablee.ai.rng import Words
from tablee.games.lost_cities.ai import kernel as rules
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai import network
from tablee.games.lost_cities.ai.cardsets import fitting, lower, score, single, size
from tablee.games.lost_cities.ai.features import after, colour_of, describe_colour, describe_context
from tablee.games.lost_cities.ai.levels import heuristic_move, put_cost
from tablee.games.lost_cities.ai.network import EMBED, HIDDEN, PART, POINTS, SPARE, SUM, embed

ROUND_SPREAD = 42.0
"""The standard deviation of a whole round's margin between good players."""
POINT = 0.0005
"""A point's utility beside a win's: enough to play on properly when the result is certain."""
LAST_CARDS = 2
"""Only this late is a move valued by its own spread: earlier, chasing that just loses points."""
_PAIRED = 3
"""Unless all moves are wanted, only so many of the best puts are tried with the piles."""

# Rows of `work`: the whole sum by source of the draw, each colour's part, and changes to those.
AFTER_PILE, _AFTER_DECK, _NOW = range(SPARE, SPARE + 3)
_PUT = _NOW + at.MAX_COLOURS


class Scratch(NamedTuple):
    spreads: Floats  # for each move, the standard deviation of its lead
    hidden: Words  # the cards of the deck and the other hand
    odds: Floats  # for each, that it is in the hand
    keys: Floats


def new_scratch() -> Scratch:
    spreads, odds, keys = np.zeros((3, at.MAX_MOVES))
    return Scratch(spreads, np.zeros(at.MAX_MOVES, np.int64), odds, keys)


@helper
def value_moves(
    net: Blocks, seen: Words, workspace: Workspace, level: Level, all_moves: bool, rng: Words
) -> int:
    moves, values, spreads = workspace.moves, workspace.values, workspace.own.spreads
    if level.style.heuristic:
        moves[0] = heuristic_move(seen, level, rng, moves)
        return 1
    workspace.valued[0] += 1
    count = _expect(net, seen, workspace, all_moves)
    best = best_of(values, count, SCORE)
    usual_spread, least = spreads[best], values[best, LEAD] - level.style.tolerance
    for index in range(count):
        move, lead, points = moves[index], values[index, LEAD], values[index, SCORE]
        spread = spreads[index] if seen[at.DECK_SIZE] <= LAST_CARDS else usual_spread
        found = utility(seen, points, spread), win_chance(seen, lead, spread), lead
        if level.style.guidance:
            heuristic = -5 * put_cost(seen, move, level.style) - 10 * (lead - points)
            points += level.style.guidance * (heuristic - points)
        points -= 1000 * (level.style.tolerance > 0 and lead < least)
        write_values(values[index], found, points, rules.ends_round(seen, move))
    return count


@inline
def _expect(net: Blocks, seen: Words, workspace: Workspace, all_moves: bool) -> int:
    """Write moves with their leads, scores and spreads: the puts first, then their other draws."""
    moves, values, spreads = workspace.moves, workspace.values, workspace.own.spreads
    work = workspace.work
    embed_position(net, seen, work, workspace.inputs)
    ahead, count = rules.lead(seen, seen[at.TURN]), 0
    for index in range(rules.list_puts(seen, moves)):
        if all_moves or not _is_wasteful(seen, moves[index]):
            moves[count] = put = moves[index]
            _change(net, seen, workspace, (put >> 4) & 7, put, _PUT + count)
            store(work, SUM, add(load(work, _AFTER_DECK), load(work, _PUT + count)))
            spreads[count] = _read_sum(net, seen, work, put, ahead, values[count])
            count += 1
    puts, is_choosy = count, not all_moves and seen[at.DECK_SIZE] > LAST_CARDS
    bar = _nth_best(values, puts, _PAIRED) if is_choosy else -math.inf
    for pile in range(seen[at.COLOURS]):
        if seen[at.PILES + pile]:  # No card has colour 7, so this move only takes.
            _change(net, seen, workspace, pile, (7 << 4) | ((pile + 1) << 8), PART)
        for index in range(puts):
            if values[index, LEAD] >= bar and rules.may_draw(seen, moves[index], pile + 1):
                moves[count] = move = moves[index] | ((pile + 1) << 8)
                store(work, SUM, add(load(work, _PUT + index), load(work, PART)))
                if ((move >> 4) & 7) == pile:
                    _change(net, seen, workspace, pile, move, SUM)
                accumulate(work, SUM, load(work, AFTER_PILE), 1.0)
                spreads[count] = _read_sum(net, seen, work, move, ahead, values[count])
                count += 1
    return count


@helper
def embed_position(net: Blocks, seen: Words, work: Blocks, inputs: Inputs) -> None:
    """Work out what all moves share: the context, and each colour as it stands."""
    describe_context(seen, inputs)
    for from_deck in range(2):
        network.set_context(net, work, inputs, from_deck, AFTER_PILE + from_deck)
    for colour in range(seen[at.COLOURS]):
        describe_colour(colour_of(seen, colour), seen[at.BONUS_LENGTH], inputs)
        embed(net, work, inputs, HIDDEN, EMBED, _NOW + colour)
        for row in range(AFTER_PILE, _AFTER_DECK + 1):
            accumulate(work, row, load(work, _NOW + colour), 1.0)


@helper
def _change(net: Blocks, seen: Words, room: Workspace, colour: int, move: int, row: int) -> None:
    """Write what the sum gains from a move's effect on one colour."""
    work, inputs = room.work, room.inputs
    describe_colour(after(colour_of(seen, colour), colour, move), seen[at.BONUS_LENGTH], inputs)
    embed(net, work, inputs, HIDDEN, EMBED, row)
    accumulate(work, row, load(work, _NOW + colour), -1.0)


@helper
def _read_sum(net: Blocks, seen: Words, work: Blocks, move: int, ahead: int, row: Floats) -> float:
    """Write a move's lead and score, and return its spread."""
    gain, spread = network.heads(net, work)
    goes_on = not rules.ends_round(seen, move)
    row[LEAD] = ahead + scored_by(seen, move) + goes_on * POINTS * gain
    # A penalty for each draw from a pile in a row keeps games moving.
    row[SCORE] = row[LEAD] - 0.1 * (1 + seen[at.STALL]) * (move >> 8 != 0)
    return goes_on * max(1.0, POINTS * spread)


@inline
def scored_by(seen: Words, move: int) -> int:
    cards, length = rules.column(seen, seen[at.TURN], (move >> 4) & 7), seen[at.BONUS_LENGTH]
    played = 0 if move & at.DISCARD else single(move & 15)
    return score(cards + played, length) - score(cards, length)


@inline
def _is_wasteful(seen: Words, put: int) -> bool:
    """A play that shuts out two numbers in hand, with time enough to play them all."""
    colour = colour_of(seen, (put >> 4) & 7)
    shut_out = lower(fitting(colour.mine, colour.held), put & 15) & ~3
    return bool((put & at.DISCARD) == 0 and seen[at.DECK_SIZE] > 16 and size(shut_out) >= 2)


@inline
def _nth_best(values: Floats, count: int, place: int) -> float:
    bar = math.inf
    for _place in range(place):
        above, bar = bar, -math.inf
        for index in range(count):
            bar = max(bar, values[index, LEAD] if values[index, LEAD] < above else bar)
    return bar


@inline
def win_chance(seen: Words, lead: float, spread: float) -> float:
    """Φ(lead / σ), where σ takes in the later rounds too, and Φ(z) ≈ sigmoid(1.75 z)."""
    later = (seen[at.ROUNDS] - 1 - seen[at.ROUND]) * ROUND_SPREAD * ROUND_SPREAD
    return sigmoid(1.75 * lead / max(1e-3, math.sqrt(spread * spread + later)))


@inline
def utility(seen: Words, lead: float, spread: float) -> float:
    return win_chance(seen, lead, spread) + POINT * lead


@inline
def outcome(state: Words, seat: int) -> Values:
    """At the end of a round, which is as far as a rollout goes."""
    lead = float(rules.lead(state, seat))
    return utility(state, lead, 0.0), win_chance(state, lead, 0.0), lead


@helper
def describe(seen: Words, workspace: Workspace, index: int, inputs: Inputs) -> None:
    describe_context(seen, inputs)
    move = workspace.moves[index]
    inputs[network.COLOUR_COUNT], inputs[network.FROM_DECK] = seen[at.COLOURS], move >> 8 == 0
    for colour in range(seen[at.COLOURS]):
        changed = after(colour_of(seen, colour), colour, move)
        describe_colour(changed, seen[at.BONUS_LENGTH], inputs[network.STARTS[colour] :])

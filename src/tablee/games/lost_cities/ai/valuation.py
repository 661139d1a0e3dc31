"""The network's opinion of each move, and the chance of winning that follows from it."""

import math

from tablee.ai.compiler import helper, inline, kernel
from tablee.ai.layers import sigmoid
from tablee.ai.rng import Words, noise
from tablee.ai.vectors import add, add_scaled, load, store, zeros
from tablee.games.lost_cities.ai.cardsets import fitting, lower, score, single, size
from tablee.games.lost_cities.ai.features import describe_colour, describe_context
from tablee.games.lost_cities.ai.kernel import (
    BONUS_LENGTH,
    COLOURS,
    DECK_SIZE,
    DISCARD,
    HAND_SIZE,
    MAX_COLOURS,
    PILES,
    ROUND,
    ROUNDS,
    STALL,
    TURN,
    column,
    ends_round,
    lead,
    list_puts,
    may_draw,
)
from tablee.games.lost_cities.ai.network import (
    HIDDEN,
    RECKLESS,
    SPARE,
    SUM,
    Desk,
    Desks,
    conclude,
    context_sum,
    embed,
    output,
    set_context,
)
from tablee.games.lost_cities.ai.sight import Sight, after_put, after_taking, look

ROUND_SPREAD = 42.0
"""The standard deviation of a whole round's margin between good players."""
SUSPECT = 0.55
"""Above this chance, the other player is met as a reckless one. All start just below it."""
_LOGISTIC = 1.75
"""Turns standard deviations into log-odds."""

# Rows of the working space: the whole position by source of the draw, then single colours.
_AFTER_PILE, _AFTER_DECK, _BOTH = range(SPARE, SPARE + 3)
_NOW = _BOTH + 1
_TAKEN = _NOW + MAX_COLOURS
_PUT = _TAKEN + MAX_COLOURS

# Unless all moves are wanted, only so many of the best cards to put down are tried with piles.
_PAIRED = 3


@helper
def value_moves(state: Words, desk: Desk, all_moves: bool) -> int:
    """Write moves and their values on the desk; return how many. Unlikely ones may be left out."""
    work, moves, seat = desk.work, desk.moves, state[TURN]
    ahead = lead(state, seat)
    _survey(state, desk)
    puts = 0
    for index in range(list_puts(state, moves)):
        put = moves[index]
        colour = put >> 4 & 7
        sight = look(state, seat, colour)
        if all_moves or not _wasteful(sight, put, state[DECK_SIZE]):
            _embed_change(state, desk, after_put(sight, put), colour, _PUT + puts)
            store(work, SUM, add(load(work, _AFTER_DECK), load(work, _PUT + puts)))
            _note(state, desk, puts, put, ahead)
            puts += 1

    bar = -math.inf if all_moves or state[DECK_SIZE] <= 2 else _nth_best(desk, puts, _PAIRED)
    count = puts
    for pile in range(state[COLOURS]):
        sight = look(state, seat, pile)
        if state[PILES + pile]:
            _embed_change(state, desk, after_taking(sight), pile, _TAKEN + pile)
        for index in range(puts):
            put = moves[index]
            if desk.leads[index] < bar or not may_draw(state, put, pile + 1):
                continue
            if put >> 4 & 7 == pile:
                _embed_change(state, desk, after_taking(after_put(sight, put)), pile, _BOTH)
            else:
                store(work, _BOTH, add(load(work, _PUT + index), load(work, _TAKEN + pile)))
            store(work, SUM, add(load(work, _AFTER_PILE), load(work, _BOTH)))
            _note(state, desk, count, put | (pile + 1) << 8, ahead)
            count += 1
    return count


@inline
def _survey(state: Words, desk: Desk) -> None:
    """Work out what all moves share: the context, and each colour as it stands."""
    net, work, inputs = desk.net, desk.work, desk.inputs
    describe_context(state, inputs)
    set_context(net, work, inputs)
    for from_deck in range(2):
        store(work, _AFTER_PILE + from_deck, context_sum(net, inputs, from_deck))
    colours = zeros()
    for colour in range(state[COLOURS]):
        describe_colour(look(state, state[TURN], colour), state[BONUS_LENGTH], inputs)
        embed(net, work, inputs, HIDDEN, _NOW + colour)
        colours = add(colours, load(work, _NOW + colour))
    for row in range(_AFTER_PILE, _AFTER_DECK + 1):
        store(work, row, add(load(work, row), colours))


@helper
def _embed_change(state: Words, desk: Desk, sight: Sight, colour: int, row: int) -> None:
    """Write what the sum gains if the colour comes to look like this."""
    describe_colour(sight, state[BONUS_LENGTH], desk.inputs)
    embed(desk.net, desk.work, desk.inputs, HIDDEN, row)
    store(desk.work, row, add_scaled(load(desk.work, row), load(desk.work, _NOW + colour), -1.0))


@helper
def _note(state: Words, desk: Desk, index: int, move: int, ahead: int) -> None:
    gain, spread = 0.0, 0.0
    if not ends_round(state, move):
        gain, spread = conclude(desk.net, desk.work)
    desk.moves[index] = move
    desk.leads[index] = ahead + scored_by(state, move) + gain
    desk.spreads[index] = spread


@inline
def scored_by(state: Words, move: int) -> int:
    if move & DISCARD:
        return 0
    cards, length = column(state, state[TURN], move >> 4 & 7), state[BONUS_LENGTH]
    return score(cards + single(move & 15), length) - score(cards, length)


@inline
def _wasteful(sight: Sight, put: int, deck_size: int) -> bool:
    """A play that shuts out two numbers in hand, with time enough to play them all."""
    shut_out = lower(fitting(sight.mine, sight.held), put & 15) & ~3
    return put & DISCARD == 0 and deck_size > 2 * HAND_SIZE and size(shut_out) >= 2


@inline
def _nth_best(desk: Desk, count: int, place: int) -> float:
    bar = math.inf
    for _place in range(place):
        best = -math.inf
        for index in range(count):
            best = max(best, desk.leads[index] if desk.leads[index] < bar else -math.inf)
        bar = best
    return bar


@inline
def dawdling(state: Words, move: int) -> float:
    """A small charge, in points, for each draw from a pile in a row: it keeps games moving."""
    return 0.1 * (1 + int(state[STALL])) if move >> 8 else 0.0


@helper
def greediest(state: Words, desk: Desk, count: int, whim: float, rng: Words) -> int:
    """The index of the valued move with the best lead, give or take `whim` points of noise."""
    best, most = 0, -math.inf
    for index in range(count):
        worth = desk.leads[index] - dawdling(state, desk.moves[index])
        if whim:
            worth += whim * noise(rng)
        if worth > most:
            best, most = index, worth
    return best


@inline
def win_chance(state: Words, ahead: float, spread: float) -> float:
    """The chance of winning the game, from the lead expected after this round; a tie is half."""
    later_rounds = state[ROUNDS] - 1 - state[ROUND]
    return sigmoid(
        _LOGISTIC * ahead / max(1e-3, math.sqrt(spread**2 + later_rounds * ROUND_SPREAD**2))
    )


@kernel
def outlook(state: Words, seat: int, desk: Desk) -> tuple[float, float]:
    """The lead that a seat can expect at the end of the round, and its spread."""
    if seat == state[TURN]:
        best = greediest(state, desk, value_moves(state, desk, False), 0.0, state)
        return desk.leads[best], desk.spreads[best]
    state[TURN] = seat
    gain, spread = _as_it_stands(state, desk)
    state[TURN] = 1 - seat
    return lead(state, seat) + gain, spread


@helper
def _as_it_stands(state: Words, desk: Desk) -> tuple[float, float]:
    """Without a move, a seat stands as if it had just taken a card that it could see."""
    _survey(state, desk)
    store(desk.work, SUM, load(desk.work, _AFTER_PILE))
    return conclude(desk.net, desk.work)


@helper
def suspicion(state: Words, desk: Desk) -> float:
    """The chance that the other player is reckless."""
    _as_it_stands(state, desk)
    return sigmoid(output(desk.net, desk.work, RECKLESS))


@inline
def suited(state: Words, desks: Desks) -> Desk:
    return desks.reckless if suspicion(state, desks.reckless) > SUSPECT else desks.careful

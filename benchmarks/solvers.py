"""Plain endgame solvers with open hands, which share no search with the product's."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, permutations
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from tablee.core.game import AnyGame, AnyState

Solved = Callable[[str | None], int]
"""One deal's result for the mover (1, 0 or -1), after a given move or else the best one."""
Ints = NDArray[np.int64]

PILE_DRAWS = 2
"""How many more each seat may make in Lost Cities."""
COLOURS = "YBWGR"
MOST_NODES = 15_000
"""For a position of Schotten Totten, whose solver plays on the readable rules."""


class TooLarge(Exception):
    """The solver gave up."""


def decided_chance(game: AnyGame, view: Any) -> float | None:
    """The mover's chance, if all the deals give one result, and one move gets it in all of them."""
    deals = _cities_deals(game, view) if game.name == "lost-cities" else _stones_deals(game, view)
    result = deals[0](None)
    if any(solved(None) != result for solved in deals[1:]):
        return None
    if result < 0 or any(all(solved(move) == result for solved in deals) for move in view.legal):
        return (result + 1) / 2
    return None


def _stones_deals(game: AnyGame, view: Any) -> list[Solved]:
    """With one card left, each unseen card may be that one."""
    states, seeds, nodes = {}, count(), count()
    while len(states) < len(view.unseen()):
        state = game.sample_state(view, next(seeds))
        states[state.view(1 - view.turn).hand] = state

    def wins(state: AnyState, known: dict[object, bool], only: str | None = None) -> bool:
        if state.winners is not None:
            return state.winners == [view.turn]
        if next(nodes) > MOST_NODES:
            raise TooLarge
        seen, is_mine = state.view(state.turn), state.turn == view.turn
        sides = tuple(frozenset(side) for row in seen.sides for side in row)
        key = sides, seen.owners, seen.complete_first, state.turn, only
        with suppress(KeyError):
            return known[key]
        moves = sorted(seen.legal, key=lambda move: -game.rule_of_thumb(seen, move))
        results = (wins(_after(state, move), known) for move in ([only] if only else moves))
        known[key] = any(results) if is_mine else all(results)
        return known[key]

    def solved(state: AnyState, known: dict[object, bool], move: str | None) -> int:
        return 1 if wins(state, known, move) else -1

    return [partial(solved, state, {}) for state in states.values()]


def _after(state: AnyState, move: str) -> AnyState:
    twin = state.copy()
    twin.play(move)
    return twin


def _card(name: str) -> int:
    """Sixteen times its colour, plus its number, which is 0 for a wager."""
    return 16 * COLOURS.index(name[0]) + (0 if name[1] == "x" else int(name[1:]))


def _cities_deals(game: AnyGame, view: Any) -> list[Solved]:
    """For the standard game. The mover is seat 0 here."""
    unseen, seats = view.unseen(game.deck()), (view.turn, 1 - view.turn)
    # A column is its top number, its sum, its wagers and its length. A pile starts with its height.
    columns, piles = np.zeros((2, 5, 4), np.int64), np.zeros((5, 16), np.int64)
    for colour, pile in enumerate(view.piles):
        piles[colour, : len(pile) + 1] = len(pile), *map(_card, pile)
        for row, seat in enumerate(seats):
            numbers = [_card(card) % 16 for card in view.columns[seat][colour]]
            columns[row, colour] = max([0, *numbers]), sum(numbers), numbers.count(0), len(numbers)
    assert _lead(columns) == view.scores[seats[0]] - view.scores[seats[1]]

    def solved(deck: Sequence[str], move: str | None) -> int:
        theirs = [*unseen, *view.known[seats[1]]]
        for card in deck:
            theirs.remove(card)
        hands = np.array([[*map(_card, hand)] for hand in (view.hand, theirs)])
        only = -1
        if move:
            action, card, _draw, source = move.split()
            pile = -1 if source == "deck" else COLOURS.index(source)
            only = 100 * view.hand.index(card) + 10 * (action == "discard") + pile + 1
        cards, draws = np.array([*map(_card, deck)]), np.full(2, PILE_DRAWS)
        return int(_negamax(hands, columns, piles, cards, draws, len(deck), 0, -1, 1, only))

    decks = sorted(set(permutations(unseen, view.deck_size)))
    # Deals that differ much come first, so that an open position is seen to be so at once.
    random.Random(0).shuffle(decks)
    return [partial(solved, deck) for deck in decks]


@numba.njit
def _lead(columns: Ints) -> int:
    lead = 0
    for seat in range(2):
        for colour in range(5):
            _top, total, wagers, length = columns[seat, colour]
            if length:
                lead += (1 - 2 * seat) * ((total - 20) * (1 + wagers) + 20 * (length >= 9))
    return lead


@numba.njit
def _negamax(
    hands: Ints,
    columns: Ints,
    piles: Ints,
    deck: Ints,
    draws: Ints,
    left: int,
    seat: int,
    low: int,
    high: int,
    only: int,
) -> int:
    """Alpha-beta on win, tie and loss. `only` is the code of the one move to try, or -1."""
    if left == 0:
        return int(np.sign(_lead(columns))) * (1 - 2 * seat)
    for source in range(-1, 5 if draws[seat] else 0):
        for discards in range(2):
            for slot in range(8):
                card = hands[seat, slot]
                colour, number = card // 16, card % 16
                top = columns[seat, colour, 0]
                if (
                    (only >= 0 and only != 100 * slot + 10 * discards + source + 1)
                    or (source >= 0 and piles[source, 0] == 0)
                    or (source == colour if discards else number < top)
                ):
                    continue
                drawn = deck[left - 1] if source < 0 else piles[source, piles[source, 0]]
                hands[seat, slot] = drawn
                if source >= 0:
                    piles[source, 0] -= 1
                    draws[seat] -= 1
                _put(columns, piles, seat, card, discards, 1, number)
                rest = left - (source < 0)
                value = -_negamax(
                    hands, columns, piles, deck, draws, rest, 1 - seat, -high, -low, np.int64(-1)
                )
                _put(columns, piles, seat, card, discards, -1, top)
                if source >= 0:
                    piles[source, 0] += 1
                    piles[source, piles[source, 0]] = drawn
                    draws[seat] += 1
                hands[seat, slot] = card
                low = max(low, value)
                if low >= high:
                    return low
    return low


@numba.njit
def _put(
    columns: Ints, piles: Ints, seat: int, card: int, discards: int, way: int, top: int
) -> None:
    """Put a card down or, if `way` is -1, take it back."""
    colour, number = card // 16, card % 16
    if discards:
        piles[colour, piles[colour, 0] + 1] = card
        piles[colour, 0] += way
    else:
        columns[seat, colour, 0] = top
        columns[seat, colour, 1] += way * number
        columns[seat, colour, 2] += way * (number == 0)
        columns[seat, colour, 3] += way

"""Between the readable game and the kernel: options, moves, views and information sets."""

from collections.abc import Iterable
from functools import reduce

import numpy as np

from tablee.ai.compiled.vectors import copy_cells, lowest_bit
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words, bits, shuffle
from tablee.core.errors import foreign_view
from tablee.games.schotten_totten.ai import kernel as at
from tablee.games.schotten_totten.ai.cardsets import ALL
from tablee.games.schotten_totten.cards import DECK, HAND_SIZE, PLACES, STONES
from tablee.games.schotten_totten.formations import formation
from tablee.games.schotten_totten.moves import ALL_MOVES
from tablee.games.schotten_totten.variant import SchottenTottenVariant
from tablee.games.schotten_totten.view import SchottenTottenView

CODES = {card: place + place // 9 for place, card in enumerate(DECK)}
_MOVES = {str(m): 16 * CODES[m.card] + m.stone if m.card else at.PASS for m in ALL_MOVES}
move_code = _MOVES.__getitem__


def blank_state(game: SchottenTottenVariant) -> Words:
    state = np.zeros(at.SIZE, np.int64)
    state[at.CLAIMS_WAIT], state[at.ROUNDS] = game.claims_wait, game.rounds
    return state


def check(game: SchottenTottenVariant, view: SchottenTottenView) -> None:
    rows, sizes = (*view.sides, view.owners, view.complete_first), view.hand_sizes
    laid = [sum(map(len, row)) for row in view.sides]
    if not (
        len(view.past_rounds) < game.rounds
        and all(len(one.points) == 2 and {*one.points} <= {*range(6)} for one in view.past_rounds)
        and [len(row) for row in rows] == [STONES] * 4
        and all(len(side) <= PLACES for row in view.sides for side in row)
        and len(view.unseen()) + len(view.hand) + sum(laid) == len(DECK)
        and view.deck_size == max(0, len(DECK) - 2 * HAND_SIZE - sum(laid))
        and view.deck_size + sum(sizes) + sum(laid) == len(DECK)
        and all(0 <= size <= HAND_SIZE for size in sizes)
        and len(view.hand) == (0 if view.seat is None else sizes[view.seat])
    ):
        raise foreign_view(game, "no game with these options can reach its position")


def encode(game: SchottenTottenVariant, view: SchottenTottenView) -> Words:
    seen = blank_state(game).tolist()
    seen[at.ROUNDS_LEFT], seen[at.TURN] = game.rounds - 1 - len(view.past_rounds), view.turn
    seen[at.DECK_SIZE], seen[at.TABLE] = view.deck_size, _set(view.on_the_table())
    for seat, row in enumerate(view.sides):
        seen[at.TOTALS + seat] = sum(past.points[seat] for past in view.past_rounds)
        seen[at.HAND_SIZES + seat] = view.hand_sizes[seat]
        seen[at.HANDS + seat] = _set(view.hand) if seat == view.seat else 0
        for stone, side in enumerate(row):
            seen[at.SIDES + 2 * stone + seat] = _set(side)
            seen[at.OWNED + seat] |= (view.owners[stone] == seat) << stone
            if len(side) == PLACES:
                (kind, total), is_first = formation(side), view.complete_first[stone] == seat
                seen[at.RANKS + 2 * stone + seat] = 2 * (32 * kind + total) + is_first
                seen[at.COMPLETE + seat] |= 1 << stone
    stones = (at.PASS if stone < 0 else stone for stone in view.recent_stones())
    seen[at.RECENT] = reduce(at.remembering, stones, 0)
    return np.array(seen, np.int64)


def _set(cards: Iterable[str]) -> int:
    return sum([1 << CODES[card] for card in cards])


@helper
def hide(state: Words, seat: int, seen: Words) -> None:
    for cell in range(at.SIZE):
        seen[cell] = state[cell] if at.RNG < cell < at.DECK else 0
    seen[at.HANDS] *= seat == 0
    seen[at.HANDS + 1] *= seat == 1


@inline
def stack_unseen(seen: Words, state: Words) -> int:
    """Copy a position, with all its unseen cards in the deck, lowest first. Returns how many."""
    copy_cells(seen, state, at.SIZE)
    unseen, count = ALL & ~(seen[at.TABLE] | seen[at.HANDS] | seen[at.HANDS + 1]), 0
    while unseen:
        state[at.DECK + count], unseen, count = lowest_bit(unseen), unseen & (unseen - 1), count + 1
    state[at.DECK_SIZE] = count
    return count


@helper
def determinize(seen: Words, state: Words, rng: Words) -> None:
    shuffle(rng, state, at.DECK, stack_unseen(seen, state))
    state[at.RNG] = bits(rng)
    for seat in range(2):
        for _card in range(0 if seen[at.HANDS + seat] else seen[at.HAND_SIZES + seat]):
            at.draw(state, seat)


def restack(state: Words, order: Iterable[str]) -> None:
    """For tests: replace the deal that the kernel has just made by this shuffle."""
    assert sorted(state[at.DECK : at.SIZE]) == [*CODES.values()], "the kernel dealt other cards"
    state[at.DECK : at.SIZE] = [CODES[card] for card in order][::-1]
    at.hand_out(state)

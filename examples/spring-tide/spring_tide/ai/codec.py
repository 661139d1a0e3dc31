"""Between the readable game and the kernel."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from high_tide import CARDS, HAND_SIZE, HighTide, TideView

from spring_tide.ai import kernel as at
from tablee.ai.compiler import helper
from tablee.ai.rng import Words, bits, shuffle
from tablee.core.errors import foreign_view


def move_code(move: str) -> int:
    return int(move[-1])


def blank_state(game: HighTide) -> Words:
    state = np.zeros(at.SIZE, np.int64)
    state[at.PLAYERS], state[at.WALL] = game.players, game.options["wall"]
    return state


def check(game: HighTide, view: TideView) -> None:
    sizes = view.hand_sizes
    if not (
        Counter(view.poured + view.hand) <= Counter(CARDS)
        and len(view.poured) + view.deck_size + sum(sizes) == len(CARDS)
        and sizes == _hand_sizes(game, len(view.poured))
        and len(view.hand) == (0 if view.seat is None else sizes[view.seat])
        and 0 <= view.water < int(game.options["wall"])
        and all(abs(score) <= 2 * len(CARDS) for score in view.scores)
        and view.turn == len(view.poured) % game.players
    ):
        raise foreign_view(game, "no game can reach its position")


def encode(game: HighTide, view: TideView) -> Words:
    seen = blank_state(game)
    seen[at.TURN : at.POINTS] = view.turn, view.water, len(view.poured), view.deck_size
    seen[at.POINTS : at.POINTS + game.players] = view.scores
    for card in view.poured:
        seen[at.GONE + int(card)] += 1
    for seat, size in enumerate(view.hand_sizes):
        for card in view.hand if seat == view.seat else "0" * size:
            seen[at.HANDS + 10 * seat + int(card)] += 1
    return seen


def _hand_sizes(game: HighTide, poured: int) -> tuple[int, ...]:
    """A hand is full until it has fewer turns left than that."""
    turns = Counter(ply % game.players for ply in range(poured, len(CARDS)))
    return tuple(min(HAND_SIZE, turns[seat]) for seat in range(game.players))


@helper
def hide(state: Words, seat: int, seen: Words) -> None:
    for cell in range(at.SIZE):
        seen[cell] = state[cell] if at.RNG < cell < at.DECK else 0
    for other in range(state[at.PLAYERS]):
        hand = at.HANDS + 10 * other
        for card in range(1, 1 if other == seat else 10):
            seen[hand], seen[hand + card] = seen[hand] + seen[hand + card], 0


@helper
def determinize(seen: Words, state: Words, rng: Words) -> None:
    for cell in range(at.SIZE):
        state[cell] = seen[cell]
    state[at.RNG], count = bits(rng), 0
    for card in range(1, 10):
        unseen = 2 - seen[at.GONE + card]
        for seat in range(seen[at.PLAYERS]):
            unseen -= seen[at.HANDS + 10 * seat + card]
        for _copy in range(unseen):
            state[at.DECK + count] = card
            count += 1
    shuffle(rng, state, at.DECK, count)
    for hand in range(at.HANDS, at.DECK, 10):
        while state[hand]:
            count -= 1
            state[hand] -= 1
            state[hand + state[at.DECK + count]] += 1


def restack(state: Words, order: Sequence[str]) -> None:
    """For tests: replace the deal that the kernel has just made by this shuffle."""
    state[at.HANDS : at.DECK], state[at.DECK :] = 0, [int(card) for card in reversed(order)]
    at.hand_out(state)

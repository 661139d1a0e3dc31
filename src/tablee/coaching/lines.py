"""What-if lines on the analysis board: moves from a position, with its unseen cards made up.

The browser keeps each line and sends it whole, so the server stores nothing.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Annotated, Any

from msgspec import Meta, Struct

from tablee.core.errors import InvalidPosition, TableeError
from tablee.core.game import AnyGame, AnyState
from tablee.core.positions import parse_position
from tablee.core.state import replay_moves
from tablee.core.text import _

MOST_MOVES = 500
MOST_SHUFFLES = 40

Word = Annotated[str, Meta(max_length=200)]
Shuffles = Annotated[
    list[Annotated[list[Word], Meta(max_length=200)]], Meta(max_length=MOST_SHUFFLES)
]


class Swap(Struct):
    """A seat is to hold another card in place of one that it was dealt."""

    seat: int
    dealt: Word
    wanted: Word


class Line(Struct):
    """As in a record. The shuffles that it lacks are made at random."""

    position: str
    shuffles: Shuffles = []
    moves: Annotated[list[Word], Meta(max_length=MOST_MOVES)] = []
    swap: Swap | None = None


class Dealt(Struct):
    """The made-up cards in a seat's hand, and those that any of them may be swapped for."""

    seat: int
    cards: list[str]
    others: list[str]


class LineEnd(Struct):
    shuffles: list[list[str]]
    moves: list[str]
    position: str | None
    """None once the game is over."""
    view: Any
    """That of the seat to move or, at the end, of the seat that the line began with."""
    previews: Any
    dealt: list[Dealt]


def follow(line: Line) -> LineEnd:
    game, root = parse_position(line.position)
    state = _played(game, line, line.shuffles)
    if line.swap:
        state = _swapped(line, line.swap, state, root)
    view = state.view(root.seat if state.winners is not None else state.turn)
    seats = dict.fromkeys([root.seat, state.turn]) if view.legal else {}
    return LineEnd(
        [list(order) for order in state.shuffles],
        list(view.moves),
        game.format_position(view) if view.legal else None,
        view,
        game.previews(view),
        [dealt for seat in seats if (dealt := _dealt(state, root, seat)).cards],
    )


def _played(game: AnyGame, line: Line, shuffles: list[list[str]]) -> AnyState:
    start = game.new(shuffles=shuffles, position=line.position)
    *_earlier, state = replay_moves(start, line.moves, ())
    return state


def _dealt(state: AnyState, root: Any, seat: int) -> Dealt:
    """Neither a card that all have seen nor one of the analyst's own is made up."""
    unseen, view = state.game.notation_or_refuse().unseen, state.view(seat)
    cards = Counter(view.hand) & Counter(unseen(state.view(None)))
    others = Counter(unseen(view))
    if seat == root.seat:
        cards -= Counter(root.hand)
    else:
        others -= Counter(state.view(root.seat).hand)
    return Dealt(seat, [*cards.elements()], [*others])


def _swapped(line: Line, swap: Swap, state: AnyState, root: Any) -> AnyState:
    offer = _dealt(state, root, swap.seat)
    if swap.dealt in offer.cards and swap.wanted in offer.others:
        hands = {seat: Counter(state.view(seat).hand) for seat in (root.seat, swap.seat)}
        hands[swap.seat] = hands[swap.seat] - Counter([swap.dealt]) + Counter([swap.wanted])
        for shuffles in _exchanges([list(order) for order in state.shuffles], swap):
            with suppress(TableeError):
                other = _played(state.game, line, shuffles)
                if all(Counter(other.view(seat).hand) == hand for seat, hand in hands.items()):
                    return other
    raise InvalidPosition(_("After these moves, that card cannot be in that hand."))


def _exchanges(shuffles: list[list[str]], swap: Swap) -> Iterator[list[list[str]]]:
    """Each way to exchange the two cards in one of the last two shuffles. A card may have twins."""
    for index, order in [*enumerate(shuffles)][:-3:-1]:
        here, there = (
            [place for place, card in enumerate(order) if card == name]
            for name in (swap.dealt, swap.wanted)
        )
        for one, other in product(here, there):
            changed = order.copy()
            changed[one], changed[other] = changed[other], changed[one]
            yield [*shuffles[:index], changed, *shuffles[index + 1 :]]

"""Playing aids. They run the real rules on what a view shows, so they can leak nothing."""

import msgspec

from tablee.core.view import seats_of
from tablee.games.time_splicers.board import Board
from tablee.games.time_splicers.cards import NUMBER
from tablee.games.time_splicers.moves import TO, Move
from tablee.games.time_splicers.rules import HAND_LIMIT, act
from tablee.games.time_splicers.variant import TimeSplicersVariant
from tablee.games.time_splicers.view import PORTAL, GameEvent, TimeSplicersView


class Preview(msgspec.Struct, frozen=True):
    """What a move would set off."""

    events: tuple[GameEvent, ...]
    """A Reveal names no card, and an overflow only the cards already held."""
    crystals: int
    tokens: int
    """With `crystals`, the mover's gain or loss in all."""
    draws: int
    """The cards that the move itself draws, before any overflow or end of turn."""
    wins: bool


class Tracker(msgspec.Struct, frozen=True):
    unseen: tuple[str, ...]
    held: tuple[str, ...]
    """The unseen cards that are surely in another player's hand."""
    collapsing: dict[str, int]
    """The cards, unseen or in this seat's hand, that would collapse their timeline if played
    now, with the crystals that each would give."""
    turns_left: int
    """The most turns that this seat still has, the current one included."""


def preview(game: TimeSplicersVariant, view: TimeSplicersView, move: Move) -> Preview:
    seat = view.turn
    board = Board.seen_in(view)
    board.events, board.pays = (), game.gains_crystals(seat, view.left)
    draws = act(board, seat, move)
    ends = board.crystals[seat] >= game.goal
    drawable = 0 if ends else view.deck_size + len(board.discards)
    if not ends and not board.timelines:
        board.tell("reveal")
        drawable -= 1
    draws = min(draws, drawable)
    if len(view.hand) + draws > HAND_LIMIT:
        board.overflow(seat, view.hand)
    return Preview(
        board.events,
        crystals=board.crystals[seat] - view.scores[seat],
        tokens=board.tokens[seat] - view.tokens[seat],
        draws=draws,
        wins=ends and seat not in seats_of(view.left),
    )


def track(game: TimeSplicersVariant, view: TimeSplicersView) -> Tracker:
    unseen = tuple(game.unseen(view))
    seat = view.turn if view.seat is None else view.seat
    turns_taken = view.turns_finished // game.players + (seat < view.turn)
    gains = collapsing(Board.seen_in(view), view.hand + unseen)
    if not game.gains_crystals(seat, view.left):
        gains |= {card: 0 for card in view.hand if card in gains}
    return Tracker(
        unseen,
        held=tuple(card for card in unseen if card in view.kept),
        collapsing=gains,
        turns_left=game.max_turns // game.players - turns_taken,
    )


def collapsing(board: Board, cards: tuple[str, ...]) -> dict[str, int]:
    """Those of the cards that would give crystals if played from the Portal, and how many."""
    gains = {}
    for card in cards:
        if card in NUMBER:
            trial = board.copy()
            trial.meeples[0] = PORTAL
            act(trial, 0, TO["play"][card])
            if gain := trial.crystals[0] - board.crystals[0]:
                gains[card] = gain
    return gains

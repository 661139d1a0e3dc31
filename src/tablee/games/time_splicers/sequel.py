"""The position just after a move, as its player can foresee it."""

from tablee.games.time_splicers.board import PAYING_LENGTH, Board
from tablee.games.time_splicers.cards import NUMBER, colour_of
from tablee.games.time_splicers.legality import Turn
from tablee.games.time_splicers.moves import Move
from tablee.games.time_splicers.previews import collapsing, preview
from tablee.games.time_splicers.rules import act, card_spent
from tablee.games.time_splicers.timeline import COMPLETE_LENGTH, Timeline
from tablee.games.time_splicers.variant import TimeSplicersVariant
from tablee.games.time_splicers.view import TimeSplicersView


def pays(line: Timeline) -> bool:
    return len(line.cards) >= PAYING_LENGTH


class Sequel:
    def __init__(self, game: TimeSplicersVariant, view: TimeSplicersView, move: Move) -> None:
        self.move, self.seat, self.outcome = move, view.turn, preview(game, view, move)
        self.board, hand = Board.seen_in(view), list(view.hand)
        act(self.board, self.seat, move)
        if spent := card_spent(move):
            hand.remove(spent)
        self.overflows = any(event.kind == "overflow" for event in self.outcome.events)
        self.hand = () if self.overflows else tuple(hand)
        self.acted = view.acted or move.verb not in ("jump", "freeze", "land")

    def crystals_this_turn(self) -> int:
        """With the best next move too."""
        gains = [0]
        if self.move.verb not in ("portal", "end") and self.board.timelines:
            for then in Turn(self.board, self.seat, self.hand, self.acted).legal_moves():
                board = self.board.copy()
                act(board, self.seat, then)
                gains.append(board.crystals[self.seat] - self.board.crystals[self.seat])
        return self.outcome.crystals + max(gains)

    def timeline_of(self, seat: int) -> Timeline | None:
        return self.board.timeline_at(self.board.meeples[seat])

    def alone_on(self, seat: int) -> Timeline | None:
        """The seat's timeline, if it would collapse when the seat left it."""
        line = self.timeline_of(seat)
        is_alone = line and self.board.seats_on(line.cards) == (seat,) and not line.freezes
        return line if is_alone else None

    def plays(self) -> list[str]:
        """The cards in hand that can be played from where the player now stands."""
        turn = Turn(self.board, self.seat, self.hand, False)
        moves = turn.legal_moves() if self.board.timelines else []
        return [move.card for move in moves if move.verb == "play"]

    def completes(self, card: str) -> bool:
        """Whether this card, played next, would collapse its whole timeline for holding a 13."""
        line = self.board.timelines.get(colour_of(card))
        numbers = [NUMBER[each] for each in (card, *(line.cards if line else ()))]
        return len(numbers) >= COMPLETE_LENGTH and 13 in numbers

    def ready_card(self) -> str | None:
        """One of those that sets off a collapse."""
        return next(iter(collapsing(self.board, tuple(self.plays()))), None)

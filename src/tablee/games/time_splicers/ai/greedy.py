"""Players that plan their own turn and no further, on the readable rules: no compiler needed."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from tablee.ai.bots.loading import seed_for
from tablee.core.view import Departure, seats_of
from tablee.games.time_splicers.board import PAYING_LENGTH, Board
from tablee.games.time_splicers.game import TimeSplicers
from tablee.games.time_splicers.legality import Turn
from tablee.games.time_splicers.moves import Move
from tablee.games.time_splicers.rules import HAND_LIMIT, act, card_spent
from tablee.games.time_splicers.view import TimeSplicersView

CRYSTAL, TOKEN, WIN = 10, 4, 1000

Departures = tuple[Departure, ...]
Worth = Callable[[Board, int, Departures], float]


def riches(board: Board, seat: int, _left: Departures) -> float:
    return CRYSTAL * board.crystals[seat] + TOKEN * board.tokens[seat]


def prospects(board: Board, seat: int, left: Departures) -> float:
    """Riches, and the crystals that players alone on a long timeline are about to take."""
    worth = riches(board, seat, left)
    for timeline in board.rows():
        standing = board.seats_on(timeline.cards)
        if len(standing) == 1 and not timeline.freezes:
            # Less than a token either way, so that it neither pays to block nor stands off.
            promise = min(len(timeline.cards), PAYING_LENGTH) ** 2 / 3
            if seat in standing:
                worth += promise
            elif standing[0] not in seats_of(left):
                worth -= promise / len(board.meeples)
    return worth


@dataclass(frozen=True)
class GreedyPlayer:
    """The yardstick: by default it values a crystal at 10, a token at 4 and nothing else.

    For a seat that has left, it plays as if collapses still paid, but never for the goal.
    """

    game: TimeSplicers
    seed: int
    worth: Worth = riches

    def choose(self, view: TimeSplicersView) -> str:
        turn = Turn(Board.seen_in(view), view.turn, view.hand, view.acted)
        moves = turn.legal_moves()
        random.Random(seed_for(self.seed, view)).shuffle(moves)
        return str(max(moves, key=lambda move: self._best_after(turn, move, view.left, True)))

    def _best_after(self, turn: Turn, move: Move, left: Departures, may_travel: bool) -> float:
        """The worth of the best turn that goes on with this move. One jump may earn nothing."""
        board, seat, hand = turn.board.copy(), turn.seat, list(turn.hand)
        if spent := card_spent(move):
            hand.remove(spent)
        draws = act(board, seat, move)
        if board.crystals[seat] >= self.game.goal and self.game.gains_crystals(seat, left):
            return -WIN / 2 if seat in seats_of(left) else WIN + board.tokens[seat]
        if move.verb == "jump" and board.crystals[seat] == turn.board.crystals[seat]:
            if not may_travel:
                return -WIN
            may_travel = False
        if len(hand) + draws > HAND_LIMIT:
            board.overflow(seat, ())
            hand = []
        if move.verb in ("portal", "end") or not board.timelines:
            return self.worth(board, seat, left)
        acted = turn.acted or move.verb in ("move", "play", "vortex")
        rest = Turn(board, seat, tuple(hand), acted)
        return max(self._best_after(rest, then, left, may_travel) for then in rest.legal_moves())


def stand_in(game: TimeSplicers, view: TimeSplicersView, seed: int) -> str:
    return GreedyPlayer(game, seed, prospects).choose(view)

"""A game of Time Splicers in progress: turns, hands and the deck, around the face-up board."""

import random
from collections.abc import Iterator
from typing import Self

from tablee.core.result import Ending
from tablee.core.shuffles import Shuffler
from tablee.core.state import State
from tablee.core.text import _, ngettext
from tablee.core.view import CommonFields, seats_of
from tablee.games.time_splicers import drawing
from tablee.games.time_splicers.board import Board
from tablee.games.time_splicers.cards import FREEZE, NUMBER, VORTEX, in_order
from tablee.games.time_splicers.legality import Turn
from tablee.games.time_splicers.moves import Move
from tablee.games.time_splicers.variant import TimeSplicersVariant
from tablee.games.time_splicers.view import PORTAL, Start, TimeSplicersView

HAND_SIZE = 4
HAND_LIMIT = 7


def act(board: Board, seat: int, move: Move) -> int:
    """Do a move's face-up part, up to the collapses. Returns how many cards it then draws."""
    from_portal = board.in_portal(seat)
    match move.verb:
        case "move":
            board.go(seat, move.card)
            return 0 if from_portal else 1
        case "play":
            board.play(seat, move.card)
        case "vortex":
            board.discards.append(VORTEX)
            board.go(seat, move.card)
        case "portal":
            board.go(seat, PORTAL)
            return 2
        case "jump":
            board.tokens[seat] -= 1
            board.go(seat, move.card)
        case "freeze":
            board.freeze(seat)
        case "land":
            board.land(move.card)
    return 0


def card_spent(move: Move) -> str | None:
    """The card that a move takes from the hand."""
    if move.verb == "play":
        return move.card
    return move.verb if move.verb in (VORTEX, FREEZE) else None


class TimeSplicersState(State[Move, TimeSplicersView]):
    game: TimeSplicersVariant
    _start: Start | None = None

    def __init__(self, game: TimeSplicersVariant, shuffler: Shuffler) -> None:
        super().__init__(game, shuffler)
        self._board = Board.bare(game.players)
        self._hands: list[tuple[str, ...]] = [()] * game.players
        self._deck: list[str] = []  # The top card is last.
        self._acted = False
        self._turns_finished = 0
        self._kept: tuple[str, ...] = ()

    def _deal(self) -> None:
        self._deck = self._shuffler.shuffle(self.game.deck())[::-1]
        for seat in range(self.game.players):
            self._draw(seat, HAND_SIZE)
        self._reveal()
        self._board.events = ()  # Events belong to moves.

    def _determinize(self, view: TimeSplicersView, rng: random.Random) -> None:
        """Take all that a view shows, and deal what it hides at random."""
        unseen = self.game.unseen(view)
        rng.shuffle(unseen)
        unseen.sort(key=view.kept.__contains__)  # Those that cannot be in the deck go last.
        held = unseen[view.deck_size :]
        rng.shuffle(held)
        self._lay_out(view, unseen[: view.deck_size], held)

    @classmethod
    def set_up(cls, game: TimeSplicersVariant, view: TimeSplicersView, shuffler: Shuffler) -> Self:
        """A game that starts from a view, and whose first shuffle is of the unseen cards."""
        state = cls(game, shuffler)
        # Those that cannot be in the deck are dealt first, one to each of the other hands in turn.
        order = sorted(shuffler.shuffle(game.unseen(view)), key=lambda card: card not in view.kept)
        others = [(seat, size) for seat, size in enumerate(view.hand_sizes) if seat != view.seat]
        turns = [seat for nth in range(HAND_LIMIT) for seat, size in others if nth < size]
        held = [card for _seat, card in sorted(zip(turns, order, strict=False), reverse=True)]
        state._lay_out(view, order[len(held) :][::-1], held)
        return state

    def _lay_out(self, view: TimeSplicersView, deck: list[str], held: list[str]) -> None:
        """The cards `held`, from the last, fill the hands that the view hides."""
        self._resume(view)
        self._board, self._deck, self._start = Board.seen_in(view), deck, view.start
        self._acted, self._turns_finished, self._kept = view.acted, view.turns_finished, view.kept
        self._hands = [
            view.hand if seat == view.seat else in_order(held.pop() for _card in range(size))
            for seat, size in enumerate(view.hand_sizes)
        ]

    def scores(self) -> list[int]:
        return self._board.crystals.copy()

    def cards(self) -> Iterator[str]:
        for pile in (self._deck, self._board.discards, *self._hands):
            yield from pile
        for timeline in self._board.rows():
            yield from timeline.cards
            yield from [FREEZE] * len(timeline.freezes)

    def __str__(self) -> str:
        return drawing.as_text(self.view(None), self._hands)

    def _repr_svg_(self) -> str:
        return drawing.as_svg(self.view(None), self._hands)

    def _finished(self) -> bool:
        game = self.game
        return max(self._board.crystals) >= game.goal or self._turns_finished >= game.max_turns

    def _why_finished(self) -> Ending:
        game = self.game
        goal = ngettext("{n} crystal", "{n} crystals", game.goal)
        if self._board.crystals[self.turn] < game.goal:
            text = ngettext(
                "Nobody reached {goal} in {n} turn each, so the most crystals win.",
                "Nobody reached {goal} in {n} turns each, so the most crystals win.",
                game.max_turns // game.players,
                goal=goal,
            )
            return Ending("turn-limit", text)
        if self.turn in seats_of(self._left):
            text = _(
                "A player who was no longer in the game reached {goal}, "
                "so the most crystals among those still in it win.",
                goal=goal,
            )
            return Ending("goal", text)
        return Ending("goal", _("The goal of {goal} was reached.", goal=goal))

    def _this_turn(self) -> Turn:
        return Turn(self._board, self.turn, self._hands[self.turn], self._acted)

    def _legal_moves(self) -> list[Move]:
        return self._this_turn().legal_moves()

    def _check(self, move: Move) -> None:
        self._this_turn().check(move)

    def _apply(self, move: Move) -> None:
        board, seat = self._board, self.turn
        board.ply, board.pays = self.ply, self.game.gains_crystals(seat, self._left)
        if spent := card_spent(move):
            hand = self._hands[seat]
            place = hand.index(spent)
            self._hands[seat] = hand[:place] + hand[place + 1 :]
        draws = act(board, seat, move)
        if move.verb in ("move", "play", "vortex"):
            self._acted = True
        if board.crystals[seat] >= self.game.goal:
            return
        if not board.timelines:
            self._reveal()
        self._draw(seat, draws)
        if move.verb in ("portal", "end"):
            self._end_turn()

    def _end_turn(self) -> None:
        self._draw(self.turn, HAND_SIZE - len(self._hands[self.turn]))
        self._acted = False
        self._turns_finished += 1
        self.turn = (self.turn + 1) % self.game.players

    def _draw(self, seat: int, count: int) -> None:
        for _card in range(count):
            if card := self._top_card():
                self._hands[seat] = in_order((*self._hands[seat], card))
        if len(self._hands[seat]) > HAND_LIMIT:
            self._board.overflow(seat, self._hands[seat])
            self._hands[seat] = ()
            self._draw(seat, HAND_SIZE)

    def _reveal(self) -> None:
        aside = []
        while (card := self._top_card()) not in NUMBER:
            assert card, "six full hands hold fewer than the 52 numbered cards"
            aside.append(card)
        assert card
        self._board.discards += aside
        self._board.reveal(card)

    def _top_card(self) -> str | None:
        board = self._board
        if not self._deck and board.discards:
            self._deck = self._shuffler.shuffle(board.discards)[::-1]
            self._kept = in_order(card for hand in self._hands for card in hand if card in NUMBER)
            board.discards = []
            board.tell("reshuffle")
        return self._deck.pop() if self._deck else None

    def _view(self, seat: int | None, common: CommonFields) -> TimeSplicersView:
        board = self._board
        return TimeSplicersView(
            **common,
            hand=() if seat is None else self._hands[seat],
            hand_sizes=tuple(map(len, self._hands)),
            timelines=board.rows(),
            meeples=tuple(board.meeples),
            tokens=tuple(board.tokens),
            earnings=tuple(board.earnings),
            discards=in_order(board.discards),
            deck_size=len(self._deck),
            acted=self._acted,
            turns_finished=self._turns_finished,
            kept=self._kept,
            events=board.events,
            start=self._start,
        )

    def _unshare(self) -> None:
        self._board = self._board.copy()
        self._hands = self._hands.copy()
        self._deck = self._deck.copy()

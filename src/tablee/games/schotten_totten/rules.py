"""The rules of Schotten Totten, written to be read and to explain their refusals."""

from collections.abc import Iterator
from typing import Self

from tablee.core.errors import IllegalMove
from tablee.core.result import Ending
from tablee.core.shuffles import Shuffler
from tablee.core.state import State
from tablee.core.text import _
from tablee.core.view import CommonFields
from tablee.games.schotten_totten.cards import DECK, HAND_SIZE, PLACES, card_name, in_order
from tablee.games.schotten_totten.drawing import as_svg, as_text
from tablee.games.schotten_totten.moves import PASS, PLAYS, Move
from tablee.games.schotten_totten.stones import SEATS, Stones
from tablee.games.schotten_totten.variant import SchottenTottenVariant
from tablee.games.schotten_totten.view import Claim, Round, SchottenTottenView


class SchottenTottenState(State[Move, SchottenTottenView]):
    game: SchottenTottenVariant
    _earlier: tuple[int, ...] = ()
    _claims: tuple[Claim, ...]
    _winner: int | None

    def __init__(self, game: SchottenTottenVariant, shuffler: Shuffler) -> None:
        super().__init__(game, shuffler)
        self._past_rounds: tuple[Round, ...] = ()
        self._deal_round(starter=0)

    @classmethod
    def sampled(cls, game: SchottenTottenVariant, view: SchottenTottenView, seed: int) -> Self:
        """The position that a view shows, with its unseen cards dealt at random."""
        state = cls(game, Shuffler(seed))
        state._lay_out(view, Shuffler(seed).shuffle(view.unseen()))
        return state

    @classmethod
    def set_up(
        cls, game: SchottenTottenVariant, view: SchottenTottenView, shuffler: Shuffler
    ) -> Self:
        """A game that starts from a view, and whose first shuffle is of the unseen cards."""
        state = cls(game, Shuffler(0))
        state._shuffler = shuffler
        state._lay_out(view, shuffler.shuffle(view.unseen())[::-1])
        return state

    def _lay_out(self, view: SchottenTottenView, unseen: list[str]) -> None:
        """The unseen cards, from the last, fill the hands and then make the deck."""
        self._resume(view)
        self._hands = [
            view.hand if seat == view.seat else in_order([unseen.pop() for _card in range(size)])
            for seat, size in enumerate(view.hand_sizes)
        ]
        self._deck, self._stones, self._claims = unseen, Stones.of(view), view.claims
        self._starter, self._past_rounds = view.starter, view.past_rounds
        self._winner, self._earlier = self._stones.winner(), view.earlier

    def scores(self) -> list[int]:
        """The total of finished rounds, plus the present one."""
        rounds = [self._stones.points(), *(past.points for past in self._past_rounds)]
        return [sum(points[seat] for points in rounds) for seat in SEATS]

    def cards(self) -> Iterator[str]:
        for cards in (self._deck, *self._hands, *self._stones.sides[0], *self._stones.sides[1]):
            yield from cards

    def __str__(self) -> str:
        return as_text(self.game, self.view(None), self._hands)

    def _repr_svg_(self) -> str:
        return as_svg(self.game, self.view(None), self._hands)

    def _deal_round(self, starter: int) -> None:
        order = self._shuffler.shuffle(DECK)
        self._hands = [in_order(order[:HAND_SIZE]), in_order(order[HAND_SIZE : 2 * HAND_SIZE])]
        self._deck = order[2 * HAND_SIZE :][::-1]  # The top card is last.
        self._stones = Stones()
        self._claims, self._winner = (), None
        self.turn = self._starter = starter

    def _finished(self) -> bool:
        # An earlier round is followed at once by a new deal, so only the last keeps its winner.
        return self._winner is not None

    def _why_finished(self) -> Ending:
        if self._past_rounds:
            return Ending("rounds", _("The last round has been played."))
        if any(map(self._stones.has_three_neighbours, SEATS)):
            return Ending("neighbours", _("The winner took three neighbouring stones."))
        return Ending("majority", _("The winner took most of the nine stones."))

    def _legal_moves(self) -> list[Move]:
        stones = self._stones.open_to(self.turn)
        return [PLAYS[card][stone] for card in self._hands[self.turn] for stone in stones] or [PASS]

    def _check(self, move: Move) -> None:
        if move == PASS:
            if self._stones.open_to(self.turn):
                raise IllegalMove(
                    _("You may pass only when you have nowhere to play."), "must-play"
                )
        elif move.card not in self._hands[self.turn]:
            raise IllegalMove(
                _("You have no {card} in your hand.", card=card_name(move.card)), "not-in-hand"
            )
        elif self._stones.owners[move.stone] is not None:
            raise IllegalMove(
                _(
                    "Stone {stone} has been claimed, so it takes no more cards.",
                    stone=move.stone + 1,
                ),
                "claimed",
            )
        elif len(self._stones.sides[self.turn][move.stone]) == PLACES:
            raise IllegalMove(
                _("You already have three cards at stone {stone}.", stone=move.stone + 1), "full"
            )

    def _apply(self, move: Move) -> None:
        seat = self.turn
        if move.card:
            self._stones = self._stones.after(seat, move)
            kept = [card for card in self._hands[seat] if card != move.card]
            self._hands[seat] = in_order([*kept, self._deck.pop()] if self._deck else kept)
        self.turn = 1 - seat
        self._claim(self.turn if self.game.claims_wait else seat)

    def _claim(self, seat: int) -> None:
        if not (won := self._stones.won_by(seat)):
            return
        self._stones = stones = self._stones.given(seat, won)
        self._claims += tuple(stones.claim(seat, stone, self.ply + 1) for stone in won)
        self._winner = stones.winner()
        if self._winner is not None and len(self._past_rounds) + 1 < self.game.rounds:
            points = stones.points()
            ended = Round(self._starter, self.ply + 1, seat, points, stones.sides, self._claims)
            self._past_rounds += (ended,)
            self._deal_round(starter=1 - seat)

    def _view(self, seat: int | None, common: CommonFields) -> SchottenTottenView:
        return SchottenTottenView(
            **common,
            hand=() if seat is None else self._hands[seat],
            hand_sizes=tuple(map(len, self._hands)),
            deck_size=len(self._deck),
            sides=self._stones.sides,
            complete_first=self._stones.complete_first,
            owners=self._stones.owners,
            claims=self._claims,
            starter=self._starter,
            past_rounds=self._past_rounds,
            earlier=self._earlier,
        )

    def _unshare(self) -> None:
        self._deck, self._hands = self._deck.copy(), self._hands.copy()

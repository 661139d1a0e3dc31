"""The rules of Lost Cities, written to be read and to explain their refusals."""

from collections.abc import Iterator
from functools import cache
from typing import Self, TypeVar

from tablee.core.errors import IllegalMove
from tablee.core.result import Ending
from tablee.core.shuffles import Shuffler
from tablee.core.state import State
from tablee.core.text import _
from tablee.core.view import CommonFields
from tablee.games.lost_cities.cards import (
    COLOUR_INDEX,
    COLOURS,
    CONTINENTS,
    HAND_SIZE,
    NUMBER,
    WAGER,
    Column,
    card_name,
    in_order,
)
from tablee.games.lost_cities.drawing import as_svg, as_text
from tablee.games.lost_cities.moves import DECK, MOVES, Move, parse_move
from tablee.games.lost_cities.variant import LostCitiesVariant
from tablee.games.lost_cities.view import Cards, LostCitiesView, Round, Start

STALL_LIMIT = 30
SEATS = (0, 1)

T = TypeVar("T")


class LostCitiesState(State[Move, LostCitiesView]):
    game: LostCitiesVariant
    _start: Start | None = None
    _columns: list[tuple[Column, ...]]
    _column_scores: list[tuple[int, ...]]
    _piles: list[Cards]
    _known: list[Cards]

    def __init__(self, game: LostCitiesVariant, shuffler: Shuffler) -> None:
        super().__init__(game, shuffler)
        self._past_rounds: tuple[Round, ...] = ()
        self._taken: Cards = ()
        self._deal_round(starter=0)

    @classmethod
    def sampled(cls, game: LostCitiesVariant, view: LostCitiesView, seed: int) -> Self:
        """The position that a view shows, with its unseen cards dealt at random."""
        state = cls(game, Shuffler(seed))
        state._lay_out(view, Shuffler(seed).shuffle(view.unseen(game.deck())))
        return state

    @classmethod
    def set_up(cls, game: LostCitiesVariant, view: LostCitiesView, shuffler: Shuffler) -> Self:
        """A game that starts from a view, and whose first shuffle is of the unseen cards."""
        state = cls(game, Shuffler(0))
        state._shuffler = shuffler
        state._lay_out(view, shuffler.shuffle(view.unseen(game.deck()))[::-1])
        return state

    def _lay_out(self, view: LostCitiesView, unseen: list[str]) -> None:
        """The unseen cards, from the last, fill the hands and then make the deck."""
        self._resume(view)
        for seat in SEATS:
            sure = view.hand if seat == view.seat else view.known[seat]
            guessed = [unseen.pop() for _card in range(HAND_SIZE - len(sure))]
            self._hands[seat] = in_order([*sure, *guessed])
            self._columns[seat] = tuple(map(Column, view.columns[seat]))
            self._column_scores[seat] = view.column_scores[seat]
        self._deck, self._piles, self._known = unseen, list(view.piles), list(view.known)
        self._stall, self._starter, self._start = view.stall, view.starter, view.start
        self._taken, self._past_rounds = view.taken, view.past_rounds

    def scores(self) -> list[int]:
        """The total of finished rounds, plus the columns now on the table."""
        totals = [sum(scores) for scores in self._column_scores]
        for past in self._past_rounds:
            for seat in SEATS:
                totals[seat] += sum(past.column_scores[seat])
        return totals

    def cards(self) -> Iterator[str]:
        for cards in (self._deck, *self._hands, *self._piles, *self._columns[0], *self._columns[1]):
            yield from cards

    def __str__(self) -> str:
        return as_text(self.game, self.view(None), self._hands)

    def _repr_svg_(self) -> str:
        return as_svg(self.game, self.view(None), self._hands)

    def _deal_round(self, starter: int) -> None:
        order = self._shuffler.shuffle(self.game.deck())
        colours = len(self.game.colours)
        self._hands = [in_order(order[:HAND_SIZE]), in_order(order[HAND_SIZE : 2 * HAND_SIZE])]
        self._deck = order[2 * HAND_SIZE :][::-1]  # The top card is last.
        self._columns = [(Column(),) * colours for _seat in SEATS]
        self._column_scores = [(0,) * colours for _seat in SEATS]
        self._piles = [()] * colours
        self._known = [(), ()]
        self._stall = 0
        self.turn = self._starter = starter

    def _finished(self) -> bool:
        # An earlier round is followed at once by a new deal, so only the last leaves no deck.
        return not self._deck

    def _why_finished(self) -> Ending:
        if self.game.rounds == 1:
            return Ending("deck", _("The last card of the deck was drawn."))
        return Ending("deck", _("The last card of the final round was drawn."))

    def _legal_moves(self) -> list[Move]:
        return [parse_move(text) for text in self._legal_texts()]

    def _legal_texts(self) -> tuple[str, ...]:
        stalled = self._stalled()
        open_piles = "" if stalled else "".join([pile[-1][0] for pile in self._piles if pile])
        take_back = self.game.take_back and not stalled
        columns = self._columns[self.turn]
        legal: list[str] = []
        for card in dict.fromkeys(self._hands[self.turn]):
            legal += _moves_with(
                card, columns[COLOUR_INDEX[card]].accepts(card), open_piles, take_back
            )
        return tuple(legal)

    def _check(self, move: Move) -> None:
        self._check_holds(move.card)
        if move.action == "play":
            self._check_fits(move.card)
        if move.source != DECK:
            self._check_pile_is_open(move)

    def _check_holds(self, card: str) -> None:
        if card in self._hands[self.turn]:
            return
        name = card_name(card)
        if card not in self.game.deck():
            raise IllegalMove(_("This game has no {card}.", card=name), "no-such-card")
        raise IllegalMove(_("You have no {card} in your hand.", card=name), "not-in-hand")

    def _check_fits(self, card: str) -> None:
        column = self._column_for(card)
        if column.accepts(card):
            return
        top = card_name(column[-1])
        if NUMBER[card] == WAGER:
            raise IllegalMove(
                _("Wagers go before the numbers, and you have already played {top}.", top=top),
                "wager-after-number",
            )
        raise IllegalMove(
            _(
                "An expedition only goes up: {card} cannot follow {top}.",
                card=card_name(card),
                top=top,
            ),
            "not-higher",
        )

    def _check_pile_is_open(self, move: Move) -> None:
        continent = CONTINENTS[move.source]
        if move.source not in self.game.colours:
            raise IllegalMove(
                _("This game has no {continent} pile.", continent=continent), "no-such-pile"
            )
        if self._stalled():
            raise IllegalMove(
                _(
                    "After {count} draws in a row from the discard piles, "
                    "you must draw from the deck.",
                    count=STALL_LIMIT,
                ),
                "stall",
            )
        if move.action == "discard" and move.source == move.card[0]:
            if not self.game.take_back:
                raise IllegalMove(
                    _("You cannot take back the card that you have just discarded."), "take-back"
                )
        elif not self._piles[COLOUR_INDEX[move.source]]:
            raise IllegalMove(
                _("The {continent} discard pile is empty.", continent=continent), "empty-pile"
            )

    def _apply(self, move: Move) -> None:
        self._put_down(move)
        self._draw(move.source)
        self.turn = 1 - self.turn
        if not self._deck and len(self._past_rounds) + 1 < self.game.rounds:
            self._start_next_round()

    def _put_down(self, move: Move) -> None:
        seat, card, colour = self.turn, move.card, COLOUR_INDEX[move.card]
        self._hands[seat] = _without(self._hands[seat], card)
        if card in self._known[seat]:
            self._known[seat] = _without(self._known[seat], card)
        if move.action == "play":
            column = self._column_for(card).plus(card)
            score = self.game.rule_set.score(column)
            self._columns[seat] = _replaced(self._columns[seat], colour, column)
            self._column_scores[seat] = _replaced(self._column_scores[seat], colour, score)
        else:
            self._piles[colour] += (card,)

    def _draw(self, source: str) -> None:
        seat = self.turn
        if source == DECK:
            from_bottom = self.game.own_end and seat == 1
            card = self._deck.pop(0 if from_bottom else -1)
            self._stall = 0
        else:
            pile = self._piles[COLOUR_INDEX[source]]
            card, self._piles[COLOUR_INDEX[source]] = pile[-1], pile[:-1]
            self._known[seat] = in_order((*self._known[seat], card))
            self._taken += (card,)
            self._stall += 1
        self._hands[seat] = in_order((*self._hands[seat], card))

    def _start_next_round(self) -> None:
        """The higher total starts or, on a tie, whoever did not start the round before."""
        totals = self.scores()
        starter = 1 - self._starter if totals[0] == totals[1] else totals.index(max(totals))
        columns, scores = tuple(self._columns), tuple(self._column_scores)
        ended = Round(self._starter, self.ply + 1, columns, scores, tuple(self._piles))
        self._past_rounds += (ended,)
        self._deal_round(starter)

    def _column_for(self, card: str) -> Column:
        return self._columns[self.turn][COLOUR_INDEX[card]]

    def _stalled(self) -> bool:
        return self._stall >= STALL_LIMIT

    def _view(self, seat: int | None, common: CommonFields) -> LostCitiesView:
        return LostCitiesView(
            **common,
            hand=() if seat is None else self._hands[seat],
            columns=tuple(self._columns),
            column_scores=tuple(self._column_scores),
            piles=tuple(self._piles),
            deck_size=len(self._deck),
            stall=self._stall,
            known=tuple(self._known),
            taken=self._taken,
            starter=self._starter,
            past_rounds=self._past_rounds,
            start=self._start,
        )

    def _unshare(self) -> None:
        self._deck, self._hands = self._deck.copy(), self._hands.copy()
        self._piles, self._known = self._piles.copy(), self._known.copy()
        self._columns, self._column_scores = self._columns.copy(), self._column_scores.copy()


@cache
def _moves_with(card: str, playable: bool, open_piles: str, take_back: bool) -> tuple[str, ...]:
    """A discard closes its own pile. With `take_back` that is open, even if it was empty."""
    after_discard = [c for c in COLOURS if (take_back if c == card[0] else c in open_piles)]
    plays = [MOVES["play", card][source] for source in (DECK, *open_piles)] if playable else []
    discards = [MOVES["discard", card][source] for source in (DECK, *after_discard)]
    return tuple(move.text for move in plays + discards)


def _without(cards: Cards, card: str) -> Cards:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def _replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])

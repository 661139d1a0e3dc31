"""Playing aids: the arithmetic behind each move, worked out from one seat's view alone."""

from typing import Any

import msgspec

from tablee.games.lost_cities.cards import (
    COLOUR_INDEX,
    EXPEDITION_COST,
    NUMBER,
    WAGER,
    Column,
    in_order,
)
from tablee.games.lost_cities.moves import DECK, Move, parse_move
from tablee.games.lost_cities.variant import LostCitiesVariant
from tablee.games.lost_cities.view import Cards, LostCitiesView


class Play(msgspec.Struct, frozen=True):
    score: int
    """The column's score with the card on it."""
    change: int
    locks_out: Cards
    """Cards in no column yet that this column takes now, and will not take afterwards."""
    to_break_even: int
    """What its numbers will still lack to repay the expedition's cost."""
    to_bonus: int | None
    """How many more cards the bonus will need; None if too few cards or turns are left."""
    can_break_even: bool
    """Whether enough cards and turns are left for that."""
    last_turn: bool


class Discard(msgspec.Struct, frozen=True):
    opponent_change: int | None
    """What playing the card would do to the opponent's score; None if they cannot play it."""
    opponent_started: bool
    """If they have not begun that expedition, the change includes its cost."""


class Tracker(msgspec.Struct, frozen=True):
    unseen: Cards
    opponent_holds: Cards
    turns_left: int
    """This seat's turns in this round, if every draw is from the deck."""
    wanted: Cards
    """The cards in hand that, all played, would raise the score most."""
    to_play: Cards
    """The same, with no more cards than `turns_left`."""


def previews(game: LostCitiesVariant, view: LostCitiesView) -> dict[str, Any]:
    if view.seat is None:
        aids = {"moves": {}, "tracker": Tracker(in_order(view.unseen(game.deck())), (), 0, (), ())}
    else:
        outlook = Outlook(game, view, view.seat)
        moves = {text: outlook.preview(parse_move(text)) for text in view.legal}
        aids = {"moves": moves, "tracker": outlook.tracker()}
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(aids))
    return data


class Outlook:
    """Works out the previews and the tracker for one seat."""

    def __init__(self, game: LostCitiesVariant, view: LostCitiesView, seat: int) -> None:
        self.view = view
        self.unseen = in_order(view.unseen(game.deck()))
        self.rule_set = game.rule_set
        self._seat = seat
        self._turns_left = (view.deck_size + (view.turn == seat)) // 2
        self._mine = [Column(cards) for cards in view.columns[seat]]
        self._theirs = [Column(cards) for cards in view.columns[1 - seat]]
        piled = (card for pile in view.piles for card in pile)
        self._unplayed = in_order((*view.hand, *self.unseen, *view.known[1 - seat], *piled))

    def column(self, card: str) -> Column:
        return self._mine[COLOUR_INDEX[card]]

    def preview(self, move: Move) -> dict[str, Any]:
        effect = self.play(move.card) if move.action == "play" else self.discard(move.card)
        return {
            **msgspec.structs.asdict(effect),
            "draws": self.drawn(move),
            "ends_round": move.source == DECK and self.view.deck_size == 1,
        }

    def play(self, card: str) -> Play:
        before = self.column(card)
        after = before.plus(card)
        others = [other for other in self._unplayed if other[0] == card[0]]
        others.remove(card)
        to_bonus = max(0, self.rule_set.bonus_length - len(after))
        to_break_even = max(0, EXPEDITION_COST - after.total)
        later_turns = self._turns_left - 1
        fitting = sorted((NUMBER[other] for other in others if after.accepts(other)), reverse=True)
        best = fitting[:later_turns]
        return Play(
            score=self.rule_set.score(after),
            change=self._change(before, card),
            locks_out=tuple(c for c in others if before.accepts(c) and not after.accepts(c)),
            to_break_even=to_break_even,
            to_bonus=to_bonus if to_bonus <= len(best) else None,
            can_break_even=to_break_even <= sum(best),
            last_turn=not later_turns,
        )

    def discard(self, card: str) -> Discard:
        theirs = self._theirs[COLOUR_INDEX[card]]
        return Discard(self._change(theirs, card) if theirs.accepts(card) else None, bool(theirs))

    def drawn(self, move: Move) -> str | None:
        """The card that the move takes from a pile. Nobody knows the top of the deck."""
        if move.source == DECK:
            return None
        if move.action == "discard" and move.source == move.card[0]:
            return move.card
        return self.view.piles[COLOUR_INDEX[move.source]][-1]

    def tracker(self) -> Tracker:
        plans = self._best_plans()
        return Tracker(
            unseen=self.unseen,
            opponent_holds=self.view.known[1 - self._seat],
            turns_left=self._turns_left,
            wanted=plans[0],
            to_play=next(plan for plan in plans if len(plan) <= self._turns_left),
        )

    def _best_plans(self) -> list[Cards]:
        """The best plan of each size, by a knapsack over the colours: highest, then shortest."""
        best: dict[int, tuple[int, Cards]] = {0: (0, ())}
        for colour, column in enumerate(self._mine):
            earlier, best = best, {}
            for plan in self._plans(colour):
                gain = self.rule_set.score(column.plus(*plan))
                for score, cards in earlier.values():
                    size = len(cards) + len(plan)
                    if size not in best or score + gain > best[size][0]:
                        best[size] = score + gain, cards + plan
        ranked = sorted(best.values(), key=lambda each: (-each[0], len(each[1])))
        return [cards for _score, cards in ranked]

    def _plans(self, colour: int) -> list[Cards]:
        """Some of the wagers that fit, then the highest few of the numbers that fit."""
        column = self._mine[colour]
        fitting = [c for c in self.view.hand if COLOUR_INDEX[c] == colour and column.accepts(c)]
        wagers = sum(NUMBER[card] == WAGER for card in fitting)
        return [
            (*fitting[:taken], *fitting[lowest:])
            for taken in range(wagers + 1)
            for lowest in range(wagers, len(fitting) + 1)
        ]

    def _change(self, column: Column, card: str) -> int:
        return self.rule_set.score(column.plus(card)) - self.rule_set.score(column)

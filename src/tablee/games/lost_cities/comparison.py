"""Why one move beats another: the weightiest fact in the view that tells them apart."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from tablee.core.game import Reason
from tablee.core.text import Text, _, ngettext
from tablee.games.lost_cities.cards import (
    COLOUR_INDEX,
    CONTINENTS,
    EXPEDITION_COST,
    NUMBER,
    WAGER,
    Column,
    card_name,
)
from tablee.games.lost_cities.moves import DECK, Move
from tablee.games.lost_cities.previews import Outlook

KINDS = {
    "locked-out": _("Locking out useful cards"),
    "weak-expedition": _("Starting a weak expedition"),
    "gift": _("Giving a card to the opponent"),
    "thrown-away": _("Throwing away a useful card"),
    "missed-play": _("Holding back a good card"),
    "missed-card": _("Missing a card on a pile"),
    "idle-draw": _("Taking a poor card from a pile"),
    "timing": _("Misjudging the end of the round"),
}
PROMISING = 12
"""Points in hand that make a colour worth a mention."""
SLIGHT = 5
"""Points that do not repay a draw."""

Fact = tuple[float, str, Text]
"""A rough weight in points, a kind and a sentence."""


def compare(outlook: Outlook, better: Move, worse: Move) -> Reason | None:
    """Either half of a move may be the costly one, so each that differs gets its say."""
    comparison = _Comparison(outlook, better, worse)
    halves = [*comparison.put_facts()], [*comparison.draw_facts()]
    facts = [max(half, key=itemgetter(0)) for half in halves if half]
    if not facts:
        return None
    first, *second = (text for _weight, _kind, text in facts)
    text = _("{first} {second}", first=first, second=second[0]) if second else first
    return Reason(max(facts, key=itemgetter(0))[1], text)


class _Comparison:
    def __init__(self, outlook: Outlook, better: Move, worse: Move) -> None:
        self.outlook, self.view, self.better, self.worse = outlook, outlook.view, better, worse
        self.tracker = outlook.tracker()
        self.goes_on = self.tracker.turns_left > 1

    def put_facts(self) -> Iterator[Fact]:
        better, worse = self.better, self.worse
        if (better.action, better.card) != (worse.action, worse.card):
            if worse.action == "play":
                yield from self._locking_out(worse.card)
                yield from self._starting_badly(worse.card)
            elif self.outlook.drawn(worse) != worse.card:
                yield from self._giving(worse.card)
                yield from self._throwing_away(worse.card)
            yield from (self._playing if better.action == "play" else self._letting_go)(better.card)

    def draw_facts(self) -> Iterator[Fact]:
        if self.better.source != self.worse.source:
            yield from self._ending()
            if taken := self.outlook.drawn(self.better):
                yield from self._taking(taken)
            elif taken := self.outlook.drawn(self.worse):
                yield from self._leaving(taken)

    def _locking_out(self, card: str) -> Iterator[Fact]:
        locked, continent = self.outlook.play(card).locks_out, CONTINENTS[card[0]]
        stake, name = 1 + self.outlook.column(card).wagers, card_name(self.better.card)
        if not self.goes_on:
            return
        if self.better.action == "play" and self.better.card in locked:
            text = _(
                "It plays {card} before {other} locks it out.", card=name, other=card_name(card)
            )
            yield 4 + stake * NUMBER[self.better.card], "locked-out", text
        spared = [c for c in locked if self._column_after(self.better, c).accepts(c)]
        held = [c for c in spared if c in self.view.hand and c != self.better.card]
        hoped = [c for c in spared if c in self.outlook.unseen and NUMBER[c]]
        if numbers := [c for c in held if NUMBER[c]]:
            text = ngettext(
                "It keeps your {cards} of {continent} playable.",
                "It keeps your {cards} of {continent} playable.",
                len(numbers),
                cards=_numbers(numbers),
                continent=continent,
            )
            yield 2 + stake * _total(numbers), "locked-out", text
        elif held:
            yield 5, "locked-out", _("It keeps your {card} playable.", card=card_name(held[0]))
        if hoped:
            text = _(
                "It leaves room in {continent} for what you may yet draw: {cards}.",
                continent=continent,
                cards=_numbers(hoped),
            )
            odds = self.view.deck_size / (2 * len(self.outlook.unseen))
            yield stake * _total(hoped) * odds, "locked-out", text

    def _starting_badly(self, card: str) -> Iterator[Fact]:
        if self.outlook.column(card).total or self._plays_colour(card):
            return
        held, continent = self._held(card), CONTINENTS[card[0]]
        figures = {"continent": continent, "held": held, "cost": EXPEDITION_COST}
        if held >= EXPEDITION_COST:
            return
        weight = 0.7 * (EXPEDITION_COST - held)
        if not self.outlook.column(card):
            text = _(
                "It avoids starting {continent}, "
                "where you hold {held} of the {cost} points needed.",
                **figures,
            )
            yield weight, "weak-expedition", text
        elif NUMBER[card] == WAGER:
            text = _(
                "It adds no wager to {continent}, "
                "where you hold {held} of the {cost} points needed.",
                **figures,
            )
            yield weight, "weak-expedition", text

    def _giving(self, card: str) -> Iterator[Fact]:
        given, name = self.outlook.discard(card), card_name(card)
        other_gift = self._their_gain(self.better.card) if self.better.action == "discard" else 0
        if given.opponent_change is None or self.view.deck_size <= 2:
            return
        if (gain := self._their_gain(card)) > other_gift:
            text = _(
                "It keeps {card} from your opponent, who could score {points} with it.",
                card=name,
                points=_points(gain),
            )
            yield 0.7 * gain, "gift", text
        elif not (gain or other_gift) and (NUMBER[card] == WAGER or NUMBER[card] >= 5):
            text = _("It does not offer {card} to your opponent, who can still use it.", card=name)
            yield 1.5 + 3 * given.opponent_started, "gift", text

    def _throwing_away(self, card: str) -> Iterator[Fact]:
        name, gain = card_name(card), self._my_gain(self.better, card)
        if self.better.card == card:
            if (change := self.outlook.play(card).change) > 0:
                text = _(
                    "It scores {points} with {card} instead of throwing it away.",
                    points=_points(change),
                    card=name,
                )
                yield 4 + change, "thrown-away", text
        elif gain and self.goes_on:
            text = _(
                "It keeps {card}, which can still score {points} for you.",
                card=name,
                points=_points(gain),
            )
            yield 0.8 * gain, "thrown-away", text
        elif self.goes_on and self._column_after(self.better, card).accepts(card):
            held = self._held(card, with_lower=True)
            if held >= PROMISING and self.better.card[0] != card[0]:
                text = _(
                    "It keeps {card}: you hold {points} in that colour.",
                    card=name,
                    points=_points(held),
                )
                yield held / 5, "thrown-away", text

    def _playing(self, card: str) -> Iterator[Fact]:
        play, discards = self.outlook.play(card), self.worse.action == "discard"
        rival_change = 0 if discards else self.outlook.play(self.worse.card).change
        cards, turns = len(self.tracker.wanted), self.tracker.turns_left
        if discards and cards >= turns > 1 and card in self.tracker.wanted:
            text = _(
                "With {cards} useful cards in hand and {turns} turns left, it wastes no turn.",
                cards=cards,
                turns=turns,
            )
            yield 8, "timing", text
        if play.change > 0 and not any(NUMBER[other] for other in play.locks_out):
            if discards or self.outlook.play(self.worse.card).locks_out:
                text = _("It scores {points} and skips no number.", points=_points(play.change))
                yield 3, "missed-play", text
        elif play.change > 0 and discards:
            text = _("It scores {points}, and gives nothing away.", points=_points(play.change))
            yield 1, "missed-play", text
        if play.change > max(rival_change, 0) and turns <= 2:
            text = _("It scores more as the round ends: {points}.", points=_points(play.change))
            yield play.change - rival_change, "timing", text
        held = self._held(card)
        differs = discards or self.worse.card[0] != card[0]
        if differs and not self.outlook.column(card).total and held >= PROMISING and turns > 2:
            text = _(
                "It gets {continent} going while there is time: you hold {points} there.",
                continent=CONTINENTS[card[0]],
                points=_points(held),
            )
            yield held / 6, "missed-play", text

    def _letting_go(self, card: str) -> Iterator[Fact]:
        if self._they_accept(card):
            return
        if not self.outlook.column(card).accepts(card):
            text = _(
                "It gives up only {card}, which neither of you can play.", card=card_name(card)
            )
            yield 2, "thrown-away" if self.worse.action == "discard" else "locked-out", text
        elif self.worse.action == "discard" and self._they_accept(self.worse.card):
            text = _("It gives up {card}, which your opponent cannot play.", card=card_name(card))
            yield 2, "gift", text

    def _ending(self) -> Iterator[Fact]:
        if self.view.deck_size != 1:
            return
        if self.better.source == DECK and (lead := self._lead_after(self.better)) > 0:
            text = _("It ends the round while you lead by {points}.", points=_points(lead))
            yield 99, "timing", text
        if self.worse.source == DECK and (lead := self._lead_after(self.worse)) < 0:
            text = _("It does not end the round with you {points} behind.", points=_points(-lead))
            yield 9, "timing", text

    def _taking(self, card: str) -> Iterator[Fact]:
        name, column = card_name(card), self._column_after(self.better, card)
        if self.view.deck_size <= 1 or card == self.better.card:
            return
        if gain := self._my_gain(self.better, card):
            text = _(
                "It takes {card}, which can score {points} for you.",
                card=name,
                points=_points(gain),
            )
            yield 0.8 * gain, "missed-card", text
        held = self._held(card, with_lower=True) + NUMBER[card]
        if not column and held >= PROMISING and self.better.card[0] != card[0]:
            text = _(
                "It takes {card}: you then hold {points} in that colour.",
                card=name,
                points=_points(held),
            )
            yield held / 4, "missed-card", text
        if gain := self._their_gain(card):
            text = _(
                "It takes {card} before your opponent can score {points} with it.",
                card=name,
                points=_points(gain),
            )
            yield 0.6 * gain, "missed-card", text
        cards, turns = len(self.tracker.wanted), self.tracker.turns_left
        if self.worse.source == DECK and cards >= max(turns, 2):
            text = ngettext(
                "It makes the round last: you hold {cards} useful cards, and have {n} turn.",
                "It makes the round last: you hold {cards} useful cards, and have {n} turns.",
                turns,
                cards=cards,
            )
            yield 6, "timing", text

    def _leaving(self, card: str) -> Iterator[Fact]:
        column, name = self._column_after(self.worse, card), card_name(card)
        if self.view.deck_size == 1:
            return
        if not column.accepts(card):
            text = _("It draws a new card rather than {card}, which you cannot play.", card=name)
            yield 4, "idle-draw", text
        elif not column:
            text = _(
                "It draws a new card rather than {card}, whose expedition you have not started.",
                card=name,
            )
            yield 2, "idle-draw", text
        elif 0 < (gain := self._my_gain(self.worse, card)) <= SLIGHT:
            text = _(
                "It draws a new card rather than {card}, which would score only {points}.",
                card=name,
                points=_points(gain),
            )
            yield 2, "idle-draw", text

    def _they_accept(self, card: str) -> bool:
        return self.outlook.discard(card).opponent_change is not None

    def _plays_colour(self, card: str) -> bool:
        return self.better.action == "play" and self.better.card[0] == card[0]

    def _column_after(self, move: Move, card: str) -> Column:
        column = self.outlook.column(card)
        return (
            column.plus(move.card) if move.action == "play" and move.card[0] == card[0] else column
        )

    def _held(self, card: str, with_lower: bool = False) -> int:
        """The points in hand that could go in a card's column, from that card up."""
        column, least = self.outlook.column(card), 0 if with_lower else NUMBER[card]
        same = (c for c in self.view.hand if c[0] == card[0] and NUMBER[c] >= least)
        return _total(filter(column.accepts, same))

    def _my_gain(self, move: Move, card: str) -> int:
        return self._gain(self._column_after(move, card), card)

    def _their_gain(self, card: str) -> int:
        return self._gain(Column(self.view.columns[1 - self.view.turn][COLOUR_INDEX[card]]), card)

    def _gain(self, column: Column, card: str) -> int:
        """What a number would add to an expedition that is under way."""
        if not (column and NUMBER[card] and column.accepts(card)):
            return 0
        return self.outlook.rule_set.score(column.plus(card)) - self.outlook.rule_set.score(column)

    def _lead_after(self, move: Move) -> int:
        change = self.outlook.play(move.card).change if move.action == "play" else 0
        return self.view.scores[self.view.turn] + change - self.view.scores[1 - self.view.turn]


def _total(cards: Iterable[str]) -> int:
    return sum(NUMBER[card] for card in cards)


def _points(count: int) -> Text:
    return ngettext("{n} point", "{n} points", count)


def _numbers(cards: list[str]) -> Text | str:
    *first, last = (str(NUMBER[card]) for card in cards)
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last

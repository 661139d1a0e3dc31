"""The expeditions in which two moves may differ, and the facts on the table that bear on each."""

from collections.abc import Iterator, Sequence

from tablee.ai.review.comparison import Cause, Comparison, Difference, Part
from tablee.core.text import Text, _, ngettext
from tablee.games.lost_cities import advice
from tablee.games.lost_cities.cards import COLOURS, CONTINENTS, NUMBER, Column, card_name
from tablee.games.lost_cities.moves import DECK, Move
from tablee.games.lost_cities.previews import Outlook
from tablee.games.lost_cities.words import describe

KINDS = {
    "locked-out": _("Locking out useful cards"),
    "early-number": _("Not waiting for a wager"),
    "weak-expedition": _("Starting a weak expedition"),
    "gift": _("Giving a card to the opponent"),
    "thrown-away": _("Throwing away a useful card"),
    "missed-play": _("Holding back a good card"),
    "missed-card": _("Missing a card on a pile"),
    "idle-draw": _("Taking a poor card from a pile"),
    "timing": _("Misjudging the end of the round"),
}
SCORE, NEW_WAGERS, STARTED = range(3)
"""The measures of a column, as `ai/parts.py` writes them."""


class ExpeditionComparison(Comparison):
    least_loss = 0.5

    def __init__(self, outlook: Outlook, better: Move, worse: Move, rounds: int) -> None:
        self.outlook, self.view, self.better, self.worse = outlook, outlook.view, better, worse
        sides = (self.view.turn, 1.0), (1 - self.view.turn, -1.0)
        self.parts = [Part(f"{seat}{c}", worth) for seat, worth in sides for c in COLOURS]
        self.tracker, self.is_last_round = (
            outlook.tracker(),
            len(self.view.past_rounds) + 1 == rounds,
        )
        self.same_put = (better.action, better.card) == (worse.action, worse.card)

    def effect(self, found: Difference) -> Text:
        continent = CONTINENTS[COLOURS[found.part % len(COLOURS)]]
        values = {"continent": continent, "gap": found.size_and_error(0)}
        if found.part < len(COLOURS):
            return _("your {continent} ends {gap} points lower", **values)
        return _("their {continent} ends {gap} points higher", **values)

    def mark(self, found: Difference) -> Text:
        return found.signed(0)

    def decisive_cause(self) -> Cause | None:
        if self.view.deck_size > 1 or not self.is_last_round:
            return None
        # The final lead, or None for a move after which the game goes on.
        good, bad = (self._lead(m) if m.source == DECK else None for m in (self.better, self.worse))
        if good is not None and bad is not None:
            if not (good > 0 >= bad or good >= 0 > bad):
                return None
            values = {"move": describe(self.better), "points": _points(good - bad)}
            fact = _("The game ends now, and “{move}” scores {points} more.", **values)
            return Cause("missed-play", fact, advice.SCORE_THE_MOST, tells_better=True)
        if good is not None and good > 0:
            values = {"move": describe(self.better), "points": _points(good)}
            fact = _("“{move}” ends the game with you {points} ahead.", **values)
            return Cause("timing", fact, advice.COUNT_THE_SCORE, tells_better=True)
        if bad is not None and bad < 0:
            fact = _("Drawing the last card ends the game with you {n} behind.", n=_points(-bad))
            return Cause("timing", fact, advice.COUNT_THE_SCORE)
        return None

    def causes(self, found: Difference) -> Iterator[Cause]:
        colour = COLOURS[found.part % len(COLOURS)]
        if found.part >= len(COLOURS):
            yield from self._helping(colour)
            return
        if self.worse.card[0] == colour and not self.same_put:
            put = self._playing if self.worse.action == "play" else self._discarding
            yield from put(self.worse.card, found)
        yield from self._missing(colour, found)

    def _playing(self, card: str, found: Difference) -> Iterator[Cause]:
        """The worse move plays a card in the expedition that suffers."""
        column, name = self.outlook.column(card), card_name(card)
        after = self._column_after(self.better, card)
        locked, played = self.outlook.play(card).locks_out, after[len(column) :]
        kept = [c for c in locked if after.accepts(c) or c in played]
        held = [c for c in dict.fromkeys(kept) if c in self.view.hand]
        hoped = [c for c in self.outlook.unseen if c in kept]
        hoped += [pile[-1] for pile in self.view.piles if pile and pile[-1] in kept]
        by_wagers = found.better[NEW_WAGERS] - found.worse[NEW_WAGERS]
        if card[0] + "x" in kept and by_wagers > -found.change / 2:
            share = max(1, round(min(by_wagers, -found.change)))
            if card[0] + "x" in held:
                fact = _(
                    "{card} locks out the wager in your hand, "
                    "which makes about {share} of those points.",
                    card=name,
                    share=share,
                )
                yield Cause("early-number", fact, advice.WAGER_FIRST)
            elif wagers := hoped.count(card[0] + "x"):
                fact = ngettext(
                    "{card} locks out a wager that you may yet draw, "
                    "which makes about {share} of those points.",
                    "{card} locks out {n} wagers that you may yet draw, "
                    "which make about {share} of those points.",
                    wagers,
                    card=name,
                    share=share,
                )
                yield Cause("early-number", fact, advice.WAIT_FOR_A_WAGER)
        stays_out = found.better[STARTED] < 0.7 and found.worse[SCORE] < 0
        if (not column and stays_out) or (not NUMBER[card] and by_wagers > 0 >= found.worse[SCORE]):
            yield from self._committing(card)
        held, hoped = ([c for c in cards if NUMBER[c]] for cards in (held, hoped))
        values = {"card": name, "held": _numbers(held), "hoped": _numbers(hoped)}
        if held and hoped:
            fact = _("{card} locks out your {held}, and the {hoped} still to come.", **values)
            yield Cause("locked-out", fact, advice.LOW_CARDS_FIRST)
        elif held:
            yield Cause(
                "locked-out", _("{card} locks out your {held}.", **values), advice.LOW_CARDS_FIRST
            )
        elif hoped:
            fact = _("{card} locks out the {hoped}, which you may yet draw.", **values)
            yield Cause("locked-out", fact, advice.SMALL_STEPS)

    def _committing(self, card: str) -> Iterator[Cause]:
        """The card starts an expedition that does not pay, or puts one more wager on it."""
        name, turns = card_name(card), self.tracker.turns_left
        if (held := self._held(card)) <= 20:
            if self.outlook.column(card):
                fact = _(
                    "{card} raises the stakes, "
                    "and you hold {points} in that colour, which costs 20.",
                    card=name,
                    points=_points(held),
                )
            else:
                fact = _(
                    "{card} starts an expedition that costs 20, "
                    "and you hold {points} in that colour.",
                    card=name,
                    points=_points(held),
                )
            yield Cause("weak-expedition", fact, advice.START_WITH_ENOUGH)
        elif turns <= len(self.view.hand):
            fact = _(
                "{card} commits you to that colour with only {turns} left.",
                card=name,
                turns=ngettext("{n} turn", "{n} turns", turns),
            )
            yield Cause("timing", fact, advice.COUNT_WHAT_IS_PLAYED)

    def _discarding(self, card: str, _found: Difference) -> Iterator[Cause]:
        if self.outlook.column(card).accepts(card):
            fact = _("It throws away {card}, which you could still play.", card=card_name(card))
            yield Cause("thrown-away", fact, advice.KEEP_WHAT_FITS)

    def _missing(self, colour: str, found: Difference) -> Iterator[Cause]:
        """The expedition suffers from what the worse move leaves undone."""
        better, worse, continent = self.better, self.worse, CONTINENTS[colour]
        taken = self.outlook.drawn(better) if better.source == colour != worse.source else None
        if taken and self._column_after(better, taken).accepts(taken):
            fact = _(
                "It leaves {card} on its pile, where you could take it.", card=card_name(taken)
            )
            yield Cause("missed-card", fact, advice.LOOK_AT_THE_PILES, tells_better=True)
        is_pressed = len(self.tracker.wanted) >= self.tracker.turns_left
        if is_pressed and any(card[0] == colour for card in self.tracker.wanted):
            if worse.action == "discard" and better.action == "play":
                yield Cause("timing", self._time_left(), advice.PLAY_WHEN_PRESSED)
            elif worse.source == DECK != better.source:
                yield Cause("timing", self._time_left(), advice.MAKE_IT_LAST)
            elif worse.action == "play" and not self.same_put:
                yield Cause("timing", self._time_left(), advice.BEST_CARDS_FIRST)
        if better.action == "play" and better.card[0] == colour and not self.same_put:
            fact = _("It holds back {card}, which was ready to play.", card=card_name(better.card))
            starts = not self.outlook.column(better.card)
            tip = advice.START_IN_TIME if starts else advice.PLAY_WHAT_IS_READY
            yield Cause("missed-play", fact, tip, tells_better=True)
        cards = [c for c in self.outlook.unseen if c[0] == colour and self._fits(c)]
        if better.source == DECK != worse.source and cards and self.outlook.column(cards[0]):
            fact = ngettext(
                "Taking {card} costs you a draw, and {n} unseen card fits your {continent}.",
                "Taking {card} costs you a draw, and {n} unseen cards fit your {continent}.",
                len(cards),
                card=card_name(self.outlook.drawn(worse) or worse.card),
                continent=continent,
            )
            yield Cause("idle-draw", fact, advice.DRAW_FROM_THE_DECK)

    def _helping(self, colour: str) -> Iterator[Cause]:
        """The opponent's expedition gains."""
        better, worse = self.better, self.worse
        theirs = Column(self.view.columns[1 - self.view.turn][COLOURS.index(colour)])
        pile = self.view.piles[COLOURS.index(colour)]
        is_discarded = worse.action == "discard" and worse.card[0] == colour
        if (
            is_discarded
            and not self.same_put
            and worse.source != colour
            and theirs.accepts(worse.card)
        ):
            fact = _("They can take {card} and play it.", card=card_name(worse.card))
            yield Cause("gift", fact, advice.DISCARD_SAFELY)
        if (
            worse.source == colour != better.source
            and not is_discarded
            and pile[1:]
            and theirs.accepts(pile[-2])
        ):
            fact = _("Your draw uncovers {card}, which they can play.", card=card_name(pile[-2]))
            yield Cause("gift", fact, advice.LOOK_UNDERNEATH)
        if pile and theirs.accepts(pile[-1]) and worse.source != colour and not is_discarded:
            covers = better.action == "discard" and better.card[0] == colour
            if covers or better.source == colour:
                fact = _("It leaves {card} on its pile for them.", card=card_name(pile[-1]))
                yield Cause("missed-card", fact, advice.TAKE_OR_COVER, tells_better=True)
        if better.source == DECK != worse.source:
            fact = _("Drawing from a pile makes the round last, which gives them time to play.")
            yield Cause("timing", fact, advice.HURRY_THEM)

    def indirect_cause(self) -> Cause | None:
        better, worse = self.better, self.worse
        if better.source == DECK and (taken := self.outlook.drawn(worse)):
            fact = _("It takes {card} in place of a new card.", card=card_name(taken))
            return Cause("idle-draw", fact, advice.DRAW_FROM_THE_DECK)
        if worse.source == DECK != better.source:
            return Cause("timing", self._time_left(), advice.MAKE_IT_LAST)
        if better.card == worse.card:
            return None
        if better.action == "play":
            fact = _("It holds back {card}, which was ready to play.", card=card_name(better.card))
            return Cause("missed-play", fact, advice.PLAY_WHAT_IS_READY, tells_better=True)
        fact = _(
            "It keeps {card} in your hand, where it takes a place.", card=card_name(better.card)
        )
        return Cause("thrown-away", fact, advice.CLEAR_THE_HAND, tells_better=True)

    def _time_left(self) -> Text:
        cards, turns = len(self.tracker.wanted), self.tracker.turns_left
        return _(
            "You have {cards} to play, and {turns} left.",
            cards=ngettext("{n} good card", "{n} good cards", cards),
            turns=ngettext("{n} turn", "{n} turns", turns),
        )

    def _fits(self, card: str) -> bool:
        return self._column_after(self.worse, card).accepts(card)

    def _column_after(self, move: Move, card: str) -> Column:
        is_there = move.action == "play" and move.card[0] == card[0]
        return self.outlook.column(card).plus(*[move.card] * is_there)

    def _held(self, card: str) -> int:
        return sum(NUMBER[each] for each in self.view.hand if each[0] == card[0])

    def _lead(self, move: Move) -> int:
        change = self.outlook.play(move.card).change if move.action == "play" else 0
        return self.view.scores[self.view.turn] + change - self.view.scores[1 - self.view.turn]


def _points(count: int) -> Text:
    return ngettext("{n} point", "{n} points", count)


def _numbers(cards: Sequence[str]) -> Text:
    *first, last = [str(number) for number in sorted(NUMBER[card] for card in cards)] or [""]
    return _("{first} and {last}", first=", ".join(first), last=last) if first else Text(last)

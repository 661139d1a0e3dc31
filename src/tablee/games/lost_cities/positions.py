"""A position of Lost Cities as text. docs/analysis.md lists the fields."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from string import ascii_lowercase, digits

from tablee.core.errors import InvalidPosition
from tablee.core.position_fields import Fields, Written, unless, wrong_value
from tablee.core.position_notation import (
    PositionNotation,
    check_hand_at_least,
    check_hand_at_most,
    from_mover,
)
from tablee.core.shuffles import Shuffler
from tablee.core.text import Text, _
from tablee.games.lost_cities.cards import HAND_SIZE, Column, card_name, in_order
from tablee.games.lost_cities.habits import MANNERS, REMEMBERED, guessed_habits, habits_of
from tablee.games.lost_cities.rules import SEATS, STALL_LIMIT, LostCitiesState
from tablee.games.lost_cities.variant import LostCitiesVariant
from tablee.games.lost_cities.view import Cards, Habits, LostCitiesView, Round, Start

TOTALS = range(-999, 2000)
_COUNTS = digits + ascii_lowercase
"""A count is one character. No bot tells the last from a higher one."""


class LostCitiesNotation(PositionNotation[LostCitiesView]):
    def __init__(self, game: LostCitiesVariant) -> None:
        super().__init__(game.deck())
        self._game, self._lowest = game, game.rule_set.lowest_number

    def write(self, view: LostCitiesView) -> Written:
        me, past = view.turn, view.past_rounds
        columns = from_mover(view.columns, me)
        totals = [sum(sum(each.column_scores[seat]) for each in past) for seat in SEATS]
        habits = from_mover(habits_of(view, self._lowest), me)
        guessed = guessed_habits(columns, view.piles, self._lowest)
        has_next_round = len(past) + 1 < self._game.rounds
        return {
            "seat": unless([0], [me]),
            "round": unless([1], [len(past) + 1]),
            "totals": unless([0, 0], from_mover(totals, me)),
            "starter": ["them"] if has_next_round and view.starter != me else [],
            "hand": [self.spelt(view.hand)],
            "mine": [self._joined(columns[0])],
            "theirs": [self._joined(columns[1])],
            "piles": [self._joined(view.piles)],
            "held": [self.spelt(view.known[1 - me])],
            "shown": [self.spelt(view.known[me])],
            "stall": unless([0], [view.stall]),
            "habits": unless([*map(_spelt_habits, guessed)], [*map(_spelt_habits, habits)]),
        }

    def read(self, fields: Fields) -> LostCitiesView:
        game, me = self._game, fields.number("seat", 0, range(2))
        hand, mine, theirs, piled, held, shown = (
            self.cards(fields.word(name))
            for name in ("hand", "mine", "theirs", "piles", "held", "shown")
        )
        placed = (*hand, *mine, *theirs, *piled, *held)
        self.check_copies(placed)
        check_hand_at_most(hand, HAND_SIZE)
        deck_size = len(game.deck()) - 2 * HAND_SIZE - len(mine + theirs + piled)
        _check_hidden_cards(deck_size, held, hand, shown)
        rows = [self._by_colour(in_order(cards)) for cards in (mine, theirs)]
        columns, piles = tuple(from_mover(rows, -me)), self._by_colour(piled)
        habits = self._habits(fields) or guessed_habits(rows, piles, self._lowest)
        if (starter := fields.word("starter")) not in ("", "me", "them"):
            raise wrong_value("starter", starter)
        view = LostCitiesView(
            seat=me,
            turn=me,
            legal=(),
            moves=(),
            scores=(),
            winners=None,
            left=(),
            hand=in_order(hand),
            columns=columns,
            column_scores=tuple(
                tuple(game.rule_set.score(Column(cards)) for cards in row) for row in columns
            ),
            piles=piles,
            deck_size=deck_size,
            stall=(stall := fields.number("stall", 0, range(STALL_LIMIT + 1))),
            known=(known := tuple(from_mover([in_order(shown), in_order(held)], -me))),
            taken=(),
            starter=1 - me if starter == "them" else me,
            past_rounds=self._past_rounds(fields, me),
            start=Start(me, columns, piles, known, stall, tuple(from_mover(habits, -me))),
        )
        fields.check_all_taken()
        check_hand_at_least(hand, HAND_SIZE)
        return view

    def unseen(self, view: LostCitiesView) -> list[str]:
        return view.unseen(self._game.deck())

    def deal(self, view: LostCitiesView, shuffler: Shuffler) -> LostCitiesState:
        return LostCitiesState.set_up(self._game, view, shuffler)

    def card_name(self, card: str) -> Text:
        return card_name(card)

    def _joined(self, heaps: Iterable[Cards]) -> str:
        return "".join(map(self.spelt, heaps))

    def _by_colour(self, cards: Cards) -> tuple[Cards, ...]:
        return tuple(tuple(c for c in cards if c[0] == colour) for colour in self._game.colours)

    def _past_rounds(self, fields: Fields, me: int) -> tuple[Round, ...]:
        """They have no cards or moves, and the last of them has the totals."""
        count = fields.number("round", 1, range(1, self._game.rounds + 1)) - 1
        totals = from_mover(fields.numbers("totals", [0, 0], TOTALS), -me)
        if any(totals) and not count:
            raise InvalidPosition(_("In the first round, nobody has points from earlier rounds."))
        rounds = [[0, 0], totals][2 - count :]
        return tuple(Round(me, 0, ((), ()), tuple((n,) for n in each), ()) for each in rounds)

    def _habits(self, fields: Fields) -> list[Habits]:
        colours = len(self._game.colours)
        put = f"[1-{MANNERS - 1}][0-{colours - 1}]"
        habits = []
        for item in (items := fields.items("habits", 2)):
            pattern = f"([0-9a-z]{{{colours + 3}}})((?:{put}){{0,{REMEMBERED}}})"
            if len(items) < 2 or not (found := re.fullmatch(pattern, item)):
                raise wrong_value("habits", item)
            *discards, takes, passes, skips = map(_COUNTS.index, found[1])
            recent = tuple((int(manner), int(at)) for manner, at in re.findall("..", found[2]))
            habits.append(Habits(tuple(discards), takes, passes, skips, recent))
        return habits


def _spelt_habits(own: Habits) -> str:
    counts = (min(n, len(_COUNTS) - 1) for n in (*own.discards, own.takes, own.passes, own.skips))
    return "".join([*(_COUNTS[n] for n in counts), *(f"{manner}{at}" for manner, at in own.recent)])


def _check_hidden_cards(deck_size: int, held: Cards, hand: Cards, shown: Sequence[str]) -> None:
    if deck_size < 1:
        raise InvalidPosition(_("With so many cards on the table, the deck would have run out."))
    if len(held) > HAND_SIZE:
        raise InvalidPosition(_("Your opponent cannot hold more than {n} cards.", n=HAND_SIZE))
    for card in Counter(shown) - Counter(hand):
        text = _("Your opponent saw you take {card}, but you do not hold it.", card=card_name(card))
        raise InvalidPosition(text)

"""How each seat has played this round, as the bots read it. The kernel keeps the same counts."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from msgspec.structs import replace

from tablee.games.lost_cities.cards import COLOUR_INDEX, NUMBER, Column
from tablee.games.lost_cities.moves import DECK, parse_move
from tablee.games.lost_cities.view import Cards, Habits, LostCitiesView

DISCARDED, WAGERED, STEPPED, MANNERS = 1, 2, 3, 8
"""The manner of a put, after 0 for none. Playing a number is `STEPPED` plus the numbers skipped."""
REMEMBERED = 4


def habits_of(view: LostCitiesView, lowest: int) -> list[Habits]:
    """By seat. `lowest` is the lowest number in the deck."""
    bare: tuple[Cards, ...] = ((),) * len(view.piles)
    habits, seat = [Habits((0,) * len(bare))] * 2, view.starter
    columns, piles = [list(bare), list(bare)], list(bare)
    if start := view.round_start():
        habits, seat = list(start.habits), start.turn
        columns, piles = [list(row) for row in start.columns], list(start.piles)
    for move in map(parse_move, view.round_moves()):
        card, colour, own = move.card, COLOUR_INDEX[move.card], habits[seat]
        tops = zip(columns[seat], piles, strict=True)
        has_offer = any(mine and pile and Column(mine).accepts(pile[-1]) for mine, pile in tops)
        if move.action == "play":
            gone = columns[1 - seat][colour] + piles[colour]
            own = _after_play(own, card, columns[seat][colour], gone, lowest)
            columns[seat][colour] += (card,)
        else:
            own = _after_discard(own, colour)
            piles[colour] += (card,)
        if move.source == DECK:
            own = replace(own, passes=own.passes + has_offer)
        else:
            own = replace(own, takes=own.takes + 1)
            piles[COLOUR_INDEX[move.source]] = piles[COLOUR_INDEX[move.source]][:-1]
        habits[seat], seat = own, 1 - seat
    return habits


def guessed_habits(
    columns: Sequence[Sequence[Cards]], piles: Sequence[Cards], lowest: int
) -> list[Habits]:
    """For a table with no history. With none at all, the bots would take it for a first turn.

    Expeditions are taken to have grown side by side, and the discards to even out the turns.
    """
    habits, turns = [Habits((0,) * len(piles))] * 2, [sum(map(len, row)) for row in columns]
    for colour, pile in enumerate(piles):
        for _card in pile:
            seat = min((0, 1), key=lambda each: (turns[each], bool(columns[each][colour])))
            habits[seat], turns[seat] = _after_discard(habits[seat], colour), turns[seat] + 1
    for seat, row in enumerate(columns):
        for card in filter(None, chain.from_iterable(zip_longest(*row))):
            colour = COLOUR_INDEX[card]
            before = row[colour][: row[colour].index(card)]
            gone = columns[1 - seat][colour] + piles[colour]
            habits[seat] = _after_play(habits[seat], card, before, gone, lowest)
    return habits


def _after_play(own: Habits, card: str, column: Cards, gone: Cards, lowest: int) -> Habits:
    first = max(lowest, NUMBER[column[-1]] + 1 if column else 0)
    skipped = len({*range(first, NUMBER[card])} - {NUMBER[each] for each in gone})
    manner = min(STEPPED + skipped, MANNERS - 1) if NUMBER[card] else WAGERED
    return _noting(replace(own, skips=own.skips + skipped), manner, COLOUR_INDEX[card])


def _after_discard(own: Habits, colour: int) -> Habits:
    discards = tuple(count + (index == colour) for index, count in enumerate(own.discards))
    return _noting(replace(own, discards=discards), DISCARDED, colour)


def _noting(own: Habits, manner: int, colour: int) -> Habits:
    return replace(own, recent=((manner, colour), *own.recent)[:REMEMBERED])

"""A sensible move in plain Python, for the moments before the kernels are ready."""

from tablee.games.lost_cities.cards import COLOUR_INDEX, EXPEDITION_COST, NUMBER, WAGER, Column
from tablee.games.lost_cities.moves import DECK, Move, parse_move
from tablee.games.lost_cities.view import LostCitiesView


def stand_in(_game: object, view: LostCitiesView, _seed: int) -> str:
    moves = map(parse_move, view.legal)
    return min(moves, key=lambda move: _put_cost(view, move) + _draw_cost(view, move)).text


def _put_cost(view: LostCitiesView, move: Move) -> float:
    colour, number = COLOUR_INDEX[move.card], NUMBER[move.card]
    mine, theirs = (Column(view.columns[seat][colour]) for seat in (view.turn, 1 - view.turn))
    if move.action == "discard":
        wanted = [column for column in (mine, theirs) if column and column.accepts(move.card)]
        return 2 + number / 5 + sum(2 + column.wagers for column in wanted)
    held = [NUMBER[card] for card in view.hand if card[0] == move.card[0] and mine.accepts(card)]
    haste = min(1.0, view.deck_size / 20)
    highest = NUMBER[mine[-1]] if mine else WAGER
    skipped = haste * (number - highest - 1 + sum(other < number for other in held))
    if mine and number != WAGER:
        return skipped - number / 10
    return skipped + max(0.0, EXPEDITION_COST - sum(held) - view.deck_size / 3)


def _draw_cost(view: LostCitiesView, move: Move) -> float:
    if move.source == DECK:
        return 0
    colour = COLOUR_INDEX[move.source]
    mine = Column(view.columns[view.turn][colour])
    if mine and move.card[0] != move.source and view.stall < 4:
        return -1 if mine.accepts(view.piles[colour][-1]) else 1
    return 1

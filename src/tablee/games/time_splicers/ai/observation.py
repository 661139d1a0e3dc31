"""A seat's observation. docs/research.md has the layout."""

from tablee.ai.compiled.interfaces import Observations
from tablee.ai.compiled.vectors import lowest_bit
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words
from tablee.games.time_splicers.ai import cardsets
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.cardsets import FREEZE, NUMBERED, VORTEX
from tablee.games.time_splicers.variant import TimeSplicersVariant

_CARDS = 52
_GAME = 4 * _CARDS
_SEATS = _GAME + 11
_SEAT_SIZE = _CARDS + 10


def size(game: TimeSplicersVariant) -> int:
    return _SEATS + _SEAT_SIZE * game.players


@helper
def observe(state: Words, seat: int, out: Observations) -> None:
    for cell in range(len(out)):
        out[cell] = 0
    hand, table, discards = state[at.HAND + seat], state[at.TABLE], state[at.DISCARDS]
    elsewhere = state[at.KEPT] & ~(hand | table | discards)
    for plane, cards in enumerate((hand, table, discards, elsewhere)):
        _mark(out, _CARDS * plane, cards)
    for pair, cards in enumerate((hand, discards, state[at.ALL_CARDS])):
        out[_GAME + 2 * pair] = cardsets.copies(cards, VORTEX) / 8
        out[_GAME + 2 * pair + 1] = cardsets.copies(cards, FREEZE) / 8
    out[_GAME + 6], out[_GAME + 7] = state[at.DECK_SIZE] / 68, state[at.GOAL] / 15
    out[_GAME + 8] = 1 - state[at.TURNS_FINISHED] / state[at.MAX_TURNS]
    out[_GAME + 9] = at.ACTED <= state[at.PHASE] <= at.LANDING
    out[_GAME + 10] = state[at.PHASE] == at.LANDING
    for order in range(state[at.PLAYERS]):
        other = (seat + order) % state[at.PLAYERS]
        _observe_seat(state, other, out[_SEATS + _SEAT_SIZE * order :])


@inline
def _observe_seat(state: Words, seat: int, out: Observations) -> None:
    here = state[at.SPOT + seat]
    _mark(out, 0, 1 << here if here >= 0 else 0)
    out[_CARDS] = here == at.IN_PORTAL
    for colour in range(4):
        out[_CARDS + 1 + colour] = (state[at.FROZEN] >> (4 * seat + colour)) & 1
    out[_CARDS + 5] = state[at.TURN] == seat
    out[_CARDS + 6] = state[at.CRYSTALS + seat] / 17
    out[_CARDS + 7] = min(state[at.TOKENS + seat] / 16, 1)
    out[_CARDS + 8] = cardsets.size(state[at.HAND + seat]) / 7
    out[_CARDS + 9] = seat / 5


@inline
def _mark(out: Observations, start: int, cards: int) -> None:
    cards &= NUMBERED
    while cards:
        card = lowest_bit(cards)
        out[start + 13 * (card & 3) + (card >> 2) - 1] = 1
        cards &= cards - 1

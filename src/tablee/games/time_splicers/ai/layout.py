"""A game as one row of integers, a move as one integer, and how views and text become them."""

from collections.abc import Iterable

import numpy as np

from tablee.ai.chance import Words
from tablee.games.time_splicers import cards, view
from tablee.games.time_splicers.ai.piles import FREEZE, UNKNOWN, VORTEX
from tablee.games.time_splicers.game import TimeSplicers

MOST_SEATS = 6

RNG, PLAYERS, GOAL, MAX_TURNS, ALL_CARDS = range(5)
LEFT, UNPAID = range(5, 7)
"""Bit `seat` says that a seat has left, and that it gains no crystals for that reason."""
TABLE, DISCARDS, DECK, DECK_SIZE, KEPT = range(7, 12)
"""Piles, and the deck's size. The deck has no order: each card is picked as it is drawn."""
STANDING, FROZEN = range(12, 14)
"""Bit `4 * seat + colour` says that a seat has its meeple, or a freeze, on a timeline."""
TURN, TURNS_FINISHED, PHASE, LAST_VERB, SOURCE = range(14, 19)
HAND, SPOT, TOKENS, CRYSTALS = range(19, 19 + 4 * MOST_SEATS, MOST_SEATS)
"""Each of these starts a cell for each seat."""
SIZE = CRYSTALS + MOST_SEATS

EVERY_SEAT = 0x111111
"""In `STANDING` and `FROZEN`, the bits of the first colour."""

OPENING, ACTED, LANDING, OVER = range(4)
"""A `PHASE`."""

SHUFFLED, BLIND = 0, -1
"""A `SOURCE` of cards. Any other is the index, past `SIZE`, of the next card of a stacked deck."""

IN_PORTAL, DISPLACED = -1, -2
"""The `SPOT` of a meeple that stands on no card."""

MOVE, PLAY, USE_VORTEX, JUMP, LAND, PORTAL, PUT_FREEZE, END = range(8)
"""A move is `64 * verb + card`."""
MOST_MOVES = 128

CARD_CODES = {
    name: 4 * number + cards.COLOURS.index(cards.colour_of(name))
    for name, number in cards.NUMBER.items()
} | {cards.VORTEX: VORTEX, cards.FREEZE: FREEZE}

_SPOTS = CARD_CODES | {view.PORTAL: IN_PORTAL, view.DISPLACED: DISPLACED}
_VERBS = ("move", "play", "vortex", "jump", "land", "portal", "freeze", "end")


def move_code(move: str) -> int:
    verb, _space, card = move.partition(" ")
    return 64 * _VERBS.index(verb) + CARD_CODES.get(card, 0)


def pile_of(names: Iterable[str]) -> int:
    return sum(1 << CARD_CODES[name] for name in names)


def blank_state(game: TimeSplicers) -> Words:
    """A state that holds the options, ready to be dealt."""
    state = np.zeros(SIZE, np.int64)
    state[PLAYERS : ALL_CARDS + 1] = game.players, game.goal, game.max_turns, pile_of(game.deck())
    return state


def state_seen(game: TimeSplicers, seen: view.TimeSplicersView) -> Words:
    """What a view shows, with every other card unknown."""
    state = blank_state(game)
    for gone in seen.left:
        state[LEFT] |= 1 << gone.seat
        state[UNPAID] |= (not game.gains_crystals(gone.seat, seen.left)) << gone.seat
    for timeline in seen.timelines:
        colour = cards.COLOURS.index(timeline.colour)
        state[TABLE] += pile_of(timeline.cards)
        for seat, place in enumerate(seen.meeples):
            state[STANDING] += (place in timeline.cards) << 4 * seat + colour
            state[FROZEN] += (seat in timeline.freezes) << 4 * seat + colour
    state[DISCARDS], state[KEPT] = pile_of(seen.discards), pile_of(seen.kept)
    state[DECK_SIZE], state[SOURCE] = seen.deck_size, BLIND
    state[TURN], state[TURNS_FINISHED] = seen.turn, seen.turns_finished
    state[PHASE] = _phase(game, seen)
    state[LAST_VERB] = move_code(seen.moves[-1]) >> 6 if seen.moves else END
    for seat, held in enumerate(seen.hand_sizes):
        state[HAND + seat] = pile_of(seen.hand) if seat == seen.seat else held << UNKNOWN
        state[SPOT + seat] = _SPOTS[seen.meeples[seat]]
        state[TOKENS + seat], state[CRYSTALS + seat] = seen.tokens[seat], seen.scores[seat]
    return state


def _phase(game: TimeSplicers, seen: view.TimeSplicersView) -> int:
    if max(seen.scores) >= game.goal or seen.turns_finished >= game.max_turns:
        return OVER
    if view.DISPLACED in seen.meeples:
        return LANDING
    return ACTED if seen.acted else OPENING

"""A game as one row of integers, and a move as one integer."""

MOST_SEATS = 6

RNG, PLAYERS, GOAL, MAX_TURNS, ALL_CARDS = range(5)
LEFT, UNPAID = range(5, 7)
"""Bit `seat` says that a seat has left, and that it gains no crystals for that reason."""
TABLE, DISCARDS, DECK, DECK_SIZE, KEPT = range(7, 12)
"""Sets of cards, and the deck's size. `KEPT` were in hands at the last reshuffle.

The deck has no order: each card is picked as it is drawn.
"""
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
MAX_MOVES = 128

"""A game as one row of integers, and a move as one integer.

A hand is eight cards, a byte each. A pile is a stack of ranks plus one, four bits each, with its
top lowest. A *put* is the first half of a move: `card`, or `card | DISCARD`. A move is
`put | (source << 8)`, where the source is 0 for the deck, or a colour + 1.
"""

MAX_COLOURS = 6
DISCARD = 1 << 7
MAX_MOVES = 2 * 8 * (1 + MAX_COLOURS)

RNG, COLOURS, LOWEST, BONUS_LENGTH, ROUNDS, TAKE_BACK, OWN_END = range(7)
ROUND, STARTER, TURN, DECK_SIZE = range(7, 11)
TOTALS = 11  # by seat: the rounds before this one
HANDS = TOTALS + 2
STALL = HANDS + 2  # from here to DECK, a new round starts from zeros
COLUMNS = STALL + 1  # by seat and colour
PILES = COLUMNS + 2 * MAX_COLOURS
PILED = PILES + MAX_COLOURS  # by colour: the pile as a set
KNOWN = PILED + MAX_COLOURS  # by seat and colour: the set taken from the pile and still held
DISCARDS = KNOWN + 2 * MAX_COLOURS  # by seat and colour: how many cards were discarded
TAKES = DISCARDS + 2 * MAX_COLOURS  # by seat: draws from piles
PASSES = TAKES + 2  # by seat: draws from the deck while a pile's top fitted an open column
SKIPS = PASSES + 2  # by seat: numbers still in play that its own columns passed over
RECENT = SKIPS + 2  # by seat: its last puts, a byte each of `(manner << 3) | colour`, latest lowest
DECK = RECENT + 2  # top card last
SIZE = DECK + MAX_COLOURS * 13

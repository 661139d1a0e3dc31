"""The rules of Lost Cities again, on one row of `int64`. Tests hold them equal to `rules.py`.

A hand is eight cards, a byte each. A pile is a stack of ranks plus one, four bits each, with its
top lowest. A move is `card | DISCARD | source << 8`; the source is 0 for the deck, or a colour + 1.
"""

import numpy as np

from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words, bits, shuffle
from tablee.ai.vectors import lowest_bit
from tablee.games.lost_cities.ai.cardsets import (
    RANKS,
    accepts,
    copies,
    fitting,
    lower,
    score,
    single,
    size,
    whole,
)

HAND_SIZE = 8
MAX_COLOURS = 6
STALL_LIMIT = 30
DISCARD = 1 << 7
MAX_MOVES = 2 * HAND_SIZE * (1 + MAX_COLOURS)

# Where things are in a state. It starts with its random generator, then the options.
RNG, COLOURS, LOWEST, BONUS_LENGTH, ROUNDS, TAKE_BACK = range(6)
ROUND, STARTER, TURN, DECK_SIZE = range(6, 10)
TOTALS = 10  # by seat: the rounds before this one
HANDS = TOTALS + 2
STALL = HANDS + 2  # from here to DECK, a new round starts from zeros
COLUMNS = STALL + 1  # by seat and colour
PILES = COLUMNS + 2 * MAX_COLOURS
PILED = PILES + MAX_COLOURS  # by colour: the pile as a set
KNOWN = PILED + MAX_COLOURS  # by seat and colour: the set taken from the pile and still held
SHED = KNOWN + 2 * MAX_COLOURS  # by seat and colour: how many cards were discarded
TAKES = SHED + 2 * MAX_COLOURS  # by seat: draws from piles
PASSES = TAKES + 2  # by seat: draws from the deck while a pile's top fitted an open column
SKIPS = PASSES + 2  # by seat: numbers still in play that its own columns passed over
RECENT = SKIPS + 2  # by seat: its last puts, a byte each of `manner << 3 | colour`, latest lowest
DECK = RECENT + 2  # top card last
SIZE = DECK + MAX_COLOURS * (RANKS + 2)

# The manner of a put, after 0 for none. Playing a number is STEPPED plus the cards skipped.
DISCARDED, WAGERED, STEPPED, MANNERS = 1, 2, 3, 8
REMEMBERED = 4

EACH_BYTE = 0x0101010101010101


@helper
def deal(state: Words) -> None:
    """Start a game in a state that has its options and generator."""
    state[ROUND] = state[STARTER] = state[TOTALS] = state[TOTALS + 1] = 0
    _deal_round(state)


@helper
def _deal_round(state: Words) -> None:
    for place in range(STALL, DECK):
        state[place] = 0
    count = 0
    for colour in range(state[COLOURS]):
        for face in range(state[LOWEST] - 3, RANKS):
            state[DECK + count] = colour << 4 | (face if face >= state[LOWEST] else 0)
            count += 1
    shuffle(state, state, DECK, count)
    for seat in range(2):
        count -= HAND_SIZE
        state[HANDS + seat] = pack_hand(state, DECK + count)
    state[DECK_SIZE] = count
    state[TURN] = state[STARTER]


@inline
def pack_hand(cards: Words, start: int) -> int:
    hand = 0
    for slot in range(HAND_SIZE):
        hand |= cards[start + slot] << 8 * slot
    return hand


@inline
def card_in(hand: int, slot: int) -> int:
    return hand >> 8 * slot & 0x7F


@inline
def slot_of(hand: int, card: int) -> int:
    """The first slot that holds this card, found in all eight bytes at once; 8 if none does."""
    differences = hand ^ card * EACH_BYTE
    return int(lowest_bit((differences - EACH_BYTE) & ~differences & EACH_BYTE << 7)) >> 3


@inline
def column(state: Words, seat: int, colour: int) -> int:
    return int(state[np.uint64(COLUMNS + MAX_COLOURS * seat + colour)])


@inline
def held_in(hand: int, colour: int) -> int:
    """The set of a hand's cards of one colour."""
    held = 0
    for slot in range(HAND_SIZE):
        card = card_in(hand, slot)
        held += single(card & 15) * ((card >> 4) == colour)
    return held


@inline
def top_rank(pile: int) -> int:
    """-1 if the pile is empty."""
    return (pile & 15) - 1


@inline
def may_put(state: Words, put: int) -> bool:
    """Whether the mover may play or discard, as `put` says, a card of their hand."""
    return (put & DISCARD != 0) | accepts(column(state, state[TURN], put >> 4 & 7), put & 15)


@inline
def may_draw(state: Words, put: int, source: int) -> bool:
    just_discarded = (put >> 4 & 15) == (DISCARD >> 4) + source - 1
    has_card = state[np.uint64(PILES + source - 1)] != 0
    is_open = (just_discarded & (state[TAKE_BACK] != 0)) | (has_card & (not just_discarded))
    return bool((source == 0) | (is_open & (state[STALL] < STALL_LIMIT)))


@helper
def list_puts(state: Words, puts: Words) -> int:
    """Write the legal first halves of a move, and return how many there are."""
    hand = state[HANDS + state[TURN]]
    count = 0
    for slot in range(HAND_SIZE):
        card = card_in(hand, slot)
        first_of_its_kind = slot_of(hand, card) == slot
        puts[count] = card
        count += first_of_its_kind & may_put(state, card)
        puts[count] = card | DISCARD
        count += first_of_its_kind
    return count


@inline
def turn(state: Words) -> int:
    return int(state[TURN])


@inline
def is_over(state: Words) -> bool:
    return bool(state[DECK_SIZE] == 0)


@helper
def legal_moves(state: Words, moves: Words) -> int:
    """Write the legal moves, and return how many there are."""
    count = puts = 0 if is_over(state) else list_puts(state, moves)
    # A put's own code draws from the deck, which is always legal.
    for index in range(puts):
        for source in range(1, state[COLOURS] + 1):
            if may_draw(state, moves[index], source):
                moves[count] = moves[index] | source << 8
                count += 1
    return count


@inline
def random_move(state: Words, rng: Words) -> int:
    """Uniform over the legal moves: draw among all conceivable ones until one is legal."""
    hand = state[np.uint64(HANDS + state[TURN])]
    while True:
        word = bits(rng)
        slot = word >> 32 & 7
        card = card_in(hand, slot)
        put = card | word >> 32 & DISCARD
        source = (word & 0xFFFFFFFF) * (state[COLOURS] + 1) >> 32
        if may_put(state, put) & may_draw(state, put, source) & (slot_of(hand, card) == slot):
            return int(put | source << 8)


@inline
def put_down(state: Words, seat: int, put: int) -> None:
    """Here and in `take`, masks stand for branches, which random play would mispredict."""
    colour, rank, discarded = put >> 4 & 7, put & 15, -(put >> 7 & 1)
    state[np.uint64(COLUMNS + MAX_COLOURS * seat + colour)] += single(rank) & ~discarded
    pile = np.uint64(PILES + colour)
    state[pile] = state[pile] << (4 & discarded) | (rank + 1) & discarded


@inline
def take(state: Words, source: int, deck_size: int) -> int:
    """The card that a source gives. A pile loses it; the deck is the caller's to shorten."""
    pile, from_pile = np.uint64(PILES + source - 1), -(source + 7 >> 3)
    taken = (source - 1) << 4 | top_rank(state[pile])
    drawn = taken & from_pile | state[np.uint64(DECK + deck_size - 1)] & ~from_pile
    state[pile] >>= 4 & from_pile
    return int(drawn)


@inline
def play(state: Words, move: int) -> None:
    """Make a legal move, and deal the next round if one is due."""
    play_in_round(state, move)
    goes_on(state)


@helper
def play_in_round(state: Words, move: int) -> None:
    """Make a legal move, and note what it tells the other player of the mover's ways."""
    seat, source = state[TURN], move >> 8
    _note_manner(state, seat, move)
    state[SHED + MAX_COLOURS * seat + (move >> 4 & 7)] += move >> 7 & 1
    state[TAKES + seat] += source != 0
    state[PASSES + seat] += source == 0 and _has_offer(state, seat)
    _move_cards(state, move)


@inline
def _move_cards(state: Words, move: int) -> None:
    seat, card, source = state[TURN], move & 0x7F, move >> 8
    colour, rank, own = card >> 4, card & 15, KNOWN + MAX_COLOURS * seat
    put_down(state, seat, move)
    known = np.uint64(own + colour)
    state[known] -= single(rank) * min(1, copies(state[known], rank))
    state[np.uint64(PILED + colour)] += (move >> 7 & 1) * single(rank)

    drawn = take(state, source, state[DECK_SIZE])
    taken = single(drawn & 15) * (source != 0)
    state[np.uint64(own + (drawn >> 4))] += taken
    state[np.uint64(PILED + (drawn >> 4))] -= taken
    state[DECK_SIZE] -= source == 0
    state[STALL] = (state[STALL] + 1) * (source != 0)
    state[HANDS + seat] ^= (card ^ drawn) << 8 * slot_of(state[HANDS + seat], card)
    state[TURN] = 1 - seat


@inline
def _note_manner(state: Words, seat: int, move: int) -> None:
    colour, rank = move >> 4 & 7, move & 15
    manner = DISCARDED if move & DISCARD else WAGERED
    if manner == WAGERED and rank:
        in_play = whole(state[LOWEST]) - column(state, 1 - seat, colour) - state[PILED + colour]
        skipped = size(lower(fitting(column(state, seat, colour), in_play), rank) & ~3)
        state[SKIPS + seat] += skipped
        manner = min(STEPPED + skipped, MANNERS - 1)
    earlier = state[RECENT + seat] & (1 << 8 * (REMEMBERED - 1)) - 1
    state[RECENT + seat] = earlier << 8 | manner << 3 | colour


@inline
def _has_offer(state: Words, seat: int) -> bool:
    found = False
    for colour in range(state[COLOURS]):
        cards, rank = column(state, seat, colour), top_rank(state[PILES + colour])
        found |= (cards != 0) & (rank >= 0) & accepts(cards, max(rank, 0))
    return found


@helper
def score_of(state: Words, seat: int) -> int:
    """The seat's finished rounds plus its columns."""
    result = int(state[TOTALS + seat])
    for colour in range(state[COLOURS]):
        result += score(column(state, seat, colour), state[BONUS_LENGTH])
    return result


@inline
def lead(state: Words, seat: int) -> int:
    return score_of(state, seat) - score_of(state, 1 - seat)


@inline
def ends_round(state: Words, move: int) -> bool:
    return bool(move >> 8 == 0 and state[DECK_SIZE] == 1)


@inline
def goes_on(state: Words) -> bool:
    """Deal the next round if one is due, and say whether the game goes on."""
    if state[DECK_SIZE] == 0 and state[ROUND] + 1 < state[ROUNDS]:
        _next_round(state)
    return bool(state[DECK_SIZE] > 0)


@helper
def _next_round(state: Words) -> None:
    for seat in range(2):
        state[TOTALS + seat] = score_of(state, seat)
    if state[TOTALS] == state[TOTALS + 1]:
        state[STARTER] = 1 - state[STARTER]
    else:
        state[STARTER] = state[TOTALS + 1] > state[TOTALS]
    state[ROUND] += 1
    _deal_round(state)


@inline
def copy_state(source: Words, target: Words) -> None:
    for place in range(DECK + source[DECK_SIZE]):
        target[place] = source[place]

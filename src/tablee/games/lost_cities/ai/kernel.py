"""The rules again, on bits, for speed. Tests hold them equal to the readable ones."""

import numpy as np

from tablee.ai.compiled.vectors import lowest_bit
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words, shuffle
from tablee.games.lost_cities import habits
from tablee.games.lost_cities.ai import cardsets
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai.cardsets import RANKS, accepts, single
from tablee.games.lost_cities.cards import HAND_SIZE
from tablee.games.lost_cities.rules import STALL_LIMIT

SIZE, MAX_MOVES = at.SIZE, at.MAX_MOVES
EACH_BYTE = 0x0101010101010101


@helper
def deal(state: Words) -> None:
    """Start a game in a state that has its options and generator."""
    state[at.ROUND] = state[at.STARTER] = state[at.TOTALS] = state[at.TOTALS + 1] = 0
    _deal_round(state)


@helper
def _deal_round(state: Words) -> None:
    for place in range(at.STALL, at.DECK):
        state[place] = 0
    count = 0
    for colour in range(state[at.COLOURS]):
        for face in range(state[at.LOWEST] - 3, RANKS):
            state[at.DECK + count] = (colour << 4) | (face if face >= state[at.LOWEST] else 0)
            count += 1
    shuffle(state, state, at.DECK, count)
    for seat in range(2):
        count -= HAND_SIZE
        state[at.HANDS + seat] = pack_hand(state, at.DECK + count)
    state[at.DECK_SIZE] = count
    state[at.TURN] = state[at.STARTER]


@inline
def pack_hand(cards: Words, start: int) -> int:
    hand = 0
    for slot in range(HAND_SIZE):
        hand |= cards[start + slot] << (8 * slot)
    return hand


@inline
def card_in(hand: int, slot: int) -> int:
    return (hand >> (8 * slot)) & 0x7F


@inline
def slot_of(hand: int, card: int) -> int:
    """The first slot that holds this card, found in all eight bytes at once; 8 if none does."""
    differences = hand ^ (card * EACH_BYTE)
    return int(lowest_bit((differences - EACH_BYTE) & ~differences & (EACH_BYTE << 7))) >> 3


@inline
def column(state: Words, seat: int, colour: int) -> int:
    return int(state[np.uint64(at.COLUMNS + at.MAX_COLOURS * seat + colour)])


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
    return ((put & at.DISCARD) != 0) | accepts(
        column(state, state[at.TURN], (put >> 4) & 7), put & 15
    )


@inline
def may_draw(state: Words, put: int, source: int) -> bool:
    just_discarded = ((put >> 4) & 15) == (at.DISCARD >> 4) + source - 1
    has_card = state[np.uint64(at.PILES + source - 1)] != 0
    is_open = (just_discarded & (state[at.TAKE_BACK] != 0)) | (has_card & (not just_discarded))
    return bool((source == 0) | (is_open & (state[at.STALL] < STALL_LIMIT)))


@helper
def list_puts(state: Words, puts: Words) -> int:
    """Write the legal first halves of a move, and return how many there are."""
    hand = state[at.HANDS + state[at.TURN]]
    count = 0
    for slot in range(HAND_SIZE):
        card = card_in(hand, slot)
        first_of_its_kind = slot_of(hand, card) == slot
        puts[count] = card
        count += first_of_its_kind & may_put(state, card)
        puts[count] = card | at.DISCARD
        count += first_of_its_kind
    return count


@inline
def players(_state: Words) -> int:
    return 2


@inline
def turn(state: Words) -> int:
    return int(state[at.TURN])


@inline
def is_over(state: Words) -> bool:
    return bool(state[at.DECK_SIZE] == 0)


@helper
def legal_moves(state: Words, moves: Words) -> int:
    """Write the legal moves, and return how many there are."""
    count = puts = 0 if is_over(state) else list_puts(state, moves)
    # A put's own code draws from the deck, which is always legal.
    for index in range(puts):
        for source in range(1, state[at.COLOURS] + 1):
            if may_draw(state, moves[index], source):
                moves[count] = moves[index] | (source << 8)
                count += 1
    return count


@inline
def put_down(state: Words, seat: int, put: int) -> None:
    """Here and in `take`, masks stand for branches, which random play would mispredict."""
    colour, rank, discarded = (put >> 4) & 7, put & 15, -((put >> 7) & 1)
    state[np.uint64(at.COLUMNS + at.MAX_COLOURS * seat + colour)] += single(rank) & ~discarded
    pile = np.uint64(at.PILES + colour)
    state[pile] = (state[pile] << (4 & discarded)) | ((rank + 1) & discarded)


@inline
def take(state: Words, source: int, deck_size: int) -> int:
    """The card that a source gives. A pile loses it; the deck is the caller's to shorten."""
    pile, from_pile = np.uint64(at.PILES + source - 1), -((source + 7) >> 3)
    taken = ((source - 1) << 4) | top_rank(state[pile])
    drawn = (taken & from_pile) | (state[np.uint64(at.DECK + deck_size - 1)] & ~from_pile)
    state[pile] >>= 4 & from_pile
    return int(drawn)


@inline
def raise_bottom_card(state: Words) -> None:
    """Move the bottom card of the deck to its top, where the next draw takes it."""
    bottom, top = state[at.DECK], at.DECK + state[at.DECK_SIZE] - 1
    for cell in range(at.DECK, top):
        state[cell] = state[cell + 1]
    state[top] = bottom


@inline
def play(state: Words, move: int) -> None:
    """Make a legal move, and deal the next round if one is due."""
    if state[at.OWN_END] and state[at.TURN] == 1 and move >> 8 == 0:
        raise_bottom_card(state)
    play_in_round(state, move)
    goes_on(state)


@helper
def play_in_round(state: Words, move: int) -> None:
    """Make a legal move, and note what it tells the other player of the mover's ways."""
    seat, source = state[at.TURN], move >> 8
    _note_manner(state, seat, move)
    state[at.DISCARDS + at.MAX_COLOURS * seat + ((move >> 4) & 7)] += (move >> 7) & 1
    state[at.TAKES + seat] += source != 0
    state[at.PASSES + seat] += source == 0 and _has_offer(state, seat)

    card = move & 0x7F
    colour, rank, own = card >> 4, card & 15, at.KNOWN + at.MAX_COLOURS * seat
    put_down(state, seat, move)
    known = np.uint64(own + colour)
    state[known] -= single(rank) * min(1, cardsets.copies(state[known], rank))
    state[np.uint64(at.PILED + colour)] += ((move >> 7) & 1) * single(rank)

    drawn = take(state, source, state[at.DECK_SIZE])
    taken = single(drawn & 15) * (source != 0)
    state[np.uint64(own + (drawn >> 4))] += taken
    state[np.uint64(at.PILED + (drawn >> 4))] -= taken
    state[at.DECK_SIZE] -= source == 0
    state[at.STALL] = (state[at.STALL] + 1) * (source != 0)
    state[at.HANDS + seat] ^= (card ^ drawn) << (8 * slot_of(state[at.HANDS + seat], card))
    state[at.TURN] = 1 - seat


@inline
def _note_manner(state: Words, seat: int, move: int) -> None:
    colour, rank = (move >> 4) & 7, move & 15
    manner = habits.DISCARDED if move & at.DISCARD else habits.WAGERED
    if manner == habits.WAGERED and rank:
        gone = column(state, 1 - seat, colour) + state[at.PILED + colour]
        awaited = cardsets.fitting(
            column(state, seat, colour), cardsets.whole(state[at.LOWEST]) - gone
        )
        skipped = cardsets.size(cardsets.lower(awaited, rank) & ~3)
        state[at.SKIPS + seat] += skipped
        manner = min(habits.STEPPED + skipped, habits.MANNERS - 1)
    earlier = state[at.RECENT + seat] & ((1 << (8 * (habits.REMEMBERED - 1))) - 1)
    state[at.RECENT + seat] = (earlier << 8) | (manner << 3) | colour


@inline
def _has_offer(state: Words, seat: int) -> bool:
    found = False
    for colour in range(state[at.COLOURS]):
        cards, rank = column(state, seat, colour), top_rank(state[at.PILES + colour])
        found |= (cards != 0) & (rank >= 0) & accepts(cards, max(rank, 0))
    return found


@helper
def score_of(state: Words, seat: int) -> int:
    """The seat's finished rounds plus its columns."""
    result = int(state[at.TOTALS + seat])
    for colour in range(state[at.COLOURS]):
        result += cardsets.score(column(state, seat, colour), state[at.BONUS_LENGTH])
    return result


@inline
def lead(state: Words, seat: int) -> int:
    return score_of(state, seat) - score_of(state, 1 - seat)


@inline
def place_of(state: Words, seat: int) -> int:
    return int(lead(state, seat) < 0)


@inline
def ends_round(state: Words, move: int) -> bool:
    return bool(move >> 8 == 0 and state[at.DECK_SIZE] == 1)


@inline
def goes_on(state: Words) -> bool:
    """Deal the next round if one is due, and say whether the game goes on."""
    if state[at.DECK_SIZE] == 0 and state[at.ROUND] + 1 < state[at.ROUNDS]:
        _next_round(state)
    return bool(state[at.DECK_SIZE] > 0)


@helper
def _next_round(state: Words) -> None:
    for seat in range(2):
        state[at.TOTALS + seat] = score_of(state, seat)
    if state[at.TOTALS] == state[at.TOTALS + 1]:
        state[at.STARTER] = 1 - state[at.STARTER]
    else:
        state[at.STARTER] = state[at.TOTALS + 1] > state[at.TOTALS]
    state[at.ROUND] += 1
    _deal_round(state)

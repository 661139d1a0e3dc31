"""The rules on one row of integers. A move is 16 × card + stone, and stones are bits."""

from tablee.ai.compiled.vectors import count_bits, lowest_bit
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words, shuffle
from tablee.games.schotten_totten.ai.cardsets import ALL, strength
from tablee.games.schotten_totten.cards import HAND_SIZE, STONES
from tablee.games.schotten_totten.stones import MAJORITY, ROUND_POINTS
from tablee.games.schotten_totten.view import REMEMBERED

CARDS, MAX_MOVES = 54, HAND_SIZE * STONES
PASS = 16 * 9 + STONES  # a spare bit, at no stone

RNG, CLAIMS_WAIT, ROUNDS, ROUNDS_LEFT, TURN, TOTALS = range(6)
DECK_SIZE, TABLE, HAND_SIZES = range(TOTALS + 2, TOTALS + 5)
# One cell a seat. A hidden hand is 0.
HANDS, OWNED, COMPLETE = range(HAND_SIZES + 2, HAND_SIZES + 8, 2)
# By 2 × stone + seat. A complete side's rank is twice its strength, and 1 more if it came first.
SIDES, RANKS, RECENT = (COMPLETE + 2 + 2 * STONES * n for n in range(3))
# RECENT has the round's last REMEMBERED moves, each as its stone + 1, latest lowest.
DECK = RECENT + 1
SIZE = DECK + CARDS  # The top card is last.


@helper
def deal(state: Words) -> None:
    state[ROUNDS_LEFT], state[TURN], state[TOTALS], state[TOTALS + 1] = state[ROUNDS] - 1, 0, 0, 0
    _deal_round(state)


@helper
def _deal_round(state: Words) -> None:
    for place in range(CARDS):
        state[DECK + place] = place + place // 9
    shuffle(state, state, DECK, CARDS)
    hand_out(state)


@helper
def hand_out(state: Words) -> None:
    """Clear the table, and deal from a full deck."""
    for cell in range(TABLE, DECK):
        state[cell] = 0
    state[DECK_SIZE] = CARDS
    for place in range(2 * HAND_SIZE):
        draw(state, place // HAND_SIZE)
    state[HAND_SIZES] = state[HAND_SIZES + 1] = HAND_SIZE


@inline
def draw(state: Words, seat: int) -> None:
    state[DECK_SIZE] -= 1
    state[HANDS + seat] |= 1 << state[DECK + state[DECK_SIZE]]


@inline
def open_stones(state: Words) -> int:
    """Where the mover may play."""
    return int(0x1FF & ~(state[OWNED] | state[OWNED + 1] | state[COMPLETE + state[TURN]]))


@inline
def unseen_by_mover(state: Words) -> int:
    return int(ALL & ~(state[TABLE] | state[HANDS + state[TURN]]))


@helper
def legal_moves(state: Words, moves: Words) -> int:
    hand, stones, count = state[HANDS + state[TURN]], open_stones(state), 0
    moves[0], hand = PASS, hand * (stones != 0)
    while hand:
        for stone in range(STONES):  # With no branch: a closed stone's move is written over.
            moves[count], count = 16 * lowest_bit(hand) + stone, count + ((stones >> stone) & 1)
        hand &= hand - 1
    return 0 if is_over(state) else max(count, 1)


@inline
def put_down(state: Words, move: int) -> None:
    """A move without its draw: the card, then the claims, which need no hidden card."""
    seat, card, stone = state[TURN], 1 << (move >> 4), move & 15
    if move != PASS:
        side = 2 * stone + seat
        state[HANDS + seat] &= ~card
        state[TABLE] |= card
        state[SIDES + side] |= card
        if count_bits(state[SIDES + side]) == 3:
            is_first = state[RANKS + (side ^ 1)] == 0
            state[RANKS + side] = 2 * strength(state[SIDES + side], 0) + is_first
            state[COMPLETE + seat] |= 1 << stone
    state[TURN], seat = 1 - seat, seat ^ state[CLAIMS_WAIT]
    waiting = state[COMPLETE + seat] & ~(state[OWNED] | state[OWNED + 1])
    while waiting:
        stone, waiting = lowest_bit(waiting), waiting & (waiting - 1)
        other = 2 * stone + 1 - seat
        best = state[RANKS + other] or 2 * strength(state[SIDES + other], ALL & ~state[TABLE])
        state[OWNED + seat] |= (state[RANKS + (other ^ 1)] > best) << stone


@inline
def play_in_round(state: Words, move: int) -> None:
    """After a round's last move, `is_over` holds even if more rounds are to come."""
    seat = state[TURN]
    put_down(state, move)
    state[RECENT] = remembering(state[RECENT], move)
    if move != PASS and state[DECK_SIZE]:
        draw(state, seat)
    else:
        state[HAND_SIZES + seat] -= move != PASS


@inline
def remembering(recent: int, move: int) -> int:
    return ((recent << 4) | ((move & 15) + 1)) & ((1 << (4 * REMEMBERED)) - 1)


@inline
def moves_since(state: Words, stone: int, is_mover: int) -> int:
    """The moves that the mover, or the rival, has made since playing at a stone, as remembered."""
    for ago in range(REMEMBERED // 2):
        if (state[RECENT] >> (8 * ago + 4 * is_mover)) & 15 == stone + 1:
            return ago
    return REMEMBERED // 2


@inline
def play(state: Words, move: int) -> None:
    play_in_round(state, move)
    if state[ROUNDS_LEFT] and is_over(state):
        state[TOTALS], state[TOTALS + 1] = score_of(state, 0), score_of(state, 1)
        state[ROUNDS_LEFT], state[TURN] = state[ROUNDS_LEFT] - 1, wins_round(state[OWNED])
        _deal_round(state)


@inline
def wins_round(stones: int) -> bool:
    return bool((count_bits(stones) >= MAJORITY) | (stones & (stones >> 1) & (stones >> 2) != 0))


@inline
def players(_state: Words) -> int:
    return 2


@inline
def turn(state: Words) -> int:
    return int(state[TURN])


@inline
def is_over(state: Words) -> bool:
    return wins_round(state[OWNED]) | wins_round(state[OWNED + 1])


@inline
def score_of(state: Words, seat: int) -> int:
    stones = state[OWNED + seat]
    return int(state[TOTALS + seat] + (ROUND_POINTS if wins_round(stones) else count_bits(stones)))


@inline
def place_of(state: Words, seat: int) -> int:
    return int(score_of(state, 1 - seat) > score_of(state, seat))

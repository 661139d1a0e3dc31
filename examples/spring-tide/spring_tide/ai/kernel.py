"""The rules on one row of integers. A card is its number, and so is the move that pours it."""

from high_tide import CARDS, HAND_SIZE

from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words, shuffle

MOST_SEATS, ALL_CARDS, MAX_MOVES = 4, len(CARDS), HAND_SIZE

RNG, PLAYERS, WALL, TURN, WATER, POURED, DECK_SIZE, POINTS = range(8)
GONE = POINTS + MOST_SEATS  # by number: how many have been poured
HANDS = GONE + 10  # by seat and number: how many are held. Number 0 stands for a hidden card.
DECK = HANDS + 10 * MOST_SEATS  # top card last
SIZE = DECK + ALL_CARDS


@helper
def deal(state: Words) -> None:
    for cell in range(TURN, DECK):
        state[cell] = 0
    for place in range(ALL_CARDS):
        state[DECK + place] = 1 + place // 2
    shuffle(state, state, DECK, ALL_CARDS)
    hand_out(state)


@helper
def hand_out(state: Words) -> None:
    state[DECK_SIZE] = ALL_CARDS
    for place in range(HAND_SIZE * state[PLAYERS]):
        _draw(state, place // HAND_SIZE)


@inline
def _draw(state: Words, seat: int) -> None:
    if state[DECK_SIZE]:
        state[DECK_SIZE] -= 1
        state[HANDS + 10 * seat + state[DECK + state[DECK_SIZE]]] += 1


@helper
def legal_moves(state: Words, moves: Words) -> int:
    count = 0
    for card in range(1, 10):
        if state[HANDS + 10 * state[TURN] + card]:
            moves[count] = card
            count += 1
    return count


@inline
def points_for(state: Words, card: int) -> int:
    water = state[WATER] + card
    return 2 if water == state[WALL] else -1 if water > state[WALL] else 0


@helper
def play(state: Words, card: int) -> None:
    seat, points = state[TURN], points_for(state, card)
    state[HANDS + 10 * seat + card] -= 1
    _draw(state, seat)
    state[GONE + card] += 1
    state[POURED] += 1
    state[POINTS + seat] += points
    state[WATER] = 0 if points else state[WATER] + card
    state[TURN] = (seat + 1) % state[PLAYERS]


@inline
def players(state: Words) -> int:
    return state[PLAYERS]


@inline
def turn(state: Words) -> int:
    return state[TURN]


@inline
def is_over(state: Words) -> bool:
    return state[POURED] == ALL_CARDS


@inline
def score_of(state: Words, seat: int) -> int:
    return state[POINTS + seat]


@inline
def place_of(state: Words, seat: int) -> int:
    ahead = 0
    for other in range(state[PLAYERS]):
        ahead += state[POINTS + other] > state[POINTS + seat]
    return ahead

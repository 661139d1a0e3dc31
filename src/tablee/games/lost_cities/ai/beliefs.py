"""Guessing the hidden cards: the other player keeps what suits them, so no deal is uniform."""

import math

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiler import helper
from tablee.ai.rng import Words, shuffle, uniform
from tablee.games.lost_cities.ai.cardsets import RANKS, copies
from tablee.games.lost_cities.ai.features import describe_colour
from tablee.games.lost_cities.ai.kernel import (
    BONUS_LENGTH,
    COLOURS,
    DECK,
    DECK_SIZE,
    HAND_SIZE,
    HANDS,
    TURN,
    pack_hand,
)
from tablee.games.lost_cities.ai.network import BELIEF, HIDDEN, SUM, Desk, embed, read_cards
from tablee.games.lost_cities.ai.sight import look

Floats = NDArray[np.float64]

_CERTAIN = 1e30


@helper
def list_hidden(state: Words, desk: Desk, cards: Words, odds: Floats) -> None:
    """Write each card of the deck and the other hand, with the odds that it is in the hand.

    The desk must have just valued this state's moves.
    """
    count = 0
    for colour in range(state[COLOURS]):
        sight = look(state, state[TURN], colour)
        describe_colour(sight, state[BONUS_LENGTH], desk.inputs)
        embed(desk.net, desk.work, desk.inputs, HIDDEN, SUM)
        read_cards(desk.net, desk.work, HIDDEN, SUM)
        for rank in range(RANKS):
            known = copies(sight.known, rank)
            for copy in range(known + copies(sight.unseen, rank)):
                cards[count] = colour << 4 | rank
                odds[count] = _CERTAIN if copy < known else math.exp(desk.work[SUM, BELIEF + rank])
                count += 1


@helper
def deal_hidden(world: Words, cards: Words, odds: Floats, keys: Floats, rng: Words) -> None:
    """Fill the deck and the other hand by Pareto sampling: the highest keys go to the hand."""
    deck = world[DECK_SIZE]
    for index in range(deck + HAND_SIZE):
        luck = uniform(rng)
        world[DECK + index], keys[index] = cards[index], odds[index] * luck / (1 - luck)
    for last in range(deck + HAND_SIZE - 1, deck - 1, -1):
        top = last
        for index in range(last):
            if keys[index] > keys[top]:
                top = index
        keys[top] = keys[last]
        world[DECK + top], world[DECK + last] = world[DECK + last], world[DECK + top]
    world[HANDS + 1 - world[TURN]] = pack_hand(world, DECK + deck)
    shuffle(rng, world, DECK, deck)

"""Time Splicers positions: set up by hand, or met in seeded random games."""

import random
from collections import Counter

import tablee
from tablee.core.records import positions
from tablee.games.time_splicers.cards import in_order
from tablee.games.time_splicers.timeline import Timeline
from tests.support.games.records import reference_record


def position(
    table,
    meeples,
    hand="",
    *,
    deck="",
    discards="",
    rest="deck",
    freezes=None,
    tokens=2,
    crystals=0,
    **options,
):
    """Seat 0 is to move, with this hand, tokens and crystals.

    The cards that are not named go under `deck`, or with `rest="hand"` to the last seat.
    """
    meeples = meeples.split()
    state = tablee.load("time-splicers", players=len(meeples), **options).new(seed=1)
    board, cards = state._board, in_order(table.split())
    board.timelines = {
        colour: Timeline(
            colour,
            tuple(card for card in cards if card[0] == colour),
            tuple((freezes or {}).get(colour, ())),
        )
        for colour in {card[0] for card in cards}
    }
    board.meeples, board.discards = meeples, discards.split()
    board.tokens[0], board.crystals[0] = tokens, crystals
    state._hands = [in_order(hand.split())] + [()] * (len(meeples) - 1)
    state._deck = deck.split()[::-1]
    others = list((Counter(state.game.deck()) - Counter(state.cards())).elements())
    if rest == "deck":
        state._deck[:0] = others
    else:
        state._hands[-1] = in_order(others)
    assert sorted(state.cards()) == sorted(state.game.deck())
    return state


def after(state, *moves):
    """Seat 0's view once the moves are made."""
    for move in moves:
        state.play(move)
    return state.view(0)


def table_of(view):
    return " ".join(card for timeline in view.timelines for card in timeline.cards)


def wander(seed, plies, **options):
    """The positions of a random game that favours playing cards, so that things collapse."""
    state, chance = tablee.load("time-splicers", **options).new(seed=seed), random.Random(seed)
    while state.winners is None and state.ply < plies:
        yield state
        moves = state.legal_moves()
        weights = [{"play": 6, "jump": 0.2}.get(move.verb, 1) for move in moves]
        state.play(chance.choices(moves, weights)[0])


def crowded_record():
    """Six players, up to the turn with the most cards in the mover's hand and on the table."""
    record = reference_record("time-splicers-6-players")
    sizes = []
    for state in positions(record):
        view = state.view(state.turn)
        cards = sum(len(timeline.cards) for timeline in view.timelines)
        sizes.append((not view.acted, len(view.hand), cards, state.ply))
    return record | {"moves": record["moves"][: max(sizes)[-1]], "scores": None, "winners": None}

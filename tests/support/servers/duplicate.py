"""Duplicate tournaments: playing their games out, and working out their points a second time."""

import random
from fractions import Fraction

from tablee.tables.model.referee import moves


async def play_out(node, pairing, seed=None):
    """Random moves that draw from the deck, made past the routes for speed. Return the state."""
    tables, rng = node.site.tables, random.Random(pairing["number"] if seed is None else seed)

    def any_move(table):
        legal = [move for move in table.position.view(table.turn).legal if move.endswith("deck")]
        return moves.move(table, table.awaited, table.ply, rng.choice(legal), None)

    live = await tables.get(pairing["table"])
    while live.table.status == "playing":
        await tables.change(live.id, any_move)
    return live.table.position


def points_by_the_rule(states):
    """By seat, for each finished game of one deal: the manual's rule, word for word."""

    def earned(state, seat):
        if state.view(None).left:
            return Fraction(state.view(None).left[0].seat != seat)
        others = [each for each in states if each is not state and not each.view(None).left]
        if not others:
            return Fraction(seat in state.winners, len(state.winners))
        beaten = sum(margin(state, seat) > margin(other, seat) for other in others)
        tied = sum(margin(state, seat) == margin(other, seat) for other in others)
        return (beaten + Fraction(tied, 2)) / len(others)

    def margin(state, seat):
        return state.scores()[seat] - state.scores()[1 - seat]

    return [[earned(state, seat) for seat in (0, 1)] for state in states]

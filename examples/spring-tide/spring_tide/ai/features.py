"""What the network reads: the position after a move, before the draw."""

from spring_tide.ai import kernel as at
from tablee.ai.compiler import helper
from tablee.ai.facts import Inputs, Numbering, add_fact
from tablee.ai.rng import Words

_facts = Numbering()
_LEAD, _ROOM, _CARD = _facts.grid(13, 18), _facts.grid(21, 3), _facts.grid(19, 3, 3)

FACTS, MOST_FACTS = _facts.size, 11
LEAD_UNIT = 4.0
"""A usual margin, in points."""


@helper
def describe(seen: Words, move: int, facts: Inputs) -> None:
    seat, points, best_rival = seen[at.TURN], at.points_for(seen, move), -99
    for other in range(seen[at.PLAYERS]):
        if other != seat:
            best_rival = max(best_rival, seen[at.POINTS + other])
    lead = seen[at.POINTS + seat] + points - best_rival
    room = seen[at.WALL] - (0 if points else seen[at.WATER] + move)
    add_fact(facts, _LEAD, max(0, lead + 6), seen[at.POURED], 0)
    add_fact(facts, _ROOM, room, seen[at.PLAYERS] - 2, 0)
    for card in range(1, 10):
        held = seen[at.HANDS + 10 * seat + card]
        unseen = 2 - held - seen[at.GONE + card]
        add_fact(facts, _CARD, max(0, room - card + 9), held - (card == move), unseen)

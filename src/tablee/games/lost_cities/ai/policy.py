"""How each level of bot picks its move."""

from typing import NamedTuple

from tablee.ai.brain import LEVELS
from tablee.ai.compiler import kernel
from tablee.ai.rng import Words
from tablee.games.lost_cities.ai.habits import CASUAL, habitual_move
from tablee.games.lost_cities.ai.network import Desks, shipped_desks
from tablee.games.lost_cities.ai.search import POINT, Ledger, new_ledger, search
from tablee.games.lost_cities.ai.valuation import greediest, value_moves

EASY, MEDIUM = LEVELS.index("easy"), LEVELS.index("medium")

MEDIUM_WHIM = 2.0
"""Points of noise on the network's values, which hold `medium` back."""


class Workspace(NamedTuple):
    desks: Desks
    ledger: Ledger
    budget: float


def workspace(_game: object, budget: float = 1.0) -> Workspace:
    """A fresh one for each question, so that threads share nothing."""
    return Workspace(shipped_desks(), new_ledger(), float(budget))


@kernel
def decide(state: Words, level: int, work: Workspace, rng: Words) -> int:
    desks, ledger, budget = work
    desk = desks.careful
    if level == EASY:
        return habitual_move(state, CASUAL, rng, desk.moves)
    if level == MEDIUM:
        count = value_moves(state, desk, False)
        return int(desk.moves[greediest(state, desk, count, MEDIUM_WHIM, rng)])
    best = 0
    for index in range(search(state, desks, ledger, budget, POINT, rng)):
        if ledger.worths[index] > ledger.worths[best]:
            best = index
    return int(ledger.moves[best])

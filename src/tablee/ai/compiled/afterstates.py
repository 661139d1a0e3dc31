"""What a bot thinks of each move before any search: the value of its afterstate.

An afterstate is the position after a move and before the cards that it draws are seen.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.layers import sigmoid
from tablee.ai.compiled.network import evaluate
from tablee.ai.compiled.vectors import Blocks
from tablee.ai.compiler import inline
from tablee.ai.facts import Inputs
from tablee.ai.rng import Words

Floats = NDArray[np.float64]
Values = tuple[float, float, float]

# The columns of a move's values. The first three are its `Values`.
UTILITY = 0  # what bots maximise: the chance of winning, with a little for speed or for points
CHANCE = 1  # of winning, where a shared win counts as its share
LEAD = 2  # the final lead to expect, in the game's points
SCORE = 3  # the utility on the scale of a level's noise, such as log-odds or points
EXACT = 4  # 1 if the move leaves nothing to estimate
COLUMNS = 5


class Level(NamedTuple):
    """A way to play. By default, the network's best move."""

    noise: float = 0.0
    """How far it misjudges a move's score."""
    effort: int = 0
    """Its search stops once `Workspace.valued` has reached this. With 0, it does not search."""
    style: Any = 0
    """Whatever else the game's own `value_moves` reads."""


class Workspace(NamedTuple):
    """The moves that were last valued, and room for one thread to value more."""

    moves: Words
    values: Floats
    twins: Words
    """For each move, the first one that has the same afterstate. At first, itself."""
    valued: Words
    """One cell: the work done so far. By default, the number of afterstates valued."""
    inputs: Inputs
    work: Blocks
    own: Any
    """Whatever else the game's own `value_moves` needs."""
    ranking: Any = 0
    """In a game with a policy network, its `PolicyRoom`."""


@inline
def write_values(row: Floats, values: Values, score: float, exact: bool) -> None:
    row[UTILITY], row[CHANCE], row[LEAD] = values
    row[SCORE], row[EXACT] = score, exact


@inline
def best_of(values: Floats, count: int, column: int) -> int:
    best = 0
    for index in range(1, count):
        best = index if values[index, column] > values[best, column] else best
    return best


def one_ply(kit: Kit) -> dict[str, Callable[..., Any]]:
    """The default way to value moves: the sparse network, on each one’s `features.describe`."""
    rules, features = kit.rules, kit.features

    @kit.inline
    def describe(seen: Words, workspace: Workspace, index: int, inputs: Inputs) -> None:
        inputs[0] = 0
        features.describe(seen, workspace.moves[index], inputs)

    @kit.helper
    def value_moves(
        net: Blocks, seen: Words, workspace: Workspace, _level: Level, _all: bool, _rng: Words
    ) -> int:
        count: int = rules.legal_moves(seen, workspace.moves)
        for index in range(count):
            describe(seen, workspace, index, workspace.inputs)
            score, chance, lead = evaluate(net, workspace.work, workspace.inputs)
            values = sigmoid(score), sigmoid(chance), features.LEAD_UNIT * lead
            write_values(workspace.values[index], values, score, False)
        workspace.valued[0] += count
        return count

    @kit.helper
    def outcome(state: Words, seat: int) -> Values:
        winners, best_rival = 0, -np.inf
        for other in range(rules.players(state)):
            winners += rules.place_of(state, other) == 0
            if other != seat:
                best_rival = max(best_rival, rules.score_of(state, other))
        share = (rules.place_of(state, seat) == 0) / winners
        return share, share, rules.score_of(state, seat) - best_rival

    return {"describe": describe, "value_moves": value_moves, "outcome": outcome}

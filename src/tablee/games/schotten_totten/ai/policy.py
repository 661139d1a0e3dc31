"""The kit's search, a round at a time."""

from tablee.ai.compiled.afterstates import CHANCE, Workspace
from tablee.ai.compiled.policy import Policy, Scope, noisy_levels
from tablee.ai.compiler import inline
from tablee.ai.rng import Words
from tablee.games.schotten_totten.ai import afterstates, network
from tablee.games.schotten_totten.ai.kernel import DECK_SIZE


@inline
def scope(seen: Words, workspace: Workspace, favourite: int) -> Scope:
    """The opening has many equal moves, and rollouts tell little of them: time is spent later."""
    chance, is_opening = workspace.values[favourite, CHANCE], seen[DECK_SIZE] > 32
    return Scope(0.0 if is_opening else 0.004 + 0.14 * chance * (1 - chance), 1.0, 3)


@inline
def is_solvable(seen: Words) -> bool:
    """With the deck empty, the other hand is all that is unseen."""
    return bool(seen[DECK_SIZE] == 0)


POLICY = Policy(
    levels=noisy_levels((12.0, 6.5, 3.8, 2.0, 0.0), effort=75_000),  # in points of chance
    network=network.Network(),
    value_moves=afterstates.value_moves,
    describe=afterstates.describe,
    outcome=afterstates.outcome,
    scratch=afterstates.new_scratch,
    scope=scope,
    is_solvable=is_solvable,
    sharpness=1.2,
)

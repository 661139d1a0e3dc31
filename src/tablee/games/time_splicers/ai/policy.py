"""The kit's search, over the turn planner."""

from tablee.ai.compiled.afterstates import Workspace
from tablee.ai.compiled.policy import Policy, Scope, usual_scope
from tablee.ai.compiler import inline
from tablee.ai.rng import Words
from tablee.games.time_splicers.ai import afterstates, features, levels, network
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.kernel import has_left


@inline
def scope(seen: Words, workspace: Workspace, favourite: int) -> Scope:
    # A jump is made for the plan that follows it, so second thoughts would waste the token.
    # A seat that has left has no win to search for.
    if seen[at.LAST_VERB] == at.JUMP or has_left(seen, seen[at.TURN]):
        return Scope(0.0, 1.0, 1)
    return usual_scope(seen, workspace, favourite)


POLICY = Policy(
    levels=levels.LEVELS,
    noise=levels.noise,
    network=network.Network(features.FACTS, features.MOST_FACTS, network.LEAD_UNIT),
    value_moves=afterstates.value_moves,
    describe=afterstates.describe,
    outcome=afterstates.outcome,
    scratch=afterstates.new_plans,
    scope=scope,
    calibration=(1.1, -0.13),
    sharpness=1.17,
)

"""The kit's search, over the turn planner."""

from tablee.ai.compiled.afterstates import UTILITY, Workspace
from tablee.ai.compiled.policy import Policy, Scope
from tablee.ai.compiler import inline
from tablee.ai.rng import Words
from tablee.games.time_splicers.ai import afterstates, features, levels, network
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.kernel import has_left


@inline
def scope(seen: Words, workspace: Workspace, favourite: int) -> Scope:
    """The network errs by about 0.125 in log-odds. Most of that shows within eight turns in all."""
    # A seat that has left has no win to search for.
    utility = 0.0 if has_left(seen, seen[at.TURN]) else workspace.values[favourite, UTILITY]
    return Scope(0.125 * utility * (1 - utility), 1.0, 8 // seen[at.PLAYERS])


@inline
def effort(seen: Words) -> float:
    # A jump is made for the plan that follows it, so second thoughts would waste the token.
    if seen[at.LAST_VERB] == at.JUMP:
        return 0.0
    # At a larger table a search seldom ends early, so it gets less effort for the same mean time.
    return 1.0 if seen[at.PLAYERS] == 2 else 0.4


POLICY = Policy(
    levels=levels.LEVELS,
    noise=levels.noise,
    network=network.Network(features.FACTS, features.MOST_FACTS, network.LEAD_UNIT),
    value_moves=afterstates.value_moves,
    describe=afterstates.describe,
    outcome=afterstates.outcome,
    scratch=afterstates.new_plans,
    scope=scope,
    effort=effort,
    calibration=(1.1, -0.13),
    sharpness=1.17,
)

"""What a game may say about how its bots play. All of it has a default.

A game that departs from one has a `policy.py`, with `POLICY = Policy(...)`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from tablee.ai.bots.levels import LADDER
from tablee.ai.compiled.afterstates import (
    COLUMNS,
    SCORE,
    UTILITY,
    Level,
    Values,
    Workspace,
    one_ply,
)
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.network import Network, SparseNetwork
from tablee.ai.compiled.vectors import Blocks, blocks
from tablee.ai.compiler import inline
from tablee.ai.facts import Inputs
from tablee.ai.rng import Words, noise

MODULES = ("features", "policy", "policy_features")
"""Those of a game's modules that its policy is compiled from."""


class Scope(NamedTuple):
    """How to search one position."""

    deviation: float
    """How wrong the network usually is on the gap in utility between two moves. 0: don't search."""
    trust: float
    """The share of the rollouts' disagreement with the network that comes true."""
    turns: int
    """The searcher's further turns in a rollout, at a budget of 1."""


@inline
def usual_scope(_seen: Words, workspace: Workspace, favourite: int) -> Scope:
    """The network errs by about 0.08 in log-odds, which matters most in an even game."""
    utility = workspace.values[favourite, UTILITY]
    return Scope(0.08 * utility * (1 - utility), 1.0, 1)


@inline
def _plain_noise(_seen: Words, _move: int, level: Level, rng: Words) -> float:
    return level.noise * noise(rng)


@inline
def _unprepared(_net: Blocks, _seen: Words, _workspace: Workspace) -> None:
    pass


@inline
def _full_effort(_seen: Words) -> float:
    return 1.0


@inline
def _always(_seen: Words) -> bool:
    return True


@inline
def _no_luck(
    _net: Blocks, _seen: Words, _after: Words, _room: Workspace, _move: int, _chance: float
) -> tuple[float, float]:
    return 0.0, 0.0


def noisy_levels(
    noises: Sequence[float] = (2.0, 1.0, 0.5, 0.2, 0.0), effort: int = 20_000
) -> dict[str, Level]:
    """From `beginner` to `strong`, the network with less and less noise. The expert searches."""
    levels = [*map(Level, noises), Level(effort=effort)]
    return dict(zip(LADDER, levels, strict=True))


ValueMoves = Callable[[Blocks, Words, Workspace, Level, bool, Words], int]
Describe = Callable[[Words, Workspace, int, Inputs], None]
FinalValues = Callable[[Words, int], Values]
Determinize = Callable[[Words, Words, Workspace, Level, Words], Level]
Advance = Callable[[Words, int, int], None]
Luck = Callable[[Blocks, Words, Words, Workspace, int, float], tuple[float, float]]

_DEFAULT: Any = None
"""Stands for a default that depends on the game, which `policy_of` fills in."""


@dataclass(frozen=True)
class EndgameRules:
    """What the solver may know of a game. By default nothing is hidden, and it tries every move."""

    deals: Callable[[Words, Workspace], int] = _DEFAULT
    """`(seen, workspace)`: in how many ways the hidden cards may lie."""
    deal: Callable[[Words, Workspace, int, Words], float] = _DEFAULT
    """`(seen, workspace, number, world)`: write one of those deals, and return its weight."""
    is_proof: Callable[[Words], bool] = _DEFAULT
    """`(seen)`: whether, after any move, open hands and `moves` change no final lead."""
    moves: Callable[[Words, Words], int] = _DEFAULT
    """`(state, out)`: write the moves worth trying, and return how many there are."""
    play: Advance = _DEFAULT
    key: Callable[[Words], int] = _DEFAULT
    """`(state)`: a hash of all that the result depends on."""
    bounds: Callable[[Words], tuple[int, int]] = _DEFAULT
    """`(state)`: the least and the most that seat 0's final lead can be, with the best play."""


@dataclass(frozen=True)
class Policy:
    """Functions here are compiled, except `scratch`. `seen` is always an information set."""

    levels: Mapping[str, Level] = field(default_factory=noisy_levels)
    noise: Callable[[Words, int, Level, Words], float] = _plain_noise
    """`(seen, move, level, rng)`: what a level adds to a move's score."""

    network: Network = _DEFAULT
    """A `Network`. By default the sparse one, sized by the game's `features`."""
    value_moves: ValueMoves = _DEFAULT
    """`(net, seen, workspace, level, all_moves, rng)`: write moves and their values in the
    workspace, add to its `valued`, and return how many. Without `all_moves`, some may be left out.
    """
    describe: Describe = _DEFAULT
    """`(seen, workspace, index, inputs)`: write the network's inputs for a move just valued."""
    outcome: FinalValues = _DEFAULT
    """`(state, seat)`: the `Values` of a finished game."""
    scratch: Callable[[], Any] = int
    """Makes a workspace's `own`."""

    prepare: Callable[[Blocks, Words, Workspace], None] = _unprepared
    """`(net, seen, workspace)`: work out, once for a search, what `determinize` needs."""
    scope: Callable[[Words, Workspace, int], Scope] = usual_scope
    """`(seen, workspace, favourite)`, once the moves are valued."""
    effort: Callable[[Words], float] = _full_effort
    """`(seen)`: the share of its effort that the expert spends here, at a budget of 1."""
    determinize: Determinize = _DEFAULT
    """`(seen, world, workspace, level, rng)`: write a state that fits, and return the `Level` that
    `value_moves` gets for the rivals. By default, the codec's uniform deal and the searcher's own,
    which are also what playouts always take.
    """
    advance: Advance = _DEFAULT
    """`(state, move, searcher)`: make a move in a rollout, which stops once `is_over`.
    By default, the kernel's `play_in_round` if it has one, and else its `play`.
    """
    luck: Luck = _no_luck
    """`(net, seen, after, workspace, move, chance)`, in a game for two: the chance and the lead
    that the mover gained by the card just drawn. Over the cards that might have come, both must
    average exactly 0. Playouts subtract them. `chance` is the mover's, before the draw.
    """
    is_last_round: Callable[[Words], bool] = _always
    """`(seen)`: whether the game ends where a rollout does."""
    is_solvable: Callable[[Words], bool] | None = None
    """`(seen)`, in a game for two: whether the end is near, the final lead settles the outcome,
    and `endgame` lists the deals. The expert then solves each, unless a line has 32 moves or a
    lead is 512 or more.
    """
    endgame: EndgameRules = field(default_factory=EndgameRules)
    calibration: tuple[float, float] = (1.0, 0.0)
    """The slope and shift, in log-odds, of the chances that players are shown (Platt scaling)."""
    sharpness: float = 1.0
    """Each seat's forecast knows one hand, and together they know more. So each is raised to this
    power before they are scaled to add up to 1. Fit both with `benchmarks/reviews.py`.
    """


@cache
def policy_of(kit: Kit) -> Policy:
    """The game's policy, with the defaults filled in."""
    rules, codec, own = kit.rules, kit.codec, kit.optional("policy")
    policy: Policy = own.POLICY if own else Policy()

    @kit.inline
    def determinize(seen: Words, world: Words, _room: Workspace, level: Level, rng: Words) -> Level:
        codec.determinize(seen, world, rng)
        return level

    play = getattr(rules, "play_in_round", rules.play)

    @kit.inline
    def advance(state: Words, move: int, _searcher: int) -> None:
        play(state, move)

    defaults: dict[str, Any] = one_ply(kit) | {"determinize": determinize, "advance": advance}
    if policy.network is _DEFAULT:
        features = kit.features
        defaults["network"] = SparseNetwork(features.FACTS, features.MOST_FACTS, features.LEAD_UNIT)
    missing = {name: each for name, each in defaults.items() if getattr(policy, name) is _DEFAULT}
    return replace(policy, **missing)


def new_workspace(kit: Kit) -> Workspace:
    policy, most = policy_of(kit), kit.rules.MAX_MOVES
    network = policy.network
    return Workspace(
        moves=np.zeros(most, np.int64),
        values=np.zeros((most, COLUMNS)),
        twins=np.arange(most, dtype=np.int64),
        valued=np.zeros(1, np.int64),
        inputs=np.zeros(network.inputs, np.int16),
        work=blocks(network.work_rows),
        own=policy.scratch(),
    )


@cache
def noisy_best_of(kit: Kit) -> Callable[[Words, Workspace, int, Level, Words], int]:
    added_noise = policy_of(kit).noise

    @kit.helper
    def noisy_best(seen: Words, workspace: Workspace, count: int, level: Level, rng: Words) -> int:
        """The index of the move that a level takes for the best."""
        best, highest = 0, -np.inf
        for index in range(count):
            score = workspace.values[index, SCORE]
            score += added_noise(seen, workspace.moves[index], level, rng)
            if score > highest:
                best, highest = index, score
        return best

    return noisy_best

"""The kit's search, by rounds and with beliefs, and its solver from the last card of the deck."""

from tablee.ai.compiled.afterstates import CHANCE, Workspace
from tablee.ai.compiled.policy import EndgameRules, Policy, Scope, noisy_levels
from tablee.ai.compiled.vectors import copy_cells, count_bits, nth_bit
from tablee.ai.compiler import inline
from tablee.ai.rng import Words, mix
from tablee.games.schotten_totten.ai import afterstates, beliefs, network
from tablee.games.schotten_totten.ai import kernel as at
from tablee.games.schotten_totten.cards import STONES


@inline
def scope(seen: Words, workspace: Workspace, favourite: int) -> Scope:
    chance = workspace.values[favourite, CHANCE]
    return Scope(0.003 + 0.1 * chance * (1 - chance), 1.0, 4)


@inline
def effort(seen: Words) -> float:
    """The opening has many equal moves, and rollouts tell little of them: time is spent later."""
    return 0.0 if seen[at.DECK_SIZE] > 32 else 1.0


@inline
def is_last_round(seen: Words) -> bool:
    return bool(seen[at.ROUNDS_LEFT] == 0)


@inline
def is_solvable(seen: Words) -> bool:
    return bool(seen[at.DECK_SIZE] <= 1)


@inline
def _is_proof(seen: Words) -> bool:
    """Once the last card is drawn, the other hand is all that either player has not seen."""
    return bool(seen[at.DECK_SIZE] == 0 or at.open_stones(seen) != 0)


@inline
def _deals(seen: Words, _workspace: Workspace) -> int:
    return int(count_bits(at.unseen_by_mover(seen))) if seen[at.DECK_SIZE] else 1


@inline
def _deal(seen: Words, _workspace: Workspace, number: int, world: Words) -> float:
    copy_cells(seen, world, at.DECK)
    unseen = at.unseen_by_mover(seen)
    world[at.DECK] = last = nth_bit(unseen, number)
    world[at.HANDS + 1 - seen[at.TURN]] = unseen & ~(seen[at.DECK_SIZE] << last)
    return 1.0


@inline
def _key(state: Words) -> int:
    """Who has won a stone matters, and the cards that won it no longer do."""
    owned = state[at.OWNED] | state[at.OWNED + 1]
    key = mix((state[at.OWNED] << 16) | (owned << 1) | state[at.TURN])
    key = mix(mix(key ^ state[at.HANDS]) ^ state[at.HANDS + 1])
    for side in range(2 * STONES):
        if not (owned >> (side >> 1)) & 1:
            # A complete side is known by its rank, which no set of cards can be mistaken for.
            key = mix(
                key
                ^ (~state[at.RANKS + side] if state[at.RANKS + side] else state[at.SIDES + side])
            )
    return key


POLICY = Policy(
    levels=noisy_levels((12.0, 6.5, 3.8, 2.0, 0.0), effort=150_000),  # in points of chance
    network=network.Network(),
    value_moves=afterstates.value_moves,
    describe=afterstates.describe,
    outcome=afterstates.outcome,
    scratch=afterstates.new_scratch,
    prepare=beliefs.prepare,
    scope=scope,
    effort=effort,
    determinize=beliefs.determinize,
    is_last_round=is_last_round,
    is_solvable=is_solvable,
    endgame=EndgameRules(_deals, _deal, _is_proof, key=_key),
    sharpness=1.2,
)

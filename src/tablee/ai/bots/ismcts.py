"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), on any rules.

Each simulation deals the hidden cards afresh, walks down one shared tree by UCB1, and plays on to
the end. At the root, sequential halving takes the place of UCB1: the moves left in the race are
tried on the same deals, so that luck cancels between them, and the worse half drops out in turn.

A game's rule of thumb picks the moves to race, widens the tree, and makes the playouts' moves.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from tablee.ai.bots.brain import MoveValue, lead_of
from tablee.core.game import AnyGame, AnyState, Game
from tablee.core.result import winners_of
from tablee.core.state import places_so_far
from tablee.core.view import View, seats_of

HORIZON = 200
"""Past this depth, a playout is ranked as it stands, if the game can tell."""
EXPLORATION = 0.7
RULE_COST = 4
"""A move by the rule of thumb is about as slow as this many at random."""
CANDIDATES = 8
"""How many of a rule's favourites race, at a budget of 1."""
TRUST = 0.5
"""The wins' worth of head start that the rule's favourite has over its last candidate."""
FEW_DEALS = 4
"""A gap between two moves counts in full only once it rests on many more deals than this."""
GUESSED_VARIANCE = 0.25
"""Of the gap on one deal. It weighs as `FEW_DEALS`, so that equal results don't look certain."""


class Playout(NamedTuple):
    shares: list[float]
    """Of the win, by seat."""
    lead: int


@dataclass
class TreeNode:
    visits: int = 0
    wins: float = 0.0
    """For the seat that moved here."""
    availability: int = 0
    """How often its move was legal. In UCB1, this takes the place of the parent's visits."""
    children: dict[str, "TreeNode"] = field(default_factory=dict)


def has_rule(game: AnyGame) -> bool:
    return type(game).rule_of_thumb is not Game.rule_of_thumb


def by_rule(game: AnyGame, view: View, rng: random.Random) -> list[str]:
    """The legal moves, the best first by the game's rule of thumb. Equal ones are shuffled."""
    moves = rng.sample(view.legal, len(view.legal))
    return sorted(moves, key=lambda move: game.rule_of_thumb(view, move), reverse=True)


class TreeSearch:
    def __init__(self, game: AnyGame, view: View, seed: int) -> None:
        self.game, self.view, self.seed, self.has_rule = game, view, seed, has_rule(game)
        self.spent = 0

    def values(self, effort: int, budget: float, asked: Sequence[str] = ()) -> list[MoveValue]:
        """Every legal move, the best first. `effort` counts simulated moves, at a budget of 1."""
        ranked = by_rule(self.game, self.view, random.Random(self.seed))
        racing = self._candidates(ranked, budget) if self.has_rule else ranked
        tried: dict[str, list[Playout]] = {move: [] for move in racing}
        roots, phases = (
            {move: TreeNode() for move in racing},
            math.ceil(math.log2(len(racing))) or 1,
        )
        start = {move: TRUST * self.has_rule / (1 + rank) for rank, move in enumerate(racing)}
        for phase in range(1, phases + 1):
            while self.spent < budget * effort * phase / phases:
                world = self._world(deal := f"{self.seed}:{len(tried[racing[0]])}")
                for move in racing:
                    tried[move].append(self._simulate(world.copy(), move, roots[move], deal))
            merits = self._merits({move: tried[move] for move in racing})
            racing = sorted(racing, key=lambda move: merits[move] + start[move], reverse=True)
            racing = racing[: math.ceil(len(racing) / 2)]
        best = racing[0]
        # Those that were asked for catch up afterwards, so that they change nothing in the race.
        behind = [move for move in asked if len(tried.setdefault(move, [])) < len(tried[best])]
        for move in behind:
            root = roots.setdefault(move, TreeNode())
            for number in range(len(tried[move]), len(tried[best])):
                deal = f"{self.seed}:{number}"
                tried[move].append(self._simulate(self._world(deal), move, root, deal))
        values = self._estimates(best, tried, ranked)
        first = max(
            [values[0], *(each for each in values if each.move in behind)],
            key=lambda each: each.chance,
        )
        return values if first.move == best else self._estimates(first.move, tried, ranked)

    def play_out(self, moves: Sequence[str], number: int) -> list[Playout]:
        """Each move once, with no tree, on a deal that `values` never uses."""
        world = self._world(deal := f"fresh:{number}")
        return [self._simulate(world.copy(), move, TreeNode(), deal) for move in moves]

    def _world(self, deal: str) -> AnyState:
        return self.game.sample_state(self.view, random.Random(deal).getrandbits(63))

    def _candidates(self, ranked: list[str], budget: float) -> list[str]:
        """The rule's favourites, after any move that wins on the spot, which it may overlook."""
        world = self.game.sample_state(self.view, self.seed)

        def wins(move: str) -> bool:
            (state := world.copy()).play(move)
            return self.view.turn in (state.winners or ())

        count = round(CANDIDATES * math.sqrt(max(1, budget)))
        return list(dict.fromkeys([*filter(wins, ranked), *ranked[:count]]))

    def _merits(self, tried: dict[str, list[Playout]]) -> dict[str, float]:
        """Wins, and leads too if the highest score wins: they tell a move's worth more surely."""
        seat, every = self.view.turn, [each for results in tried.values() for each in results]
        weight = 0.0
        if all(bool(each.shares[seat]) == (each.lead > 0) for each in every if each.lead):
            weight = 0.25 / (fmean(abs(each.lead) for each in every) or 1)
        return {
            move: sum(each.shares[seat] + weight * each.lead for each in results)
            for move, results in tried.items()
        }

    def _estimates(
        self, best: str, tried: dict[str, list[Playout]], ranked: list[str]
    ) -> list[MoveValue]:
        """Each from its gap to the best on their common deals. An untried move equals the worst."""
        seat, found = self.view.turn, {}
        chance = fmean(each.shares[seat] for each in tried[best])
        lead = fmean(each.lead for each in tried[best])
        for move, results in tried.items():
            pairs, weight = list(zip(results, tried[best], strict=False)), len(results) + FEW_DEALS
            gaps = [own.shares[seat] - other.shares[seat] for own, other in pairs]
            gap = sum(gaps) / weight
            scatter = sum((each - gap) ** 2 for each in gaps) + FEW_DEALS * GUESSED_VARIANCE
            points = sum(own.lead - other.lead for own, other in pairs)
            error = math.sqrt(scatter) / weight * (move != best)
            found[move] = min(1.0, max(0.0, chance + gap)), lead + points / weight, error
        worst = *min(found.values())[:2], math.sqrt(GUESSED_VARIANCE / FEW_DEALS)
        values = [MoveValue(move, *found.get(move, worst)) for move in ranked]
        return sorted(values, key=lambda each: (each.move != best, -each.chance, -each.lead))

    def _simulate(self, state: AnyState, move: str, node: TreeNode, deal: str) -> Playout:
        rng, path, first = random.Random(deal), [(node, state.turn)], state.ply
        state.play(move)
        while node.visits and state.winners is None:
            move = self._select(state, node, rng)
            node = node.children[move]
            path.append((node, state.turn))
            state.play(move)
        shares = playout(state, rng, self.has_rule)
        for node, mover in path:
            node.visits, node.wins = node.visits + 1, node.wins + shares[mover]
        self.spent += (state.ply - first) * (RULE_COST if self.has_rule else 1)
        return Playout(shares, lead_of(state.scores(), self.view.turn))

    def _select(self, state: AnyState, node: TreeNode, rng: random.Random) -> str:
        view = state.view(state.turn)
        moves = by_rule(self.game, view, rng)
        if state.turn in seats_of(view.left):
            moves = [rng.choice(moves)]
        elif self.has_rule:
            moves = moves[: 1 + math.isqrt(node.visits // 32)]  # progressive widening
        for move in moves:
            node.children.setdefault(move, TreeNode()).availability += 1
        return max(moves, key=lambda move: _upper_bound(node.children[move]))


def _upper_bound(node: TreeNode) -> float:
    if not node.visits:
        return math.inf
    return node.wins / node.visits + EXPLORATION * math.sqrt(
        math.log(node.availability) / node.visits
    )


def playout(state: AnyState, rng: random.Random, uses_rule: bool) -> list[float]:
    """Play on, by the rule of thumb or at random, and give each seat's share of the win."""
    winners, game = state.winners, state.game
    while not winners:
        for _move in range(HORIZON):
            if not (moves := state.legal_moves()):
                break
            ranked = by_rule(game, state.view(state.turn), rng) if uses_rule else None
            state.play(ranked[0] if ranked else rng.choice(moves))
        winners = state.winners or winners_of(places_so_far(state) or ())
        assert winners or moves, "the game has no legal move, and no winner"
    return [(seat in winners) / len(winners) for seat in range(game.players)]

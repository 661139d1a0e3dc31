"""Many games for two, stepped together, so that a network can choose all their moves at once."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiled.afterstates import LEAD, Level, Workspace
from tablee.ai.compiled.interfaces import PolicyFeatures, PolicyInputs
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.policy import MODULES, new_workspace, policy_of
from tablee.ai.compiled.policy_network import describe_of, new_inputs
from tablee.ai.compiled.vectors import Blocks
from tablee.ai.rng import Words, below

Advice = NDArray[np.float32]

NO_ACTION = -1
UNVALUED = -1000.0
"""In the advice, for a move that is not legal, or that the network rules out at a glance."""
SLICES = 32
"""A step's games are shared among the threads in this many slices."""


class GameRows(NamedTuple):
    """A row for each game. All but `states` are written by each step."""

    states: Words
    seen: Words
    """The mover's information set. The network is shown nothing else."""
    moves: Words
    counts: Words
    seats: Words
    ahead: NDArray[np.float32]
    ended: NDArray[np.bool_]
    """Whether the last move ended a game, which has since been dealt again."""
    results: NDArray[np.float32]
    """If so, seat 0's share of the win, and its lead."""


class PolicyGames:
    """An *action* is a move's place among the legal ones."""

    def __init__(self, kit: Kit, features: PolicyFeatures, states: Words) -> None:
        count, self._kit = len(states), kit
        self.inputs = new_inputs(kit, features, count)
        self.rows = GameRows(
            states=states,
            seen=np.zeros_like(states),
            moves=np.zeros((count, kit.rules.MAX_MOVES), np.int64),
            counts=np.zeros(count, np.int64),
            seats=np.zeros(count, np.int64),
            ahead=np.zeros(count, np.float32),
            ended=np.zeros(count, np.bool_),
            results=np.zeros((count, 2), np.float32),
        )
        self._pool = ThreadPoolExecutor(os.cpu_count())
        self._workspaces = [new_workspace(kit) for _slice in range(SLICES)]
        self.step(np.full(count, NO_ACTION))

    def step(self, actions: Words) -> None:
        step = _step_of(self._kit)
        self._in_threads(lambda _slice, *span: step(self.rows, self.inputs, actions, *span))

    def advice(self, net: Blocks) -> Advice:
        """By game and action, the `Values` that a value network with these weights gives."""
        advise, level = _advise_of(self._kit), policy_of(self._kit).levels["expert"]
        advice = np.full((*self.rows.moves.shape, LEAD + 1), UNVALUED, np.float32)
        self._in_threads(
            lambda number, *span: advise(
                net, self._workspaces[number], level, self.rows, advice, *span
            )
        )
        return advice

    def _in_threads(self, work: Callable[..., Any]) -> None:
        edges = np.linspace(0, len(self.rows.counts), SLICES + 1).astype(int).tolist()
        list(self._pool.map(work, range(SLICES), edges, edges[1:]))


def dealt(kit: Kit, blanks: Sequence[Words], rng: np.random.Generator, most_moves: int) -> Words:
    """States that are each up to so many random moves into a game."""
    states, legal = np.array(blanks), np.zeros(kit.rules.MAX_MOVES, np.int64)
    states[:, 0] = rng.integers(2**63, size=len(states))
    _deal_of(kit)(states, legal, most_moves)
    return states


@cache
def _deal_of(kit: Kit) -> Callable[[Words, Words, int], None]:
    rules = kit.rules

    @kit.kernel()
    def deal(states: Words, legal: Words, most_moves: int) -> None:
        for state in states:
            rules.deal(state)
            for _move in range(below(state, most_moves + 1)):
                rules.play(state, legal[below(state, rules.legal_moves(state, legal))])
                if rules.is_over(state):
                    rules.deal(state)

    return deal


@cache
def _step_of(kit: Kit) -> Callable[[GameRows, PolicyInputs, Words, int, int], None]:
    rules, codec, describe = kit.rules, kit.codec, describe_of(kit)

    @kit.kernel("policy_features")
    def step(rows: GameRows, inputs: PolicyInputs, actions: Words, first: int, end: int) -> None:
        for row in range(first, end):
            state, seen = rows.states[row], rows.seen[row]
            if actions[row] != NO_ACTION:
                rules.play(state, rows.moves[row, actions[row]])
            rows.ended[row] = rules.is_over(state)
            if rows.ended[row]:
                rows.results[row, 0] = (1 + rules.place_of(state, 1) - rules.place_of(state, 0)) / 2
                rows.results[row, 1] = rules.score_of(state, 0) - rules.score_of(state, 1)
                rules.deal(state)
            seat = rows.seats[row] = rules.turn(state)
            rows.ahead[row] = rules.score_of(state, seat) - rules.score_of(state, 1 - seat)
            codec.hide(state, seat, seen)
            parts, choices, pointers, pairs = inputs
            own = PolicyInputs(parts[row], choices[row], pointers[row], pairs[row])
            rows.counts[row] = describe(seen, rows.moves[row], own)

    return step


@cache
def _advise_of(kit: Kit) -> Callable[[Blocks, Workspace, Level, GameRows, Advice, int, int], None]:
    value_moves = policy_of(kit).value_moves

    @kit.kernel(*MODULES)
    def advise(
        net: Blocks,
        room: Workspace,
        level: Level,
        rows: GameRows,
        out: Advice,
        first: int,
        end: int,
    ) -> None:
        for row in range(first, end):
            count = value_moves(net, rows.seen[row], room, level, False, rows.seen[row])
            for index in range(count):
                action = 0
                while rows.moves[row, action] != room.moves[index]:
                    action += 1
                for column in range(LEAD + 1):
                    out[row, action, column] = room.values[index, column]

    return advise

"""Many games for two, stepped together, so that a network can choose all their moves at once."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.bots.levels import LADDER
from tablee.ai.compiled.afterstates import LEAD, Level, Workspace
from tablee.ai.compiled.interfaces import PolicyFeatures, PolicyInputs
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.policy import MODULES, new_workspace, noisy_best_of, policy_of
from tablee.ai.compiled.policy_network import describe_of, new_inputs
from tablee.ai.compiled.vectors import Blocks
from tablee.ai.rng import Words, below, uniform

Advice = NDArray[np.float32]

NO_ACTION = -1
UNVALUED = -1000.0
"""In the advice, for a move that is not legal, or that the network rules out at a glance."""
SLICES = 32
"""A step's games are shared among the threads in this many slices."""
WEAK_OPENINGS, LONGEST_OPENING = 0.4, 50
"""In this share of the games, the lower levels make up to this many of the first moves.

A network that has only met itself takes every rash move for the sign of a strong hand, and so
finds both players behind in a game between people.
"""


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
    luck: NDArray[np.float32]
    """The chance and the lead that the last mover gained by the card drawn."""


class Teacher(NamedTuple):
    """The value network, and the levels that play by it without a search."""

    net: Blocks
    levels: tuple[Level, ...]


class PolicyGames:
    """An *action* is a move's place among the legal ones."""

    def __init__(self, kit: Kit, features: PolicyFeatures, states: Words, net: Blocks) -> None:
        count, self._kit = len(states), kit
        self._teacher = Teacher(net, tuple(policy_of(kit).levels[name] for name in LADDER[:-1]))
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
            luck=np.zeros((count, 2), np.float32),
        )
        self._pool = ThreadPoolExecutor(os.cpu_count())
        self._workspaces = [new_workspace(kit) for _slice in range(SLICES)]
        self.step(np.full(count, NO_ACTION), np.zeros(count, np.float32))

    def step(self, actions: Words, chances: NDArray[np.float32]) -> None:
        """`chances` are the movers' own estimates, by which the luck of a draw is weighed."""
        self._in_threads(
            _step_of(self._kit), self._teacher, self.rows, self.inputs, actions, chances
        )

    def advice(self, net: Blocks) -> Advice:
        """By game and action, the `Values` that a value network with these weights gives."""
        advise, level = _advise_of(self._kit), policy_of(self._kit).levels["expert"]
        advice = np.full((*self.rows.moves.shape, LEAD + 1), UNVALUED, np.float32)
        self._in_threads(advise, net, level, self.rows, advice)
        return advice

    def _in_threads(self, work: Callable[..., None], *arguments: Any) -> None:
        """`work` also gets a workspace, and the first and the end of a slice of the games."""
        edges = np.linspace(0, len(self.rows.counts), SLICES + 1).astype(int).tolist()
        list(self._pool.map(partial(work, *arguments), self._workspaces, edges, edges[1:]))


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
def _begin_of(kit: Kit) -> Callable[[Teacher, Words, Words, Workspace], None]:
    rules, codec = kit.rules, kit.codec
    value_moves, noisy_best = policy_of(kit).value_moves, noisy_best_of(kit)

    @kit.helper
    def begin(teacher: Teacher, state: Words, seen: Words, room: Workspace) -> None:
        """Deal a game, and perhaps have its opening played."""
        rules.deal(state)
        net, levels = teacher
        seated = levels[below(state, len(levels))], levels[below(state, len(levels))]
        for _move in range(below(state, LONGEST_OPENING + 1) * (uniform(state) < WEAK_OPENINGS)):
            level, rng = seated[rules.turn(state)], state[:1]
            codec.hide(state, rules.turn(state), seen)
            count = value_moves(net, seen, room, level, False, rng)
            rules.play(state, room.moves[noisy_best(seen, room, count, level, rng)])
            if rules.is_over(state):
                rules.deal(state)

    return begin


@cache
def _step_of(kit: Kit) -> Callable[..., None]:
    rules, codec, describe = kit.rules, kit.codec, describe_of(kit)
    begin, luck = _begin_of(kit), policy_of(kit).luck

    @kit.kernel(*MODULES)
    def step(
        teacher: Teacher,
        rows: GameRows,
        inputs: PolicyInputs,
        actions: Words,
        chances: NDArray[np.float32],
        room: Workspace,
        first: int,
        end: int,
    ) -> None:
        for row in range(first, end):
            state, seen = rows.states[row], rows.seen[row]
            if actions[row] != NO_ACTION:
                move = rows.moves[row, actions[row]]
                rules.play(state, move)
                gained = luck(teacher.net, seen, state, room, move, chances[row])
                rows.luck[row, 0], rows.luck[row, 1] = gained
            rows.ended[row] = rules.is_over(state)
            if rows.ended[row]:
                rows.results[row, 0] = (1 + rules.place_of(state, 1) - rules.place_of(state, 0)) / 2
                rows.results[row, 1] = rules.score_of(state, 0) - rules.score_of(state, 1)
                begin(teacher, state, seen, room)
            seat = rows.seats[row] = rules.turn(state)
            rows.ahead[row] = rules.score_of(state, seat) - rules.score_of(state, 1 - seat)
            codec.hide(state, seat, seen)
            parts, choices, pointers, pairs = inputs
            own = PolicyInputs(parts[row], choices[row], pointers[row], pairs[row])
            rows.counts[row] = describe(seen, rows.moves[row], own)

    return step


@cache
def _advise_of(kit: Kit) -> Callable[..., None]:
    value_moves = policy_of(kit).value_moves

    @kit.kernel(*MODULES)
    def advise(
        net: Blocks,
        level: Level,
        rows: GameRows,
        out: Advice,
        room: Workspace,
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

"""Self-play, and the TD(λ) targets that it gives for the afterstates of the moves made.

Along one seat's moves, with V the value of the move made and B that of the best move:

    δₜ = γ Bₜ₊₁ − Vₜ        targetₜ = Vₜ + δₜ + γλ δₜ₊₁ + (γλ)² δₜ₊₂ + …

With B and not V in δ, a move is not blamed for the exploring that follows it. This is Q(λ)
with off-policy corrections: the trace is never cut.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiled.afterstates import (
    CHANCE,
    COLUMNS,
    EXACT,
    SCORE,
    Floats,
    Level,
    Workspace,
    best_of,
    write_values,
)
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.network import Labels
from tablee.ai.compiled.policy import MODULES, new_workspace, noisy_best_of, policy_of
from tablee.ai.compiled.vectors import Blocks
from tablee.ai.compiler import inline, kernel
from tablee.ai.facts import Inputs
from tablee.ai.rng import Words, generator, uniform
from tablee.core.game import AnyGame

EXPLORATIONS, EXPLORATION_NOISE = 0.06, 5
"""The share of moves that are chosen with more noise than usual, and how many times more."""
BLUNDERS, BLUNDER_NOISE = 0.004, 50
"""The same for moves made almost at random, so that the network can also judge bad moves."""


class Matchup(NamedTuple):
    """Who plays one game. The learner has all the seats that its partner doesn't."""

    game: AnyGame
    learner: Level
    partner: Level
    partner_seats: int = 0
    """One bit for each."""


class Samples(NamedTuple):
    """A row for each afterstate, in order. A game ends with a row for each seat's outcome."""

    inputs: Inputs
    labels: Labels
    values: Floats
    best: Floats
    """The values of the best move, which exploring may have passed over."""
    games: Words
    turns: Words
    following: Words
    """The same seat's next row; 0 for an outcome."""
    is_trainable: NDArray[np.bool_]
    """Whether the learner made the move, and had something to estimate."""


@inline
def no_labels(
    _net: Blocks, _state: Words, _room: Workspace, _index: int, _inputs: Inputs, _labels: Labels
) -> None:
    pass


def play_games(
    kit: Kit,
    label: Callable[..., None],
    nets: tuple[Blocks, Blocks],
    matchups: Sequence[Matchup],
    seeds: Sequence[int],
) -> Samples:
    """A game for each matchup and seed. `nets` are the learner's and the partner's."""
    network, workspace = policy_of(kit).network, new_workspace(kit)
    # Room for the longest games. Pages that are never written cost nothing.
    rows = sum(each.game.max_length() + each.game.players for each in matchups)
    samples = Samples(
        inputs=np.zeros((rows, network.inputs), np.int16),
        labels=np.zeros((rows, network.labels), np.float32),
        values=np.zeros((rows, COLUMNS)),
        best=np.zeros((rows, COLUMNS)),
        games=np.zeros(rows, np.int64),
        turns=np.zeros(rows, np.int64),
        following=np.zeros(rows, np.int64),
        is_trainable=np.zeros(rows, np.bool_),
    )
    play_game, seen, end = _play_game_of(kit, label), np.zeros(kit.rules.SIZE, np.int64), 0
    for number, (matchup, seed) in enumerate(zip(matchups, seeds, strict=True)):
        # The cards and the players have separate generators, so a deal is the same for any weights.
        state, rng = kit.codec.blank_state(matchup.game), generator(~seed)
        state[0], latest = seed, np.full(matchup.game.players, -1)
        sides, first = (nets, (matchup.learner, matchup.partner), matchup.partner_seats), end
        end = play_game(*sides, state, seen, workspace, rng, samples, first, latest)
        samples.games[first:end] = number
    return Samples._make(array[:end] for array in samples)


def td_errors(samples: Samples, column: int, discount: float = 1.0) -> Floats:
    """δ for one column of the values."""
    later = _discounts(samples, discount) * samples.best[samples.following, column]
    return np.where(samples.following > 0, later - samples.values[:, column], 0.0)


def traced(samples: Samples, errors: Floats, trace: float, discount: float = 1.0) -> Floats:
    """δₜ + γλ δₜ₊₁ + …, where `trace` is λ."""
    sums = errors.astype(np.float64)
    _add_following(sums, samples.following, trace * _discounts(samples, discount))
    return sums


def _discounts(samples: Samples, discount: float) -> Floats:
    """γ applies from one turn to the next, and not between the moves of a turn."""
    return np.where(samples.turns[samples.following] > samples.turns, discount, 1.0)


@kernel
def _add_following(sums: Floats, following: Words, factors: Floats) -> None:
    for row in range(len(sums) - 1, -1, -1):
        if following[row]:
            sums[row] += factors[row] * sums[following[row]]


@cache
def _play_game_of(kit: Kit, label: Callable[..., None]) -> Callable[..., int]:
    rules, codec, policy, noisy_best = kit.rules, kit.codec, policy_of(kit), noisy_best_of(kit)
    value_moves, describe, outcome = policy.value_moves, policy.describe, policy.outcome

    def play_game(
        nets: tuple[Blocks, Blocks],
        levels: tuple[Level, Level],
        partner_seats: int,
        state: Words,
        seen: Words,
        workspace: Workspace,
        rng: Words,
        samples: Samples,
        row: int,
        latest: Words,
    ) -> int:
        """Write a game's rows from this one on, and return the next. `latest` is each seat's."""
        rules.deal(state)
        values, turn = workspace.values, 0
        while not rules.is_over(state):
            seat = rules.turn(state)
            side, odds = (partner_seats >> seat) & 1, uniform(rng)
            net, level = nets[side], levels[side]
            scale = EXPLORATION_NOISE if odds < EXPLORATIONS else 1
            scale = BLUNDER_NOISE if odds < BLUNDERS else scale
            # A player never gets the state itself, so it cannot cheat.
            codec.hide(state, seat, seen)
            count = value_moves(net, seen, workspace, level, odds < BLUNDERS, rng)
            exploring = Level(level.noise * scale, level.effort, level.style)
            chosen = noisy_best(seen, workspace, count, exploring, rng)
            # A move that only carries out its turn's plan has the same afterstate as the last.
            last = latest[seat]
            same_turn = last >= 0 and samples.turns[last] == turn
            if not (same_turn and samples.values[last, CHANCE] == values[chosen, CHANCE]):
                best = best_of(values, count, SCORE)
                for column in range(COLUMNS):
                    samples.values[row, column] = values[chosen, column]
                    samples.best[row, column] = values[best, column]
                samples.is_trainable[row] = not (side or values[chosen, EXACT])
                describe(seen, workspace, chosen, samples.inputs[row])
                label(net, state, workspace, chosen, samples.inputs[row], samples.labels[row])
                row = _link(samples, row, latest, seat, turn)
            rules.play(state, workspace.moves[chosen])
            turn += rules.turn(state) != seat
        for seat in range(len(latest)):
            write_values(samples.values[row], outcome(state, seat), 0.0, True)
            write_values(samples.best[row], outcome(state, seat), 0.0, True)
            row = _link(samples, row, latest, seat, turn)
        return row

    # Numba caches by name, and each `label` function makes different machine code.
    play_game.__name__ += f".{label.__module__}.{label.__name__}"
    return kit.kernel(*MODULES, "training")(play_game)


@inline
def _link(samples: Samples, row: int, latest: Words, seat: int, turn: int) -> int:
    if latest[seat] >= 0:
        samples.following[latest[seat]] = row
    latest[seat], samples.turns[row] = row, turn
    return row + 1

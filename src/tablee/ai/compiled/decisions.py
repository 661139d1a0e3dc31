"""The compiled entry points of a bot: choosing a move, valuing moves, and each seat's chances."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tablee.ai.bots.levels import LEVELS
from tablee.ai.compiled.afterstates import (
    CHANCE,
    Floats,
    Level,
    Workspace,
)
from tablee.ai.compiled.endgame import SOLVED, UNSOLVED
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.policy import MODULES, new_workspace, noisy_best_of, policy_of
from tablee.ai.compiled.policy_network import new_room, policy_features, restored_policy
from tablee.ai.compiled.rollouts import play_out_of, roll_out_of
from tablee.ai.compiled.search import Race, chosen, new_race, search_of, sure_win
from tablee.ai.compiled.vectors import Blocks, blocks, copy_cells
from tablee.ai.compiled.weights import WEIGHTS, Arrays, load_arrays
from tablee.ai.compiler import inline
from tablee.ai.rng import Words, generator, stream
from tablee.core.errors import TableeError
from tablee.core.text import Text

EXPERT = LEVELS.index("expert")
FORECAST_WORLDS = 8
_FRESH_SEED = -1
"""Of the deals of playouts. A search never has a seed below 0."""


class BotMemory(NamedTuple):
    """The weights, the settings and the scratch arrays that one thread needs to play any level."""

    net: Blocks
    levels: tuple[Level, ...]
    """In the order of `LEVELS`."""
    budget: float
    workspace: Workspace
    race: Race


def new_memory(kit: Kit, budget: float = 1.0) -> BotMemory:
    own = policy_of(kit).levels
    # `random` is played without a network. Its entry only keeps the indices those of `LEVELS`.
    levels = tuple(own["easy" if name == "random" else name] for name in LEVELS)
    workspace = new_workspace(kit)
    if features := policy_features(kit):
        workspace = workspace._replace(ranking=new_room(kit, features, shipped_policy(kit)))
    return BotMemory(shipped_net(kit), levels, float(budget), workspace, new_race(kit))


@cache
def shipped_net(kit: Kit) -> Blocks:
    return policy_of(kit).network.restored(_shipped_arrays(kit), "net")


@cache
def shipped_policy(kit: Kit) -> Blocks:
    features = policy_features(kit)
    assert features
    return restored_policy(features, _shipped_arrays(kit))


def _shipped_arrays(kit: Kit) -> Arrays:
    path = kit.folder / WEIGHTS
    if not path.exists():
        raise TableeError(
            Text("{path} is missing. Run “tablee train”, and copy it there.", {"path": str(path)})
        )
    return load_arrays(path)


@cache
def decide_of(kit: Kit) -> Callable[[Words, int, BotMemory, Words], int]:
    value_moves, noisy_best = policy_of(kit).value_moves, noisy_best_of(kit)
    search = search_of(kit)

    @kit.kernel(*MODULES)
    def decide(seen: Words, number: int, memory: BotMemory, rng: Words) -> int:
        """The move of the level with this place in `LEVELS`."""
        net, levels, budget, workspace, race = memory
        level = levels[number]
        if level.effort:
            count = search(net, seen, workspace, race, level, budget, rng)
            return int(race.moves[chosen(race.values, count)])
        count = value_moves(net, seen, workspace, level, False, rng)
        win = sure_win(workspace.values, count)
        return int(
            workspace.moves[win if win >= 0 else noisy_best(seen, workspace, count, level, rng)]
        )

    return decide


class SearchedMove(NamedTuple):
    chance: float
    lead: float
    error: float
    exact: bool
    is_counted: bool
    """Whether its chance is from the solver, or from the rules alone."""


def searched_values(
    kit: Kit, seen: Words, seed: int, budget: float, asked: Sequence[int] = ()
) -> dict[int, SearchedMove]:
    """Each legal move as the expert sees it, the best first. Those `asked` are all searched."""
    memory = new_memory(kit, budget)
    race = memory.race._replace(asked=np.array(asked, np.int64))
    best = decide_of(kit)(seen, EXPERT, memory._replace(race=race), generator(seed))
    solved, is_last_round = race.endgame.notes[SOLVED], policy_of(kit).is_last_round(seen)
    found = {}
    for index, move in enumerate(race.moves[: len(kit.legal_moves(seen))].tolist()):
        _utility, chance, lead, _score, is_end = race.values[index].tolist()
        exact, is_counted = bool(is_end and is_last_round), bool(is_end or solved != UNSOLVED)
        found[move] = SearchedMove(chance, lead, float(race.errors[index]), exact, is_counted)
    return {best: found[best]} | found


def played_out(kit: Kit, seen: Words, moves: Words, first: int, deals: int) -> tuple[Floats, float]:
    """The chances and the leads of playouts, by deal and move, and their work as a budget.

    A game's two networks take turns by deal, which halves a gap that is only one's misplaying.
    The deals ignore the search's beliefs, which hold only for an opponent who plays like the bots.
    """
    results, _parts, work = _playouts(kit, seen, moves, range(first, first + deals), 0)
    return results, work


def measured_parts(
    kit: Kit, seen: Words, moves: Words, first: int, deals: int
) -> tuple[Floats, float]:
    """The measures of such playouts, by deal, move and part, and their work as a budget."""
    assert kit.parts
    return _playouts(kit, seen, moves, range(first, first + deals), kit.parts.TURNS)[1:]


def _playouts(
    kit: Kit, seen: Words, moves: Words, deals: range, turns: int
) -> tuple[Floats, Floats, float]:
    memory, results = new_memory(kit), np.zeros((2, len(deals), len(moves)))
    shape = (kit.parts.PARTS, kit.parts.MEASURES) if kit.parts else (0, 0)
    parts = np.zeros((len(deals), len(moves), *shape))
    by_policy = by_values = memory.workspace
    if policy_features(kit):
        by_values = by_policy._replace(ranking=by_policy.ranking._replace(net=blocks(0)))
    workspaces = by_policy, by_values
    play = _play_out_moves_of(kit)
    play(seen, moves, deals.start, turns, memory, workspaces, generator(0), results, parts)
    return results, parts, float(memory.workspace.valued[0] / memory.levels[EXPERT].effort)


@inline
def _measure_nothing(_start: Words, _end: Words, _out: Floats) -> None:
    pass


@cache
def _play_out_moves_of(kit: Kit) -> Callable[..., None]:
    codec, play_out, size = kit.codec, play_out_of(kit), kit.rules.SIZE
    measure = kit.parts.measure if kit.parts else _measure_nothing

    @kit.kernel(*MODULES, "parts")
    def play_out_moves(
        seen: Words,
        moves: Words,
        first: int,
        turns: int,
        memory: BotMemory,
        workspaces: tuple[Workspace, Workspace],
        rng: Words,
        results: Floats,
        parts: Floats,
    ) -> None:
        net, levels, _budget, _workspace, race = memory
        expert = levels[EXPERT]
        for deal in range(results.shape[1]):
            rng[0], workspace = stream(_FRESH_SEED, first + deal), workspaces[(first + deal) % 2]
            codec.determinize(seen, race.world, rng)
            for index in range(len(moves)):
                copy_cells(race.world, race.rollout, size)
                move = moves[index]
                found = play_out(net, race.rollout, race.seen, workspace, expert, move, turns)
                results[0, deal, index], results[1, deal, index] = found
                measure(race.world, race.rollout, parts[deal, index])

    return play_out_moves


def forecasts(kit: Kit, views: Words) -> Floats:
    """From each seat's information set, its own chance of winning when its turn next comes."""
    chances = np.zeros(len(views))
    _forecast_of(kit)(views, new_memory(kit), generator(0), chances)
    return chances


@cache
def pool_views_of(kit: Kit) -> Callable[[Words, Words], None]:
    codec = kit.codec

    @kit.inline
    def pool_views(views: Words, pooled: Words) -> None:
        """Write what the seats know between them: what is public, and each one's changes to it."""
        codec.hide(views[0], -1, pooled)
        for cell in range(len(pooled)):
            public = pooled[cell]
            for seat in range(len(views)):
                pooled[cell] ^= views[seat, cell] ^ public

    return pool_views


@cache
def _forecast_of(kit: Kit) -> Callable[[Words, BotMemory, Words, Floats], None]:
    codec, roll_out, pool_views = kit.codec, roll_out_of(kit), pool_views_of(kit)

    @kit.kernel(*MODULES)
    def forecast(views: Words, memory: BotMemory, rng: Words, chances: Floats) -> None:
        net, levels, _budget, workspace, race = memory
        pool_views(views, race.world)
        experts = levels[EXPERT], levels[EXPERT]
        for seat in range(len(views)):
            # With the same deals for every seat and move, a chart of these shows no sampling noise.
            rng[0] = 0
            for _world in range(FORECAST_WORLDS):
                codec.determinize(race.world, race.rollout, rng)
                found = roll_out(net, race.rollout, race.seen, workspace, experts, seat, 1, -1)
                chances[seat] += found[CHANCE] / FORECAST_WORLDS

    return forecast

"""Playing one world forward: a few turns for the search, or a playout to the end."""

from collections.abc import Callable
from functools import cache

from tablee.ai.compiled.afterstates import CHANCE, LEAD, UTILITY, Level, Values, Workspace, best_of
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.policy import policy_of
from tablee.ai.compiled.policy_network import policy_features, rank_moves_of
from tablee.ai.compiled.vectors import Blocks
from tablee.ai.rng import Words


@cache
def rollout_move_of(kit: Kit) -> Callable[..., tuple[int, Values]]:
    """Gives the move that every rollout and playout makes in a position, and the mover's values."""
    value_moves, features = policy_of(kit).value_moves, policy_features(kit)

    @kit.inline
    def by_values(
        net: Blocks, seen: Words, workspace: Workspace, level: Level, rng: Words
    ) -> tuple[int, Values]:
        count = value_moves(net, seen, workspace, level, False, rng)
        best = best_of(workspace.values, count, UTILITY)
        row = workspace.values[best]
        return workspace.moves[best], (row[UTILITY], row[CHANCE], row[LEAD])

    if features is None:
        return by_values
    rank_moves = rank_moves_of(kit)

    @kit.inline
    def by_policy(
        net: Blocks, seen: Words, workspace: Workspace, level: Level, rng: Words
    ) -> tuple[int, Values]:
        room = workspace.ranking
        if not len(room.net):
            return by_values(net, seen, workspace, level, rng)
        count, chance, lead = rank_moves(seen, room, False)
        workspace.valued[0] += features.COST
        return room.moves[room.logits[:count].argmax()], (
            chance + features.POINT * lead,
            chance,
            lead,
        )

    return by_policy


@cache
def roll_out_of(kit: Kit) -> Callable[..., Values]:
    rules, codec, policy = kit.rules, kit.codec, policy_of(kit)
    rollout_move, advance, outcome = rollout_move_of(kit), policy.advance, policy.outcome

    @kit.helper
    def roll_out(
        net: Blocks,
        state: Words,
        seen: Words,
        workspace: Workspace,
        levels: tuple[Level, Level],
        seat: int,
        turns: int,
        last_mover: int,
    ) -> Values:
        """The mean of a seat's values at the start of its next turns, whose errors partly cancel.

        `levels` are the rivals' and the seat's own. An outcome stands for the turns not reached.
        """
        utility, chance, lead, left = 0.0, 0.0, 0.0, turns
        while left and not rules.is_over(state):
            mover = rules.turn(state)
            codec.hide(state, mover, seen)
            # The world's own generator, so that a heuristic rival has the same noise each time.
            move, values = rollout_move(net, seen, workspace, levels[int(mover == seat)], state[:1])
            if mover == seat and last_mover != seat:
                utility += values[UTILITY]
                chance += values[CHANCE]
                lead += values[LEAD]
                left -= 1
            advance(state, move, seat)
            last_mover = mover
        if left:
            end = outcome(state, seat)
            utility += left * end[UTILITY]
            chance += left * end[CHANCE]
            lead += left * end[LEAD]
        return utility / turns, chance / turns, lead / turns

    return roll_out


@cache
def play_out_of(kit: Kit) -> Callable[..., tuple[float, float]]:
    rules, codec, policy, rollout_move = kit.rules, kit.codec, policy_of(kit), rollout_move_of(kit)
    advance, outcome, luck = policy.advance, policy.outcome, policy.luck

    @kit.helper
    def play_out(
        net: Blocks,
        state: Words,
        seen: Words,
        workspace: Workspace,
        level: Level,
        first: int,
        turns: int,
    ) -> tuple[float, float]:
        """The mover's chance and lead at the end of the round, after a first move.

        The luck of each draw is taken out. It is a control variate: it averages 0 however badly the
        network judges the cards, so it lessens the noise and leaves the mean alone.

        With `turns` above 0, it stops once the mover has had so many, and only the state counts.
        """
        seat, chance, lead, had = rules.turn(state), 0.0, 0.0, 0
        while not rules.is_over(state):
            mover = rules.turn(state)
            codec.hide(state, mover, seen)
            move, values = rollout_move(net, seen, workspace, level, state[:1])
            move, first = first if first >= 0 else move, -1
            advance(state, move, seat)
            gained = luck(net, seen, state, workspace, move, values[CHANCE])
            sign = 1 if mover == seat else -1
            chance, lead = chance - sign * gained[0], lead - sign * gained[1]
            had += mover != seat and rules.turn(state) == seat
            if turns and had == turns:
                break
        end = outcome(state, seat)
        return chance + end[CHANCE], lead + end[LEAD]

    return play_out

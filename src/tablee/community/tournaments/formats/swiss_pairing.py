"""The Swiss pairing algorithm. It is pure: the same input gives the same tables.

In order of priority: nobody has a second bye before all have had one; pairs in `apart` do not meet;
nobody meets again; first seats are shared fairly; like scores meet; players who block each other do
not meet. Blocks come last, because a leader could otherwise avoid a rival by blocking them.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

import numpy as np
import rustworkx
from numpy.typing import NDArray

from tablee.community.tournaments.scoring import HALF, Pairing

Costs = NDArray[np.int64]
"""A matrix: the cost of seating each two players together."""
Groups = list[list[int]]

# Each outweighs any sum of those below it, over 256 players.
APART, REMATCH, SEAT_RUN, SCORE_GAP = 10**16, 10**12, 10**9, 200
BLOCK = 20
"""Less than any gap in score, even at a table of six, and more than a wish for a first seat."""
GAP_UNIT = HALF // 2
SMALL_FIELD = 48
"""Looking a round ahead is slow, and only a field this small can run out of opponents."""
RESTARTS = 30
"""Random restarts for larger tables, tried while the best seating still has a clash."""


def _fill_tables(players: int, sizes: Collection[int]) -> list[int]:
    """The sizes of as few and as equal tables as possible. Whoever is left over has a bye."""
    for seated in range(players, 1, -1):
        for count in range(math.ceil(seated / max(sizes)), seated // min(sizes) + 1):
            split = [(seated + number) // count for number in range(count)][::-1]
            if set(split) <= set(sizes):
                return split
    return []


def pair(
    players: Sequence[str],
    past: Sequence[Pairing],
    sizes: Collection[int],
    apart: Collection[frozenset[str]] = (),
    is_last: bool = True,
    blocks: Collection[frozenset[str]] = (),
) -> list[tuple[str, ...]]:
    """The next round's tables in seat order, the leaders' first, and then each bye alone.

    `players` come in the order of a draw, which settles whatever is equal.
    """
    field = _Field(players, past, apart, blocks)
    if max(sizes) == 2:
        tables = _by_twos(field, is_last)
    else:
        tables = _by_groups(field, _fill_tables(len(players), sizes))
    tables.sort(key=lambda table: (len(table) == 1, -field.points[table].mean(), min(table)))
    return [tuple(players[each] for each in field.seated(table)) for table in tables]


class _Field:
    """What the past rounds say of each player, by their number in the draw."""

    def __init__(
        self,
        players: Sequence[str],
        past: Sequence[Pairing],
        apart: Collection[frozenset[str]],
        blocks: Collection[frozenset[str]],
    ) -> None:
        number = {player: index for index, player in enumerate(players)}
        self.size = size = len(players)
        self.points, self.byes, self.last_first = (np.zeros(size, np.int64) for _each in range(3))
        self.firsts = np.zeros(size)
        """How many more first seats each has had than their fair share."""
        self.clashes: Costs = np.zeros((size, size), np.int64)
        for pairing in past:
            self._note(pairing, number)
        self.blocks: Costs = np.zeros_like(self.clashes)
        for pairs, costs, cost in (apart, self.clashes, APART), (blocks, self.blocks, BLOCK):
            for both in pairs:
                if both <= number.keys():
                    one, other = (number[player] for player in both)
                    costs[one, other] = costs[other, one] = cost

    def _note(self, pairing: Pairing, number: dict[str, int]) -> None:
        here = {seat: number[each] for seat, each in enumerate(pairing.players) if each in number}
        for seat, player in here.items():
            self.points[player] += round(pairing.points[seat]) if pairing.points else 0
            self.byes[player] += len(pairing.players) == 1
            if pairing.table_id:
                self.firsts[player] += (seat == 0) - 1 / len(pairing.players)
                self.last_first[player] = pairing.round if seat == 0 else self.last_first[player]
        for one, other in combinations(here.values(), 2):
            self.clashes[one, other] += REMATCH
            self.clashes[other, one] += REMATCH

    def gap_costs(self, others: Costs) -> Costs:
        squares = np.ceil((self.points[:, None] - others) ** 2 / GAP_UNIT**2)
        return np.array(SCORE_GAP * squares, np.int64)

    def seated(self, table: list[int]) -> list[int]:
        return sorted(table, key=lambda each: (self.firsts[each].round(6), self.last_first[each]))


def _by_twos(field: _Field, is_last: bool) -> Groups:
    """A minimum-cost perfect matching. With an odd number, the bye is a dummy player."""
    lean = np.sign(field.firsts) * np.minimum(2, np.round(2 * abs(field.firsts)))
    alike = np.outer(lean, lean)
    seat_costs = (alike > 0) + SEAT_RUN * (alike == 4)
    costs = field.clashes + field.gap_costs(field.points) + field.blocks + seat_costs
    clashes = field.clashes
    if field.size % 2:
        had_more = np.where(field.byes > field.byes.min(), -1, 0)
        from_last = field.gap_costs(field.points.min(keepdims=True))[:, 0]
        # The bye goes to the lowest score, even if the tables would be closer otherwise.
        costs = _with_bye(costs, np.where(had_more, -1, 4 * from_last))
        clashes = _with_bye(clashes, REMATCH * field.byes)
    tables = _match(costs)
    # With few players, one round can use up the only way to pair the next.
    is_tight = 2 * np.count_nonzero(clashes, axis=1).max() + 4 > len(clashes)
    if is_tight and not is_last and field.size <= SMALL_FIELD:
        choices = (each for each in _alternatives(costs, tables) if not _cost(clashes, each))
        tables = next((each for each in choices if _leaves_a_round(clashes, each)), tables)
    return [[each for each in table if each < field.size] for table in tables]


def _with_bye(costs: Costs, of_bye: Costs) -> Costs:
    padded = np.pad(costs, (0, 1))
    padded[-1, :-1] = padded[:-1, -1] = of_bye
    return padded


def _match(costs: Costs) -> Groups:
    """A negative cost forbids a pair."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * len(costs))
    ones, others = np.nonzero(np.triu(costs >= 0, 1))
    weights = costs.max() + 1 - costs[ones, others]
    graph.add_edges_from(list(zip(ones.tolist(), others.tolist(), weights.tolist(), strict=True)))
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted(sorted(pair) for pair in matching)


def _alternatives(costs: Costs, best: Groups) -> Iterator[Groups]:
    """The best matching, and then the best without each of its pairs."""
    yield best
    for one, other in best:
        without = costs.copy()
        without[one, other] = -1
        if len(tables := _match(without)) == len(best):
            yield tables


def _leaves_a_round(clashes: Costs, tables: Groups) -> bool:
    """Whether a round with no clash could follow this one."""
    after = np.where(clashes, -1, 0)
    for one, other in tables:
        after[one, other] = -1
    return len(_match(after)) == len(tables)


def _cost(costs: Costs, tables: Groups) -> int:
    return sum(int(costs[pair]) for table in tables for pair in combinations(table, 2))


def _by_groups(field: _Field, sizes: list[int]) -> Groups:
    """Matching makes only pairs, so larger tables are filled by score, then by local search."""
    in_line = np.lexsort((-field.points, -field.byes))
    playing, byes = in_line[: sum(sizes)], in_line[sum(sizes) :]
    playing = playing[np.argsort(-field.points[playing], kind="stable")]
    among = np.ix_(playing, playing)
    clashes = field.clashes[among]
    costs = clashes + (field.gap_costs(field.points) + field.blocks)[among]
    table_of, rng = np.repeat(range(len(sizes)), sizes), np.random.default_rng(0)
    tries = [_improve(costs, table_of)] if sizes else [[]]
    # A restart costs more in a large field, which also has less need of one.
    while _cost(clashes, tries[-1]) and len(tries) <= min(RESTARTS, 600 // field.size):
        tries.append(_improve(costs, rng.permutation(table_of)))
    best = min(tries, key=lambda tables: _cost(costs, tables))
    return [playing[table].tolist() for table in best] + [[each] for each in byes.tolist()]


def _improve(costs: Costs, start: Costs) -> Groups:
    """Make the best swap of two players until none helps."""
    table_of, tables = start.copy(), range(start.max() + 1)
    at_table = np.stack([costs[:, table_of == table].sum(axis=1) for table in tables], axis=1)
    while True:
        moving = at_table[:, table_of]
        moving = moving - moving.diagonal()[:, None] - costs
        change = np.where(table_of[:, None] == table_of, 0, moving + moving.T)
        one, other = divmod(int(change.argmin()), len(costs))
        if change[one, other] >= 0:
            return [np.flatnonzero(table_of == table).tolist() for table in tables]
        at_table[:, table_of[one]] += costs[:, other] - costs[:, one]
        at_table[:, table_of[other]] += costs[:, one] - costs[:, other]
        table_of[[one, other]] = table_of[[other, one]]

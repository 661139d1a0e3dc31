"""Points, tie-breaks and places. Nothing here reads or stores."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

POINT = 120
"""Points are counted in 120ths, in which every share at a table of up to six is whole."""
HALF = POINT // 2

Format = Literal["swiss", "round-robin"]
PairingState = Literal["planned", "playing", "played", "bye", "forfeit", "void"]


class Pairing(Struct, frozen=True):
    """`players` are in seat order. `points_before` is the result before it was corrected."""

    round: int
    number: int
    players: tuple[str, ...]
    state: PairingState = "planned"
    table_id: str | None = None
    points: tuple[int, ...] | None = None
    points_before: tuple[int, ...] | None = None


class Standing(Struct, frozen=True):
    """Those who are level in points and in both tie-breaks share a place."""

    player: str
    place: int
    points: float
    tie_breaks: tuple[float, float]


def points_for(places: Sequence[int]) -> tuple[int, ...]:
    """Each seat's share of the others that it finished ahead of, a tie counting half."""
    others = len(places) - 1
    return tuple(
        (sum(POINT * (own < other) + HALF * (own == other) for other in places) - HALF) // others
        for own in places
    )


def standings(
    players: Sequence[str], pairings: Iterable[Pairing], format: Format
) -> list[Standing]:
    """Best first. A Swiss breaks ties by Buchholz, and a round robin by the games between those
    who are level. Then both go by Sonneborn-Berger.
    """
    results: defaultdict[str, list[tuple[int, list[str]]]] = defaultdict(list)
    for pairing in pairings:
        for player, points in zip(pairing.players, pairing.points or (), strict=False):
            results[player].append((points, [each for each in pairing.players if each != player]))
    total = defaultdict(int, {id: sum(won for won, _others in own) for id, own in results.items()})

    def figures(player: str) -> tuple[float, ...]:
        buchholz = direct = berger = 0.0
        for won, others in results[player]:
            strength = sum(total[each] for each in others) / max(len(others), 1)
            buchholz += strength
            berger += strength * won / POINT
            direct += won if strength == total[player] else 0
        first = buchholz if format == "swiss" else direct
        return tuple(round(figure / POINT, 6) for figure in (total[player], first, berger))

    keys = {player: figures(player) for player in players}
    places: dict[tuple[float, ...], int] = {}
    table = []
    for rank, player in enumerate(sorted(players, key=keys.__getitem__, reverse=True), 1):
        _points, first, second = keys[player]
        place = places.setdefault(keys[player], rank)
        table.append(Standing(player, place, total[player] / POINT, (first, second)))
    return table

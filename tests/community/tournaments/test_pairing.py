"""The rules of pairing and of scoring, on seeded random tournaments."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from tablee.community.tournaments.formats import round_robin, swiss_pairing
from tablee.community.tournaments.scoring import POINT, Pairing, points_for


def played(round, tables, rng):
    return [
        Pairing(round, n, table, "played", "t", points_for([rng.randrange(6) for _each in table]))
        if len(table) > 1
        else Pairing(round, n, table, "bye", None, (POINT,))
        for n, table in enumerate(tables)
    ]


def swiss_rounds(count, rounds, seed, sizes=(2,), leaving=0.05, blocks=0):
    """Each round's players, the pairings before it, its tables, and who must be kept apart."""
    rng = random.Random(seed)
    players, past = [f"p{number}" for number in range(count)], []
    apart = {frozenset(rng.sample(players, 2)) for _block in range(blocks)}
    for round in range(1, rounds + 1):
        tables = swiss_pairing.pair(players, past, sizes, apart, is_last=round == rounds)
        yield players, past, tables, apart
        past = past + played(round, tables, rng)
        players = [each for each in players if rng.random() >= leaving]
        if leaving and len(players) < 256 and rng.random() < 0.3:
            players = [*players, f"late{round}"]
        if len(players) < min(sizes):
            return


def meetings(tables):
    return {frozenset(two) for table in tables for two in combinations(table, 2)}


def scores(past):
    total = Counter()
    for pairing in past:
        total.update(dict(zip(pairing.players, pairing.points, strict=True)))
    return total


def can_pair(players, barred, may_sit_out):
    """By trying every way, which is a check that owes nothing to the matching."""

    @cache
    def can(left):
        if not left:
            return True
        one = min(left)
        return any(
            frozenset((one, two)) not in barred and can(left - {one, two}) for two in left - {one}
        )

    everyone = frozenset(players)
    return (
        any(can(everyone - {each}) for each in may_sit_out) if len(players) % 2 else can(everyone)
    )


def check_round(players, past, tables, apart, sizes):
    assert sorted(each for table in tables for each in table) == sorted(players)
    assert all(len(table) in (1, *sizes) for table in tables)
    byes = Counter(each.players[0] for each in past if each.state == "bye")
    resting = [table[0] for table in tables if len(table) == 1]
    assert len(resting) == (len(players) % 2 if sizes == (2,) else 0)
    owed = [each for each in players if byes[each] == min(byes[other] for other in players)]
    assert set(resting) <= set(owed)
    met = meetings(each.players for each in past)
    if sizes == (2,):
        for barred in apart, apart | met:
            assert not (meetings(tables) & barred and can_pair(players, barred, owed))
    elif len(players) > 8 * max(sizes) ** 2:
        assert not meetings(tables) & (apart | met)


@pytest.mark.parametrize("count", range(2, 15))
def test_a_small_swiss_keeps_its_rules_even_with_more_rounds_than_opponents(count):
    for seed in range(4):
        for round in swiss_rounds(count, count + 1, seed, blocks=seed):
            check_round(*round, sizes=(2,))


@pytest.mark.slow
@pytest.mark.parametrize("first", range(15, 23))
def test_a_swiss_of_any_size_keeps_its_rules(first):
    for count in range(first, 257, 8):
        for round in swiss_rounds(count, 4, count, blocks=3):
            check_round(*round, sizes=(2,))


@pytest.mark.parametrize("largest", range(3, 7))
def test_larger_tables_seat_everyone_as_evenly_as_can_be(largest):
    sizes = tuple(range(2, largest + 1))
    for count in (*range(2, 14), 41, 256):
        for players, past, tables, apart in swiss_rounds(count, 3, count, sizes, blocks=2):
            check_round(players, past, tables, apart, sizes)
            assert len(tables) == -(-len(players) // largest)
            assert max(map(len, tables)) - min(map(len, tables)) <= 1


@pytest.mark.parametrize(("count", "size"), [(9, 3), (16, 4), (25, 5), (36, 6)])
def test_nobody_meets_again_at_larger_tables_when_there_is_just_room(count, size):
    for seed in range(3):
        _first, (_players, past, tables, _apart) = swiss_rounds(count, 2, seed, (size,), leaving=0)
        assert not meetings(tables) & meetings(each.players for each in past)


def test_a_game_with_one_size_of_table_gives_byes_in_turn():
    rounds = swiss_rounds(10, 5, 1, (4,), leaving=0)
    byes = [table[0] for _p, _past, tables, _a in rounds for table in tables if len(table) == 1]
    assert sorted(byes) == [f"p{number}" for number in range(10)]


@pytest.mark.parametrize("count", [5, 6])
def test_a_round_does_not_use_up_the_only_way_to_pair_the_next(count):
    for seed in range(30):
        rounds = swiss_rounds(count, 5, seed, leaving=0)
        everything = [table for _players, _past, tables, _apart in rounds for table in tables]
        assert len(meetings(everything)) == count * (count - 1) // 2


@pytest.mark.parametrize("count", [16, 33, 64])
def test_like_scores_meet_and_first_seats_are_shared_out(count):
    lead = Counter()
    for _players, past, tables, _apart in swiss_rounds(count, 5, count, leaving=0):
        total, twos = scores(past), [table for table in tables if len(table) == 2]
        gaps = [abs(total[one] - total[other]) for one, other in twos]
        assert max(gaps) <= POINT
        assert sum(gaps) <= POINT * (2 + len(twos) / 5)
        for first, second in twos:
            lead.update({first: 1, second: -1})
        assert max(map(abs, lead.values())) <= 2


def test_the_bye_goes_to_the_lowest_score():
    for seed in range(20):
        _first, (_players, past, tables, _apart) = swiss_rounds(9, 2, seed, leaving=0)
        assert scores(past)[tables[-1][0]] == min(scores(past).values())


@pytest.mark.parametrize("count", [*range(2, 33), 255, 256])
def test_in_a_round_robin_all_meet_once_and_share_first_seats(count):
    players = [f"p{number}" for number in range(count)]
    rounds = [round_robin.schedule(players, n + 1) for n in range(round_robin.rounds_for(count))]
    assert all(sorted(sum(tables, ())) == sorted(players) for tables in rounds)
    games = [table for tables in rounds for table in tables if len(table) == 2]
    assert len(games) == len(meetings(games)) == count * (count - 1) // 2
    firsts = Counter(first for first, _second in games)
    assert all(abs(2 * firsts[each] - (count - 1)) <= 1 for each in players)


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([0, 1], [1, 0]),
        ([0, 0], [0.5, 0.5]),
        ([2, 0, 1], [0, 1, 0.5]),
        ([0, 1, 1, 3], [1, 0.5, 0.5, 0]),
        ([0, 0, 2, 3, 4, 5], [0.9, 0.9, 0.6, 0.4, 0.2, 0]),
    ],
)
def test_points_are_the_share_of_the_others_that_one_beat(places, points):
    assert [each / POINT for each in points_for(places)] == points


def test_a_block_chooses_among_equals_and_never_spares_the_leaders_their_game():
    players = list("abcd")
    for blocked in "bcd":
        blocks = {frozenset(("a", blocked))}
        assert blocks.isdisjoint(
            map(frozenset, swiss_pairing.pair(players, [], (2,), blocks=blocks))
        )
    past = [
        Pairing(1, number, tuple(both), "played", "t", (POINT, 0))
        for number, both in enumerate(["ac", "bd"])
    ]
    tables = swiss_pairing.pair(players, past, (2,), blocks={frozenset("ab")})
    assert set(tables[0]) == {"a", "b"}

"""The rule by which a series adds up, against a worked example and a plain second version."""

import random

from tablee.community.series.points import points_by_place, ranked


def test_a_knockout_of_eight_gives_the_average_of_the_places_that_are_shared():
    # From 8 points down to 1: third and fourth share 6 + 5, and the rest 4 + 3 + 2 + 1.
    assert points_by_place([1, 2, 3, 3, 5, 5, 5, 5]) == {1: 8, 2: 7, 3: 5.5, 5: 2.5}


def test_totals_are_those_of_the_rule_as_the_page_states_it():
    luck = random.Random(1)
    for _season in range(100):
        people, best = [f"p{n}" for n in range(luck.randint(2, 12))], luck.choice([None, 1, 3])
        evenings = [
            {id: luck.randint(1, 6) for id in luck.sample(people, luck.randint(0, len(people)))}
            for _evening in range(luck.randint(0, 7))
        ]
        expected = {}
        for id in people[1:]:
            points = [
                1
                + sum(place > places[id] for place in places.values())
                + sum(place == places[id] for other, place in places.items() if other != id) / 2
                for places in evenings
                if id in places
            ]
            if points:
                expected[id] = sum(sorted(points, reverse=True)[:best])
        lines = ranked(evenings, people[1:], best)
        assert {line.player: line.points for line in lines} == expected
        assert [line.place for line in lines] == sorted(
            1 + sum(other > own for other in expected.values()) for own in expected.values()
        )
        assert [line.points for line in lines] == sorted(expected.values(), reverse=True)

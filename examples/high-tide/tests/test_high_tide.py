import tablee
import tablee.testing


class TestHighTide(tablee.testing.GameContract):
    game_name = "high-tide"


def test_reaching_the_wall_scores_and_passing_it_costs():
    top = ["6", "9", "1", "7", "8", "1"]
    rest = list(tablee.load("high-tide").deck())
    for card in top:
        rest.remove(card)
    state = tablee.load("high-tide").new(shuffles=[top + rest])
    state.play("pour 6")
    state.play("pour 7")
    assert state.scores() == [0, 2]
    state.play("pour 9")
    state.play("pour 8")
    assert state.scores() == [0, 1]

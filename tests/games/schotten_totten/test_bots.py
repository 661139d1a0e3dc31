"""What is this game's own in its bots: the exact endgame, the rounds and the observation."""

from functools import cache

import pytest

import tablee
from tablee.games.schotten_totten.cards import DECK
from tests.support.games.schotten_totten_deals import game_by, played

pytestmark = pytest.mark.slow


def final_lead(state, seat):
    """By plain minimax on the readable rules."""

    @cache
    def after(moves):
        here = state.copy()
        for move in moves:
            here.play(move)
        if here.winners is not None:
            return here.scores()[seat] - here.scores()[1 - seat]
        leads = [after((*moves, str(move))) for move in here.legal_moves()]
        return max(leads) if here.turn == seat else min(leads)

    return lambda move: after((move,))


@pytest.mark.parametrize("claims", ["after-play", "before-play"])
def test_once_the_deck_is_empty_every_move_has_its_exact_value(claims):
    choices = 0
    for seed in range(40):
        state = game_by("random", seed, lambda state: state.ply == 48, claims=claims)
        view = state.view(state.turn)
        if len(view.legal) > 1 and not view.deck_size:
            values, lead_after = tablee.evaluate(state.game, view), final_lead(state, state.turn)
            assert [each.lead for each in values] == [lead_after(each.move) for each in values]
            assert [each.chance for each in values] == [each.lead > 0 for each in values]
            assert values[0].lead == max(each.lead for each in values)
            choices += len({each.lead for each in values}) > 1
    assert choices >= 5


def test_the_expert_never_lets_a_solved_win_go():
    won = 0
    for seed in range(30):
        state = game_by("strong", seed, lambda state: state.ply == 42)
        seat, game = state.turn, state.game
        if state.winners is None and tablee.evaluate(game, state.view(seat))[0].chance == 1:
            while state.winners is None:
                state.play(tablee.bot(game, "expert").choose(state.view(state.turn)))
            assert state.winners == [seat]
            won += 1
    assert won >= 3


def test_a_round_in_hand_counts_towards_the_game():
    for seed in range(4):
        state = game_by("strong", seed, lambda state: state.view(None).past_rounds, rounds=3)
        behind = tablee.evaluate(state.game, state.view(state.turn), 0.05)[0]
        assert behind.chance < 0.5
        assert behind.lead == pytest.approx(min(state.scores()) - 5, abs=1.5)


def test_the_observation_is_laid_out_as_the_manual_says():
    state = played("R7@1 B1@2 R8@1 B2@3 R9@1")
    view = state.view(1)
    seen = tablee.observe(state.game, view)
    planes = [[DECK[n] for n in plane.nonzero()[0]] for plane in seen[:1026].reshape(19, 54)]
    assert planes[:7] == [[*view.hand], [], ["R7", "R8", "R9"], ["B1"], [], ["B2"], []]
    assert [flags.nonzero()[0].tolist() for flags in seen[1026:1062].reshape(4, 9)] == [
        [],
        [0],
        [],
        [0],
    ]
    assert seen[1062:].tolist() == pytest.approx([0, 0, 37 / 42, 0, 0, 1])

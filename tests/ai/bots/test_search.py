"""What the search knows of its own error, the moves that it is asked for, and playouts."""

import numpy as np
import pytest

import tablee
from tablee.ai.bots.loading import brain_of
from tablee.ai.compiled import decisions
from tablee.ai.compiled.decisions import new_memory
from tablee.ai.compiled.policy import policy_of
from tablee.ai.compiled.rollouts import play_out_of, rollout_move_of
from tablee.ai.compiled.vectors import WIDTH, aligned, blocks, copy_cells
from tablee.ai.compiler import kernel
from tablee.ai.rng import generator
from tablee.games.lost_cities.ai.cardsets import RANKS
from tablee.games.lost_cities.ai.network import BELIEF, CARDS
from tests.support.games.plain_games import PlainStones

pytestmark = pytest.mark.slow

each_game = pytest.mark.parametrize("name", [*tablee.game_names(), "generic"])


def position(name, seed=2, ply=20):
    game = PlainStones() if name == "generic" else tablee.load(name)
    state, bot = game.new(seed), tablee.bot(game, "easy", seed)
    while state.ply < ply or len(state.legal_moves()) < 9:
        state.play(bot.choose(state.view(state.turn)))
    return game, state.view(state.turn)


def by_move(values):
    return {value.move: value for value in values}


@each_game
def test_a_move_that_is_asked_for_is_searched_and_changes_no_other(name):
    game, view = position(name)
    values = tablee.evaluate(game, view)
    worst, plain = values[-1].move, by_move(values)
    asked = by_move(tablee.evaluate(game, view, moves=[game.parse_move(worst)]))
    assert values[0].error == 0
    assert 0 < asked.pop(worst).error < plain.pop(worst).error
    if name == "generic":  # A move that it never tried equals the worst that it did.
        assert asked[values[0].move] == values[0]
    else:
        assert asked == plain


@pytest.mark.parametrize("name", tablee.game_names())
def test_a_larger_budget_gives_every_move_a_second_opinion(name):
    game, view = position(name)
    usual, larger = (by_move(tablee.evaluate(game, view, budget)) for budget in (1, 10))
    best = next(iter(usual))

    def gaps(values):
        return np.array([values[best].lead - values[move].lead for move in view.legal])

    assert np.mean(abs(gaps(usual) - gaps(larger)) > 0.011) > 0.6
    assert sum(v.error for v in larger.values()) < 0.9 * sum(v.error for v in usual.values())


@pytest.mark.parametrize("moves", [["play nothing"], "play nothing", 3, [None]], ids=repr)
def test_moves_that_cannot_be_searched_are_refused(moves):
    game, view = position("lost-cities")
    with pytest.raises(tablee.TableeError, match=r"is not a legal move here|as a list"):
        tablee.evaluate(game, view, moves=moves)


@each_game
def test_playouts_are_paired_and_numbered(name):
    game, view = position(name)
    brain, moves = brain_of(game), [view.legal[0], view.legal[-1], view.legal[0]]
    results = np.array(brain.play_out_moves(view, moves, 0, 12))
    assert results.shape == (2, 12, 3)
    assert (results[..., 0] == results[..., 2]).all() and len(set(results[1, :, 0])) > 1
    assert (np.array(brain.play_out_moves(view, moves[1:], 8, 4)) == results[:, 8:, 1:]).all()
    assert 0 < brain.playout_cost(view) < 0.5


@pytest.mark.parametrize("name", ["lost-cities", "schotten-totten"])
def test_the_two_networks_take_turns_at_the_playouts(name, monkeypatch):
    game, view = position(name)
    brain = game.brain()
    _chances, both = brain.play_out_moves(view, view.legal[:4], 3, 20)
    monkeypatch.setattr(decisions, "shipped_policy", lambda _kit: blocks(0))
    _chances, by_values = brain.play_out_moves(view, view.legal[:4], 3, 20)
    assert (both[::2] == by_values[::2]).all()
    assert (both[1::2] != by_values[1::2]).any(axis=1).mean() > 0.7


def test_beliefs_move_the_search_and_not_the_playouts(monkeypatch):
    game, view = position("lost-cities")

    def findings():
        chances, _leads = game.brain().play_out_moves(view, view.legal[:2], 0, 10)
        return tablee.evaluate(game, view, 0.1, view.legal[:2]), chances.tolist()

    values, chances = findings()
    contrary = aligned(decisions.shipped_net(game.brain().kit))
    contrary[CARDS : CARDS + WIDTH, BELIEF : BELIEF + RANKS] *= -1
    monkeypatch.setattr(decisions, "shipped_net", lambda _kit: contrary)
    other_values, other_chances = findings()
    assert other_values != values
    assert other_chances == chances


def test_taking_the_luck_out_lessens_the_noise_and_keeps_the_mean():
    game, view = position("lost-cities", ply=10)
    kit, deals = game.brain().kit, 4000
    policy, play_out, rollout_move = policy_of(kit), play_out_of(kit), rollout_move_of(kit)
    hide, is_over, turn, size = kit.codec.hide, kit.rules.is_over, kit.rules.turn, kit.rules.SIZE
    determinize, advance, outcome = kit.codec.determinize, policy.advance, policy.outcome

    @kernel
    def both_ways(seen, move, memory, rng, results):
        net, race, workspace, level = memory.net, memory.race, memory.workspace, memory.levels[-1]
        state = race.world
        for row in results:
            determinize(seen, state, rng)
            copy_cells(state, race.rollout, size)
            row[0], row[1] = play_out(net, race.rollout, race.seen, workspace, level, move, 0)
            advance(state, move, turn(seen))
            while not is_over(state):
                hide(state, turn(state), race.seen)
                advance(state, rollout_move(net, race.seen, workspace, level, rng)[0], turn(seen))
            _utility, row[2], row[3] = outcome(state, turn(seen))

    results, move = np.zeros((deals, 4)), kit.codec.move_code(tablee.evaluate(game, view)[0].move)
    both_ways(kit.encode(game, view), move, new_memory(kit), generator(0), results)
    steadied, plain = results[:, :2], results[:, 2:]
    luck = plain - steadied
    assert (abs(luck.mean(axis=0)) < 3 * luck.std(axis=0) / deals**0.5).all()
    assert (steadied.var(axis=0) < 0.75 * plain.var(axis=0)).all()


@pytest.mark.parametrize("name", tablee.game_names())
def test_an_unfinished_game_is_never_charted_as_certain(name):
    game, surest = tablee.load(name), 0
    state, bots = game.new(0), [tablee.bot(game, level, 0) for level in ("strong", "random")]
    while state.winners is None:
        chances = game.brain().chances([state.view(0), state.view(1)])
        assert sum(chances) == pytest.approx(1)
        surest = max(surest, *chances)
        state.play(bots[state.turn].choose(state.view(state.turn)))
    assert 0.99 < round(surest, 3) < 1

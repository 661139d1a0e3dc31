"""The policy network: its two forward passes, what it learns from, and its stage of a run."""

import numpy as np
import pytest

import tablee
from tablee.ai.compiled import decisions, policy_network
from tablee.ai.compiled.afterstates import LEAD, UTILITY
from tablee.ai.compiled.vectors import blocks
from tablee.ai.compiled.weights import load_arrays
from tablee.ai.training import trainer as first_stage
from tablee.ai.training.run import Run
from tablee.games.lost_cities.ai.layout import COLUMNS
from tests.support.extras import need_torch

pytestmark = pytest.mark.slow

GAME = tablee.load("schotten-totten")
BOTH = pytest.mark.parametrize("name", ["lost-cities", "schotten-totten"])


@pytest.fixture
def ppo(monkeypatch):
    torch = need_torch()
    from tablee.ai.training import ppo

    for name, value in {"GAMES": 64, "STEPS": 4, "MATCH_GAMES": 8, "IMITATION_UPDATES": 4}.items():
        monkeypatch.setattr(ppo, name, value)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    # PyTorch's idle threads would spin on the cores that the other tests need.
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield ppo
    torch.set_num_threads(threads)


@BOTH
def test_the_compiled_network_gives_what_pytorch_does(ppo, name):
    trainer = tablee.load(name).trainer(0)
    kit, learner = trainer.kit, trainer.policy
    shipped = decisions.shipped_policy(kit).reshape(-1, policy_network.UNITS)
    learner._weights.data = need_torch().tensor(shipped)
    outputs = learner._look(learner._games)[1]
    room = decisions.new_memory(kit).workspace.ranking
    rank_moves = kit.from_python(policy_network.rank_moves_of(kit), "policy_features")
    for row, seen in enumerate(learner._games.rows.seen):
        count, chance, lead = rank_moves(seen, room, True)
        assert room.logits[:count] == pytest.approx(outputs.logits[row, :count].tolist(), abs=1e-3)
        gaps = room.scores[room.inputs.pairs[:count], 1:].sum(1)
        assert gaps == pytest.approx(outputs.gaps[row, :count].numpy(force=True), abs=1e-3)
        assert [chance, lead] == pytest.approx(outputs.values[row].tolist(), abs=1e-3)


def turn(seat, chance, result=None, slip=False, luck=0.0):
    torch = need_torch()
    from tablee.ai.training.objective import Turn

    values, results = [chance, 0.0], [result or 0.0, 0.0]
    cells = seat, 0, 0.0, values, slip, 0.0, result is not None, results, [luck, 0.0]
    return Turn(*(torch.tensor([cell]) for cell in cells))


def chances_returned(turns, last):
    """None stands for a move whose return is not known."""
    from tablee.ai.training.objective import returns

    found = returns(turns, last.seats, last.values)
    return [round(float(values[0, 0]), 3) if is_known else None for values, is_known in found]


def test_returns_follow_each_seats_own_turns():
    """One game ends at the second move. In the next, seat 1 has no turn after the last step."""
    turns = [turn(0, 0.4), turn(1, 0.3, result=1.0), turn(1, 0.6), turn(0, 0.5), turn(1, 0.8)]
    assert chances_returned(turns, last=turn(0, 0.25)) == [1, 0, 0.8, 0.25, None]


def test_the_luck_of_a_draw_is_taken_out_of_the_movers_returns():
    turns = [turn(0, 0.5), turn(1, 0.4), turn(0, 0.5, luck=0.2), turn(1, 0.4)]
    assert chances_returned(turns, last=turn(0, 0.7)) == [0.5, 0.4, 0.5, None]


def test_a_slip_is_neither_blamed_on_earlier_moves_nor_credited_to_the_rival():
    def turns(slip):
        return [turn(0, 0.5), turn(1, 0.4), turn(0, 0.6, slip=slip), turn(1, 0.9, result=0.0)]

    assert chances_returned(turns(slip=False), last=turn(0, 0.5)) == [0.18, 0.97, 0, 1]
    assert chances_returned(turns(slip=True), last=turn(0, 0.5)) == [0.6, None, 0, 1]


def test_a_slip_teaches_what_it_costs_and_leaves_the_policy_alone():
    torch = need_torch()
    from tablee.ai.training.objective import Goal, ppo_loss
    from tablee.ai.training.policy_model import Outputs

    def gradients(slip):
        shapes = (1, 2), (1, 2, 2), (1,), (1,)
        outputs = Outputs(*(torch.zeros(shape, requires_grad=True) for shape in shapes))
        made = turn(0, 0.5, slip=slip)._replace(action_logs=torch.tensor([0.5]).log())
        lost, is_known = torch.zeros(1, 2), torch.tensor([True])
        ppo_loss(outputs, made, lost, is_known, Goal(0.0, 1.0, 0.0)).backward()
        return [float(each.grad.flatten()[0]) for each in outputs[:3]]

    assert all(each > 0 for each in gradients(slip=False))
    logit, gap, log_odds = gradients(slip=True)
    assert logit == log_odds == 0 < gap


@BOTH
def test_a_run_resumed_in_its_second_stage_ends_where_an_unbroken_one_does(
    ppo, name, tmp_path, monkeypatch
):
    game = tablee.load(name)
    kind = type(game.trainer(0))
    monkeypatch.setattr(first_stage, "STEPS", 1)
    monkeypatch.setattr(first_stage, "STEP_GAMES", 8)
    monkeypatch.setattr(kind, "match_games", 4)
    monkeypatch.setattr(kind, "value_games", 8)
    list(Run(game, tmp_path / "whole", 40, seed=1).steps(every=8))
    next(s for s in Run(game, tmp_path / "broken", 40, seed=1).steps(every=8) if s.played >= 16)
    partway = load_arrays(tmp_path / "broken/checkpoint.npz")
    list(Run(game, tmp_path / "broken", None, seed=1).steps(every=8))
    whole, broken = (load_arrays(path) for path in tmp_path.glob("*/checkpoint.npz"))
    assert np.array_equal(whole["policy.net"], broken["policy.net"])
    assert not np.array_equal(whole["policy.net"], partway["policy.net"])
    assert np.array_equal(whole["net"], partway["net"])


@pytest.mark.parametrize("name", ["policy.net", "policy.states"])
def test_a_second_stage_of_another_shape_is_refused(ppo, name):
    learner = GAME.trainer(0).policy
    learner.learn(0.0)
    saved = learner.snapshot()
    with pytest.raises(tablee.TableeError, match="fit another network"):
        learner.restore(saved | {name: saved[name][:, 1:]})


def test_in_self_play_a_lucky_draw_raises_the_movers_values_and_some_games_begin_late(
    ppo, monkeypatch
):
    monkeypatch.setattr(ppo, "GAMES", 400)
    trainer = tablee.load("lost-cities").trainer(0)
    net = trainer.learner.net = decisions.shipped_net(trainer.kit)
    games, leads, lucks, first_moves = trainer.policy._games, [], [], []
    for _step in range(60):
        advice = games.advice(net)
        leads.append(advice[..., LEAD].max(1))
        games.step(advice[..., UTILITY].argmax(1), np.full(400, 0.5, np.float32))
        lucks.append(np.where(games.rows.ended, np.nan, games.rows.luck[:, 1]))
        first_moves += games.rows.seen[games.rows.ended, COLUMNS:][:, :12].any(1).tolist()
    leads, lucks = np.array(leads), np.array(lucks)
    same_game = ~np.isnan(lucks[:-2] + lucks[1:-1])
    assert np.corrcoef(lucks[:-2][same_game], (leads[2:] - leads[:-2])[same_game])[0, 1] > 0.3
    assert 0.25 < np.mean(first_moves) < 0.5


def test_imitation_teaches_the_game(ppo, monkeypatch):
    for name, value in {"STEPS": 32, "MATCH_GAMES": 200, "IMITATION_UPDATES": 320}.items():
        monkeypatch.setattr(ppo, name, value)
    trainer = GAME.trainer(0)
    teacher = trainer.learner.net = decisions.shipped_net(trainer.kit)
    before = trainer.policy.match(teacher)
    for _round in range(10):
        trainer.policy.learn(0.0)
    assert before < 0.1 < 0.2 < trainer.policy.match(teacher)


def test_a_first_guess_blends_what_the_two_networks_say_of_that_very_move(monkeypatch):
    """Lost Cities' networks list the moves in different orders, once a pile has a card."""
    game = tablee.load("lost-cities")
    state, kit = game.new(3), game.brain().kit
    for _turn in range(12):
        state.play(next(m for m in state.view(state.turn).legal if m.startswith("discard")))
    seen, features = kit.encode(game, state.view(state.turn)), policy_network.policy_features(kit)
    room = decisions.new_memory(kit).workspace.ranking
    rank_moves = kit.from_python(policy_network.rank_moves_of(kit), "policy_features")
    count, _chance, lead = rank_moves(seen, room, True)
    gains = features.LEAD_UNIT * room.scores[room.inputs.pairs[:count], 2].sum(1)

    def guesses():
        guessed = decisions.searched_values(kit, seen, 0, 0)
        return np.array([guessed[move][:2] for move in room.moves[:count]]).T

    _chances, blended = guesses()
    monkeypatch.setattr(decisions, "shipped_policy", lambda _kit: blocks(0))
    (chances, leads), favourite = guesses(), room.logits[:count].argmax()
    # The value network has more say on the moves that it finds far behind.
    log_odds = np.log(chances / (1 - chances))
    is_near = log_odds[favourite] - log_odds < 0.9 * policy_network.FAR_BEHIND
    gaps = features.TRUST[0] * leads + features.TRUST[1] * gains
    assert is_near.sum() > 10
    assert blended[is_near] == pytest.approx((lead + gaps - gaps[favourite])[is_near])


@BOTH
def test_first_guesses_tell_the_chance_that_the_worst_moves_lose_when_played_out(name):
    game, guessed, found = tablee.load(name), [], []
    for seed in range(30):
        state, bot = game.new(seed), tablee.bot(game, "strong", seed)
        for _move in range(24):
            state.play(bot.choose(state.view(state.turn)))
        best, *_others, worst = tablee.evaluate(game, view := state.view(state.turn), 1e-4)
        chances, _leads = game.brain().play_out_moves(view, [best.move, worst.move], 0, 60)
        guessed.append(best.chance - worst.chance)
        found.append(-np.diff(chances).mean())
    assert np.mean(guessed) == pytest.approx(np.mean(found), rel=0.2)


def test_weights_with_no_policy_still_make_an_expert(monkeypatch):
    view = GAME.new(0).view(0)
    with_policy = tablee.evaluate(GAME, view, 0.05, moves=view.legal[:1])
    monkeypatch.setattr(decisions, "shipped_policy", lambda _kit: blocks(0))
    without = tablee.evaluate(GAME, view, 0.05, moves=view.legal[:1])
    assert without != with_policy
    assert without[0].chance == pytest.approx(with_policy[0].chance, abs=0.15)


def test_a_policy_of_another_shape_is_refused():
    features = policy_network.policy_features(GAME.brain().kit)
    with pytest.raises(tablee.TableeError, match="fit another network"):
        policy_network.restored_policy(features, {"policy": np.zeros((5, 64))})

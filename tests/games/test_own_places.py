"""A game in which the lowest score wins: every result follows its places."""

from importlib.metadata import EntryPoint

import numpy as np
import pytest

import tablee
from tablee import testing
from tablee.ai.bots import ismcts
from tablee.ai.bots.loading import brain_of
from tablee.ai.research.arena import Match, standings
from tablee.ai.review.analysis import review
from tablee.core import registry
from tablee.web.shell.assets.files import site_files
from tests.support.games import golf
from tests.support.servers.community import accounts, read


@pytest.fixture(autouse=True, params=["Golf", "GolfByPlaces"])
def game(request, monkeypatch):
    entry = EntryPoint("golf", f"{golf.__name__}:{request.param}", "tablee.games")
    # A process lists its files once, and later tests must not find this game among them.
    site_files()
    entries = registry._entries() | {"golf": entry}
    monkeypatch.setattr(registry, "_entries", lambda: entries)
    monkeypatch.setattr(registry, "_load_class", lambda name: entries[name].load())
    return tablee.load("golf")


def finished(game):
    """Seat 0 keeps its lowest cards, and seat 1 its highest."""
    state = game.new(shuffles=[golf.CARDS])
    while moves := state.legal_moves():
        state.play(moves[-state.turn])
    return state


class TestContract(testing.GameContract):
    game_name = "golf"
    examples = 4


def test_the_contract_catches_places_that_forget_those_who_left(monkeypatch):
    def places(state):
        scores = state.scores()
        return (
            [sum(other < own for other in scores) for own in scores] if state._is_over() else None
        )

    monkeypatch.setattr(golf.GolfState, "places", places)
    monkeypatch.setattr(golf.ByPlacesState, "places", places)
    with pytest.raises(AssertionError, match="tie for last"):
        TestContract().test_a_seat_that_left_never_wins()


@pytest.mark.slow
def test_winners_records_and_reviews(game):
    state = finished(game)
    assert (state.scores(), state.places(), state.winners) == ([3, 15], [0, 1], [0])
    assert state.ending.reason == "finished"
    assert tablee.replay(state.record()).view(None).winners == (0,)
    assert review(state.record(), budget=0.1)["chances"][-1] == [1, 0]


@pytest.mark.parametrize("horizon", [1, ismcts.HORIZON])
def test_the_generic_bots_play_for_a_low_score(game, monkeypatch, horizon):
    monkeypatch.setattr(ismcts, "HORIZON", horizon)
    scores = tablee.simulate(game, ["easy", "random"], 100).scores.mean(axis=0)
    assert scores[0] < scores[1] - 1


def test_the_generic_bots_give_no_chance_to_a_seat_that_left():
    state = tablee.load("golf", players=3).new(0)
    state.leave(0)
    brain = brain_of(state.game)
    chances = brain.chances([state.view(seat) for seat in range(3)])
    assert (chances[0], sum(chances)) == (0, pytest.approx(1))
    assert brain.choose(state.view(0), "expert", 0, 1) in state.view(0).legal


def test_the_arena(game):
    bots = ["easy", "random"]
    easy, _random = standings(bots, Match(game, bots).play(40, jobs=1))
    assert easy.win_rate.mean > 0.55
    assert easy.margin.mean < 0


def test_pettingzoo_rewards():
    env = tablee.pettingzoo.env("golf")
    env.reset(seed=1)
    while not env.terminations["player_0"]:
        env.step(env.observe(env.agent_selection)["action_mask"].argmax())
    low, high = sorted(env.agents, key=lambda agent: env.infos[agent]["score"])
    assert env.rewards == {low: 1, high: -1}


def test_openspiel_returns(game):
    tablee.openspiel._register(type(game))
    assert tablee.openspiel.from_state(finished(game)).returns() == [1, -1]


def test_a_batch_needs_the_places_from_the_encoding(game, monkeypatch):
    batch = tablee.batch.Batch(game, 20, seed=0)
    while not batch.done.all():
        batch.step(batch.masks.argmax(axis=1))
    assert batch.rewards.any()
    assert np.array_equal(batch.rewards[:, 0], np.sign(batch.scores[:, 1] - batch.scores[:, 0]))
    monkeypatch.delattr(golf.GolfEncoding, "places")
    with pytest.raises(tablee.TableeError, match=r"needs places\(\)"):
        tablee.batch.Batch(game, 20)


async def test_ratings(sqlite_node):
    players = await accounts(sqlite_node, "Ada", "Ben")
    table = await players[0].create(game="golf", rated=True)
    await players[1].do(table, "join")
    while (seen := await players[0].see(table))["status"] == "playing":
        mover = players[seen["turn"]]
        await mover.move(table, (await mover.see(table))["legal"][-seen["turn"]])
    changes = (await read(players[0], f"/api/tables/{table['id']}/ratings"))["changes"]
    after = {change["player"]["name"]: change["after"] for change in changes}
    ada, ben = seen["view"]["scores"]
    assert after["Ada"] - 1500 == 1500 - after["Ben"] == 79 * np.sign(ben - ada)
